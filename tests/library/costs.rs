//! Work inside a built-in is paid for in fuel, in proportion to the job, and asks for its memory.

use quirrel::{ErrorKind, Function, Vm};

/// Inputs of size `n`. The text ends in the only `z`.
const INPUTS: &str = r#"
    let { format, regexp } = require("string")
    let { blob } = require("iostream")
    let { deep_hash } = require("math")
    let numbers = array(n).map(@(_, at) at * 7919 % n), words = numbers.map(@(it) $"w{it}")
    let table = words.totable(), leaves = numbers.map(@(it) [it])
    let text = "".join(array(n, "Ab, ").append("z")), spaces = "".join(array(n, "    "))
    let template = "".join(array(n, "{0}")), percents = "".join(array(n, "%%"))
    let bytes = blob(), saved = blob()
    bytes.writestring(text)
    bytes.seek(0)
    saved.writeobject(words)
    saved.seek(0)
"#;

const JOBS: &[&str] = &[
    "array(n)",
    "[].resize(n)",
    "[].extend(numbers)",
    "[].replace_with(numbers)",
    "numbers.slice(1)",
    "numbers.map(type)",
    "numbers.filter(type)",
    "numbers.sort()",
    "words.sort()",
    "numbers.sort(@(left, right) left <=> right)",
    "words.totable()",
    "table.keys()",
    "table.values()",
    "table.topairs()",
    "table.map(type)",
    "table.__merge({})",
    "{}.__update(table)",
    "{}.replace_with(table)",
    "deduplicate_object(leaves)",
    r#"",".join(numbers)"#,
    r#"",".join(words, true)"#,
    r#""".concat(text, text)"#,
    r#""".concat.acall([""].extend(words))"#,
    r#"$"{text}{text}""#,
    "template.subst(100)",
    "text.slice(1)",
    "text.toupper()",
    "text.escape()",
    r#"text.replace("Ab", "xyz")"#,
    "text.split()",
    r#"text.split(", ")"#,
    r#"text.split_by_chars(",")"#,
    r#"format("%s!", text)"#,
    r#"regexp("(Ab|, )*z").match(text)"#,
    "blob(n * 4)",
    "blob().resize(n * 4)",
    "blob().writestring(text)",
    "blob().writeblob(bytes)",
    "clone bytes",
    "bytes.readblob(n * 4)",
    "bytes.as_string()",
    "blob().writeobject(words)",
    "blob().writeobject(table)",
    "saved.readobject()",
    "numbers.contains(-1)",
    "numbers.reverse()",
    "numbers.insert(0, 0)",
    "numbers.remove(0)",
    "numbers.each(type)",
    "table.hasvalue(-1)",
    "deep_hash(leaves)",
    "deep_hash(table)",
    r#"text.indexof("z")"#,
    r#"text.contains("Ax")"#,
    "text.startswith(text)",
    "spaces.strip()",
    "format(percents)",
    r#"regexp("z").search(text)"#,
    r#"regexp(".*").match(text)"#,
    "bytes.swap4()",
];

fn prepare(job: &str, n: u64) -> (Vm, Function) {
    let mut vm = Vm::with_seed(1);
    let job = vm.eval(format!("let n = {n}\n{INPUTS}\nreturn @() {job}")).unwrap();
    (vm, job)
}

fn fuel_for(job: &str, n: u64) -> u64 {
    const PLENTY: u64 = 1 << 40;
    let (mut vm, function) = prepare(job, n);
    vm.set_fuel(PLENTY);
    function.call::<()>(&mut vm, ()).unwrap_or_else(|error| panic!("{job}: {error}"));
    PLENTY - vm.fuel().unwrap()
}

#[test]
fn fuel_grows_with_the_job_and_no_faster() {
    for job in JOBS {
        let (small, large) = (fuel_for(job, 200), fuel_for(job, 2000));
        assert!(large >= small + 80, "{job} costs {small}, and only {large} at ten times the size");
        assert!(large <= small * 20, "{job} costs {small}, and {large} at ten times the size");
    }
}

#[test]
fn a_huge_result_is_refused_before_it_is_built() {
    for job in [
        "array(1 << 40)",
        "[].resize(1 << 40)",
        "[].extend.acall([[]].extend(array(2000, numbers)))",
        "blob(1 << 40)",
        "blob().resize(1 << 40)",
        "text.join(words)",
        "text.concat.acall([text].extend(words))",
        r#"text.replace("A", text)"#,
        "template.subst(text)",
        r#"format.acall([null, "".join(array(n, "%s"))].extend(array(n, text)))"#,
        "blob().writeobject(array(n, array(n, 0.1)))",
    ] {
        let (mut vm, function) = prepare(job, 2000);
        vm.set_memory_limit(2 << 20);
        let error = function.call::<()>(&mut vm, ()).expect_err(job);
        assert!(matches!(error.kind(), ErrorKind::OutOfMemory), "{job}: {error}");
        assert_eq!(vm.eval::<i64>("[1, 2].len()").unwrap(), 2);
    }
}

#[test]
fn a_runaway_pattern_ends_with_or_without_fuel() {
    let source = r#"require("string").regexp("(a|aa)+b").match("".join(array(60, "a")))"#;
    let mut vm = Vm::new();
    assert!(vm.eval::<bool>(source).unwrap_err().to_string().contains("pattern too complex"));
    vm.set_fuel(100_000);
    assert!(matches!(vm.eval::<bool>(source).unwrap_err().kind(), ErrorKind::OutOfFuel));
}
