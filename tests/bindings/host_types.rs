//! A Rust type is declared once, and scripts use it as an object.

use std::collections::BTreeMap;

use quirrel::{Error, ErrorKind, HostType, Result, This, TypeBuilder, UserData, Value, Vm};

use crate::{caught, failure, message, strict_vm};

#[derive(Clone, Debug, PartialEq)]
pub struct Level(pub i64);

impl HostType for Level {
    const NAME: &str = "Level";

    fn declare(t: &mut TypeBuilder<Self>) {
        t.constructor(|value: Option<i64>| Level(value.unwrap_or(0)))
            .field("value", |level| level.0, |level, value| level.0 = value)
            .method("doubled", |level: &Self| level.0 * 2)
            .method("raise", |level: &mut Self, by: i64, This(this): This<UserData>| {
                level.0 += by;
                this
            })
            .method("absorb", |level: &mut Self, other: &Self| level.0 += other.0)
            .method("_add", |a: &Self, b: &Self| Level(a.0 + b.0))
            .method("_unm", |level: Self| Level(-level.0))
            .method("_cmp", |a: &Self, b: &Self| a.0.cmp(&b.0))
            .method("_call", |level: &Self, _this: Value, times: i64| level.0 * times)
            .method("_tostring", |level: &Self| format!("level {}", level.0));
    }
}

struct Device {
    id: u32,
    inner: Level,
    ports: Vec<u16>,
    labels: BTreeMap<String, String>,
}

impl HostType for Device {
    const NAME: &str = "Device";

    fn declare(t: &mut TypeBuilder<Self>) {
        t.getter("id", |device| device.id)
            .field("inner", |device| device.inner.clone(), |device, inner| device.inner = inner)
            .getter("ports", |device| device.ports.clone())
            .setter("port", |device, port: u16| {
                (port > 0).then(|| device.ports = vec![port]).ok_or("port 0 is reserved")
            })
            .method("reboot", |_: &Self| "rebooting")
            .fallback(|device: &Self, name: &str| device.labels.get(name).cloned())
            .fallback_setter(|device: &mut Self, name: String, text: String| {
                device.labels.insert(name, text);
            })
            .elements(|device| &device.ports);
    }
}

fn with_device() -> Result<(Vm, UserData)> {
    let mut vm = strict_vm();
    vm.register_type::<Level>()?;
    let labels = [("id", "hidden"), ("colour", "red")].map(|(k, v)| (k.into(), v.into())).into();
    let device =
        vm.create_object(Device { id: 7, inner: Level(1), ports: vec![80, 443], labels })?;
    vm.root()?.raw_set(&mut vm, "o", &device)?;
    Ok((vm, device))
}

#[test]
fn a_type_has_a_constructor_methods_and_fields() -> Result<()> {
    let (mut vm, _) = with_device()?;
    let source = "let l = Level(); l.raise(1).raise(2); l.value += 10; [l.value, l.doubled()]";
    assert_eq!(vm.eval::<[i64; 2]>(source)?, [13, 26]);
    assert_eq!(vm.eval::<String>(r#"$"{typeof Level()} {type(Level())}""#)?, "Level userdata");
    Ok(())
}

#[test]
fn operators_reach_its_metamethods() -> Result<()> {
    let (mut vm, _) = with_device()?;
    let source = r#"let a = Level(2), b = Level(5); $"{a + b}, {-a}, {a < b}, {a(4)}""#;
    assert_eq!(vm.eval::<String>(source)?, "level 7, level -2, true, 8");
    let sorted = vm.eval::<Vec<Level>>("[Level(3), Level(1), Level(2)].sort()")?;
    assert_eq!(sorted, [Level(1), Level(2), Level(3)]);
    Ok(())
}

#[test]
fn equality_is_identity_whatever_cmp_says() -> Result<()> {
    let (mut vm, _) = with_device()?;
    let source = r#"let a = Level(2), b = Level(2); $"{a <=> b} {a <= b} {a == b} {a == a}""#;
    assert_eq!(vm.eval::<String>(source)?, "0 true false true");
    Ok(())
}

#[test]
fn a_fallback_getter_does_not_hide_declared_fields() -> Result<()> {
    let (mut vm, _) = with_device()?;
    assert_eq!(vm.eval::<(u32, String)>("[::o.id, ::o.colour]")?, (7, "red".into()));
    let error = failure(&mut vm, "::o.weight");
    assert!(matches!(error.kind(), ErrorKind::MissingKey { key, .. } if key == "`weight`"));
    assert_eq!(caught(&mut vm, "::o.weight"), caught(&mut vm, "({}).weight"));
    let source = r#"[::o?.weight == null, ::o?[1.5] == null, "colour" in ::o, !("weight" in ::o)]"#;
    assert_eq!(vm.eval::<[bool; 4]>(source)?, [true; 4]);
    Ok(())
}

#[test]
fn a_script_cannot_derive_a_class_from_it() -> Result<()> {
    let (mut vm, _) = with_device()?;
    assert!(vm.eval::<()>("class Sub(Level) {}").is_err());
    assert!(vm.eval::<()>("class Sub(::o) {}").is_err());
    Ok(())
}

#[test]
fn a_fallback_setter_takes_only_keys_that_are_not_members() -> Result<()> {
    let (mut vm, device) = with_device()?;
    assert_eq!(vm.eval::<String>(r#"::o.room = "attic"; ::o.room"#)?, "attic");
    assert_eq!(message(&mut vm, r#"::o.id = "8""#), "the field `id` of `Device` is read-only");
    assert_eq!(
        message(&mut vm, r#"::o.reboot = """#),
        "the method `reboot` of `Device` is read-only"
    );
    assert!(matches!(failure(&mut vm, r#"::o[0] = """#).kind(), ErrorKind::MissingKey { .. }));
    assert_eq!(
        message(&mut vm, "::o.room = 1"),
        "argument 2 of `Device._set`: expected a string, found 1"
    );
    assert_eq!(device.borrow::<Device>(&vm)?.labels.len(), 3);
    Ok(())
}

#[test]
fn a_setter_checks_its_value() -> Result<()> {
    let (mut vm, device) = with_device()?;
    assert_eq!(message(&mut vm, "::o.port = 0"), "port 0 is reserved");
    assert_eq!(
        message(&mut vm, "::o.port = 70000"),
        "argument 1 of `Device.port`: expected an integer in 0..=65535, found 70000"
    );
    device.set(&mut vm, "port", 22)?;
    assert_eq!(device.get::<Vec<u16>>(&mut vm, "ports")?, [22]);
    Ok(())
}

#[test]
fn a_write_inside_a_field_never_succeeds_on_a_copy() -> Result<()> {
    let (mut vm, device) = with_device()?;
    for source in ["::o.inner.value = 9", "::o.inner.raise(8)", "::o.ports.append(1)"] {
        assert!(matches!(failure(&mut vm, source).kind(), ErrorKind::Frozen { .. }), "{source}");
    }
    assert_eq!(device.borrow::<Device>(&vm)?.inner, Level(1));
    vm.eval::<()>("::o.inner = ::o.inner + Level(8)")?;
    assert_eq!(device.borrow::<Device>(&vm)?.inner, Level(9));
    Ok(())
}

#[test]
fn elements_are_indexed_and_visited() -> Result<()> {
    let (mut vm, _) = with_device()?;
    let source = "let seen = []; foreach (i, port in ::o) seen.append([i, port]); seen";
    assert_eq!(vm.eval::<Vec<(u8, u16)>>(source)?, [(0, 80), (1, 443)]);
    assert_eq!(
        vm.eval::<Vec<Option<u16>>>("[::o[1], ::o?[2], ::o?[-1]]")?,
        [Some(443), None, None]
    );
    Ok(())
}

#[test]
fn by_default_a_loop_visits_the_fields() -> Result<()> {
    let (mut vm, _) = with_device()?;
    let source = "let seen = []; foreach (k, v in Level(3)) seen.append([k, v]); seen";
    assert_eq!(vm.eval::<Vec<(String, i64)>>(source)?, [("value".into(), 3)]);
    Ok(())
}

struct Scores(BTreeMap<String, i64>);

impl HostType for Scores {
    const NAME: &str = "Scores";

    fn declare(t: &mut TypeBuilder<Self>) {
        t.method("_get", |scores: &Self, name: &str| match name {
            "broken" => Err(Error::host("the disk is gone")),
            _ => scores.0.get(name).copied().ok_or(Error::throw(Value::Null)),
        });
        t.iterate(|scores, previous: Option<String>| {
            scores.0.keys().find(|&name| Some(name) > previous.as_ref()).cloned()
        });
    }
}

#[test]
fn iteration_follows_the_keys_that_the_type_gives() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("scores", || Scores([("a".into(), 1), ("b".into(), 2)].into()))?;
    let source = r#"local text = ""; foreach (k, v in scores()) text = $"{text}{k}{v}"; text"#;
    assert_eq!(vm.eval::<String>(source)?, "a1b2");
    assert_eq!(vm.eval::<Value>("scores()?.c")?, Value::Null);
    assert_eq!(message(&mut vm, "scores()?.broken"), "in the metamethod `_get`: the disk is gone");
    Ok(())
}

#[test]
fn the_host_borrows_the_value_and_takes_it_back() -> Result<()> {
    let (mut vm, _) = with_device()?;
    let level: UserData = vm.eval("::kept <- Level(3); ::kept")?;
    level.borrow_mut::<Level>(&mut vm)?.0 += 1;
    assert_eq!(level.call_method::<i64>(&mut vm, "doubled", ())?, 8);
    assert!(level.is::<Level>(&vm) && !level.is::<Device>(&vm));
    let wrong = level.take::<String>(&mut vm).unwrap_err();
    assert_eq!(wrong.message(), "expected a `String`, found a `Level`");

    assert_eq!(level.take::<Level>(&mut vm)?, Level(4));
    assert!(matches!(level.borrow::<Level>(&vm).unwrap_err().kind(), ErrorKind::Absent { .. }));
    for source in ["::kept.doubled()", "::kept.raise(1)", "::kept.value", "::kept.value = 1"] {
        assert!(caught(&mut vm, source).contains("there is no `Level` here"), "{source}");
    }
    Ok(())
}

#[test]
fn a_frozen_object_refuses_every_change_and_allows_every_read() -> Result<()> {
    let (mut vm, _) = with_device()?;
    vm.register("zero", |level: &mut Level| level.0 = 0)?;
    vm.register("zero_later", |_: &mut Vm, level: &mut Level| level.0 = 0)?;
    vm.expose_value("exposed", Level(5))?;
    let in_place = vm.create_object(Level(5))?;
    vm.root()?.raw_set(&mut vm, "in_place", &in_place)?;
    in_place.freeze_in_place(&mut vm)?;
    for frozen in ["exposed", "freeze(Level(5))", "::in_place"] {
        for write in [
            "l.raise(1)",
            "l.value = 1",
            "zero(l)",
            "zero_later(l)",
            "Level().raise.call(l, 1)",
            "l._set(\"value\", 1)",
        ] {
            let error = failure(&mut vm, &format!("let l = {frozen}; {write}"));
            assert!(matches!(error.kind(), ErrorKind::Frozen { .. }), "{frozen}: {write}: {error}");
        }
        assert_eq!(vm.eval::<i64>(format!("let l = {frozen}; l.value + l.doubled()"))?, 15);
    }
    assert_eq!(
        message(&mut vm, "exposed.raise(1)"),
        "cannot change it: the userdata is frozen; `Level.raise` needs a `Level` it can change"
    );
    assert!(matches!(
        in_place.borrow_mut::<Level>(&mut vm).unwrap_err().kind(),
        ErrorKind::Frozen { .. }
    ));
    Ok(())
}

#[test]
fn a_method_checks_its_receiver() -> Result<()> {
    let (mut vm, _) = with_device()?;
    assert_eq!(
        message(&mut vm, "Level().doubled.call(::o)"),
        "`this` of `Level.doubled`: expected a `Level`, found a `Device`"
    );
    assert_eq!(
        message(&mut vm, "Level().raise.call({}, 1)"),
        "`this` of `Level.raise`: expected a `Level`, found a table"
    );
    assert_eq!(
        message(&mut vm, "Level().raise()"),
        "`Level.raise` takes 1 argument, but was given 0"
    );
    Ok(())
}

#[test]
fn its_accessors_survive_being_called_by_name() -> Result<()> {
    let (mut vm, _) = with_device()?;
    let misuses = [
        "_get()",
        "_get(\"id\", 1)",
        "_set()",
        "_set(\"port\")",
        "_set(\"port\", 1, 2)",
        "_get.call(1, \"id\")",
    ];
    for misuse in misuses {
        let error = failure(&mut vm, &format!("::o.{misuse}"));
        assert!(
            matches!(error.kind(), ErrorKind::ArgumentCount { .. } | ErrorKind::BadArgument { .. }),
            "{misuse}: {error}"
        );
    }
    Ok(())
}

#[test]
fn a_module_can_export_the_constructor() -> Result<()> {
    let mut vm = strict_vm();
    let exports = vm.create_table()?;
    exports.register_type::<Level>(&mut vm)?;
    vm.register_module("levels", exports)?;
    assert_eq!(vm.eval::<Level>("from \"levels\" import Level\nLevel(4)")?, Level(4));
    assert!(matches!(failure(&mut vm, "Level(4)").kind(), ErrorKind::Compile { .. }));
    Ok(())
}

#[test]
fn a_mistyped_member_suggests_the_nearest() -> Result<()> {
    let (mut vm, _) = with_device()?;
    for (source, meant) in
        [("Level().valeu", "value"), ("Level().valeu = 1", "value"), ("Level().rase(1)", "raise")]
    {
        assert!(
            message(&mut vm, source).ends_with(&format!("did you mean `{meant}`?")),
            "{source}"
        );
    }
    Ok(())
}

#[test]
fn a_userdata_without_a_delegate_says_why_it_has_no_members() -> Result<()> {
    let mut vm = strict_vm();
    let bare = vm.create_userdata(Level(1))?;
    assert_eq!(
        bare.call_method::<i64>(&mut vm, "doubled", ()).unwrap_err().message(),
        "the userdata has no key `doubled`; this `Level` has no members: make a `HostType` with \
         `Vm::create_object`, or give the userdata a delegate"
    );
    let delegate = vm.create_table()?;
    delegate.register(&mut vm, "doubled", |This(level): This<&Level>| level.0 * 2)?;
    bare.set_delegate(&mut vm, Some(&delegate))?;
    assert_eq!(bare.call_method::<i64>(&mut vm, "doubled", ())?, 2);
    Ok(())
}
