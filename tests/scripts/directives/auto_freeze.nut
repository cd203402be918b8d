#allow-auto-freeze
let table = { a = 1 }, list = [1]
#forbid-auto-freeze
let plain = [1]
println(table.is_frozen(), list.is_frozen(), plain.is_frozen()) // expect: true true false
