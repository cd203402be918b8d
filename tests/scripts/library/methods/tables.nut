// The methods of tables.
#forbid-clone-operator
from "../fixtures/show.nut" import show, fails

let pet = { name = "Rex", legs = 4 }
show(pet.len(), pet.keys().sort(), { a = 2, b = 1 }.values().sort(), { a = 1 }.topairs()) // expect: 2 ['legs' 'name'] [1 2] [['a' 1]]
show(pet.keys().map(@(key) pet[key])[0] == pet.values()[0]) // expect: true
show(pet.rawget("legs"), pet.rawin("legs"), pet.rawin("len"), pet.hasindex("tail")) // expect: 4 true false false
fails(@() pet.rawget("tail")) // expect: the index doesn't exist
show(pet.hasvalue(4.0), pet.hasvalue("legs")) // expect: true false
show(pet.rawset("tail", true)) // expect: {legs=4 name='Rex' tail=true}
show(pet.rawdelete("tail"), pet.rawdelete("tail")) // expect: true null
show({ a = 1, b = 2 }.swap("a", "b")) // expect: {a=2 b=1}
fails(@() pet.swap("name", "tail")) // expect: the index doesn't exist
show(pet.__merge({ legs = 3 }, class { age = 2 }), pet) // expect: {age=2 legs=3 name='Rex'} {legs=4 name='Rex'}
show(pet.__update({ legs = 3 }, (class { age = 2 })()) == pet, pet) // expect: true {age=2 legs=3 name='Rex'}
fails(@() pet.__merge(1)) // expect: parameter 1 of '__merge' has an invalid type 'integer' ; expected: 'table|class|instance'
fails(@() pet.__update({}, 1)) // expect: parameter 3 of '<unknown>' has an invalid type 'integer' ; expected: 'table|class|instance'
show(pet.replace_with(pet).len(), pet.replace_with({ z = 0 })) // expect: 3 {z=0}
show(pet.$clone(), pet.$clone() == pet, pet.is_frozen(), pet.clear()) // expect: {z=0} false false {}
show({ len = 9 }.len, { len = 9 }.$len()) // expect: 9 1
