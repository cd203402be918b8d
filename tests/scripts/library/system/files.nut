// Removing and renaming files.
from "../fixtures/show.nut" import show, fails
from "io" import file
from "system" import remove, rename

let old = $"{::__argv.top()}/old"
let new = $"{::__argv.top()}/new"
file(old, "w").writestring("kept")
show(rename(old, new), file(new, "r").readblob(9).as_string()) // expect: null 'kept'
fails(@() rename(old, new)) // expect: rename() failed
show(remove(new)) // expect: null
fails(@() remove(new)) // expect: remove() failed
