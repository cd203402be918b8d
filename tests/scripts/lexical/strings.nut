from "../fixtures/errors.nut" import rejection

function bytes(text) {
  let all = []
  foreach (byte in text)
    all.append(byte & 0xff)
  return " ".join(all)
}

println(bytes("\t\a\b\n\r\v\f\\\"\'")) // expect: 9 7 8 10 13 11 12 92 34 39
println(bytes("\x41\x7\xffz")) // expect: 65 7 255 122
println(bytes("\u00e9 \u20ac \U0001F600")) // expect: 195 169 32 226 130 172 32 240 159 152 128
println("é".len(), "é"[0]) // expect: 2 -61
println(@"C:\new ""folder""") // expect: C:\new "folder"
println(bytes(@"a
b")) // expect: 97 10 98
println(rejection(@"return ""\q""")) // expect: ERROR: unrecognised escape char
println(rejection(@"return ""\{""")) // expect: ERROR: unrecognised escape char
println(rejection(@"return ""\xg""")) // expect: ERROR: hexadecimal number expected
println(rejection("return \"two\nlines\"")) // expect: ERROR: newline in a constant
println(rejection("return \"open")) // expect: ERROR: unfinished string
