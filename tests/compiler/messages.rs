//! An error points at the fault, and says in plain words what it is.

use quirrel::{ErrorKind, Vm};

/// `^` marks where in the script the error must point.
#[track_caller]
fn assert_explained(marked: &str, ending: &str) {
    let mut vm = Vm::new();
    vm.expose_value("discount", 5).unwrap();
    let (before, after) = marked.split_once('^').unwrap();
    let error = vm.compile("rule.nut", format!("{before}{after}")).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Compile { .. }), "{error}");
    assert!(error.message().ends_with(ending), "{error}");
    let lines: Vec<&str> = before.split('\n').collect();
    let position = format!("rule.nut:{}:{}", lines.len(), lines[lines.len() - 1].len() + 1);
    assert_eq!(error.stack()[0].to_string(), position, "{error}");
}

#[test]
fn a_slip_in_any_kind_of_name_gets_the_nearest() {
    assert_explained("let total = 1; return ^totla", "did you mean `total`?");
    assert_explained("let total = 1; return @() ^Total", "did you mean `total`?");
    assert_explained("const LIMIT = 1; const B = ^LIMT", "did you mean `LIMIT`?");
    assert_explained("return ^discuont", "did you mean `discount`?");
    assert_explained("^pritnln(1)", "did you mean `println`?");
    assert_explained("return ^True", "did you mean `true`?");
    assert_explained("enum Mode { FAST }; return ^Mode.FSAT", "did you mean `FAST`?");
    assert_explained("enum Mode { FAST }; if (^Mode.Fast || vargv) {}", "did you mean `FAST`?");
    assert_explained("from \"math\" import ^sqtr", "did you mean `sqrt`?");
    assert_explained("local a: ^strng", "did you mean `string`?");
    assert_explained("local a: ^boolean", "did you mean `bool`?");
    assert_explained("^#allow-swich-statement", "did you mean `allow-switch-statement`?");
    assert_explained("fucntion ^f() {}", "did you mean `function`?");
    assert_explained("retrun ^1", "did you mean `return`?");
}

#[test]
fn a_name_like_no_other_gets_no_guess() {
    assert_explained("return ^zebra", "the host must expose or register it before compiling");
    assert_explained("{ let total = 1 }\nreturn ^totla", "before compiling");
}

#[test]
fn an_unexpected_token_is_shown() {
    assert_explained("let ^if = 1", "expected a name, found the keyword `if`");
    assert_explained("let a = ^* 2", "expected a value, found `*`");
    assert_explained("if (true ^{}", "expected `)`, found `{`");
    assert_explained("let a = 1 ^\"b\"", "expected `;` or a line break before a string");
    assert_explained("let a ^=", "expected a value, found the end of the script");
}

#[test]
fn an_unclosed_bracket_is_traced_to_its_line() {
    assert_explained("\nfunction f() {\n  if (true) {\n^}\n", "the `{` on line 2 is never closed");
    assert_explained("let list = [\n  1,\n  ^2", "the `[` on line 1 is never closed");
    assert_explained("print(1,\n^2", "the `(` on line 1 is never closed");
    assert_explained("class A {\n  a = ^1", "the `{` on line 1 is never closed");
}

#[test]
fn the_habits_of_other_languages_get_the_quirrel_form() {
    assert_explained("var ^a = 1", "a variable is declared with `let` or `local`");
    assert_explained("def ^f() {}", "a function is declared with `function`");
    assert_explained("if (true) {}\nelif (false) ^{}", "did you mean `else if`?");
    assert_explained("class A {}\nclass B ^extends A {}", "`class Name(Base)`");
    assert_explained("switch (1) ^{}", "or add `#allow-switch-statement`");
    assert_explained("^# a comment", "a comment starts with `//`");
    assert_explained("let a = ^'text'", "write a string in double quotes");
    assert_explained("let a = \"a\" ^.. \"b\"", "join strings with `+`");
    assert_explained("let a = 1\nimport ^\"math\"", "imports must come at the top of the file");
    assert_explained("let path = ^\"C:\\data\"", "for a backslash, write \\\\ or use @\"...\"");
}

#[test]
fn a_refused_write_says_what_the_name_is() {
    assert_explained("let a = 1; ^a = 2", "only a `local` or a parameter can");
    assert_explained("const A = 1; ^A = 2", "`A` is a constant");
    assert_explained(
        "^discount = 2",
        "`discount` belongs to the host, so a script cannot assign to it",
    );
    assert_explained(
        "let ^type = 1",
        "`type` is already the name of a built-in; choose another name",
    );
    assert_explained("const A = ^discount", "the host may replace it, so use `let` or `static`");
    assert_explained("local a; if (a ^= 1) {}", "write `==` to compare, or make it a statement");
}

#[test]
fn a_script_catches_quirrels_words_instead() {
    let script = r#"try { compilestring("return zebra") } catch (error) { return error }"#;
    assert_eq!(Vm::new().eval::<String>(script).unwrap(), "ERROR: Unknown variable [zebra]");
}

#[test]
fn a_run_time_error_names_the_types_and_counts_as_the_script_wrote_them() {
    let cases = [
        ("list - 1", "cannot apply `-` to an array and an integer"),
        ("none * list", "cannot apply `*` to null and an array"),
        ("-list", "cannot apply `-` to an array"),
        ("list | 1", "a bitwise operator needs integers, not an array and an integer"),
        ("list < \"a\"", "cannot order an array and a string"),
        ("1 instanceof list", "`instanceof` needs a class on its right, not an array"),
        ("none()", "expected a function to call, found null"),
        ("pay()", "wrong number of parameters: `pay` needs 1, but was given 0"),
        ("pay(1, 2, 3)", "wrong number of parameters: `pay` takes fewer, but was given 3"),
        ("list.insert(0)", "wrong number of parameters: `insert` needs 2, but was given 1"),
        ("pay(list)", "parameter 1 of `pay`: expected `number`, found an array"),
        ("local n: int = list", "expected a value of type `int`, found an array"),
    ];
    let prelude = "local list = [], none = null; function pay(sum: number, tip = 0) {}";
    for (script, message) in cases {
        let error = Vm::new().eval::<()>(format!("{prelude}\n{script}")).unwrap_err();
        assert_eq!(error.message(), message);
    }
}
