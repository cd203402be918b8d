// A loop visits each member of a class or an instance once, however many there are.
foreach (count in [0, 1, 7, 8, 40]) {
  let Shape = class {}
  for (local n = 0; n < count; n++) {
    Shape.newmember($"field{n}", 1)
    Shape.newmember($"shared{n}", 100, true)
  }
  let shape = Shape()
  if (count > 0)
    shape.field0 = 2
  local ofClass = 0, ofInstance = 0
  foreach (value in Shape)
    ofClass += value
  foreach (key, value in shape)
    ofInstance += shape[key] == value ? value : -1
  println(ofClass, ofInstance)
}
// expect: 0 0
// expect: 101 102
// expect: 707 708
// expect: 808 809
// expect: 4040 4041
