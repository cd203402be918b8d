use quirrel::{Class, Function, Instance, Result, This, Type, Value};

use crate::{assert_fails, eager_vm};

const SHAPES: &str = r#"
    class Shape {
      name = "shape"
      copies = 0
      constructor(name) { this.name = name }
      function describe(suffix) { return this.name + suffix }
      function _cloned(original) { this.copies = original.copies + 1 }
      function _get(key) { if (key == "computed") return 7; throw null }
      static function unit() { return this("unit") }
    }
    return [Shape, class (Shape) { side = 1 }]"#;

#[test]
fn the_host_constructs_reads_writes_and_calls() -> Result<()> {
    let mut vm = eager_vm();
    let (shape, square): (Class, Class) = vm.eval(SHAPES)?;
    let tile = square.construct(&mut vm, ("tile",))?;
    tile.set(&mut vm, "side", 4)?;
    tile.raw_set(&mut vm, "name", "slab")?;
    assert_eq!(tile.call_method::<&str>(&mut vm, "describe", ("!",))?, "slab!");
    assert_eq!((tile.raw_get(&vm, "side")?, square.raw_get(&vm, "side")?), (4, 1));
    assert_eq!((tile.get(&mut vm, "computed")?, tile.contains_key(&vm, "computed")?), (7, false));
    assert_eq!(tile.shallow_clone(&mut vm)?.get::<i64>(&mut vm, "copies")?, 1);

    let unit: Instance = shape.call_method(&mut vm, "unit", ())?;
    assert!(tile.is_instance_of(&vm, &shape)? && !unit.is_instance_of(&vm, &square)?);
    assert_eq!((shape.base(&vm)?, square.base(&vm)?), (None, Some(shape)));
    assert_eq!(tile.class(&vm)?, square);
    Ok(())
}

#[test]
fn bad_uses_are_refused() -> Result<()> {
    let mut vm = eager_vm();
    let (shape, _): (Class, ()) = vm.eval(SHAPES)?;
    assert_fails!(shape.construct(&mut vm, ()), Runtime { .. });
    assert_fails!(shape.new_slot(&mut vm, "late", 1), Runtime { .. });
    let disc = shape.construct(&mut vm, ("disc",))?;
    assert_fails!(disc.set(&mut vm, "absent", 1), MissingKey { container: Type::Instance, .. });
    assert_fails!(disc.raw_set(&mut vm, "absent", 1), MissingKey { .. });
    assert_fails!(disc.freeze().raw_set(&mut vm, "name", 1), Frozen { target: Type::Instance, .. });
    assert!(disc.freeze().class(&vm)?.is_frozen(&vm)?);
    assert_eq!(disc.get::<&str>(&mut vm, "name")?, "disc");
    Ok(())
}

#[test]
fn the_host_can_build_a_class() -> Result<()> {
    let mut vm = eager_vm();
    let counter = vm.create_class(None)?;
    counter.new_slot(&mut vm, "count", 20)?;
    let doubling = vm.create_class(Some(&counter))?;
    let twice = vm.create_function("twice", |vm: &quirrel::Vm, This(this): This<Instance>| {
        this.raw_get(vm, "count").map(|count: i64| count * 2)
    })?;
    doubling.new_slot(&mut vm, "twice", twice)?;
    vm.expose_value("Doubling", doubling)?;
    assert_eq!(vm.eval::<i64>("let d = Doubling(); d.count++; d.twice()")?, 42);
    Ok(())
}

#[test]
fn a_function_can_be_given_a_this() -> Result<()> {
    let mut vm = eager_vm();
    let add: Function = vm.eval("@(text) this[0] + text")?;
    assert_eq!(add.call_on::<&str>(&mut vm, ["given "], ("this",))?, "given this");
    let bound = add.bind(&mut vm, ["bound "])?;
    assert_eq!(bound.call_on::<&str>(&mut vm, ["given "], ("this",))?, "bound this");
    Ok(())
}

#[test]
fn a_value_is_called_as_a_script_would_call_it() -> Result<()> {
    let mut vm = eager_vm();
    let class: Value =
        vm.eval(r#"return class { _call = @(_, n) n + 1; _tostring = @() "adder" }"#)?;
    let adder: Value = class.call(&mut vm, ())?;
    assert_eq!(adder.call::<i64>(&mut vm, (1,))?, 2);
    assert_eq!(adder.to_text(&mut vm)?, "adder");
    Ok(())
}
