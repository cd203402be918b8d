//! `writeobject`. The bytes gather apart from the stream, so a failure writes nothing.

use std::ops::Range;

use ahash::AHashMap;

use super::keys::KeyOrder;
use super::{
    ARRAY, BOOL, COMMON_FLOATS, END, FLOAT, INSTANCE, INT, NEW_CLASS, NULL, SMALL_INTS, START,
    STRING, TABLE, TOO_LARGE, call_hook, check_depth, member_named,
};
use crate::heap::{Kind, Raw, Throw};
use crate::stdlib::iostream::blob;
use crate::stdlib::iostream::stream::{self, Data, Stream};
use crate::vm::{Call, Vm};

const MAX_CLASSES: usize = 0x0EFE;
/// How much may wait outside the heap, where the memory limit does not see it.
const MAX_PENDING: usize = 4096;

pub(in crate::stdlib::iostream) fn write(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let (this, value, classes) = (call.this(vm), call.get(vm, 0), call.get(vm, 1));
    Stream::of(vm, this)?;
    let mut writer = Writer::new(vm, classes);
    writer.marked_values(vm, &[value], 0)?;
    let is_all_pending = vm.fiber.stack[writer.output].is_null();
    let data =
        if is_all_pending { Data::Bytes(&writer.pending) } else { Data::Of(writer.flush(vm)?) };
    stream::write(vm, this, data).map(|_| Raw::NULL)
}

struct Writer {
    /// The stack slot of a blob that holds all but `pending`, or of null until one is needed.
    output: usize,
    pending: Vec<u8>,
    /// The caller's table of classes by name, or null.
    classes: Raw,
    /// An array that keeps alive the strings and classes written so far, and so their ids.
    kept: Raw,
    string_indices: AHashMap<u32, u32>,
    class_indices: AHashMap<u32, usize>,
    key_order: KeyOrder,
}

impl Writer {
    /// What it pushes must stay pushed.
    fn new(vm: &mut Vm, classes: Raw) -> Self {
        let kept = vm.heap.new_array(&[]);
        vm.push(kept);
        let (output, pending) = (vm.push(Raw::NULL), Vec::with_capacity(256));
        let string_indices = AHashMap::new();
        let class_indices = AHashMap::with_hasher(string_indices.hasher().clone());
        Self {
            output,
            pending,
            classes,
            kept,
            string_indices,
            class_indices,
            key_order: KeyOrder::default(),
        }
    }

    fn marked_values(&mut self, vm: &mut Vm, values: &[Raw], depth: usize) -> Result<(), Throw> {
        self.pending.push(START);
        values.iter().try_for_each(|&value| self.value(vm, value, depth))?;
        self.pending.push(END);
        Ok(())
    }

    #[inline(always)]
    fn value(&mut self, vm: &mut Vm, value: Raw, depth: usize) -> Result<(), Throw> {
        vm.heap.meter.spend(1)?;
        match value.kind() {
            Kind::Null => self.pending.push(NULL | 1),
            Kind::Bool => self.pending.push(BOOL | u8::from(value.is_truthy())),
            Kind::Int => self.int(value.bits() as i64),
            Kind::Float => self.float(f64::from_bits(value.bits())),
            Kind::String => self.string(vm, value)?,
            Kind::Array | Kind::Table | Kind::Instance => self.container(vm, value, depth)?,
            _ => return Err(Throw::wrong_type("Unsupported object type for serialization")),
        }
        if self.pending.len() > MAX_PENDING { self.flush(vm).map(drop) } else { Ok(()) }
    }

    #[inline(never)]
    fn container(&mut self, vm: &mut Vm, value: Raw, depth: usize) -> Result<(), Throw> {
        check_depth(vm, depth, "Maximum serialization depth exceeded")?;
        vm.scoped(|vm| {
            vm.push(value);
            match value.kind() {
                Kind::Array => self.array(vm, value, depth + 1),
                Kind::Table => self.table(vm, value, depth + 1),
                _ => self.instance(vm, value, depth + 1),
            }
        })
    }

    fn int(&mut self, value: i64) {
        if let Some(form) = SMALL_INTS.iter().position(|&small| small == value) {
            return self.pending.push(INT | form as u8);
        }
        let fits = |&log: &u8| stream::sign_extend(value as u64, 1 << log) == value;
        let log = (0..3).find(fits).unwrap_or(3);
        self.tagged(INT | (4 + log), value as u64, 1 << log);
    }

    fn float(&mut self, value: f64) {
        match COMMON_FLOATS.iter().position(|&common| common == value) {
            Some(form) => self.pending.push(FLOAT | form as u8),
            None => self.tagged(FLOAT | 7, value.to_bits(), 8),
        }
    }

    fn string(&mut self, vm: &mut Vm, string: Raw) -> Result<(), Throw> {
        if let Some(&index) = self.string_indices.get(&string.id()) {
            self.narrowest(STRING | 4, index);
            return Ok(());
        }
        let len = vm.heap.bytes(string).len();
        if len == 0 {
            self.pending.push(STRING);
        } else {
            self.narrowest(STRING | 1, readable_len(len, "String")?);
            self.keep(vm, string)?;
            // This spares the map its smallest sizes.
            self.string_indices.reserve(8);
            self.string_indices.insert(string.id(), self.string_indices.len() as u32);
            if len > MAX_PENDING {
                let output = self.flush(vm)?;
                return stream::write(vm, output, Data::Of(string)).map(drop);
            }
            self.pending.extend_from_slice(vm.heap.bytes(string));
        }
        Ok(())
    }

    fn array(&mut self, vm: &mut Vm, array: Raw, depth: usize) -> Result<(), Throw> {
        let len = vm.heap.items(array).len();
        self.count(ARRAY, readable_len(len, "Array")?);
        (0..len).try_for_each(|index| {
            let element = vm.heap.items(array).get(index);
            let shrunk = || Throw::message("Array was resized during serialization");
            self.value(vm, element.ok_or_else(shrunk)?, depth)
        })
    }

    fn table(&mut self, vm: &mut Vm, table: Raw, depth: usize) -> Result<(), Throw> {
        let len = vm.heap.table_len(table);
        self.count(TABLE, readable_len(len, "Table")?);
        let mut slots = self.key_order.push_pairs(vm, table, len)?;
        if len > 1 && vm.fiber.stack[slots.end - 4].kind() > Kind::String {
            order_container_keys(vm, slots.clone(), self.classes, depth)?;
        }
        slots.try_for_each(|slot| self.value(vm, vm.fiber.stack[slot], depth))
    }

    fn instance(&mut self, vm: &mut Vm, instance: Raw, depth: usize) -> Result<(), Throw> {
        self.class(vm, vm.heap.class_of(instance).unwrap_or(Raw::NULL))?;
        let hook = member_named(vm, instance, "__getstate").ok_or_else(|| {
            Throw::message("Instance must have __getstate method for serialization")
        })?;
        if !hook.is_function() {
            return Err(Throw::message("Instance method __getstate must be a closure"));
        }
        let state = call_hook(vm, hook, instance, &[self.classes])
            .map_err(|throw| throw.reworded("Failed to call __getstate method"))?;
        self.value(vm, state, depth)
    }

    fn class(&mut self, vm: &mut Vm, class: Raw) -> Result<(), Throw> {
        if let Some(&index) = self.class_indices.get(&class.id()) {
            self.pending.extend([INSTANCE | (index >> 8) as u8, index as u8]);
            return Ok(());
        }
        vm.heap.meter.spend(vm.heap.table_len(self.classes))?;
        let entries = vm.heap.pairs(self.classes).filter(|(_, known)| known.is_identical(class));
        let name = entries.filter_map(|(name, _)| vm.heap.string(name)).min();
        let name = name.ok_or_else(|| Throw::message("Unsupported class for serialization"))?;
        let len = u8::try_from(name.len())
            .map_err(|_| Throw::message("Class name too long for serialization"))?;
        if self.class_indices.len() == MAX_CLASSES {
            return Err(Throw::message("Too many different classes for serialization"));
        }
        self.pending.extend([INSTANCE | NEW_CLASS, len].iter().chain(name));
        self.class_indices.insert(class.id(), self.class_indices.len());
        self.keep(vm, class)
    }

    fn count(&mut self, tag: u8, count: u32) {
        match count {
            0 => self.pending.push(tag),
            1..=0xFF => self.tagged(tag | 1, count.into(), 1),
            _ => self.tagged(tag | 2, count.into(), 4),
        }
    }

    /// Writes `number` in 1, 2 or 4 bytes, after `first_tag` or one of the two that follow it.
    fn narrowest(&mut self, first_tag: u8, number: u32) {
        let log = u8::from(number > 0xFF) + u8::from(number > 0xFFFF);
        self.tagged(first_tag + log, number.into(), 1 << log);
    }

    fn tagged(&mut self, tag: u8, bits: u64, width: usize) {
        // Copying a fixed size is quicker.
        self.pending.extend_from_slice(&(u128::from(bits) << 8 | u128::from(tag)).to_le_bytes());
        self.pending.truncate(self.pending.len() - size_of::<u128>() + 1 + width);
    }

    fn keep(&self, vm: &mut Vm, value: Raw) -> Result<(), Throw> {
        vm.with_room(&[value], |vm| vm.heap.array_push(self.kept, value))
    }

    /// Gives the blob that holds all the bytes so far.
    fn flush(&mut self, vm: &mut Vm) -> Result<Raw, Throw> {
        if vm.fiber.stack[self.output].is_null() {
            vm.fiber.stack[self.output] = blob::create(vm, Vec::new())?;
        }
        let output = vm.fiber.stack[self.output];
        stream::write(vm, output, Data::Bytes(&self.pending))?;
        self.pending.clear();
        Ok(output)
    }
}

/// Refuses to write what could never be read back.
fn readable_len(len: usize, what: &str) -> Result<u32, Throw> {
    if len >= TOO_LARGE {
        return Err(Throw::message(format!("{what} too large for serialization")));
    }
    Ok(len as u32)
}

/// Sorts the pairs whose keys are containers by the bytes that each would have on its own.
fn order_container_keys(
    vm: &mut Vm,
    slots: Range<usize>,
    classes: Raw,
    depth: usize,
) -> Result<(), Throw> {
    let (all, _) = vm.fiber.stack[slots.clone()].as_chunks::<2>();
    let first = all.partition_point(|[key, _]| key.kind() <= Kind::String);
    let mut encoded: Vec<_> = all[first..].iter().map(|&pair| (Raw::NULL, pair)).collect();
    for (bytes, pair) in &mut encoded {
        let mut writer = Writer::new(vm, classes);
        writer.marked_values(vm, pair, depth)?;
        *bytes = writer.flush(vm)?;
    }
    encoded.sort_unstable_by_key(|&(bytes, _)| blob::contents(&vm.heap, bytes));
    let (all, _) = vm.fiber.stack[slots].as_chunks_mut::<2>();
    all[first..].iter_mut().zip(encoded).for_each(|(to, (_, pair))| *to = pair);
    Ok(())
}
