println("before") // expect: before
throw "the reason"
// expect error: the reason
