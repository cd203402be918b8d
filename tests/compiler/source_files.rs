//! However an editor saves a script, it means the same, or the error names the cause.

use std::fs;

use quirrel::{Error, ErrorKind, FolderLoader, Vm};

const SCRIPT: &str = "#allow-delete-operator
// Prix d'un café, en €.
let menu = {
  @@\"Ce qu'on sert.\"
  \"crème brûlée\": 7 /* à emporter,
  ou sur place */
}
let note = @\"première
deuxième\"
function total(count) {
  if (count == 0)
    return
  return count * menu[\"crème brûlée\"]
}
return $\"{total(2)} {total(0)} {note.split(\"\\n\")[0]} {note.len()} {__LINE__}\" // voilà
";

/// The text in each of the forms in which editors save it.
fn savings(clean: &str) -> Vec<(&'static str, String)> {
    let windows = clean.replace('\n', "\r\n");
    vec![
        ("clean", clean.to_owned()),
        ("byte-order mark", format!("\u{feff}{clean}")),
        ("tabs", clean.replace("  ", "\t\t")),
        ("no final newline", clean.trim_end().to_owned()),
        ("blanks at the ends of lines", clean.replace("{\n", "{ \t\n").replace(")\n", ") \n")),
        ("mixed line ends", clean.replacen('\n', "\r\n", 2)),
        ("all of Windows", format!("\u{feff}{}", windows.trim_end())),
        ("CRLF", windows),
    ]
}

fn failure(source: impl AsRef<[u8]>) -> Error {
    Vm::new().eval_named::<()>("menu.nut", source).unwrap_err()
}

fn position(error: &Error) -> (u32, u32) {
    (error.stack()[0].line(), error.stack()[0].column())
}

#[track_caller]
fn assert_refused(source: impl AsRef<[u8]>, at: (u32, u32), cause: &str) {
    let error = failure(source);
    assert!(matches!(error.kind(), ErrorKind::Compile { .. }), "{error}");
    assert!(error.message().contains(cause), "{error}");
    assert_eq!(position(&error), at, "{error}");
}

#[test]
fn every_saving_gives_the_same_result() {
    for (form, text) in savings(SCRIPT) {
        assert_eq!(Vm::new().eval::<String>(text).unwrap(), "14 null première 19 15", "{form}");
    }
}

#[test]
fn every_saving_gives_the_same_error() {
    let faults = [
        ("let é = 1\n", (1, 5)),
        ("print(\"é\", absent)\n", (1, 12)),
        ("let menu = {}\n/* é\n */ if (true) {\n  print(\"€\", menu.tea)\n}\n", (4, 19)),
        ("let a = @\"one\ntwo\"\n  let b = \"open\nprint(b)\n", (3, 11)),
        ("let a = 1\n\nlet b = a +\n", (3, 11)),
        ("function f() {\n  return 1 // é\n", (2, 10)),
    ];
    for (clean, at) in faults {
        let message = failure(clean).message();
        for (form, text) in savings(clean) {
            let error = failure(text);
            assert_eq!((position(&error), &error.message()), (at, &message), "{form}: {error}");
            assert!(!error.to_string().contains(['\r', '\u{feff}', '\u{fffd}']), "{form}: {error}");
        }
    }
}

#[test]
fn every_saving_works_as_a_module_under_an_accented_path() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    fs::create_dir(folder.path().join("cafés du coin"))?;
    for (form, text) in savings(SCRIPT) {
        fs::write(folder.path().join("cafés du coin/menü.nut"), text)?;
        let mut vm = Vm::new();
        vm.set_loader(FolderLoader::new(folder.path())?);
        let result: String =
            vm.eval("\u{feff}import \"cafés du coin/menü.nut\" as menu\r\nmenu")?;
        assert_eq!(result, "14 null première 19 15", "{form}");
    }
    Ok(())
}

#[test]
fn every_saving_works_in_compilestring() -> quirrel::Result<()> {
    let mut vm = Vm::new();
    let run = vm.compile("run.nut", "let [text] = vargv; compilestring(text)()")?;
    for (form, text) in savings(SCRIPT) {
        assert_eq!(run.call::<String>(&mut vm, (text,))?, "14 null première 19 15", "{form}");
    }
    Ok(())
}

#[test]
fn a_file_with_no_code_gives_null() {
    for text in ["", "\u{feff}", "\r\n", "\u{feff}// é", "/**/"] {
        assert_eq!(Vm::new().eval::<Option<i64>>(text).unwrap(), None, "{text:?}");
    }
}

#[test]
fn latin_1_passes_through_strings_and_comments() {
    assert_eq!(Vm::new().eval::<i64>(b"// caf\xe9\nreturn \"caf\xe9\"[3] & 0xff").unwrap(), 0xe9);
    assert_refused(b"let caf\xe9 = 1", (1, 8), "save the file as UTF-8");
}

#[test]
fn utf_16_is_named() {
    for text in [SCRIPT.to_owned(), format!("\u{feff}{SCRIPT}")] {
        for encode in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(encode).collect();
            assert_refused(bytes, (1, 1), "UTF-16");
        }
    }
}

#[test]
fn lines_that_end_in_a_bare_carriage_return_are_named() {
    // Taken as one line, everything after the first comment would silently vanish.
    assert_refused("let a = 1 // one\rreturn a\r", (1, 17), "carriage return");
}

#[test]
fn pasted_characters_are_named() {
    assert_refused("print(“hello”)", (1, 7), "curly quote");
    assert_refused("print(‘a’)", (1, 7), "curly quote");
    assert_refused("print(\"hello”)\n", (1, 7), "curly quote");
    assert_refused("print(\"hello”)", (1, 7), "curly quote");
    assert_refused("let t = { “key”: 1 }", (1, 11), "curly quote");
    assert_refused("import “math”", (1, 8), "curly quote");
    assert_refused("let\u{a0}a = 1", (1, 4), "non-breaking space");
    assert_refused("let a = 2 – 1", (1, 11), "write `-` instead");
    assert_refused("let a\u{200b} = 1", (1, 6), "U+200B");
    assert_refused("let a = 1\n\u{feff}let b = 2", (2, 1), "byte-order mark");
    assert_refused("let a = 1\0", (1, 10), "NUL");
    assert_eq!(Vm::new().eval::<String>("\"“kept”\" // ‘too’").unwrap(), "“kept”");
}
