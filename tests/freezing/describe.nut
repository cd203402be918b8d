// Gives a function that writes out all the data that a value leads to, whatever the seed.
let { blob } = require("iostream")
let { Future } = require("async")

let describe
describe = function(value, depth = 0) {
  let inner = @(child) describe(child, depth + 1)
  let parts = []
  if (depth > 6)
    return "..."
  else if (value instanceof blob)
    parts.append(value.as_string().escape())
  else if (value instanceof Future)
    parts.append(value.getState() == "pending" ? "pending" : inner(value.getValue()))
  else if (["table", "array", "class", "instance"].contains(type(value)))
    foreach (key, child in value) parts.append($"{inner(key)}={inner(child)}")
  else
    return $"{value}"
  if (type(value) == "instance") parts.append(inner(value.$getclass()))
  if (type(value) == "class") parts.append(inner(value.$getbase()))
  if (type(value) == "table") parts.append(inner(delegate_of(value)))
  return $"{type(value)}/{getobjflags(value)}({",".join(parts.sort())})"
}

return describe
