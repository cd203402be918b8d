//! Pins the code of the shapes that hot loops are made of.

use crate::Vm;
use crate::bytecode::disassembly::listing;
use crate::heap::Raw;
use crate::syntax::Source;

/// Checks the listing of the first function that `script` defines.
#[track_caller]
fn assert_code(script: &str, expected: &[&str]) {
    let mut vm = Vm::new();
    vm.register("notify", |_: i64| ()).unwrap();
    let source = Source::new("shape", script.as_bytes());
    let Ok(main) = vm.compile_source(source, Raw::NULL, false) else {
        panic!("rejected: {script}")
    };
    let main = vm.program.get(vm.heap.closure(main).unwrap().code).unwrap();
    let code = vm.program.get(main.children[0]).unwrap();
    let key_at = |position| vm.heap.bytes(code.key_before(position + 1)).escape_ascii().to_string();
    assert_eq!(listing(&code.ops, key_at).lines().collect::<Vec<_>>(), expected);
}

const SUM: &str =
    "function sum(n) { local s = 2 * 3; for (local i = 0; i < n; i++) s += i; return s }";

#[test]
fn a_counted_loop_steps_tests_and_jumps_in_one_instruction() {
    assert_code(
        SUM,
        &[
            "0 LoadInt to=3 value=6",
            "1 LoadInt to=4 value=0",
            "2 JumpGe left=4 right=2 target=5",
            "3 Add to=3 left=3 right=4",
            "4 LoopLt left=4 right=2 step=1 target=3",
            "5 Return from=3",
            "6 ReturnNull",
        ],
    );
}

#[test]
fn without_the_optimiser_nothing_is_folded_or_fused() {
    assert_code(
        &format!("#disable-optimizer\n{SUM}"),
        &[
            "0 LoadInt to=3 value=2",
            "1 LoadInt to=4 value=3",
            "2 Mul to=3 left=3 right=4",
            "3 LoadInt to=4 value=0",
            "4 Binary op=Less to=5 left=4 right=2",
            "5 JumpIfNot test=5 target=10",
            "6 Add to=3 left=3 right=4",
            "7 LoadInt to=5 value=1",
            "8 Add to=4 left=4 right=5",
            "9 Loop target=4",
            "10 Return from=3",
            "11 ReturnNull",
        ],
    );
}

#[test]
fn a_field_update_reads_adds_and_writes() {
    assert_code(
        "function advance(body, dx) { body.x += dx }",
        &[
            "0 GetField value=4 object=2 key=x",
            "1 Add to=4 left=4 right=3",
            "2 SetField value=4 object=2 key=x",
            "3 ReturnNull",
        ],
    );
}

#[test]
fn a_method_call_finds_the_method_and_places_its_receiver_at_once() {
    assert_code(
        "function greet(other) { other.wave(1) }",
        &[
            "0 GetMethod value=3 object=2 key=wave",
            "1 LoadInt to=5 value=1",
            "2 Call base=3 count=1",
            "3 ReturnNull",
        ],
    );
}

#[test]
fn a_host_function_is_loaded_and_called_in_one_instruction() {
    assert_code(
        "function f() { notify(1) }",
        &["0 LoadInt to=4 value=1", "1 CallGlobal base=2 count=1 slot=0", "2 ReturnNull"],
    );
}
