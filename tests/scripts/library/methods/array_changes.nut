// The methods that change an array, most of which give the array back.
from "../fixtures/show.nut" import show, fails

show([].append(1), [1].append(2, 3), [1].extend([2], [], [3, 4])) // expect: [1] [1 2 3] [1 2 3 4]
let twice = [1, 2]
show(twice.extend(twice)) // expect: [1 2 1 2]
fails(@() [].extend([1], 2)) // expect: only arrays can be used to extend array
fails(@() [].extend(2)) // expect: parameter 1 of 'extend' has an invalid type 'integer' ; expected: 'array'
fails(@() [].append()) // expect: wrong number of parameters passed to native closure 'append' (1 passed, at least 2 required)
let stack = [1, 2, 3]
show(stack.top(), stack.pop(), stack.len(), stack) // expect: 3 3 2 [1 2]
fails(@() [].pop()) // expect: empty array
fails(@() [].top()) // expect: top() on a empty array
show([1, 3].insert(1, 2), [1].insert(1, 2), [1].insert(0.9, 0)) // expect: [1 2 3] [1 2] [0 1]
fails(@() [1].insert(2, 0)) // expect: index out of range
fails(@() [1].insert(-1, 0)) // expect: index out of range
show(stack.remove(0), stack) // expect: 1 [2]
fails(@() [1].remove(1)) // expect: index out of range
fails(@() [1].remove(-1)) // expect: index out of range
show([1].resize(3), [1].resize(3, 0), [1, 2, 3].resize(1.5)) // expect: [1 null null] [1 0 0] [1]
fails(@() [].resize(-1)) // expect: resizing to negative length
show([1, 2, 3].reverse(), [].reverse(), [1, 2].clear()) // expect: [3 2 1] [] []
show([1, 2, 3].swap(0, -1), [1].swap(0, 0)) // expect: [3 2 1] [1]
fails(@() [1].swap(0, 1)) // expect: index out of range
fails(@() [1].swap(-2, 0)) // expect: index out of range
fails(@() [1].swap("a", 0)) // expect: parameter 1 of 'swap' has an invalid type 'string' ; expected: 'integer|float'
show([1, 2, 3].replace_with([9]), [].replace([8, 7])) // expect: [9] [8 7]
show(twice.replace_with(twice)) // expect: [1 2 1 2]
