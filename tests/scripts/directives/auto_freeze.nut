#allow-auto-freeze
let table = { a = 1 }, list = [1]
#forbid-auto-freeze
let plain = [1]
println(table.is_frozen(), list.is_frozen(), plain.is_frozen()) // expect: true true false

#allow-auto-freeze
println((@() [1, 2])().is_frozen()) // expect: true
