#pos:100:5
println(__LINE__) // expect: 101
throw "relabelled"
// expect error: position.nut:102:
