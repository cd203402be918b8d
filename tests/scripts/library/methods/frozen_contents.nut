// Whatever a method takes out of frozen data is frozen. Each route tries to write to `cell`.
#forbid-clone-operator
from "../fixtures/show.nut" import show
from "types" import classof

let cell = { n = 0 }
let list = freeze([cell, cell])
let table = freeze({ a = cell, b = cell })
let keyed = freeze({ [cell] = 1 })
let Holder = class { held = cell; function _tostring() { this.held.n = 1; return "" } }
function write(value) { value.n = 1 }

let routes = {
  array_clone = @() write(list.$clone()[0])
  table_clone = @() write(table.$clone().a)
  instance_clone = @() write(freeze(Holder()).$clone().held)
  values = @() write(table.$values()[0])
  keys = @() write(keyed.keys()[0])
  topairs = @() write(table.topairs()[0][1])
  slice = @() write(list.slice(1)[0])
  top = @() write(list.top())
  totable = @() write(freeze([["a", cell]]).totable().a)
  extend = @() write([].extend(list)[0])
  array_replace = @() write([].replace_with(list)[0])
  table_replace = @() write({}.replace_with(table).a)
  merge = @() write({}.__merge(table).a)
  update = @() write({}.__update(table).a)
  rawget = @() write(table.rawget("a"))
  each = @() list.each(write)
  array_map = @() list.map(write)
  table_map = @() table.map(write)
  map_key = @() keyed.map(@(_, key) write(key))
  map_container = @() freeze(cell).map(@(_v, _k, all) write(all))
  array_filter = @() write(list.filter(@(_) true)[0])
  table_filter = @() write(table.filter(@(_) true).a)
  array_reduce = @() write(list.reduce(@(first, _) first))
  table_reduce = @() table.reduce(@(_, value) write(value), 0)
  findvalue = @() write(list.findvalue(@(_) true))
  findindex = @() write(keyed.findindex(@(_) true))
  acall = @() write.acall(list)
  pacall = @() write.pacall(list)
  join_filter = @() "".join(list, write)
  join_text = @() "".join(freeze([Holder()]))
  subst = @() "{a}".subst(freeze({ a = Holder() }))
  weakref = @() write(list[0].weakref().ref())
  bindenv = @() (@() write(this)).bindenv(list[0])()
  getclass = @() write(freeze(Holder()).getclass().held)
  classof = @() write(classof(freeze(Holder())).held)
  getbase = @() write(freeze(class(Holder) {}).getbase().held)
  deduplicate = @() deduplicate_object(list)
}

function is_open(route) {
  try { route() } catch (error) { return !error.contains("immutable") && !error.contains("convert") }
  return true
}
show(routes.filter(is_open).keys(), cell.n) // expect: [] 0
