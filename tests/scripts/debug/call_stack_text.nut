let { format_call_stack_string } = require("debug")

function sample(count, text, list, record, nothing) {
  let lines = format_call_stack_string().split("\n")
  println(lines[1], lines[2].split(" ")[1], lines[3].split(" ")[1]) // expect: CALLSTACK [sample()] [__main__()]
  let first = lines.indexof("LOCALS") + 1
  lines.slice(first, first + 7).each(@(line) println(line))
}
sample(1.5, "a", [1, "x", {}, [], 5], { f = sample }, null)
// expect: [format_call_stack_string] NATIVECLOSURE=FN:format_call_stack_string
// expect: [nothing] NULL
// expect: [record] TABLE={f=FN:sample}
// expect: [list] ARRAY=[1, "x", TABLE, ARRAY, ...] (5)
// expect: [text] "a"
// expect: [count] 1.5
// expect: [this] NULL
