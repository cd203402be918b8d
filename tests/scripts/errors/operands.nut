from "../fixtures/errors.nut" import thrown

local none = null, one = 1, list = [1], table = {}, frozen = freeze({ n = 1, text = "a" })
println(thrown(@() none.key)) // expect: the index 'key' (type='string') does not exist
println(thrown(@() none())) // expect: attempt to call 'null'
println(thrown(function() { none.key = 1 })) // expect: trying to set 'null'
println(thrown(@() one.key <- 1)) // expect: indexing integer with string
println(thrown(function() { list.key = 1 })) // expect: indexing array with string
println(thrown(@() list[1.5])) // expect: the index '1.5' (type='float') does not exist
println(thrown(@() table[none]), "/", thrown(@() table[list]))
// expect: the index null does not exist / the index array does not exist
println(thrown(@() table["".join(array(70, "k"))]))
// expect: the index 'kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk...' (type='string') does not exist
println(thrown(@() list < table)) // expect: comparison between array and table
println(thrown(@() true < one)) // expect: comparison between bool and '1' (type='integer')
println(thrown(@() list - 1)) // expect: arith op + between 'array' and 'integer'
println(thrown(@() true & one)) // expect: bitwise op between 'bool' and 'integer'
println(thrown(@() frozen.n++)) // expect: trying to modify immutable 'table'
println(thrown(function() { frozen.text[0] = 1 })) // expect: trying to modify immutable 'string'
println(thrown(@() (@([first]) first)(table)).split(" has ")[1])
// expect: an invalid type 'table' ; expected: 'array'
println(thrown(@() @(_n: int = list) 1))
// expect: default param (1) type 'array' differs from the declared type 'int'
println(thrown(function() { try {} catch (one _error) {} }))
// expect: type 'integer' differs from the declared type 'class'
println(thrown(function dive() { dive(); return 1 })) // expect: stack overflow, cannot resize stack

// A function is known by the line on which its body starts.
let late = @(n)
  n
println(thrown(@() late()).contains($":{__LINE__ - 1} (")) // expect: true
