function noisy(label, value) {
  print($"{label} ")
  return value
}

let list = [1, 2]
noisy("receiver", list)[noisy("key", 0)] += noisy("value", 5)
println(list[0]) // expect: receiver key value 6
println(noisy("callee", @(a, b) a - b)(noisy("first", 3), noisy("second", 1)))
// expect: callee first second 2

// The target may be one of the operands.
local x = 2
x = [x, x + 1][1] * x
println(x) // expect: 6
x = 0 || x
x = x > 5 ? { x }.x + x : x
println(x) // expect: 12
local node = { next = { next = null, id = 2 }, id = 1 }
node = node.next
println(node.id) // expect: 2

// A local is read when its operator runs, even one that was just updated.
local n = 1
println(n + n++, ++n * ++n, n++ * n++) // expect: 3 16 20
