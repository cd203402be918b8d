//! Large scripts run correctly, with the optimiser on and off. Too large is a clear error.

use quirrel::Vm;

use crate::repeat;

#[track_caller]
fn assert_gives(script: &str, expected: usize) {
    for directive in ["#enable-optimizer", "#disable-optimizer"] {
        let result = Vm::new().eval::<usize>(format!("{directive}\n{script}"));
        assert_eq!(result.unwrap(), expected, "{directive}");
    }
}

#[track_caller]
fn assert_refused(script: &str, cause: &str) {
    let message = Vm::new().compile("large.nut", script).unwrap_err().message();
    assert!(message.contains(cause), "{message}");
}

fn locals(prefix: &str, count: usize) -> String {
    repeat(count, "\n", |n| format!("local {prefix}{n} = {n}"))
}

#[test]
fn every_construct_works_beside_245_locals() {
    let uses = [
        "return v1 * v2 + v3 * v4 - v7",
        "foreach (index, item in [v6, v6]) if (index == 1) return index + item",
        "for (local i = 0; i < 4; i++) v1 += i; return v1",
        "let bump = @() v6++; bump(); return v6",
        "return [v1, v2, v3, [v4], v5, v6, v7].len()",
        "return { a = v1, b = { c = v7 }, d = v2 }.b.c",
        "return $\"{v1}{v2}{v3}{v244}-\".len()",
        "try { throw v7 } catch (error) { return error }",
        "let [a, b = v4] = [v3]; return a + b",
        "class A { n = v7 }; return A().n",
    ];
    for code in uses {
        assert_gives(&format!("{}\n{code}", locals("v", 245)), 7);
    }
}

#[test]
fn too_many_live_values_is_an_error_that_says_so() {
    let names = repeat(300, ", ", |n| format!("p{n}"));
    let numbers = repeat(300, ", ", |n| n.to_string());
    for script in
        [locals("v", 300), format!("function f({names}) {{}}"), format!("print({numbers})")]
    {
        assert_refused(&script, "more than 256 variables");
    }
    assert_gives(&format!("{}\n1", repeat(5, "\n", |_| format!("{{ {} }}", locals("v", 200)))), 1);
}

#[test]
fn a_closure_captures_more_variables_than_a_function_has_registers() {
    let sums = repeat(200, "\n", |n| format!("sum += a{n}++ + b{n}"));
    let inner = format!("function() {{ local sum = 0\n{sums}\nreturn sum + a0 }}");
    let script = format!(
        "{}\nreturn (function() {{ {}\nreturn {inner} }})()()",
        locals("a", 200),
        locals("b", 200)
    );
    assert_gives(&script, 199 * 200 + 1);
}

#[test]
fn constants_and_jumps_go_past_16_bits() {
    let floats = repeat(66_000, ",", |n| format!("{n}.5"));
    let script = format!(
        "local turns = 0, text = \"late\"
         for (local i = 0; i < 3; i++) {{
           if (i == 1) continue
           try {{ throw [{floats}] }} catch (all) {{ turns += all.top().tointeger() }}
         }}
         let table = {{ key = turns }}
         return text == \"late\" && text != \"later\" ? table.key : 0"
    );
    assert_gives(&script, 2 * 65_999);
}

#[test]
fn literals_may_be_huge() {
    const COUNT: usize = 2000;
    let slots = |separator| repeat(COUNT, separator, |n| format!("k{n} = {n}"));
    assert_gives(&format!("let t = {{ {} }}; t.k1999 + t.len()", slots(",")), 3999);
    assert_gives(&format!("const T = {{ {} }}; T.k1999 + T.len()", slots(",")), 3999);
    assert_gives(&format!("class A {{ {} }}; A().k1999 + A().k300", slots(";")), 2299);
    assert_gives(&format!("enum E {{ {} }}; E.k1999", slots(",")), 1999);
    assert_gives(&format!("local a = 1; $\"{}\".len()", "{a}-".repeat(COUNT)), 2 * COUNT);
    assert_gives(&format!("\"{}\".len()", "x".repeat(100_000)), 100_000);
}

#[test]
fn a_list_of_choices_may_be_any_length() {
    const COUNT: usize = 2000;
    let arms = repeat(COUNT, " else ", |n| format!("if (a == {n}) {{ return {n} }}"));
    assert_gives(&format!("local a = 1999; {arms}"), 1999);
    let cases = repeat(COUNT, "\n", |n| format!("case \"s{n}\": return {n}"));
    assert_gives(&format!("#allow-switch-statement\nswitch (\"s1999\") {{ {cases} }}"), 1999);
    let guards = repeat(COUNT, "\n", |n| format!("try {{ throw {n} }} catch (e) {{ sum += e }}"));
    assert_gives(&format!("local sum = 0\n{guards}\nsum"), 1999 * 1000);
}

fn chains(length: usize) -> impl Iterator<Item = String> {
    let links = [" + 0", " * one", " && one", " || one", " ?? one", " | one", ".tointeger()"];
    // A method call is two levels: the access and the call.
    links.into_iter().map(move |link| {
        let count = if link.ends_with(')') { length / 2 } else { length };
        format!("local one = 1; return one{}", link.repeat(count))
    })
}

#[test]
fn a_chain_of_operators_may_have_hundreds_of_links() {
    chains(400).for_each(|script| assert_gives(&script, 1));
    let choices = repeat(200, "", |n| format!("a == {n} ? {n} : "));
    assert_gives(&format!("local a = 199; return {choices}0"), 199);
}

#[test]
fn a_chain_beyond_the_depth_limit_is_an_error_that_says_so() {
    chains(5000).for_each(|script| assert_refused(&script, "nested too deeply"));
}
