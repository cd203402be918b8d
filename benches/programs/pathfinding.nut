// Dijkstra on a weighted grid, with a binary heap of small arrays.
const SIDE = 120
const ROUNDS = 12

function push(heap: array, item: array) {
  local at = heap.len()
  heap.append(item)
  while (at > 0) {
    let parent = (at - 1) >> 1
    if (heap[parent][0] <= item[0])
      break
    heap[at] = heap[parent]
    at = parent
  }
  heap[at] = item
}

function take(heap: array): array {
  let first = heap[0], last = heap.pop(), count = heap.len()
  local at = 0
  while (at * 2 + 1 < count) {
    local child = at * 2 + 1
    if (child + 1 < count && heap[child + 1][0] < heap[child][0])
      child++
    if (last[0] <= heap[child][0])
      break
    heap[at] = heap[child]
    at = child
  }
  if (count > 0)
    heap[at] = last
  return first
}

let steps = [[1, 0], [0, 1], [-1, 0], [0, -1]]

function cheapest(costs: array): int {
  let best = costs.map(@(_row: array): array array(SIDE, null))
  let heap = [[0, 0, 0]]
  while (heap.len() > 0) {
    let [cost, x, y] = take(heap)
    if (best[y][x] != null)
      continue
    best[y][x] = cost
    foreach (step in steps) {
      let nx = x + step[0], ny = y + step[1]
      if (nx >= 0 && ny >= 0 && nx < SIDE && ny < SIDE && best[ny][nx] == null)
        push(heap, [cost + costs[ny][nx], nx, ny])
    }
  }
  return best.top().top()
}

local sum = 0
for (local round = 0; round < ROUNDS; round++) {
  let costs = array(SIDE).map(@(_: null, y: int): array
    array(SIDE).map(@(_cell: null, x: int): int 1 + (x * x + y * 7 + round * x) % 9))
  sum += cheapest(costs)
}
println($"pathfinding {sum}")
