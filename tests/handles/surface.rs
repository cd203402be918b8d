//! The names and traits that users rely on.

use quirrel::{Cursor, Error, Friend, Registry, Result, Value, Vm};

#[test]
fn a_vm_moves_to_another_thread_with_its_handles() -> Result<()> {
    fn is_shareable<T: Send + Sync + 'static>() {}
    is_shareable::<(Error, Value, Registry, Friend, Cursor)>();

    let mut vm = Vm::new();
    let (table, litter) = (vm.create_table()?, vm.create_table()?);
    let moved = table.clone();
    let worker = std::thread::spawn(move || {
        drop(litter);
        moved.raw_set(&mut vm, "n", 1).map(|()| vm)
    });
    let mut vm = worker.join().unwrap()?;
    assert_eq!(vm.collect_garbage(), 1);
    assert_eq!(table.raw_get::<i64>(&vm, "n")?, 1);
    Ok(())
}

#[test]
fn handles_stay_small() {
    assert!(size_of::<quirrel::Table>() <= 32 && size_of::<Value>() <= 40);
    assert_eq!(size_of::<Error>(), size_of::<usize>());
}

#[test]
fn each_c_api_call_in_the_manual_finds_its_method_in_the_api_docs() -> std::io::Result<()> {
    let (mut source, mut folders) =
        (String::new(), vec![concat!(env!("CARGO_MANIFEST_DIR"), "/src").into()]);
    while let Some(folder) = Vec::<std::path::PathBuf>::pop(&mut folders) {
        for entry in folder.read_dir()? {
            match entry?.path() {
                path if path.is_dir() => folders.push(path),
                path => source += &std::fs::read_to_string(path)?,
            }
        }
    }
    let quoted = include_str!("../../docs/handles.md").split('`');
    let calls = Vec::from_iter(quoted.filter(|word| word.starts_with("sq_")));
    assert!(calls.len() > 40);
    for call in calls {
        assert!(source.contains(&format!("alias = \"{call}\"")), "no alias {call}");
    }
    Ok(())
}
