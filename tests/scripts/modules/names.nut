let { name, file } = require("fixtures/shapes.nut") // expect: loading shapes
println(__name__, __filename__.endswith("names.nut"), __static_analysis__) // expect: __main__ true false
println(name == file, file.endswith("fixtures/shapes.nut")) // expect: true true
