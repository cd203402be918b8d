let record = { n = 1 }
local changing = 1
function read() { return [record, changing] }
changing++

println(read.getfreevar(0).name, read.getfreevar(0).value == record) // expect: record true
println(read.getfreevar(1).name, read.getfreevar(1).value) // expect: changing 2
try { read.getfreevar(2) } catch (e) { println(e) } // expect: Invalid free variable index
try { read.getfreevar(-1) } catch (e) { println(e) } // expect: Invalid free variable index
try { print.getfreevar(0) } catch (e) { println(e) } // expect: Invalid free variable index

class Base { function name() { return "base" } }
class Derived(Base) { function name() { return base.name() } }
println(Derived.name.getfuncinfos().freevars) // expect: 0
