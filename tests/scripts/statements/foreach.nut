from "../fixtures/errors.nut" import thrown

function pairs(container) {
  let all = []
  foreach (key, value in container)
    all.append($"{key}={value}")
  return " ".join(all.sort())
}
class Point { x = 1; y = 2 }
function letters() { yield "a"; yield "b"; return "not visited" }

println(pairs([5, 6])) // expect: 0=5 1=6
println(pairs({ a = 1, b = 2 })) // expect: a=1 b=2
println(pairs("hi")) // expect: 0=104 1=105
println(pairs(Point)) // expect: x=1 y=2
println(pairs(Point())) // expect: x=1 y=2
println(pairs(letters())) // expect: 0=a 1=b
println(thrown(@() pairs(3))) // expect: cannot iterate integer
println(thrown(@() pairs(null))) // expect: cannot iterate null
