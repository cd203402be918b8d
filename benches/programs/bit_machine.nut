// A stack machine driven by an enum, running a hash loop; then a table-driven CRC.
const TURNS = 90000

enum Code { PUSH, LOAD, STORE, XOR, SHL, SHR, MASK, LOOP }

let program = [
  Code.LOAD, 0, Code.LOAD, 0, Code.SHL, 13, Code.XOR, 0, Code.MASK, 0, Code.STORE, 0,
  Code.LOAD, 0, Code.LOAD, 0, Code.SHR, 17, Code.XOR, 0, Code.STORE, 0,
  Code.LOAD, 0, Code.PUSH, 0x9E37, Code.XOR, 0, Code.STORE, 0, Code.LOOP, 0
]

function run(state: int): int {
  let stack = [], memory = [state]
  local pc = 0, turns = TURNS
  while (pc < program.len()) {
    let code = program[pc++], operand = program[pc++]
    if (code == Code.PUSH) stack.append(operand)
    else if (code == Code.LOAD) stack.append(memory[operand])
    else if (code == Code.STORE) memory[operand] = stack.pop()
    else if (code == Code.XOR) stack.append(stack.pop() ^ stack.pop())
    else if (code == Code.SHL) stack.append(stack.pop() << operand)
    else if (code == Code.SHR) stack.append(stack.pop() >> operand)
    else if (code == Code.MASK) stack.append(stack.pop() & 0xFFFFFFFF)
    else if (--turns > 0) pc = operand
  }
  return memory[0]
}

let crcTable = array(256).map(function(_: null, byte: int): int {
  local crc = byte
  for (local bit = 0; bit < 8; bit++)
    crc = (crc & 1) ? 0xEDB88320 ^ (crc >> 1) : crc >> 1
  return crc
})

let text = "".join(array(200, "The quick brown fox. "))
local crc = run(2463534242)
for (local round = 0; round < 500; round++)
  foreach (byte in text)
    crc = crcTable[(crc ^ byte) & 0xFF] ^ (crc >> 8)
println($"bit_machine {crc}")
