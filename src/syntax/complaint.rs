//! Every way in which a text can be malformed, in Quirrel's words and then in the host's.

use super::complaints;

complaints! {
    // The text as a whole.
    too_large() => "the source text is larger than 4 GiB", "this script is larger than 4 GiB";
    utf16() => "the source text is UTF-16", "this script is saved as UTF-16; save it as UTF-8";
    nul_byte() => "the source text contains a NUL byte",
        "a script cannot contain a NUL byte; in a string, write it as \\0";
    bare_carriage_return() => "a line ends in a bare carriage return",
        "the lines of this script end in a bare carriage return; save it with LF or CRLF";
    too_deep() => "AST too big. Consider simplifying it",
        "this code is nested too deeply; move part of it into a variable or a function";

    // Tokens.
    control_character(code) => "unexpected character '(control)'",
        "the control character {code} is not allowed outside strings and comments";
    two_dots() => "invalid token '..'", "`..` is not an operator; join strings with `+`";
    open_comment() => "missing \"*/\" in comment", "this comment is never closed by `*/`";
    bad_line_label() => "expected line number after #pos:", "write this as `#pos:LINE:COLUMN`";
    bad_column_label() => "expected column number after #pos:<line>:",
        "write this as `#pos:LINE:COLUMN`";
    bad_docstring() => "error parsing the docstring", "a docstring is written `@@\"text\"`";
    empty_character() => "empty constant",
        "single quotes hold one byte; write an empty string as \"\"";
    long_character() => "constant too long",
        "single quotes hold one byte; write a string in double quotes";
    open_string() => "unfinished string", "this string has no closing quote";
    broken_string() => "newline in a constant",
        "this string has no closing quote on its line; for a line break, write \\n or use @\"...\"";
    unknown_escape() => "unrecognised escape char",
        "this string has an unknown escape; for a backslash, write \\\\ or use @\"...\"";
    escape_without_digits() => "hexadecimal number expected",
        "\\x, \\u and \\U need hexadecimal digits; for a backslash, write \\\\ or use @\"...\"";
    bad_code_point() => "invalid unicode escape",
        "this string has a \\u or \\U escape that names no Unicode character";
    leading_zero() => "leading 0 is not allowed, octal numbers are not supported",
        "a number cannot start with 0; drop the zero, or write it in hexadecimal with `0x`";
    empty_hex() => "expected hex digits after '0x'", "`0x` needs at least one hexadecimal digit";
    long_hex() => "too many digits for a hex number", "a hexadecimal number has at most 16 digits";
    empty_exponent() => "exponent expected", "the exponent of this number has no digits";
    malformed_number() => "malformed number",
        "this number runs into a letter or a second point; to call a method, write `(1).method()`";
    huge_integer() => "integer constant overflow",
        "this integer does not fit in 64 bits; add `.0` to make it a float";
    huge_float() => "float constant overflow", "this number is too large for a float";
    tiny_float() => "float constant underflow", "this number is too close to zero for a float";

    // Grammar.
    expected(caught, wanted, found) => "expected '{caught}'", "expected {wanted}, found {found}";
    unclosed(caught, bracket, line) => "expected '{caught}'",
        "the `{bracket}` on line {line} is never closed";
    unended_statement(found) => "end of statement expected (; or lf)",
        "expected `;` or a line break before {found}";
    second_docstring() => "multiple docstrings in a single block",
        "a function, a table or a class can have only one docstring";
    misplaced_assignment(place) => "'=' inside '{place}' is forbidden",
        "an assignment gives no value here; write `==` to compare, or make it a statement";
    space_after_dot(mark) =>
        "Separate access operator '{mark}' with its following name is forbidden",
        "a name must follow `.` or `::` directly, with no space or line break";
    index_on_new_line() => "cannot break deref/or comma needed after [exp]=exp slot declaration",
        "a line that starts with `[` is ambiguous; end the line before it with `,` or `;`";
    bare_global() => "global can be applied to const and enum only",
        "`global` must be followed by `const` or `enum`";
    bad_enum_value(types) => "scalar expected : {types}",
        "an enum member must be a literal number, string, bool or null";
    duplicate_key(key) => "duplicate key '{key}'", "the key `{key}` is written twice";
    if_without_value() => "Initialization required", "a variable declared in an `if` needs a value";
    if_with_many_variables() => "Only single variable declaration is allowed here",
        "an `if` can declare only one plain variable";
    same_key_and_value(name) => "foreach() key and value names are the same: '{name}'",
        "`{name}` cannot name both the key and the value";
    catch_after_catch_all() => "a catch-all clause '(e)' must be the last catch",
        "this `catch` can never run, because the one before it catches everything";
    duplicate_catch(class) => "duplicate catch type '{class}'",
        "an earlier `catch` already handles `{class}`";

    // Functions and types.
    bare_async(wanted) => "expected {wanted}", "`async` must be followed by a function";
    async_constructor() => "'async constructor' is not allowed: \
                            a constructor must return the new instance, not a Future",
        "a constructor cannot be `async`; move the waiting into a method";
    async_metamethod() => "'async' is not allowed on metamethod", "a metamethod cannot be `async`";
    unknown_attribute(name) => "expected 'valid attribute name'",
        "`{name}` is not an attribute; there are `pure` and `nodiscard`";
    duplicate_attribute(name) => "duplicate attribute '{name}'", "`{name}` is written twice";
    missing_default() => "expected '='",
        "this parameter needs a default value, because the one before it has one";
    defaults_and_rest() =>
        "function with default parameters cannot have variable number of parameters",
        "a function cannot have both default values and `...`";
    unknown_type(name) => "Invalid type name '{name}'", "`{name}` is not a type";
    foreign_type(name, meant) => "Invalid type name '{name}', did you mean '{meant}'?",
        "`{name}` is not a type; did you mean `{meant}`?";

    // Directives and imports.
    unknown_directive(name) => "unsupported directive '{name}'", "`#{name}` is not a directive";
    forbidden_root() => "Access to root table is forbidden",
        "`::` is switched off here; `#allow-root-table` switches it on";
    forbidden_delete() =>
        "Usage of 'delete' operator is forbidden. Use 'o.rawdelete(\"key\")' instead",
        "`delete` is switched off; call `table.rawdelete(key)`, or add `#allow-delete-operator`";
    forbidden_block_expression() => "Access to compiler internals is forbidden",
        "block expressions are switched off; `#allow-compiler-internals` switches them on";
    renamed_star() => "cannot rename *",
        "`*` cannot have an alias; write `import \"module\" as name`";
}
