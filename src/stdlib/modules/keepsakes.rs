//! What scripts ask the module system to keep: persisted values, references and unload callbacks.
//!
//! Each realm has its own, which go with it. So a script in a friend VM neither sees what another
//! one kept, nor holds memory once its friend is gone.

use indexmap::IndexMap;

use super::Modules;
use crate::api::Result;
use crate::heap::{Payload, Raw, Throw, Tracer};
use crate::vm::{Callback, Vm};

#[derive(Clone, Default)]
pub(super) struct Keepsakes {
    /// By script, the table of what it gave to `persist`.
    pub persisted: IndexMap<String, Raw>,
    /// By script, the array of what it gave to `keepref`.
    pub kept: IndexMap<String, Raw>,
    pub callbacks: Vec<Raw>,
}

impl Keepsakes {
    pub fn values(&self) -> impl Iterator<Item = Raw> {
        self.persisted.values().chain(self.kept.values()).chain(&self.callbacks).copied()
    }
}

impl Payload for Keepsakes {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.values(self.values());
    }

    fn owned_bytes(&self) -> usize {
        super::bytes_of(&self.persisted)
            + super::bytes_of(&self.kept)
            + size_of_val(&*self.callbacks)
    }
}

/// Those of the running realm. It does not collect.
pub(super) fn of(vm: &mut Vm) -> &mut Keepsakes {
    if vm.realm.keepsakes.is_null() {
        vm.realm.keepsakes = vm.heap.new_userdata(Box::<Keepsakes>::default(), Raw::NULL);
    }
    vm.heap.payload_internal(vm.realm.keepsakes).expect("a realm keeps its keepsakes alive")
}

/// Lets go of what the script at `path` gave to `keepref`.
pub(super) fn release(vm: &mut Vm, path: &str) {
    if let Some(keepsakes) = vm.heap.payload_internal::<Keepsakes>(vm.realm.keepsakes) {
        keepsakes.kept.swap_remove(path);
    }
}

pub(super) fn add_callback(vm: &mut Vm, callback: Raw) -> Result<(), Throw> {
    let known = of(vm).callbacks.len() + vm.state::<Modules>().listening.len();
    vm.heap.meter.spend(known / 4)?;
    let callbacks = &mut of(vm).callbacks;
    if !callbacks.iter().any(|other| other.is_identical(callback)) {
        callbacks.push(callback);
        vm.heap.meter.add_bytes(size_of::<Raw>());
    }
    listen(vm);
    Ok(())
}

/// Has the next unloading visit the running realm.
pub(super) fn listen(vm: &mut Vm) {
    let home = vm.realm_home();
    let mut listening = std::mem::take(&mut vm.state::<Modules>().listening);
    listening.retain(|&other| vm.heap.is_live(other) && !other.is_identical(home));
    listening.push(home);
    vm.state::<Modules>().listening = listening;
}

/// Runs every callback in its own realm, even after one has failed.
pub(super) fn unload(vm: &mut Vm, is_closing: bool) -> Result<()> {
    vm.program.reset_memos();
    let (running, homes) = (vm.realm.home, std::mem::take(&mut vm.state::<Modules>().listening));
    if homes.iter().any(|home| !home.is_identical(running)) {
        // A friend that the host has dropped must not be heard from again.
        vm.collect(&[]);
    }
    let mut outcome = Ok(());
    for home in homes {
        if vm.heap.is_live(home) {
            outcome = outcome.and(vm.in_realm(home, |vm| run_callbacks(vm, is_closing)));
        }
    }
    outcome
}

fn run_callbacks(vm: &mut Vm, is_closing: bool) -> Result<()> {
    let callbacks = std::mem::take(&mut of(vm).callbacks);
    callbacks.iter().for_each(|&callback| _ = vm.push(callback));
    let outcomes = callbacks.iter().map(|&callback| {
        vm.enter(|vm| Callback::new(vm, callback).call(vm, [Raw::bool(is_closing)])).map(drop)
    });
    outcomes.reduce(Result::and).unwrap_or(Ok(()))
}
