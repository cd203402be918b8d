// Observers: default parameters, varargs, bound functions, merged and cloned state.
const EVENTS = 120000

class Bus {
  handlers = null
  constructor() { this.handlers = {} }

  function on(topic: string, handler: function, once: bool = false) {
    if (topic not in this.handlers)
      this.handlers[topic] <- []
    this.handlers[topic].append({ handler, once })
  }

  function emit(topic: string, ...) {
    let list = this.handlers?[topic] ?? []
    for (local i = list.len() - 1; i >= 0; i--) {
      let { handler, once } = list[i]
      if (once)
        list.remove(i)
      handler.acall([null].extend(vargv))
    }
  }
}

let bus = Bus()
local state = { gold = 0, hits = 0, level = 1 }
let tally = { total = 0, function add(amount: int, weight: int = 2) { this.total += amount * weight } }

bus.on("loot", function(amount: int) { state = state.__merge({ gold = state.gold + amount }) })
bus.on("loot", tally.add.bindenv(tally))
bus.on("hit", function(amount: int, weight: int) {
  state = clone state
  state.hits += amount % weight
  if (state.hits % 50 == 0)
    bus.on("loot", @(_amount: int): int state.level++, true)
})

for (local i = 0; i < EVENTS; i++) {
  bus.emit("loot", i % 17)
  bus.emit("hit", i, 3 + i % 5)
  bus.emit("idle")
}
println($"event_bus {state.gold} {state.hits} {state.level} {tally.total}")
