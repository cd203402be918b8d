#allow-compiler-internals
let size = $${
  let side = 3
  if (side > 2)
    return side * side
  return 0
}
println(size, 1 + $${ return $${ return 2 } * 3 }) // expect: 9 7
println($${ try { throw "inner" } catch (error) { return error } }) // expect: inner

// `return` leaves the block, through any loops inside it.
let firstEven = $${
  foreach (n in [1, 4, 6])
    if (n % 2 == 0)
      return n
  return -1
}
println(firstEven) // expect: 4
