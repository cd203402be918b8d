from "../fixtures/errors.nut" import rejection

println(rejection("function f() {\n#forbid-root-table\n}\nreturn ::a")) // expect: no error
println(rejection("#forbid-root-table\nfunction f() { return ::a }"))
// expect: ERROR: Access to root table is forbidden

// `#default:` reaches the scripts that are compiled later.
compilestring("#default:forbid-root-table")
println(rejection("return ::a")) // expect: ERROR: Access to root table is forbidden
compilestring("#default:allow-root-table")
println(rejection("return ::a")) // expect: no error
