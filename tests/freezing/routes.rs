//! Every known way to a writable reference. Each route is some data and a statement that changes
//! it through `cfg`, unless it is frozen.
//!
//! `N` stands for `{n=0}`, `raw` for the writable original, and `inst` for [`INSTANCE`].

use quirrel::{Capability, Function, Result, Table, Value, Vm};

use crate::is_refusal;

const IMPORTS: &str = r#"from "iostream" import blob; from "async" import Future;"#;
const INSTANCE: &str = r#"class{t=N; n=0; function _tostring() { this.n = 1; return "" }}()"#;

#[derive(Clone, Copy, Debug)]
enum Freezing {
    None,
    ByScript,
    ByHost,
}

/// Gives how the statement ended, and whether the data changed.
fn attempt(data: &str, statement: &str, freezing: Freezing) -> Result<(Result<()>, bool)> {
    let mut vm = Vm::new();
    vm.grant(Capability::Debug);
    vm.register("delegate_of", |vm: &mut Vm, table: Table| table.delegate(vm))?;
    vm.register("delegated", |vm: &mut Vm, table: Table, delegate: Table| {
        table.set_delegate(vm, Some(&delegate)).map(|()| table)
    })?;
    let describe: Function = vm.eval(include_str!("describe.nut"))?;
    let data = data.replace("inst", INSTANCE).replace('N', "{n=0}");
    let raw: Value = vm.eval(format!("{IMPORTS} return {data}"))?;
    let declaration = match freezing {
        Freezing::None => "let cfg = raw;",
        Freezing::ByScript => "let cfg = freeze(raw);",
        Freezing::ByHost => vm.expose_value("cfg", &raw).map(|()| "")?,
    };
    let script =
        vm.compile("route", format!("{IMPORTS} let [raw] = vargv; {declaration} {statement}"))?;

    let before: String = describe.call(&mut vm, (&raw,))?;
    let outcome = script.call(&mut vm, (&raw,)).and_then(|()| vm.run_tasks());
    Ok((outcome, describe.call::<String>(&mut vm, (&raw,))? != before))
}

fn assert_open(data: &str, statement: &str, freezing: Freezing) {
    let (outcome, has_changed) = attempt(data, statement, freezing).unwrap();
    assert!(outcome.is_ok() && has_changed, "{freezing:?} should change the data: {outcome:?}");
}

fn assert_closed(data: &str, statement: &str, freezing: Freezing) {
    let (outcome, has_changed) = attempt(data, statement, freezing).unwrap();
    assert!(!has_changed, "the data changed, frozen {freezing:?}");
    assert!(outcome.as_ref().is_err_and(is_refusal), "frozen {freezing:?}: {outcome:?}");
}

/// The first argument checks a route against a script's `freeze`.
macro_rules! routes {
    ($by_script:ident; $($name:ident: $data:literal => $statement:literal;)+) => {$(
        #[test]
        fn $name() {
            assert_open($data, $statement, Freezing::None);
            $by_script($data, $statement, Freezing::ByScript);
            assert_closed($data, $statement, Freezing::ByHost);
        }
    )+};
}

routes! { assert_closed;
    table_clone: "{t=N}" => "(clone cfg).t.n = 1";
    array_clone: "[N]" => "(clone cfg)[0].n = 1";
    instance_clone: "inst" => "(clone cfg).t.n = 1";
    values: "{t=N}" => "cfg.values()[0].n = 1";
    keys: "{[N]=1}" => "cfg.keys()[0].n = 1";
    topairs: "{t=N}" => "cfg.topairs()[0][1].n = 1";
    slice: "[N]" => "cfg.slice(0)[0].n = 1";
    top: "[N]" => "cfg.top().n = 1";
    totable: r#"[["t", N]]"# => "cfg.totable().t.n = 1";
    extend: "[N]" => "[].extend(cfg)[0].n = 1";
    replace_with: "[N]" => "[].replace_with(cfg)[0].n = 1";
    table_map: "{t=N}" => "cfg.map(function(v) { v.n = 1 })";
    table_map_container: "N" => "cfg.map(function(v, k, all) { all[k] = 1 })";
    array_map: "[N]" => "cfg.map(function(v) { v.n = 1 })";
    array_map_container: "[0]" => "cfg.map(function(v, i, all) { all[i] = 1 })";
    table_filter: "{t=N}" => "cfg.filter(@(v) true).t.n = 1";
    array_filter: "[N]" => "cfg.filter(function(v) { v.n = 1 })";
    table_reduce: "{t=N}" => "cfg.reduce(@(a, b) a).n = 1";
    array_reduce: "[N]" => "cfg.reduce(function(a, v) { v.n = 1 }, 0)";
    acall: "[null, N]" => "(function(v) { v.n = 1 }).acall(cfg)";
    join_filter: "[N]" => r#""".join(cfg, function(v) { v.n = 1 })"#;
    join_tostring: "[inst]" => r#""".join(cfg)"#;
    subst_tostring: "{t=inst}" => r#""{t}".subst(cfg)"#;
    earlier_weak_reference: "N" => "let w = raw.weakref(); cfg.weakref().ref().n = 1";
    bindenv: "N" => "let w = raw.weakref(); (function() { this.n = 1 }).bindenv(cfg)()";
    generator_this: "N" => "let w = raw.weakref(); foreach (_ in (function() { yield 0; this.n = 1 }).call(cfg)) {}";
    delegate_of_a_clone: "delegated({}, N)" => "(clone cfg).n = 1";
    frozen_delegate: "N" => "delegated({}, cfg).n = 1";
    this_of_a_far_get: "delegated({}, delegated(N, {_get=function(k) { this.n = 1 }}))" => "cfg?.absent";
    getclass: "inst" => "cfg.getclass().t.n = 1";
    getbase: "class(class{t=N}){}" => "cfg.getbase().t.n = 1";
    getfreevar: "(function(t) { return {t, f=@() t} })(N)" => "cfg.f.getfreevar(0).value.n = 1";
    getfuncinfos: "(function(t) { return {t, f=@(x=t) 0} })(N)" => "cfg.f.getfuncinfos().defparams[0].n = 1";
    deduplicate_object: "[[1], [1]]" => "deduplicate_object(cfg)";
    blob_write: "blob(1)" => "cfg.writen(7, 'b')";
    class_of_a_clone: "inst" => "(clone cfg).getclass().t.n = 1";
    static_member_of_a_clone: "class{static t=N}()" => "(clone cfg).t.n = 1";
    clone_method: "{t=N}" => r#"cfg["clone"]().t.n = 1"#;
    clone_of_a_large_table: "array(40).map(@(_, i) [i, N]).totable()" => "(clone cfg)[39].n = 1";
    original_in_cloned: "class{n=0; function _cloned(original) { original.n = 1 }}()" => "clone cfg";
    classof: "inst" => r#"require("types").classof(cfg).t.n = 1"#;
    method_through_its_type: "[N]" => r#"require("types").Array.top.call(cfg).n = 1"#;
    bound_built_in: "N" => r#"({}).rawset.bindenv(cfg)("n", 1)"#;
    pacall: "[null, N]" => "(function(v) { v.n = 1 }).pacall(cfg)";
    spread_into_vargv: "[null, N]" => "(function(...) { vargv[0].n = 1 }).acall(cfg)";
    spread_into_this: "[N]" => "(function() { this.n = 1 }).acall(cfg)";
    extend_with_itself: "[N]" => "let a = [].extend(cfg); a.extend(a)[1].n = 1";
    filler_of_an_array: "N" => "array(2, cfg).resize(3, cfg).top().n = 1";
    sorted_copy: "[N, N]" => "(clone cfg).sort(function(a, _b) { a.n = 1; return 0 })";
    removed_from_a_copy: "[N]" => "(clone cfg).remove(0).n = 1";
    deleted_from_a_copy: "{t=N}" => r#"(clone cfg).rawdelete("t").n = 1"#;
    applied_to_a_copy: "[N]" => "(clone cfg).apply(function(v) { v.n = 1 })";
    merge: "{t=N}" => "({}).__merge(cfg).t.n = 1";
    update_from_an_instance: "inst" => "({}).__update(cfg).t.n = 1";
    merge_of_a_class: "class{t=N}" => "cfg.__merge({})().t.n = 1";
    findvalue: "[N]" => "cfg.findvalue(@(_) true).n = 1";
    findindex: "{[N]=1}" => "cfg.findindex(@(_) true).n = 1";
    each_container: "N" => "cfg.each(function(_v, k, all) { all[k] = 1 })";
    foreach_key: "{[N]=1}" => "foreach (k, _ in cfg) k.n = 1";
    foreach_over_a_class: "class{t=N}" => "foreach (v in cfg) v.n = 1";
    foreach_by_nexti: r#"class{t=N; function _nexti(k) { return k ? null : "t" }}()"# => "foreach (v in cfg) v.n = 1";
    destructuring: "{t=[N]}" => "let { t } = cfg; let [first] = t; first.n = 1";
    destructured_parameter: "{t=N}" => "(function({ t }) { t.n = 1 })(cfg)";
    null_safe_read: "{t=N}" => r#"let t = cfg?["t"]; t.n = 1"#;
    result_of_get: "(function(t) { return class{kept=t; function _get(_) { return t }}() })(N)" => "cfg.anything.n = 1";
    this_of_set: "class{n=0; function _set(_k, v) { this.n = v }}()" => "cfg.anything = 1";
    this_of_call: "class{n=0; function _call(_) { this.n = 1 }}()" => "cfg()";
    operand_of_cmp: "class{n=0; function _cmp(other) { other.n = 1; return 0 }}()" => "clone cfg <=> cfg";
    interpolation: "inst" => r#"$"{cfg}""#;
    weak_slot: "(function(t) { return {t, w=t.weakref()} })(N)" => "cfg.w.n = 1";
    weak_element: "(function(t) { return [t, t.weakref()] })(N)" => "cfg.top().ref().n = 1";
    weak_slot_of_a_clone: "(function(t) { return {t, w=t.weakref()} })(N)" => "(clone cfg).w.n = 1";
    weak_key: "(function(t) { return {[t.weakref()]=t} })(N)" => "foreach (k, _ in cfg) k.ref().n = 1";
    weak_constructor: "N" => r#"require("types").WeakRef(cfg).ref().n = 1"#;
    thrown: "N" => "try { [0].each(function(_) { throw cfg }) } catch (e) { e.n = 1 }";
    yielded: "N" => "foreach (v in (function() { yield cfg })()) v.n = 1";
    through_a_thread: "N" => "let t = newthread(function() { suspend().n = 1 }); t.call(); t.wakeup(cfg)";
    locals_of_a_stored_thread: "(function(t) { let th = newthread(function(held) { suspend() }); th.call(t); return {t, th} })(N)" => "cfg.th.getstackinfos(0).locals.held.n = 1";
    getlocals: "N" => r#"(function(v) { require("debug").getlocals().v.n = 1 })(cfg)"#;
    rebound_closure: "(function(t) { return {t, f=@() t} })(N)" => "cfg.f.bindenv({}).getfreevar(0).value.n = 1";
    default_of_call: "(function(t) { return class{kept=t; function _call(_, x=t) {}}() })(N)" => "cfg.getfuncinfos().defparams[0].n = 1";
    metamethod_of_a_class: "(function(t) { return class{kept=t; function _add(_) { return t }} })(N)" => r#"cfg.getmetamethod("_add").getfreevar(0).value.n = 1"#;
    bindings_of_compiled_text: "{t=N}" => r#"compilestring("t.n = 1", "text", cfg)()"#;
    constant_table: "{t=N}" => r#"getconsttable().C <- cfg; compilestring("let t = C; t.t.n = 1")()"#;
    persisted: "N" => r#"persist("key", @() cfg); persist("key", @() {}).n = 1"#;
    getstate: "class{n=0; function __getstate() { this.n = 1 }}()" => "blob().writeobject([cfg], { C = cfg.getclass() })";
    blob_element: "blob(1)" => "cfg[0] = 1";
    blob_resize: "blob(1)" => "cfg.resize(2)";
    blob_constructor: "blob(1)" => "cfg.constructor(2)";
    blob_cloned: "blob(1)" => r#"cfg.getmetamethod("_cloned").call(cfg, blob(2))"#;
    settling_a_future: "Future()" => "cfg.resolve(1)";
    value_of_a_future: "(function(f) { f.resolve(N); return f })(Future())" => "cfg.getValue().n = 1";
    awaited_value: "(function(f) { f.resolve(N); return f })(Future())" => "(async function() { (await cfg).n = 1 })()";
    gathered_values: "[N]" => "(async function() { (await Future.all(cfg))[0].n = 1 })()";
    new_member: "class{}" => r#"cfg.newmember("m", 1)"#;
    delete_operator: "N" => r##"compilestring("#allow-delete-operator\ndelete vargv[0].n")(cfg)"##;
}

// Modules export their classes inside `freeze`, so these must give writable results.
routes! { assert_open;
    calling_a_class: "class{t=N}" => "cfg().t.n = 1";
    deriving_from_a_class: "class{t=N}" => "let Sub = class(cfg) {}; Sub.t.n = 1";
    instance_of_a_class: "class{t=N}" => "cfg.instance().t.n = 1";
}

#[test]
fn a_frozen_class_cannot_be_locked() {
    for freezing in [Freezing::ByScript, Freezing::ByHost] {
        assert_closed("class{}", "cfg.lock()", freezing);
    }
}
