from "../fixtures/errors.nut" import rejection, run

let root = "return ::a", removal = "let t = { a = 1 }; return delete t.a"
let choice = "switch (1) { case 1: return 2 }", block = "return $${ return 3 }"

println(rejection(root), "/", rejection($"#forbid-root-table\n{root}"))
// expect: no error / ERROR: Access to root table is forbidden
println(rejection($"#strict\n{root}"), "/", rejection($"#strict\n#allow-root-table\n{root}"))
// expect: ERROR: Access to root table is forbidden / no error
println(rejection(removal))
// expect: ERROR: Usage of 'delete' operator is forbidden. Use 'o.rawdelete("key")' instead
println(run($"#allow-delete-operator\n{removal}"), run($"#relaxed\n{removal}")) // expect: 1 1
println(rejection($"#relaxed\n#forbid-delete-operator\n{removal}") == rejection(removal))
// expect: true
println(rejection(choice), "/", run($"#allow-switch-statement\n{choice}"))
// expect: ERROR: end of statement expected (; or lf) / 2
println(run("#allow-switch-statement\n#forbid-switch-statement\nlet case = 4; return case"))
// expect: 4
println(rejection(block), "/", run($"#allow-compiler-internals\n{block}"))
// expect: ERROR: Access to compiler internals is forbidden / 3
println(rejection($"#allow-compiler-internals\n#forbid-compiler-internals\n{block}"))
// expect: ERROR: Access to compiler internals is forbidden
println(run("#forbid-clone-operator\nreturn [1, 2].clone().len()")) // expect: 2
println(run("#forbid-clone-operator\n#allow-clone-operator\nreturn clone 5")) // expect: 5
println(rejection("#no-such-thing")) // expect: ERROR: unsupported directive 'no-such-thing'
