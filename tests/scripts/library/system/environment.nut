// Variables, and the status of a command.
from "../fixtures/show.nut" import show, fails
from "system" import getenv, setenv, system

show(getenv("QUIRREL_UNSET"), type(getenv("PATH"))) // expect: null 'string'
show(setenv("QUIRREL_WORD", "a b"), getenv("QUIRREL_WORD")) // expect: null 'a b'
fails(@() setenv("", "x")) // expect: setenv() failed
show(system("exit 0"), system("exit 3") != 0) // expect: 0 true
