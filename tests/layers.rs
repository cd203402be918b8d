//! Imports between the layers point one way, as `docs/architecture.md` says.

use std::path::{Path, PathBuf};

/// Each may import only those before it.
const LAYERS: [&str; 7] = ["syntax", "bytecode", "compile", "heap", "vm", "api", "stdlib"];
/// These use the public API alone.
const CLIENTS: [&str; 2] = ["testing", "bin"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// The first name of each path that starts at the root of the crate, outside comments.
fn names_from_root(source: &str, depth: usize) -> Vec<String> {
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        let group = path.strip_prefix('{').and_then(|group| group.split(';').next());
        for member in group.map_or(vec![path], |group| group.split(',').collect()) {
            names.push(member.trim_start().chars().take_while(|c| c.is_alphanumeric()).collect());
        }
    }
    names
}

fn may_import(layer: &str, name: &str) -> bool {
    let rank = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    match (rank(layer), rank(name)) {
        (Some(layer), Some(imported)) => imported <= layer,
        // The public names at the root come from the API and above.
        (Some(_), None) => rank(layer) >= rank("api") && !CLIENTS.contains(&name),
        (None, imported) => imported.is_none(),
    }
}

#[test]
fn no_layer_imports_a_higher_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut offences = Vec::new();
    for layer in LAYERS.into_iter().chain(CLIENTS) {
        // Unit tests may build a whole VM.
        for path in sources(&root.join(layer)).iter().filter(|path| !path.ends_with("tests.rs")) {
            let inside = path.strip_prefix(&root).unwrap();
            let depth = inside.components().count() - usize::from(path.ends_with("mod.rs"));
            let names = names_from_root(&std::fs::read_to_string(path).unwrap(), depth);
            let wrong = names.into_iter().filter(|name| !may_import(layer, name));
            offences.extend(wrong.map(|name| format!("{} imports {name}", inside.display())));
        }
    }
    assert_eq!(offences, Vec::<String>::new());
}

#[test]
fn every_folder_is_a_known_layer() {
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("src").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let is_known = LAYERS.iter().chain(&CLIENTS).any(|name| path.ends_with(name));
        assert!(path.is_file() || is_known, "{}", path.display());
    }
}

#[test]
fn an_upward_import_is_seen_however_it_is_spelled() {
    for source in ["use crate::vm::Vm;", "use crate::{heap::Raw, vm};", "super::super::vm::run()"] {
        assert!(
            names_from_root(source, 2).iter().any(|name| !may_import("heap", name)),
            "{source}"
        );
    }
}
