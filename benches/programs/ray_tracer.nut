// Rays against spheres, with a vector class whose operators are metamethods.
from "math" import sqrt, max

const SIDE = 260

class Vec {
  x = 0.0
  y = 0.0
  z = 0.0
  constructor(x: number, y: number, z: number) {
    this.x = x
    this.y = y
    this.z = z
  }
  function _add(other: instance): instance { return this.getclass()(this.x + other.x, this.y + other.y, this.z + other.z) }
  function _sub(other: instance): instance { return this.getclass()(this.x - other.x, this.y - other.y, this.z - other.z) }
  function _mul(by: number): instance { return this.getclass()(this.x * by, this.y * by, this.z * by) }
  function dot(other: instance): number { return this.x * other.x + this.y * other.y + this.z * other.z }
  function unit(): instance { return this * (1 / sqrt(this.dot(this))) }
}

let spheres = [0, 1, 2, 3, 4].map(@(i: int): table
  { centre = Vec(i * 1.5 - 3, i % 2 - 0.5, 5 + i % 3), radius = 0.9 })
let light = Vec(1, 2, -1).unit()

function shade(origin: instance, direction: instance, bounces: int): number {
  local nearest = 1e9, hit = null
  foreach (sphere in spheres) {
    let offset = sphere.centre - origin, along = offset.dot(direction)
    let gap = sphere.radius * sphere.radius - offset.dot(offset) + along * along
    if (gap > 0 && along > 0 && along - sqrt(gap) < nearest) {
      nearest = along - sqrt(gap)
      hit = sphere
    }
  }
  if (hit == null)
    return 0.1
  let point = origin + direction * nearest, normal = (point - hit.centre).unit()
  let lit = max(0.0, normal.dot(light))
  return bounces == 0 ? lit : lit + 0.5 * shade(point, direction - normal * (2 * normal.dot(direction)), bounces - 1)
}

local total = 0.0
for (local y = 0; y < SIDE; y++)
  for (local x = 0; x < SIDE; x++)
    total += shade(Vec(0, 0, 0), Vec(x * 1.4 / SIDE - 0.7, y * 0.8 / SIDE - 0.4, 1).unit(), 2)
println($"ray_tracer {total.tointeger()}")
