//! Runs every script under `tests/scripts`, and every `nut` block of the manual, and compares
//! what it prints with its comments.
//!
//! `// expect: TEXT` is the next line of output, and `// expect error: TEXT` is part of the
//! error with which the script must end. Files in a `fixtures` folder are only imported.

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Failed, Trial};
use quirrel::{Capability, Vm};

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let name = |path: &Path, base: &Path| path.strip_prefix(base).unwrap().display().to_string();
    let mut trials = Vec::new();
    let scripts = root.join("tests/scripts");
    for path in files_in(&scripts, "nut") {
        trials.push(Trial::test(name(&path, &scripts), move || check_script(&path)));
    }
    for page in files_in(&root.join("docs"), "md").into_iter().chain([root.join("README.md")]) {
        for (line, source) in blocks_of(&fs::read_to_string(&page).unwrap()) {
            let (name, page) = (format!("{}:{line}", name(&page, root)), page.clone());
            trials.push(Trial::test(name, move || check(&page, source.as_bytes())));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let below = |path: PathBuf| match path.extension() {
        Some(found) if found == extension => vec![path],
        _ if path.is_dir() && !path.ends_with("fixtures") => files_in(&path, extension),
        _ => Vec::new(),
    };
    paths.into_iter().flat_map(below).collect()
}

/// Each `nut` block with the line of its fence. It is padded so that errors give the page's lines.
fn blocks_of(page: &str) -> Vec<(usize, String)> {
    let lines: Vec<&str> = page.lines().collect();
    let fences = (1..=lines.len()).filter(|&line| lines[line - 1].trim() == "```nut");
    let block = |fence: usize| {
        let code = lines[fence..].iter().take_while(|line| line.trim() != "```");
        (fence, code.fold("\n".repeat(fence), |source, line| source + line + "\n"))
    };
    fences.map(block).collect()
}

fn check_script(path: &Path) -> Result<(), Failed> {
    let source = fs::read(path)?;
    if !String::from_utf8_lossy(&source).contains("// expect") {
        return Err("the script expects nothing".into());
    }
    check(path, &source)
}

fn check(path: &Path, source: &[u8]) -> Result<(), Failed> {
    let text = String::from_utf8_lossy(source);
    let comments = |marker| text.lines().filter_map(move |line| Some(line.split_once(marker)?.1));
    let expected: Vec<&str> =
        comments("// expect:").map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
    let expected_error = comments("// expect error: ").next();
    for (seed, collect_always) in [(1, false), (2, false), (3, true)] {
        let setting = format!("seed {seed}, collecting always: {collect_always}");
        let (outcome, printed) = run(path, source, seed, collect_always);
        match (outcome, expected_error) {
            (Ok(()), None) => {}
            (Err(error), Some(wanted)) if error.to_string().contains(wanted) => {}
            (outcome, wanted) => {
                return Err(
                    format!("{setting}: expected the error {wanted:?}, got {outcome:?}").into()
                );
            }
        }
        let printed: Vec<&str> = printed.lines().map(str::trim_end).collect();
        let wanted = |at: usize| expected.get(at).map(|line| line.trim_end());
        if let Some(at) = (0..printed.len().max(expected.len()))
            .find(|&at| printed.get(at).copied() != wanted(at))
        {
            return Err(format!(
                "{setting}: output line {}: expected {:?}, got {:?}",
                at + 1,
                wanted(at),
                printed.get(at)
            )
            .into());
        }
    }
    Ok(())
}

fn run(
    path: &Path,
    source: &[u8],
    seed: u64,
    collect_always: bool,
) -> (quirrel::Result<()>, String) {
    let scratch = tempfile::tempdir().unwrap();
    let mut vm = Vm::with_seed(seed);
    Capability::ALL.iter().for_each(|&capability| vm.grant(capability));
    vm.set_loader(|path: &str| fs::read(path));
    vm.set_error_output(std::io::sink());
    vm.set_collect_always(collect_always);
    vm.capture_output(|vm| {
        vm.root()?.raw_set(vm, "__argv", ["quirrel", scratch.path().to_str().unwrap()])?;
        vm.eval_named::<()>(path.to_str().unwrap(), source)?;
        vm.run_tasks()
    })
}
