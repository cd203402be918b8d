from "async" import Future

async function twice(n) { return n * 2 }
async function wrapped() { return twice(4) }
function letters() { yield "x"; yield "y" }

async function main() {
  println(await 1, await null, await "text") // expect: 1 null text
  // Operands that are already computed survive each suspension.
  println(1 + await twice(2) * (await twice(await twice(1)) + 1)) // expect: 21
  let built = { list = [await 1, "a" + await "b"], text = $"{await twice(3)}!" }
  println(built.list[0], built.list[1], built.text) // expect: 1 ab 6!

  // One await opens one future.
  let inner = await wrapped()
  println(inner instanceof Future, await inner) // expect: true 8

  local total = 0
  for (local i = 0; i < 3; i++) total += await twice(i)
  foreach (value in { a = 10, b = 20 }) total += await value
  while (await (total < 40)) total++
  println(total) // expect: 40
  local text = ""
  foreach (letter in letters()) text += await letter
  println(text) // expect: xy

  local shared = 1
  let bump = @() ++shared
  await null
  bump()
  println(shared) // expect: 2
}
main()
