// The dialect of `regexp`.
from "../fixtures/show.nut" import show, fails
from "string" import regexp

// The text of the first match, and of its groups.
function found(pattern, text) {
  return regexp(pattern).capture(text)?.map(@(span) text.slice(span.begin, span.end))
}

show(found("a.c", "xa\tc")[0].len(), found("^b", "ab"), found("b$", "bab"), found("cat|dog", "hotdog")) // expect: 3 null ['b'] ['dog']
show(found("(a)(?:b)(c)", "abc"), found("(a|ab)(c|bcd)", "abcd"), found("(?:(a)|b)+", "ab")) // expect: ['abc' 'a' 'c'] ['abcd' 'a' 'bcd'] ['ab' 'a']
show(found("[b-d_]+", "a_cde"), found("[^a-c]+", "abxyc"), found(@"[\d\]]+", "a1]2")) // expect: ['_cd'] ['xy'] ['1]2']
show(found("ab*", "abbb"), found("ab+", "a ab"), found("ab?", "abb"), found("(x)*y", "xxy")) // expect: ['abbb'] ['ab'] ['ab'] ['xxy' 'x']
show(found("a{2}", "aaa"), found("a{2,}", "a aaaa"), found("(ab){1,2}", "ababab"), found("a{0}b", "ab")) // expect: ['aa'] ['aaaa'] ['abab' 'ab'] ['b']
show(found(@"\w+d", "a word"), found(@"\d+\s*\d", "123"), found("a*(b|a)", "aa"), found("(a*)*b", "aab")) // expect: ['word'] ['123'] ['aa' 'a'] ['aab' '']
show(found("(a)x|(b)", "ab"), found(@"\d*-?\a", "12 3-a"), found("(a|b)?c", "xc")) // expect: ['b' '' 'b'] ['3-a'] ['c' '']
show(found(@"\bin\b", "inn in"), found(@"\Bn\B", "n ana"), found(@"\m()", "f(a(b)) (c"), found(@"\m[]", "[[")) // expect: ['in'] ['n'] ['(a(b))'] null

let everything = "".join(array(256).map(@(_, byte) byte.tochar()).slice(1))
// Where the first byte of a class lies among them, and how many it has.
function size(name) {
  let member = regexp($"\\{name}")
  local count = 0
  for (local at = member.search(everything); at; at = member.search(everything, at.end))
    count++
  return $"{member.search(everything).begin}/{count}"
}
println(" ".join("a A w W s S d D x X c C p P l u t n r f v".split().map(size))) // expect: 64/52 0/203 47/63 0/192 8/6 0/249 47/10 0/245 47/22 0/233 0/32 31/223 32/32 0/223 96/26 64/26 8/1 9/1 12/1 11/1 10/1

fails(@() regexp("a*?")) // expect: lazy quantifiers are not supported
fails(@() regexp(@"(a)\1")) // expect: backreferences are not supported
fails(@() regexp("(a")) // expect: expected paren
fails(@() regexp("a)")) // expect: unexpected character
fails(@() regexp("[]")) // expect: empty class
fails(@() regexp("[a")) // expect: unterminated character class
fails(@() regexp("[z-a]")) // expect: invalid range
fails(@() regexp("a{2,1}")) // expect: invalid quantifier range: min > max
fails(@() regexp("a{99999}")) // expect: quantifier value too large
fails(@() regexp("")) // expect: letter expected
fails(@() regexp("".join(array(300, "(")))) // expect: pattern exceeds maximum allowed nesting depth
