//! The input is a script. However it ends, the host's data is unchanged and the VM works.
#![no_main]

use std::collections::BTreeMap;

use quirrel::Capability;
use quirrel_fuzz::{MEMORY, limited_vm, render};

type Config = BTreeMap<String, Vec<BTreeMap<String, i64>>>;

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let config = Config::from([("list".into(), vec![[("n".into(), 0)].into(); 2])]);
    let mut vm = limited_vm();
    vm.grant(Capability::Debug);
    vm.expose_value("config", config.clone()).unwrap();
    // The length picks the setting, so that a script is a valid input as it stands.
    match source.len() % 4 {
        0 => {
            vm.set_collect_always(true);
            vm.set_fuel(2_000);
        }
        1 => vm.set_memory_limit(MEMORY / 16),
        _ => {}
    }
    if let Err(error) = vm.eval::<()>(source).and_then(|()| vm.run_tasks()) {
        render(&error);
    }
    vm.collect_garbage();
    assert!(vm.memory_used() <= MEMORY * 2, "{} bytes are live", vm.memory_used());
    assert_eq!(vm.exposed("config").unwrap().to::<Config>().unwrap(), config);

    // A hook is the script's to keep, and may never return.
    if source.windows(4).any(|word| word == b"hook") {
        return;
    }
    vm.set_fuel(1_000_000);
    vm.set_memory_limit(MEMORY * 8);
    assert_eq!(vm.eval::<Config>("return config").unwrap(), config);
});
