from "../fixtures/errors.nut" import rejection

function usable(words, prefix = "") {
  return words.split(" ").filter(@(word) rejection($"{prefix}let {word} = 1") == "no error")
}

println(usable("async await base break catch class clone const continue delete do else").len())
// expect: 0
println(usable("enum false for foreach function global if in instanceof let local not").len())
// expect: 0
println(usable("null resume return static this throw true try typeof while yield").len())
// expect: 0
println(usable("switch case default").len()) // expect: 3
println(usable("switch case default", "#allow-switch-statement\n").len()) // expect: 0
println(usable("import from as pure nodiscard").len()) // expect: 5
println({ constructor() { return 1 } }.constructor(), usable("vargv").len()) // expect: 1 0
