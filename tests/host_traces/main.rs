//! Replays sequences of host operations, each with the result that the C API of Quirrel 4.38 gave.
//!
//! A line of the file is `{"id": 1, "ops": [[name, arguments..., expected], ...]}`, and starts in a
//! new VM. `QUIRREL_TRACES=FILE` replays that file instead of the one in this folder.

mod metamethods;
mod notation;
mod replay;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use quirrel::Vm;
use serde::Deserialize;
use serde_json::Value as Json;

use replay::Replay;

#[derive(Deserialize)]
struct Trace {
    id: Json,
    ops: Vec<Vec<Json>>,
}

/// Replays every trace of `text`, and fails with the first mismatch of each.
fn replay_all(text: &str, prepare: fn(&mut Vm)) -> Result<()> {
    let traces = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
    let traces: Vec<Trace> = traces.into_iter().collect::<Result<_, _>>()?;
    ensure!(!traces.is_empty(), "there are no traces");
    let mut failures = Vec::new();
    for trace in &traces {
        let mut vm = Vm::new();
        prepare(&mut vm);
        let mut replay = Replay::new(vm)?;
        let outcome = trace.ops.iter().zip(1..).try_for_each(|(op, number)| {
            let place = || format!("trace {}, op {number} {}", trace.id, Json::from(op.clone()));
            replay.check(op).with_context(place)
        });
        failures.extend(outcome.err().map(|error| format!("{error:#}")));
    }
    let (failed, total) = (failures.len(), traces.len());
    ensure!(failed == 0, "{failed} of {total} traces failed:\n{}", failures.join("\n"));
    println!("{total} traces, {} ops", traces.iter().map(|trace| trace.ops.len()).sum::<usize>());
    Ok(())
}

fn replay_file(prepare: fn(&mut Vm)) -> Result<()> {
    let own = || concat!(env!("CARGO_MANIFEST_DIR"), "/tests/host_traces/traces.jsonl").into();
    let path = std::env::var_os("QUIRREL_TRACES").map_or_else(own, PathBuf::from);
    let text = std::fs::read_to_string(&path).map_err(anyhow::Error::from);
    text.and_then(|text| replay_all(&text, prepare)).with_context(|| path.display().to_string())
}

#[test]
fn every_op_matches() -> Result<()> {
    replay_file(|_| {})
}

#[test]
fn every_op_matches_with_a_collection_at_each_safe_point() -> Result<()> {
    replay_file(|vm| vm.set_collect_always(true))
}

#[test]
fn a_mismatch_names_the_trace_and_the_op() {
    let wrong_ops = [
        (r#"["len","t1",2]"#, "found 1"),
        (r#"["get","!t1",0,"t1"]"#, r#"found "!t1""#),
        (r#"["get","t1",1,"e:frozen"]"#, r#"found "e:missing_key""#),
        (r#"["iter","t1",[]]"#, r#"found [[0,"t1"]]"#),
        (r#"["pop","t1",null]"#, "no such op"),
    ];
    for (op, complaint) in wrong_ops {
        let text =
            format!(r#"{{"id":7,"ops":[["table","t1","ok"],["newslot","t1",0,"t1","ok"],{op}]}}"#);
        let message = replay_all(&text, |_| {}).unwrap_err().to_string();
        assert!(message.contains(&format!("trace 7, op 3 {op}: {complaint}")), "{message}");
    }
}

#[test]
fn a_file_may_have_a_bom_and_crlf_but_may_not_be_empty() {
    let trace = r#"{"id":1,"ops":[["table","t1","ok"]]}"#;
    replay_all(&format!("\u{feff}{trace}\r\n\r\n{trace}"), |_| {}).unwrap();
    assert!(replay_all("\n", |_| {}).is_err());
}
