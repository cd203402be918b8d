use std::collections::BTreeSet;

use quirrel::{Function, IntoValue, Result, Table, Value, Vm};

type MakeKey = fn(&mut Vm, i64) -> Result<Value>;

const KEY_TYPES: [(&str, MakeKey); 7] = [
    ("integer", |vm, n| n.into_value(vm)),
    ("float", |vm, n| (n as f64).into_value(vm)),
    ("string", |vm, n| format!("key{n}").into_value(vm)),
    ("table", |vm, _| vm.create_table().map(Value::from)),
    ("userdata", |vm, _| vm.create_userdata(()).map(Value::from)),
    ("function", |vm, _| vm.create_function("key", || ()).map(Value::from)),
    ("mixed", |_, n| {
        Ok([true.into(), false.into(), Value::Null].get(n as usize).cloned().unwrap_or(n.into()))
    }),
];
const SIZES: [i64; 11] = [2, 3, 4, 5, 7, 8, 9, 15, 16, 33, 200];

fn filled(vm: &mut Vm, len: i64, key: MakeKey) -> Result<Table> {
    let table = vm.create_table()?;
    for n in 0..len {
        let key = key(vm, n)?;
        table.raw_set(vm, key, n)?;
    }
    Ok(table)
}

fn order(vm: &Vm, table: &Table) -> Result<Vec<i64>> {
    table.iter(vm)?.map(|(_, value)| value.to()).collect()
}

fn order_under(seed: u64, len: i64, key: MakeKey) -> Result<Vec<i64>> {
    let mut vm = Vm::with_seed(seed);
    let table = filled(&mut vm, len, key)?;
    order(&vm, &table)
}

#[test]
fn the_seed_decides_the_order_for_every_size_and_key_type() -> Result<()> {
    for (name, key) in KEY_TYPES {
        for len in SIZES {
            let orders = (0..16).map(|seed| order_under(seed, len, key));
            let orders: Vec<_> = orders.collect::<Result<_>>()?;
            assert_eq!(order_under(5, len, key)?, orders[5], "{len} {name} keys");
            let firsts = BTreeSet::from_iter(orders.iter().map(|order| order[0]));
            assert!(firsts.len() >= len.min(3) as usize, "{len} {name} keys: {orders:?}");
            for mut order in orders {
                order.sort_unstable();
                assert_eq!(order, Vec::from_iter(0..len));
            }
        }
    }
    Ok(())
}

#[test]
fn a_small_table_takes_every_order() -> Result<()> {
    let orders = (0..300).map(|seed| order_under(seed, 4, KEY_TYPES[2].1));
    assert_eq!(orders.collect::<Result<BTreeSet<_>>>()?.len(), 24);
    Ok(())
}

#[test]
fn tables_filled_alike_in_one_vm_differ() -> Result<()> {
    let mut vm = Vm::with_seed(1);
    for len in SIZES {
        let tables = (0..16).map(|_| filled(&mut vm, len, KEY_TYPES[0].1));
        let tables: Vec<_> = tables.collect::<Result<_>>()?;
        let orders = tables.iter().map(|table| order(&vm, table));
        assert!(orders.collect::<Result<BTreeSet<_>>>()?.len() > 1, "{len} keys");
    }
    Ok(())
}

#[test]
fn each_vm_draws_a_seed_that_replays_its_order() -> Result<()> {
    assert_eq!(BTreeSet::from_iter((0..8).map(|_| Vm::new().seed())).len(), 8);
    let mut vm = Vm::new();
    let table = filled(&mut vm, 50, KEY_TYPES[2].1)?;
    assert_eq!(order_under(vm.seed(), 50, KEY_TYPES[2].1)?, order(&vm, &table)?);
    Ok(())
}

#[test]
fn every_way_to_walk_an_unchanged_table_agrees() -> Result<()> {
    let mut vm = Vm::new();
    let walks: Function = vm.eval(
        "@(t) [t.values(), t.keys().map(@(k) t[k]), (function() { let all = []; foreach (v in t) all.append(v); return all })()]",
    )?;
    for len in SIZES {
        let table = filled(&mut vm, len, KEY_TYPES[2].1)?;
        table.raw_delete::<()>(&mut vm, "key1")?;
        let expected = order(&vm, &table)?;
        table.set(&mut vm, "key0", 0)?;
        vm.collect_garbage();

        let mut orders: Vec<Vec<i64>> = walks.call(&mut vm, (&table,))?;
        let mut cursor = table.freeze().cursor();
        let steps = std::iter::from_fn(|| cursor.next::<(), i64>(&mut vm).transpose());
        orders.push(steps.map(|pair| Ok(pair?.1)).collect::<Result<_>>()?);
        for skipped in 0..len as usize {
            let mut folded = expected[..skipped].to_vec();
            let mut pairs = table.iter(&vm)?;
            (0..skipped).for_each(|_| _ = pairs.next());
            pairs.for_each(|(_, value)| folded.extend(value.to::<i64>()));
            orders.push(folded);
        }
        assert!(orders.iter().all(|order| *order == expected), "{orders:?}, seed {}", vm.seed());
    }
    Ok(())
}
