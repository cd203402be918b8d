#allow-delete-operator
from "../fixtures/errors.nut" import thrown

class Proxy {
  store = null
  constructor() { this.store = { a = 1 } }
  function _get(key) {
    if (key == "broken") throw "cannot read"
    if (key not in this.store) throw null
    return this.store[key]
  }
  function _set(key, value) {
    if (key not in this.store) throw null
    this.store[key] = value
  }
  function _newslot(key, value) { this.store[key] <- value * 10 }
  function _delslot(key) { return $"removed {delete this.store[key]}" }
}
let proxy = Proxy()
proxy.a += 4
proxy.b <- 2
println(proxy.a, proxy["b"], "b" in proxy, delete proxy.b) // expect: 5 20 true removed 20

// `throw null` means that the slot is absent.
println(proxy?.b, "b" in proxy) // expect: null false
println(thrown(@() proxy.b)) // expect: the index 'b' (type='string') does not exist
println(thrown(function() { proxy.b = 1 })) // expect: the index 'b' (type='string') does not exist
println(thrown(@() proxy.broken)) // expect: Error in '_get' metamethod: cannot read
