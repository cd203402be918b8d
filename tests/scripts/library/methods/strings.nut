// Reading, cutting and changing strings.
#forbid-clone-operator
from "../fixtures/show.nut" import show, fails

let word = "Quirrel"
show(word.len(), "é".len(), word.hasindex(6), word.hasindex(7), word.hasindex(-1)) // expect: 7 2 true false false
show(word.slice(1), word.slice(-3), word.slice(1, -1), word.slice(5, 2), word.slice(-99, 99)) // expect: 'uirrel' 'rel' 'uirre' '' 'Quirrel'
show(word.indexof("r"), word.indexof("r", 4), word.indexof("rel"), word.indexof("x")) // expect: 3 4 4 null
show(word.indexof("Q", -1), word.indexof("l", 7), word.contains("irr"), word.contains("Q", 1)) // expect: null null true false
fails(@() word.indexof("")) // expect: empty substring
show(word.startswith("Qu"), word.startswith(""), word.endswith("rel"), "l".endswith(word)) // expect: true true true false
show(word.toupper(), word.tolower(), word.toupper(1, 3), word.toupper(-2), "é".toupper()) // expect: 'QUIRREL' 'quirrel' 'QUIrrel' 'QuirrEL' 'é'
fails(@() word.toupper(3, 1)) // expect: wrong indexes
fails(@() word.tolower(0, 8)) // expect: slice out of range
show("a-b-c".replace("-", "+-"), "aaa".replace("aa", "b"), "abc".replace("", "x"), "ab".replace("ab", "")) // expect: 'a+-b+-c' 'ba' 'abc' ''
show(" \t\va b\r\n".strip(), "  a ".lstrip(), " a  ".rstrip(), "   ".rstrip()) // expect: 'a b' 'a ' ' a' ''
show("a,b,,c,".split(","), "a--b".split("--"), "".split(","), " a \t b ".split(), "".split()) // expect: ['a' 'b' '' 'c' ''] ['a' 'b'] [''] ['a' 'b'] []
fails(@() word.split("")) // expect: empty separator
show(",a;;b,".split_by_chars(",;"), ",a;;b,".split_by_chars(",;", true), "".split_by_chars(",")) // expect: ['' 'a' '' 'b'] ['a' 'b'] []
fails(@() word.split_by_chars("")) // expect: empty separators string
show("a\"b'c\\d\n\té".escape(), (0).tochar().escape(), "".escape()) // expect: 'a\"b\'c\\d\x0a\x09\xc3\xa9' '\0' ''
show("".hash(), word.hash(), "é".hash(), "".join(array(100, "abc")).hash()) // expect: 3750763034362895578 5050185364144370892 666265596640336965 2578418452145039301
show(word.tostring(), word.$clone()) // expect: 'Quirrel' 'Quirrel'
