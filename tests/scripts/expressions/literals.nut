from "../fixtures/errors.nut" import rejection

let short = 4
let table = {
  plain = 1,
  [1 + 1] = 2,
  "quoted key": 3
  short
  function method() { return this.plain }
}
println(table.plain, table[2], table["quoted key"], table.short, table.method(), table.len())
// expect: 1 2 3 4 1 5
println([1 2, 3,].len(), [].len(), {}.len(), [[1], [2]][1][0]) // expect: 3 0 0 2
println(rejection("return { a = 1, a = 2 }")) // expect: ERROR: duplicate key 'a'
println(rejection("return { [1] = 1, [1] = 2 }")) // expect: ERROR: duplicate key '1'
println(rejection("return class { a = 1; function a() {} }")) // expect: ERROR: duplicate key 'a'
