//! `readobject`. It trusts no length in the data: containers grow as their contents arrive.

use super::input::Input;
use super::{
    ARRAY, BOOL, COMMON_FLOATS, END, FLOAT, INSTANCE, INT, NEW_CLASS, NULL, SMALL_INTS, START,
    STRING, TABLE, TOO_LARGE, call_hook, check_depth, damaged, member_named, signature,
};
use crate::heap::{Kind, Raw, Throw};
use crate::stdlib::iostream::stream;
use crate::vm::{Call, Vm};

/// The most elements that a container is given room for on the data's word alone.
const TRUSTED_COUNT: usize = 256;

pub(in crate::stdlib::iostream) fn read(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let [strings, known_classes] = [(); 2].map(|()| vm.heap.new_array(&[]));
    vm.push(strings);
    vm.push(known_classes);
    let (input, classes) = (Input::new(call.this(vm)), call.get(vm, 0));
    let mut reader = Reader { input, classes, strings, known_classes };
    let value = reader.marked_value(vm);
    reader.input.give_back(vm);
    value
}

struct Reader {
    input: Input,
    /// The caller's table of classes by name, or null.
    classes: Raw,
    /// Arrays of what has been read so far, for the data to refer back to.
    strings: Raw,
    known_classes: Raw,
}

impl Reader {
    fn marked_value(&mut self, vm: &mut Vm) -> Result<Raw, Throw> {
        self.marker(vm, START, "Invalid start marker")?;
        let value = self.value(vm, 0)?;
        self.marker(vm, END, "Invalid end marker").map(|()| value)
    }

    fn value(&mut self, vm: &mut Vm, depth: usize) -> Result<Raw, Throw> {
        vm.heap.meter.spend(1)?;
        vm.safe_point(&[])?;
        let tag = self.input.bits(vm, 1)? as u8;
        let (kind, form) = (tag & 0xF0, tag & 0x0F);
        if !matches!(kind, ARRAY | TABLE | INSTANCE) {
            return self.scalar(vm, kind, form);
        }
        check_depth(vm, depth, "Maximum deserialization depth exceeded")?;
        vm.scoped(|vm| match kind {
            ARRAY => self.array(vm, form, depth + 1),
            TABLE => self.table(vm, form, depth + 1),
            _ => self.instance(vm, form, depth + 1),
        })
    }

    #[inline]
    fn scalar(&mut self, vm: &mut Vm, kind: u8, form: u8) -> Result<Raw, Throw> {
        Ok(match (kind, usize::from(form)) {
            (NULL, 1) => Raw::NULL,
            (BOOL, 0 | 1) => Raw::bool(form == 1),
            (INT, form @ 0..=3) => Raw::int(SMALL_INTS[form]),
            (INT, form @ 4..=7) => {
                let width = 1 << (form - 4);
                Raw::int(stream::sign_extend(self.input.bits(vm, width)?, width))
            }
            (INT, _) => return Err(damaged("Invalid integer type")),
            (FLOAT, form @ 0..=5) => Raw::float(COMMON_FLOATS[form]),
            (FLOAT, 6) => Raw::float(f32::from_bits(self.input.bits(vm, 4)? as u32).into()),
            (FLOAT, 7) => Raw::float(f64::from_bits(self.input.bits(vm, 8)?)),
            (FLOAT, _) => return Err(damaged("Invalid float type")),
            (STRING, 0) => vm.heap.intern(""),
            (STRING, form @ 1..=3) => {
                let len = self.len(vm, 1 << (form - 1), "String")?;
                let string = self.input.text(vm, len)?;
                append(vm, self.strings, string)?;
                string
            }
            (STRING, form @ 4..=6) => {
                let index = self.input.bits(vm, 1 << (form - 4))? as usize;
                let earlier = vm.heap.items(self.strings).get(index);
                earlier.ok_or_else(|| damaged("String index out of bounds"))?
            }
            (STRING, _) => return Err(damaged("Invalid string type")),
            _ => return Err(damaged("Unsupported object type")),
        })
    }

    fn array(&mut self, vm: &mut Vm, form: u8, depth: usize) -> Result<Raw, Throw> {
        let count = self.count(vm, form, "Array")?;
        let buffer = vm.with_room(&[], |vm| vm.heap.array_buffer(count.min(TRUSTED_COUNT)))?;
        let array = vm.heap.adopt_array(buffer);
        vm.push(array);
        for _ in 0..count {
            let element = self.value(vm, depth)?;
            append(vm, array, element)?;
        }
        Ok(array)
    }

    fn table(&mut self, vm: &mut Vm, form: u8, depth: usize) -> Result<Raw, Throw> {
        let count = self.count(vm, form, "Table")?;
        let table = vm.heap.new_table();
        vm.push(table);
        vm.with_room(&[], |vm| vm.heap.table_reserve(table, count.min(TRUSTED_COUNT)))?;
        for _ in 0..count {
            vm.scoped(|vm| {
                let key = self.value(vm, depth)?;
                vm.push(key);
                let value = self.value(vm, depth)?;
                vm.with_room(&[value], |vm| vm.heap.table_insert(table, key, value))
            })?;
        }
        Ok(table)
    }

    fn instance(&mut self, vm: &mut Vm, form: u8, depth: usize) -> Result<Raw, Throw> {
        let class = self.class(vm, form)?;
        let hook = member_named(vm, class, "__setstate").ok_or_else(|| {
            Throw::message("Class must have __setstate method for deserialization")
        })?;
        if !hook.is_function() {
            return Err(Throw::message("Class method __setstate must be a closure"));
        }
        vm.push(hook);
        self.input.give_back(vm);
        let instance = vm.call(class, Raw::NULL, &[]).map_err(|throw| {
            throw.reworded("Failed to instantiate class during deserialization")
        })?;
        vm.push(instance);
        let state = self.value(vm, depth)?;
        self.input.give_back(vm);
        call_hook(vm, hook, instance, &[state, self.classes])
            .map_err(|throw| throw.reworded("Failed to call __setstate method"))?;
        Ok(instance)
    }

    fn class(&mut self, vm: &mut Vm, form: u8) -> Result<Raw, Throw> {
        let byte = self.input.bits(vm, 1)? as usize;
        if form != NEW_CLASS {
            let earlier = vm.heap.items(self.known_classes).get(usize::from(form) << 8 | byte);
            return earlier.ok_or_else(|| damaged("Class index out of bounds"));
        }
        let name = self.input.text(vm, byte)?;
        if self.classes.is_null() {
            return Err(Throw::message(
                "Instance found during deserialization, but available classes not set or not a \
                 table",
            ));
        }
        let class = vm.heap.table_get(self.classes, name).filter(|class| class.is(Kind::Class));
        let class = class.ok_or_else(|| damaged("Class not found in available classes"))?;
        if member_named(vm, class, "constructor").is_some_and(|it| needs_arguments(vm, it)) {
            return Err(damaged("Class constructor must accept call with all default arguments"));
        }
        append(vm, self.known_classes, class).map(|()| class)
    }

    fn count(&mut self, vm: &mut Vm, form: u8, what: &str) -> Result<usize, Throw> {
        match form {
            0 => Ok(0),
            1 => self.len(vm, 1, what),
            2 => self.len(vm, 4, what),
            _ => Err(damaged(&format!("Invalid {} type", what.to_lowercase()))),
        }
    }

    fn len(&mut self, vm: &mut Vm, width: usize, what: &str) -> Result<usize, Throw> {
        let len = self.input.bits(vm, width)? as usize;
        if len < TOO_LARGE { Ok(len) } else { Err(damaged(&format!("{what} too large"))) }
    }

    fn marker(&mut self, vm: &mut Vm, marker: u8, problem: &str) -> Result<(), Throw> {
        if self.input.bits(vm, 1)? == u64::from(marker) { Ok(()) } else { Err(damaged(problem)) }
    }
}

fn append(vm: &mut Vm, array: Raw, value: Raw) -> Result<(), Throw> {
    vm.with_room(&[value], |vm| vm.heap.array_push(array, value))
}

fn needs_arguments(vm: &Vm, function: Raw) -> bool {
    signature(vm, function).is_some_and(|it| it.parameters.len() > it.default_count.into())
        || vm.builtin_row(function).is_some_and(|(_, row)| row.required > 0)
}
