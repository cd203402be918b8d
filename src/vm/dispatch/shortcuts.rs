//! The fast loop's steps that search or allocate. Each gives `None`, with nothing changed, if
//! a metamethod, an error or a collection may be due.

use crate::bytecode::{Field, Reg};
use crate::heap::{BuiltinId, Code, CodeId, Heap, Hint, Kind, Metamethod, Program, Raw, WINDOW};
use crate::syntax::{BinaryOp, UnaryOp};
use crate::vm::iterate::next_plainly;
use crate::vm::native::{TypeMethod, known_type_method, try_leaf};
use crate::vm::operators::{judge, simple_binary};
use crate::vm::slots::raw_find;
use crate::vm::step::close_over;
use crate::vm::text::may_define_text;
use crate::vm::{Args, Library, concatenate, order_plainly};

pub(super) type Registers = [Raw; WINDOW];

/// Runs an instruction that names a field, given the code and the `pc` that lead to its key.
pub(super) trait Search:
    FnOnce(&mut Heap, &mut Registers, &Field, &Code, usize) -> Option<()>
{
}

impl<F: FnOnce(&mut Heap, &mut Registers, &Field, &Code, usize) -> Option<()>> Search for F {}

/// Runs `make` unless it is time to collect.
#[inline(always)]
fn allocating<T>(heap: &mut Heap, make: impl FnOnce(&mut Heap) -> Option<T>) -> Option<T> {
    if heap.meter.wants_collection() { None } else { make(heap) }
}

#[inline(never)]
pub(super) fn new_cell(heap: &mut Heap, value: Raw) -> Option<Raw> {
    allocating(heap, |heap| Some(heap.new_cell(value)))
}

#[inline(never)]
pub(super) fn new_closure(
    heap: &mut Heap,
    program: &Program,
    id: CodeId,
    registers: &Registers,
) -> Option<Raw> {
    let code = program.get(id).filter(|code| code.proto.signature.default_count == 0)?;
    allocating(heap, |heap| Some(close_over(heap, code, id, registers, &[])))
}

#[inline(never)]
pub(super) fn new_table(heap: &mut Heap, capacity: u32) -> Option<Raw> {
    allocating(heap, |heap| (capacity == 0).then(|| heap.new_table()))
}

#[inline(never)]
pub(super) fn new_record(heap: &mut Heap, keys: &[Raw], values: &[Raw]) -> Option<Raw> {
    allocating(heap, |heap| Some(heap.new_record(keys, values)))
}

#[inline(never)]
pub(super) fn new_array(heap: &mut Heap, values: &[Raw]) -> Option<Raw> {
    allocating(heap, |heap| Some(heap.new_array(values)))
}

#[inline(never)]
pub(super) fn interpolate(heap: &mut Heap, parts: &[Raw]) -> Option<Raw> {
    if parts.iter().any(|&part| may_define_text(part)) {
        return None;
    }
    allocating(heap, |heap| concatenate(heap, Raw::NULL, parts).ok())
}

#[inline(never)]
pub(super) fn unary(heap: &mut Heap, op: UnaryOp, value: Raw) -> Option<Raw> {
    if op == UnaryOp::Clone {
        return allocating(heap, |heap| match value.kind() {
            Kind::Array => heap.array_clone(value).ok(),
            Kind::Instance if heap.metamethod(value, Metamethod::Cloned).is_none() => {
                heap.instance_clone(value).ok()
            }
            _ => None,
        });
    }
    let is_plain = !may_define_text(value) || heap.is_plain_table(value);
    (op == UnaryOp::TypeOf && is_plain).then(|| heap.type_name(value.kind()))
}

#[inline(never)]
pub(super) fn binary(
    heap: &mut Heap,
    registers: &mut Registers,
    op: BinaryOp,
    to: Reg,
    left: Reg,
    right: Reg,
) -> Option<()> {
    let (left, right) = (registers[usize::from(left)], registers[usize::from(right)]);
    registers[usize::from(to)] = match simple_binary(op, left, right) {
        Some(result) => result,
        None => binary_on_objects(heap, op, left, right)?,
    };
    Some(())
}

#[inline(never)]
pub(super) fn binary_literal(
    registers: &mut Registers,
    op: BinaryOp,
    to: Reg,
    left: Reg,
    right: i32,
) -> Option<()> {
    registers[usize::from(to)] =
        simple_binary(op, registers[usize::from(left)], Raw::int(right.into()))?;
    Some(())
}

#[inline(never)]
fn binary_on_objects(heap: &mut Heap, op: BinaryOp, left: Raw, right: Raw) -> Option<Raw> {
    match op {
        BinaryOp::In => find_plainly(heap, right, left).map(|found| Raw::bool(found.is_some())),
        BinaryOp::InstanceOf => {
            right.is(Kind::Class).then(|| Raw::bool(heap.test_instance_of(left, right)))
        }
        BinaryOp::Add if left.is(Kind::String) || right.is(Kind::String) => {
            allocating(heap, |heap| heap.join_short(left, right))
                .or_else(|| interpolate(heap, &[left, right]))
        }
        _ => judge(op, 0).and_then(|_| judge(op, order_plainly(heap, left, right).ok()??)),
    }
}

#[inline(never)]
pub(super) fn order(heap: &mut Heap, registers: &Registers, left: Reg, right: Reg) -> Option<i64> {
    order_plainly(heap, registers[usize::from(left)], registers[usize::from(right)]).ok()?
}

#[inline(never)]
pub(super) fn first_cursor(heap: &mut Heap, container: Raw) -> Option<Raw> {
    if container.is(Kind::Table) {
        return allocating(heap, |heap| Some(heap.boxed_table_cursor(container)));
    }
    if container.is(Kind::Generator) || container.is(Kind::String) {
        return Some(Raw::int(0));
    }
    heap.member_cursor(container)
}

/// Steps the registers of a `foreach`, and tells whether there was another element.
#[inline(always)]
pub(super) fn advance(
    heap: &mut Heap,
    [container, cursor, key, value]: &mut [Raw; 4],
) -> Option<bool> {
    let mut moved = *cursor;
    let Some(pair) = next_plainly(heap, *container, &mut moved)? else { return Some(false) };
    (*cursor, (*key, *value)) = (moved, pair);
    Some(true)
}

#[inline(never)]
pub(super) fn advance_apart(heap: &mut Heap, state: &mut [Raw; 4]) -> Option<bool> {
    advance(heap, state)
}

/// What `object` has under the key: as its own, through its class or in its first delegate. A
/// vacant value means that it is sure to have nothing.
#[inline(never)]
fn find_field(heap: &Heap, object: Raw, it: &Field, code: &Code, pc: usize) -> Option<Raw> {
    let (name, hint, key) = (it.key(), &it.hint, || code.key_before(pc));
    if object.is(Kind::Class) {
        return heap.shared_member(object, name, hint, key);
    }
    let delegate = heap.delegate(object);
    if let Some(own) = heap.field(object, name, hint, key) {
        return Some(own);
    }
    if object.is(Kind::Instance) {
        let absent = || heap.is_plain_instance(object).then_some(Raw::VACANT);
        return heap.shared_member(object, name, hint, key).or_else(absent);
    }
    if delegate.is_null() {
        return (!object.is(Kind::UserData)).then_some(Raw::VACANT);
    }
    heap.field(delegate, name, hint, key)
}

#[inline(never)]
pub(super) fn get_field(
    heap: &mut Heap,
    registers: &mut Registers,
    it: &Field,
    code: &Code,
    pc: usize,
) -> Option<()> {
    let found = find_field(heap, registers[usize::from(it.object)], it, code, pc)?;
    (!found.is(Kind::Vacant)).then(|| registers[usize::from(it.value)] = found)
}

#[inline(never)]
pub(super) fn get_field_or_null(
    heap: &mut Heap,
    registers: &mut Registers,
    it: &Field,
    code: &Code,
    pc: usize,
) -> Option<()> {
    let object = registers[usize::from(it.object)];
    let found =
        if object.is_null() { Raw::VACANT } else { find_field(heap, object, it, code, pc)? };
    let is_absent = found.is(Kind::Vacant);
    if is_absent && code.names_type_method(pc) {
        return None;
    }
    registers[usize::from(it.value)] = if is_absent { Raw::NULL } else { found };
    Some(())
}

#[inline(never)]
pub(super) fn get_field_or_keep(
    heap: &mut Heap,
    registers: &mut Registers,
    it: &Field,
    code: &Code,
    pc: usize,
) -> Option<()> {
    let found = find_field(heap, registers[usize::from(it.object)], it, code, pc)?;
    if !found.is(Kind::Vacant) {
        registers[usize::from(it.value)] = found;
    }
    Some(())
}

#[inline(never)]
pub(super) fn has_key(
    heap: &mut Heap,
    registers: &mut Registers,
    it: &Field,
    code: &Code,
    pc: usize,
) -> Option<()> {
    let found = find_field(heap, registers[usize::from(it.object)], it, code, pc)?;
    registers[usize::from(it.value)] = Raw::bool(!found.is(Kind::Vacant));
    Some(())
}

/// What the object has under the key, or else a type method that nothing can hide.
#[inline(never)]
#[expect(clippy::ptr_arg, reason = "a thin pointer keeps the arguments in machine registers")]
pub(super) fn get_method(
    heap: &Heap,
    registers: &mut Registers,
    it: &Field,
    code: &Code,
    pc: usize,
    known: &Vec<TypeMethod>,
) -> Option<()> {
    let object = registers[usize::from(it.object)];
    let mut method = find_field(heap, object, it, code, pc)?;
    if method.is(Kind::Vacant) {
        method = known_type_method(known, object, it.key(), &it.hint)?;
    }
    (registers[usize::from(it.value)], registers[usize::from(it.value.wrapping_add(1))]) =
        (method, object);
    Some(())
}

#[inline(never)]
pub(super) fn type_method(known: &[TypeMethod], object: Raw, key: Raw) -> Option<Raw> {
    key.is(Kind::String).then(|| known_type_method(known, object, key.id(), &Hint::new(0)))?
}

#[inline(never)]
pub(super) fn set_field(
    heap: &mut Heap,
    registers: &mut Registers,
    it: &Field,
    code: &Code,
    pc: usize,
) -> Option<()> {
    let (object, value) = (registers[usize::from(it.object)], registers[usize::from(it.value)]);
    heap.replace_field(object, it.key(), &it.hint, || code.key_before(pc), value)
}

#[inline(never)]
pub(super) fn index(heap: &Heap, object: Raw, key: Raw) -> Option<Raw> {
    raw_find(heap, object, key)
}

#[inline(never)]
pub(super) fn index_or_null(heap: &Heap, object: Raw, key: Raw) -> Option<Raw> {
    find_plainly(heap, object, key).map(|found| found.unwrap_or(Raw::NULL))
}

/// `object?[key]`, where no metamethod can have a say.
#[inline(always)]
fn find_plainly(heap: &Heap, object: Raw, key: Raw) -> Option<Option<Raw>> {
    let found = raw_find(heap, object, key);
    (found.is_some() || is_final(heap, object) || object.is(Kind::Array)).then_some(found)
}

/// Whether a miss among the own slots of `object` is a miss altogether.
#[inline(always)]
fn is_final(heap: &Heap, object: Raw) -> bool {
    object.is_null() || heap.is_plain_table(object)
}

#[inline(never)]
pub(super) fn set_index(heap: &mut Heap, table: Raw, key: Raw, value: &Raw) -> Option<()> {
    (table.is(Kind::Table) && heap.table_replace(table, key, *value).ok()?).then_some(())
}

#[inline(never)]
pub(super) fn new_slot(heap: &mut Heap, table: Raw, key: Raw, value: &Raw) -> Option<()> {
    allocating(heap, |heap| {
        heap.is_plain_table(table).then(|| heap.table_insert(table, key, *value).ok())?
    })
}

#[inline(never)]
pub(super) fn append(heap: &mut Heap, registers: &mut Registers, at: Reg) -> Option<()> {
    let [result, array, value] = registers[at.into()..].first_chunk_mut()?;
    allocating(heap, |heap| heap.array_push(*array, *value).ok())?;
    *result = *array;
    Some(())
}

#[inline(never)]
pub(super) fn call_leaf(
    heap: &mut Heap,
    registers: &mut Registers,
    library: &Library,
    id: BuiltinId,
    at: Reg,
    count: u8,
) -> Option<()> {
    let [result, this, arguments @ ..] = &mut registers[at.into()..] else { return None };
    let args = Args { this: *this, all: arguments.get(..count.into())? };
    *result = allocating(heap, |heap| try_leaf(library, heap, id, args))?;
    Some(())
}

/// Moves the callee, `this` and the arguments of a call to the bottom of the frame.
#[inline(never)]
pub(super) fn slide_call(registers: &mut Registers, at: Reg, count: u8) {
    for offset in 0..count.saturating_add(2) {
        registers[usize::from(offset)] = registers[usize::from(at.wrapping_add(offset))];
    }
}
