from "../fixtures/errors.nut" import thrown

let { a, b = 2, c: string = "c" } = { a = 1, c = "given" }
local [first, second = 20, third = 30] = [10, null]
println(a, b, c, first, second, third) // expect: 1 2 given 10 null 30

class Point { x = 3 }
let { x } = Point()
function area({ width, height = 2 }, [scale: int]) { return width * height * scale }
println(x, area({ width = 3 }, [10])) // expect: 3 60

foreach (index, { id, tag = "none" } in [{ id = 7 }, { id = 8, tag = "new" }])
  print($"{index}:{id}:{tag};")
foreach ([left, right] in [[1, 2], [3, 4]])
  print(left + right)
println("") // expect: 0:7:none;1:8:new;37

println(thrown(function() { let { absent } = {} }))
// expect: the index 'absent' (type='string') does not exist
println(thrown(function() { let [_only, _extra] = [1] }))
// expect: the index '1' (type='integer') does not exist
println(thrown(@() area({ width = 1 }, ["big"])))
// expect: type 'string' differs from the declared type 'int'
