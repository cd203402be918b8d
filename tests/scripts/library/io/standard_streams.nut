// The standard streams write where `print` and `error` do.
from "../fixtures/show.nut" import show, fails
from "io" import file, stdin, stdout, stderr

print("one, ")
stdout.writestring("two, ")
println("three") // expect: one, two, three
show(stdin instanceof file, typeof stdout, stderr.writestring(""), stdout.flush()) // expect: true 'file' 0 1
fails(@() stdout.readn('b')) // expect: io error
