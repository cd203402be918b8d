// The error handler gets each failure that nothing awaited, once the other steps have run.
from "async" import Future
from "debug" import seterrorhandler

seterrorhandler(function(error, trace) {
  let role = @(frame) frame?.kind ?? (frame?.awaited ? "awaited" : "at")
  println(error, ", ".join(trace.map(@(frame) $"{role(frame)} {frame.func}:{frame.line}")))
})
let gate = Future()
function deep() { throw "boom" }
async function inner() { await gate; deep() }
async function outer() { await inner() }
function launch() { outer() }
launch()
async function open() { await null; gate.resolve() }
open()
// expect: boom at deep:10, at inner:11, awaited outer:12, taskroot outer:12, launched launch:13
