//! Makes a new array or table from the host's values, and keeps it alive while they convert.

use super::{IntoValue, Unrooted};
use crate::api::{Error, Result, ValueRef};
use crate::heap::{Heap, Raw};
use crate::vm::Vm;

impl Vm {
    /// Makes an empty container, and keeps it alive while `fill` runs.
    fn build(
        &mut self,
        empty: fn(&mut Heap) -> Raw,
        fill: impl FnOnce(&mut Self, Raw) -> Result<()>,
    ) -> Result<Unrooted> {
        // `nested` takes this for a script at work, but what the host builds by itself is free.
        let is_idle = self.heap.meter.is_idle;
        let built = self.nested(|vm| {
            vm.heap.meter.is_idle = is_idle;
            vm.make_room(0)?;
            let container = empty(&mut vm.heap);
            vm.push(container);
            vm.contain_panic(|vm| Ok(fill(vm, container).map(|()| Unrooted(container))))
        });
        self.heap.meter.is_idle = is_idle;
        built.map_err(|throw| self.error(throw))?
    }

    pub(super) fn build_array(
        &mut self,
        fill: impl FnOnce(&mut Self, Raw) -> Result<()>,
    ) -> Result<Unrooted> {
        self.build(|heap| heap.new_array(&[]), fill)
    }

    #[inline]
    pub(super) fn append_for_host(&mut self, array: Raw, item: impl IntoValue) -> Result<()> {
        let item =
            item.into_raw(self).map_err(|error| error.under_index(self.heap.items(array).len()))?.0;
        self.heap.meter.owe(1);
        self.enter(|vm| vm.with_room(&[item], |vm| vm.heap.array_push(array, item)))
    }

    pub(crate) fn array_of(
        &mut self,
        items: impl IntoIterator<Item: IntoValue>,
    ) -> Result<Unrooted> {
        self.build_array(|vm, array| {
            items.into_iter().try_for_each(|item| vm.append_for_host(array, item))
        })
    }

    pub(super) fn table_of_map(
        &mut self,
        pairs: impl ExactSizeIterator<Item = (impl IntoValue, impl IntoValue)>,
    ) -> Result<Unrooted> {
        let (len, table) = (pairs.len(), self.table_of_pairs(pairs)?);
        if self.heap.table_len(table.0) != len {
            return Err(Error::wrong_type("two keys of the map convert to the same key"));
        }
        Ok(table)
    }

    pub(crate) fn table_of_pairs(
        &mut self,
        pairs: impl IntoIterator<Item = (impl IntoValue, impl IntoValue)>,
    ) -> Result<Unrooted> {
        self.build(Heap::new_table, |vm, table| {
            pairs.into_iter().try_for_each(|(key, value)| {
                let key = key.into_raw(vm).map_err(Error::in_key)?.0;
                let value = vm
                    .scoped(|vm| {
                        vm.push(key);
                        value.into_raw(vm).map_err(|error| error.under(ValueRef::new(vm, key)))
                    })?
                    .0;
                vm.heap.meter.owe(1);
                vm.enter(|vm| {
                    vm.with_room(&[key, value], |vm| vm.heap.table_insert(table, key, value))
                })
            })
        })
    }
}
