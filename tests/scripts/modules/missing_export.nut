from "math" import sqr
// expect error: did you mean `sqrt`?
