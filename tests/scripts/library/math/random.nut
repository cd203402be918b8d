// A seed gives a fixed sequence.
from "math" import rand, srand, RAND_MAX

println(array(50).map(@(_) rand()).findindex(@(n) n < 0 || n > RAND_MAX)) // expect: null
srand(7)
println(rand(), rand(), rand()) // expect: 1025540250 1775917067 483187760
srand(-1)
println(rand()) // expect: 1012248839
