// The functions that the `string` module shares with the methods of strings, and `printf`.
from "../fixtures/show.nut" import show, fails
from "string" import strip, lstrip, rstrip, startswith, endswith, escape, split_by_chars, printf

show(strip(" \t a b\r\n"), lstrip("  a "), rstrip("  a "), strip(""), strip(" \v\f")) // expect: 'a b' 'a ' '  a' '' ''
show(startswith("squirrel", "squ"), startswith("a", "ab"), startswith("a", "")) // expect: true false true
show(endswith("squirrel", "rel"), endswith("a", "ba"), endswith("", "")) // expect: true false true
println(escape("say \"é\"\n\\ it's")) // expect: say \"\xc3\xa9\"\x0a\\ it\'s
show(split_by_chars("a,b;;c,", ",;"), split_by_chars(",a,,b", ",", true), split_by_chars("", ",")) // expect: ['a' 'b' '' 'c'] ['a' 'b'] []
fails(@() split_by_chars("a", "")) // expect: empty separators string
fails(@() strip(1)) // expect: parameter 1 of 'strip' has an invalid type 'integer' ; expected: 'string'
printf("%s has %d\n", "printf", 2) // expect: printf has 2
