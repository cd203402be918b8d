//! No data is deep, cyclic or large enough to take the process down.

use quirrel::{Error, ErrorKind, Serde, Vm};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

fn on_small_stack(work: fn()) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[track_caller]
fn assert_too_deep(outcome: Result<(), Error>) {
    let error = outcome.unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::TooDeep { .. }), "{error}");
}

/// Data that never ends, by way of one form of serde's model.
#[derive(Clone, Copy)]
enum Endless {
    Sequence,
    MapValue,
    MapKey,
    Struct,
    Variant,
    Some,
    Newtype,
}

impl Serialize for Endless {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Sequence => [self].serialize(serializer),
            Self::MapValue => serializer.collect_map([(0, self)]),
            Self::MapKey => serializer.collect_map([(self, 0)]),
            Self::Struct => (self..self).serialize(serializer),
            Self::Variant => Ok::<_, ()>(self).serialize(serializer),
            Self::Some => serializer.serialize_some(self),
            Self::Newtype => serializer.serialize_newtype_struct("Endless", self),
        }
    }
}

#[test]
fn endless_rust_data_is_too_deep() {
    on_small_stack(|| {
        use Endless::*;
        for data_depth in [256, usize::MAX] {
            let mut vm = vm_with_depth(data_depth);
            for form in [Sequence, MapValue, MapKey, Struct, Variant, Some, Newtype] {
                assert_too_deep(vm.expose("it", &form));
            }
        }
    });
}

fn vm_with_depth(data: usize) -> Vm {
    let mut vm = Vm::new();
    let mut depths = vm.depths();
    depths.data = data;
    vm.set_depths(depths);
    vm
}

fn read_nested<T: DeserializeOwned>(vm: &mut Vm, wrap: &str, depth: usize) -> Result<(), Error> {
    let source = format!("local x = null; for (local i = 0; i < {depth}; i++) x = {wrap}; x");
    vm.eval::<Serde<T>>(source).map(drop)
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    End,
    Link { next: Box<Untagged> },
}

#[derive(Serialize, Deserialize)]
struct Link {
    next: Option<Box<Link>>,
}

#[test]
fn deep_script_data_is_read_up_to_the_limit() {
    on_small_stack(|| {
        let vm = &mut Vm::new();
        for (depth, fits) in [(256, true), (257, false), (20_000, false)] {
            for outcome in [
                read_nested::<Value>(vm, "[x]", depth),
                read_nested::<Value>(vm, "{ next = x }", depth),
                read_nested::<Link>(vm, "{ next = x }", depth),
            ] {
                if fits { outcome.unwrap() } else { assert_too_deep(outcome) }
            }
        }
    });
}

#[test]
fn the_stack_is_guarded_when_the_depth_is_not() {
    on_small_stack(|| {
        assert_too_deep(read_nested::<Value>(&mut vm_with_depth(usize::MAX), "[x]", 20_000));
    });
}

#[test]
fn a_type_that_wraps_itself_is_too_deep() {
    #[derive(Serialize, Deserialize)]
    struct Wrapper(Option<Box<Wrapper>>);
    assert_too_deep(crate::read::<Wrapper>("1").map(drop));
}

#[test]
fn a_table_used_twice_is_not_a_cycle() {
    let mut vm = Vm::new();
    let Serde(both): Serde<Value> = vm.eval("let t = { n = 1 }; return [t, t]").unwrap();
    assert_eq!(both, serde_json::json!([{ "n": 1 }, { "n": 1 }]));
    let error = vm.eval::<Serde<Value>>("let t = {}; t.self <- t; return [t]").unwrap_err();
    assert_eq!(error.message(), "[0].self: the table contains itself");
}

#[test]
fn shared_data_cannot_grow_without_bound_as_it_is_copied() {
    let mut vm = Vm::new();
    vm.set_memory_limit(1 << 20);
    let doubled = read_nested::<Value>(&mut vm, "[x, x]", 60).unwrap_err();
    assert!(matches!(doubled.kind(), ErrorKind::OutOfMemory), "{doubled}");
    vm.expose("text", &"x".repeat(100_000)).unwrap();
    let repeated = vm.eval::<Serde<Vec<String>>>("array(1000, text)").unwrap_err();
    assert!(matches!(repeated.kind(), ErrorKind::OutOfMemory), "{repeated}");
}

/// A sequence that does not say how long it is, and never ends.
struct Stream<F>(F);

impl<T: Serialize, F: Fn(u32) -> T> Serialize for Stream<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..).map(&self.0))
    }
}

#[test]
fn data_over_the_memory_limit_is_refused_and_leaves_nothing() {
    let mut vm = Vm::new();
    vm.set_memory_limit(256 << 10);
    vm.expose("it", &1).unwrap();
    let before = vm.memory_used();
    for outcome in [
        vm.expose("it", &"x".repeat(300 << 10)),
        vm.expose("it", &vec![0u8; 100_000]),
        vm.expose("it", &Stream(|n| n)),
        vm.expose("it", &Stream(|n: u32| n.to_string())),
        vm.expose("it", &Stream(|n| n..n)),
    ] {
        assert!(matches!(outcome.unwrap_err().kind(), ErrorKind::OutOfMemory));
    }
    assert!(vm.memory_used() < before + 4096);
    assert_eq!(vm.eval::<u8>("it").unwrap(), 1);
}

#[test]
fn garbage_makes_way_for_data_that_fits() {
    let mut vm = Vm::new();
    vm.set_memory_limit(256 << 10);
    for round in 0..20u8 {
        vm.expose("it", &vec![round; 7_000]).unwrap();
    }
    assert_eq!(vm.eval::<u8>("it.top()").unwrap(), 19);
}

#[test]
fn a_script_pays_for_what_is_serialized_for_it() {
    let mut vm = Vm::new();
    vm.register("report", || Serde(vec![0u8; 10_000])).unwrap();
    vm.set_fuel(2_000);
    let error = vm.eval::<()>("for (local i = 0; i < 3; i++) report()").unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::OutOfFuel), "{error}");
}

#[test]
fn serdes_own_copy_is_kept_shallow_enough_for_a_wide_enum() {
    macro_rules! wide_enum {
        ($($field:ident)+) => {
            #[derive(Serialize, Deserialize)]
            #[serde(tag = "op")]
            enum Wide {
                Not { $($field: Option<String>,)+ of: Option<Box<Wide>> },
            }
        };
    }
    wide_enum!(a b c d e f g h i j k l m n o p q r s t);
    on_small_stack(|| {
        let wrap = r#"{ op = "Not", of = x }"#;
        read_nested::<Wide>(&mut Vm::new(), wrap, 64).unwrap();
        assert_too_deep(read_nested::<Wide>(&mut Vm::new(), wrap, 256));
        read_nested::<Untagged>(&mut Vm::new(), "{ next = x }", 64).unwrap();
        assert_too_deep(read_nested::<Untagged>(&mut Vm::new(), "{ next = x }", 65));
    });
}

#[test]
fn a_cycle_in_serdes_own_copy_is_named() {
    let source = "let t = {}; t.next <- t; t";
    let error = Vm::new().eval::<Serde<Untagged>>(source).map(drop).unwrap_err();
    assert_eq!(error.message(), "next: the table contains itself");
}
