// The whole literal is kept.
let text = "a\0b"
println(text.len(), text[1], text[2]) // expect: 3 0 98
