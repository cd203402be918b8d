from "fixtures/answer.nut" import value
// expect error: returns no table or class
