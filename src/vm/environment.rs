//! Compiles a script for this VM: answers the compiler's questions, and links the result.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use ahash::AHashMap;

use super::Vm;
use crate::bytecode::{Constant, Proto};
use crate::compile::{ConstantInfo, Environment, Evaluated, Options, OuterName, compile};
use crate::heap::{CallSite, Fault, Kind, Raw, Throw};
use crate::syntax::{BinaryOp, Diagnostic, LanguageFlags, Source, TypeMask, UnaryOp};

/// From this length on, a string is copied and hashed once, however often a script names it.
const LONG_STRING: usize = 128;

/// The text itself, and the copies of a long name or literal in the tree and in an error.
const SOURCE_COPIES: usize = 4;

struct Compilation<'a> {
    vm: &'a mut Vm,
    source: &'a Source,
    /// A table of the names that only this script has, or null.
    bindings: Raw,
    /// What [`Constant::Object`] refers to. Each is also on the stack.
    objects: Vec<Raw>,
    ids: AHashMap<(u8, u64, bool), u32>,
    /// The compiler's copy of each long string in `objects`.
    long_strings: AHashMap<u32, Arc<[u8]>>,
    /// By the address of a copy, which is kept so that no other takes that address.
    long_string_ids: AHashMap<usize, (u32, Arc<[u8]>)>,
    /// The compiler's own memory that the meter holds for it, and what it has yet to be told of.
    held: usize,
    bytes: usize,
    /// A failure to report as it is: a limit, or the error of an imported module.
    failure: Option<Throw>,
}

impl Vm {
    /// Makes a function of a script. `bindings` is a table of names for it alone, or null.
    pub(crate) fn compile_source(
        &mut self,
        source: Source,
        bindings: Raw,
        return_last_expression: bool,
    ) -> Result<Raw, Throw> {
        let source = Arc::new(source);
        self.nested(|vm| {
            vm.push(bindings);
            vm.safe_point(&[])?;
            let (flags, max_depth, stack) = (vm.realm.flags, vm.depths.source, vm.stack_guard);
            let options = Options { flags, return_last_expression, max_depth, stack };
            let mut compilation = Compilation {
                vm,
                source: &source,
                bindings,
                objects: Vec::new(),
                ids: AHashMap::new(),
                long_strings: AHashMap::new(),
                long_string_ids: AHashMap::new(),
                held: 0,
                bytes: source.text().len() * SOURCE_COPIES,
                failure: None,
            };
            let outcome = match compilation.spend(0, 0) {
                Ok(()) => compile(&source, options, &mut compilation),
                Err(message) => Err(Diagnostic::new(0, message)),
            };
            compilation.vm.heap.meter.release(compilation.held);
            match (outcome, compilation.failure.take()) {
                (Ok(proto), None) => Ok(compilation.link(proto, &[])),
                (Err(diagnostic), None) => {
                    Err(Fault::Compile(diagnostic, Arc::clone(&source)).into())
                }
                (outcome, Some(mut failure)) => {
                    let offset = outcome.err().map_or(0, |diagnostic| diagnostic.at);
                    failure.0.trace.push(CallSite {
                        function: "__main__".into(),
                        source: Arc::clone(&source),
                        offset,
                    });
                    Err(failure)
                }
            }
        })
    }
}

impl Compilation<'_> {
    fn link(&mut self, mut proto: Proto, defaults: &[Constant]) -> Raw {
        self.share_long_strings(&mut proto);
        let mut captures = vec![Raw::NULL; proto.captures.len()];
        captures.extend(defaults.iter().map(|default| self.value(default)));
        let Vm { heap, program, library, .. } = &mut *self.vm;
        let is_type_method = |name: &[u8]| {
            let mut methods =
                library.type_methods(Kind::Table).chain(library.type_methods(Kind::Null));
            methods.any(|(_, row)| row.name.as_bytes() == name)
        };
        let id = program.link(heap, proto, &self.objects, &is_type_method);
        program
            .get(id)
            .map_or(Raw::NULL, |code| heap.new_closure(code.closure(id, captures.into())))
    }

    fn share_long_strings(&mut self, proto: &mut Proto) {
        for constant in &mut proto.constants {
            if let Some(id) = self.long_string_id(constant) {
                *constant = Constant::Object(id);
            }
        }
        proto.children.iter_mut().for_each(|child| self.share_long_strings(child));
    }

    fn long_string_id(&mut self, constant: &Constant) -> Option<u32> {
        let Constant::String(text) = constant else { return None };
        if text.len() < LONG_STRING {
            return None;
        }
        let address = Arc::as_ptr(text).addr();
        if let Some(&(id, _)) = self.long_string_ids.get(&address) {
            return Some(id);
        }
        self.vm.heap.meter.owe(text.len() / LONG_STRING);
        let value = self.vm.heap.intern(text);
        let id = self.object_id(value);
        self.long_string_ids.insert(address, (id, Arc::clone(text)));
        Some(id)
    }

    fn object_id(&mut self, value: Raw) -> u32 {
        let key = (value.kind() as u8, value.bits(), value.has_frozen_bit());
        *self.ids.entry(key).or_insert_with(|| {
            self.vm.push(value);
            self.objects.push(value);
            self.objects.len() as u32 - 1
        })
    }

    fn value(&mut self, constant: &Constant) -> Raw {
        match self.long_string_id(constant) {
            Some(id) => self.objects[id as usize],
            None => self.vm.heap.constant(constant, &self.objects),
        }
    }

    fn constant(&mut self, value: Raw) -> Constant {
        match value.kind() {
            Kind::Null => Constant::Null,
            Kind::Bool => Constant::Bool(value.is_truthy()),
            Kind::Int => Constant::Int(value.bits() as i64),
            Kind::Float => Constant::Float(f64::from_bits(value.bits())),
            Kind::String => Constant::String(self.text(value)),
            _ => Constant::Object(self.object_id(value)),
        }
    }

    fn text(&mut self, string: Raw) -> Arc<[u8]> {
        let len = self.vm.heap.bytes(string).len();
        if len < LONG_STRING {
            self.bytes += len;
            return self.vm.heap.bytes(string).into();
        }
        let id = self.object_id(string);
        if let Some(copy) = self.long_strings.get(&id) {
            return Arc::clone(copy);
        }
        // A failure is kept, and ends the compilation whatever this gives.
        if self.failure.is_some() || self.spend((len / LONG_STRING) as u64, len).is_err() {
            return Arc::default();
        }
        Arc::clone(self.long_strings.entry(id).or_insert(self.vm.heap.bytes(string).into()))
    }

    /// Runs an operation on constants, with their values on the stack.
    fn attempt<'c, T>(
        &mut self,
        operands: impl IntoIterator<Item = &'c Constant>,
        work: impl FnOnce(&mut Vm, &[Raw]) -> Result<T, Throw>,
    ) -> Evaluated<T> {
        let operands: Vec<Raw> = operands.into_iter().map(|operand| self.value(operand)).collect();
        let result = self.vm.scoped(|vm| {
            operands.iter().for_each(|&operand| _ = vm.push(operand));
            vm.safe_point(&[])?;
            work(vm, &operands)
        });
        result.map_err(|throw| {
            let caught = self.vm.caught_value(&throw);
            let text =
                self.vm.heap.string(caught).map(|text| String::from_utf8_lossy(text).into_owned());
            self.failure = self.failure.take().or((!throw.is_catchable()).then_some(throw));
            text.unwrap_or_else(|| format!("a {} was thrown", caught.type_name()))
        })
    }

    fn evaluate<'c>(
        &mut self,
        operands: impl IntoIterator<Item = &'c Constant>,
        work: impl FnOnce(&mut Vm, &[Raw]) -> Result<Raw, Throw>,
    ) -> Evaluated {
        let value = self.attempt(operands, work)?;
        let constant = self.constant(value.frozen());
        self.spend(1, 0).map(|()| constant)
    }
}

impl Environment for Compilation<'_> {
    fn spend(&mut self, fuel: u64, bytes: usize) -> Evaluated<()> {
        let needed = std::mem::take(&mut self.bytes) + bytes;
        self.attempt([], |vm, _| {
            vm.heap.meter.spend(fuel as usize)?;
            vm.with_room(&[], |vm| vm.heap.meter.hold(needed))
        })
        .map(|()| self.held += needed)
    }

    fn change_default_flags(&mut self, set: LanguageFlags, clear: LanguageFlags) {
        self.vm.realm.flags = (self.vm.realm.flags | set) - clear;
    }

    fn resolve(&mut self, name: &str) -> Option<OuterName> {
        let Vm { heap, library, globals, .. } = &*self.vm;
        let builtin = library.find(library.globals, name.as_bytes());
        if let (None, Some(bound)) = (builtin, heap.table_get_named(self.bindings, name)) {
            return Some(OuterName::Binding(self.constant(bound)));
        }
        if let Some(slot) = globals.names.get_index_of(name) {
            return Some(OuterName::Host { slot: slot as u32 });
        }
        if let Some(builtin) = builtin {
            return Some(OuterName::Binding(self.constant(builtin.value())));
        }
        let tables = [self.vm.constant_table().ok()?, self.vm.realm.inherited_constants];
        let value =
            tables.into_iter().find_map(|table| self.vm.heap.table_get_named(table, name))?;
        Some(OuterName::GlobalConstant(self.constant(value)))
    }

    fn known_names(&mut self) -> Vec<String> {
        let Vm { heap, library, globals, realm, .. } = &*self.vm;
        let tables = [self.bindings, realm.constants, realm.inherited_constants];
        let keys = tables.into_iter().flat_map(|table| heap.pairs(table).take(1024));
        let keys = keys.filter_map(|(key, _)| {
            str::from_utf8(heap.string(key).filter(|it| it.len() < 256)?).ok()
        });
        let names = globals
            .names
            .iter()
            .map(|name| &**name)
            .chain(library.globals.rows.iter().map(|row| row.name));
        let names: Vec<String> = names.chain(keys).map(str::to_owned).collect();
        // The search for the nearest is quadratic in the length of each.
        self.vm.heap.meter.owe(names.iter().map(|name| 4 + name.len().min(64).pow(2) / 8).sum());
        names
    }

    fn define_global(&mut self, name: &str, value: &Constant) -> Evaluated<()> {
        self.attempt([value], |vm, value| {
            let (table, name) = (vm.constant_table()?, vm.heap.intern(name));
            vm.with_room(&[name], |vm| vm.heap.table_insert(table, name, value[0]))
        })
    }

    fn import(&mut self, module: &[u8]) -> Evaluated {
        let importer = self.source.name();
        match self.vm.scoped(|vm| (vm.library.import)(vm, importer, module)) {
            Ok(exports) => Ok(self.constant(exports.frozen())),
            Err(throw) => {
                self.failure = Some(throw);
                Err("the import failed".into())
            }
        }
    }

    fn members(&mut self, exports: &Constant) -> Option<Vec<(Arc<[u8]>, Constant)>> {
        let (exports, heap) = (self.value(exports), &self.vm.heap);
        let keys = match exports.kind() {
            Kind::Table => heap.pairs(exports).map(|(key, _)| key).collect(),
            Kind::Class => heap.member_keys(exports),
            _ => return None,
        };
        let named =
            |key| Some((Arc::from(heap.string(key)?), super::raw_find(heap, exports, key)?));
        let members: Vec<(Arc<[u8]>, Raw)> = keys.into_iter().filter_map(named).collect();
        self.vm.heap.meter.owe(members.iter().map(|(name, _)| 4 + name.len()).sum());
        Some(members.into_iter().map(|(name, value)| (name, self.constant(value))).collect())
    }

    fn describe(&mut self, constant: &Constant) -> ConstantInfo {
        let value = match constant {
            Constant::String(_) => self.vm.heap.type_name(Kind::String),
            other => self.value(other),
        };
        let Vm { heap, program, .. } = &*self.vm;
        let code = heap.closure(value).and_then(|closure| program.get(closure.code));
        let of_closure =
            code.map(|code| &code.proto.signature).map(|it| (it.is_pure, it.is_async, it.result));
        let of_builtin =
            self.vm.builtin_row(value).map(|(_, row)| (row.is_pure, false, row.result));
        let (is_pure, is_async, result) =
            of_closure.or(of_builtin).unwrap_or((false, false, TypeMask::ANY));
        ConstantInfo {
            mask: value.kind().mask(),
            is_frozen: heap.is_frozen(value),
            is_pure,
            is_async,
            result,
        }
    }

    fn is_identical(&mut self, left: &Constant, right: &Constant) -> bool {
        self.value(left).is_identical(self.value(right))
    }

    fn unary(&mut self, op: UnaryOp, operand: &Constant) -> Evaluated {
        self.evaluate([operand], |vm, it| vm.unary(op, it[0]))
    }

    fn binary(&mut self, op: BinaryOp, left: &Constant, right: &Constant) -> Evaluated {
        self.evaluate([left, right], |vm, it| vm.binary(op, it[0], it[1]))
    }

    fn get(&mut self, object: &Constant, key: &Constant) -> Evaluated<Option<Constant>> {
        let found = self.attempt([object, key], |vm, it| vm.find_member(it[0], it[1]))?;
        Ok(found.map(|value| self.constant(value.frozen())))
    }

    fn type_method(&mut self, object: &Constant, key: &[u8]) -> Option<Constant> {
        let (object, key) = (self.value(object), self.vm.heap.intern(key));
        self.vm.type_method(object, key).map(|method| self.constant(method))
    }

    fn call(&mut self, callee: &Constant, this: &Constant, arguments: &[Constant]) -> Evaluated {
        self.evaluate([callee, this].into_iter().chain(arguments), |vm, it| {
            vm.call(it[0], it[1], &it[2..])
        })
    }

    fn array(&mut self, items: &[Constant]) -> Evaluated {
        self.evaluate(items, |vm, items| Ok(vm.heap.new_array(items)))
    }

    fn table(&mut self, slots: &[(Constant, Constant)]) -> Evaluated {
        self.evaluate(slots.iter().flat_map(|(key, value)| [key, value]), |vm, flat| {
            vm.with_room(&[], |vm| {
                let table = vm.heap.new_table();
                let mut slots = flat.as_chunks().0.iter();
                slots
                    .try_for_each(|&[key, value]| vm.heap.table_insert(table, key, value))
                    .map(|()| table)
            })
        })
    }

    fn function(&mut self, proto: Proto, defaults: &[Constant]) -> Evaluated {
        let closure = self.link(proto, defaults);
        Ok(self.constant(closure))
    }
}
