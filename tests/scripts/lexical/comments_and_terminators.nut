from "../fixtures/errors.nut" import rejection, run

let a = 1; let b = 2 /* between */ + /* operands,
  over lines */ 3
println(a, b) // expect: 1 5
println("// not a comment", "/* nor this */") // expect: // not a comment /* nor this */
if (a) { print("closed by a brace ") } println("and continued")
// expect: closed by a brace and continued
println(run("return 1 +\n 2")) // expect: 3
println(run("return\n 2")) // expect: null
println(run("local x = 1\n++x\nreturn x // no line break follows")) // expect: 2
println(rejection("let x = 1 let y = 2")) // expect: ERROR: end of statement expected (; or lf)
println(rejection("/* never closed")) // expect: ERROR: missing "*/" in comment
