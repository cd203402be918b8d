class Registered {
  function _lock() {
    print("locking ")
    this.stamp <- 7
  }
}
println(Registered().stamp, Registered().stamp) // expect: locking 7 7
