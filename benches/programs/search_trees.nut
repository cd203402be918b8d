// A persistent balanced tree, walked by a recursive generator; then products of matrices.
const KEYS = 30000
const SIDE = 90

let height = @(tree: table|null): int tree?.height ?? 0

function node(left: table|null, key: int, right: table|null): table {
  let a = height(left), b = height(right)
  return { left, key, right, height = (a > b ? a : b) + 1 }
}

function balanced(left: table|null, key: int, right: table|null): table {
  let lean = height(left) - height(right)
  if (lean > 1)
    return node(left.left, left.key, node(left.right, key, right))
  if (lean < -1)
    return node(node(left, key, right.left), right.key, right.right)
  return node(left, key, right)
}

function insert(tree: table|null, key: int): table|null {
  if (tree == null)
    return node(null, key, null)
  if (key < tree.key)
    return balanced(insert(tree.left, key), tree.key, tree.right)
  return key == tree.key ? tree : balanced(tree.left, tree.key, insert(tree.right, key))
}

function inOrder(tree: table) {
  if (tree.left)
    foreach (key in inOrder(tree.left)) yield key
  yield tree.key
  if (tree.right)
    foreach (key in inOrder(tree.right)) yield key
}

function product(a: array, b: array): array {
  return a.map(function(row: array): array {
    let result = array(SIDE, 0)
    for (local k = 0; k < SIDE; k++)
      for (local j = 0; j < SIDE; j++)
        result[j] = (result[j] + row[k] * b[k][j]) % 10007
    return result
  })
}

local tree = null
for (local i = 0; i < KEYS; i++)
  tree = insert(tree, i * 7919 % 100003)
local matrix = array(SIDE).map(@(_: null): array array(SIDE, 0))
foreach (rank, key in inOrder(tree))
  matrix[rank % SIDE][key % SIDE] += key % 10
for (local i = 0; i < 4; i++)
  matrix = product(matrix, matrix)
println($"search_trees {tree.height} {matrix[3][5]}")
