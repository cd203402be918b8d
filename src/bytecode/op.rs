//! The instruction set: eight bytes each, on a window of 256 registers.
//!
//! A frame is `[callee, this, parameters.., locals and temporaries..]`. A call's window starts
//! at its `base` register and leaves the result there, so every register above `base` is lost.
//! The same holds for the instructions that resume a generator. An instruction reads all of its
//! operands before it writes `to`, so `to` may be one of them.
//!
//! Ordering is total (it goes through `<=>`, NaN included), so `!(a < b)` is exactly `a >= b`.
//! Operands must never be swapped: `_cmp` and error messages tell left from right.
//!
//! Only the `Loop*` and `ForNext` instructions may jump backwards, because they spend fuel.

use std::cell::Cell;

use crate::syntax::{BinaryOp, TypeMask, UnaryOp};

pub(crate) type Reg = u8;

pub(crate) const CALLEE: Reg = 0;
pub(crate) const THIS: Reg = 1;
pub(crate) const FIRST_PARAMETER: Reg = 2;

/// The most fields that one [`Op::NewRecord`] sets.
pub(crate) const MAX_RECORD_FIELDS: usize = 15;

/// The operands of an access by a constant string key.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Field {
    /// Where a read puts its result, or where a write finds its value.
    pub value: Reg,
    pub object: Reg,
    /// The position at which the key was last found. Any value is correct.
    pub hint: Cell<u8>,
    /// The index of a string constant. Linking replaces it with the string's name in the heap.
    key: [u8; 4],
}

impl Field {
    pub fn new(value: Reg, object: Reg, key: u32) -> Self {
        Self { value, object, hint: Cell::new(0), key: key.to_ne_bytes() }
    }

    #[inline]
    pub fn key(&self) -> u32 {
        u32::from_ne_bytes(self.key)
    }
}

/// The rare forms of a read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lookup {
    /// `object.$key`
    TypeMethod,
    /// `object?.$key`
    TypeMethodOrNull,
    /// The read of `object[key]()`, which sees type methods last.
    Member,
    /// The read of `object?[key]()`.
    MemberOrNull,
    /// `object[key]`, except that a miss leaves `to` as it is.
    IndexOrKeep,
}

#[derive(Clone, Debug)]
#[repr(u8, align(8))]
#[rustfmt::skip]
pub(crate) enum Op {
    Move { to: Reg, from: Reg },
    LoadNull { to: Reg },
    LoadBool { to: Reg, value: bool },
    LoadInt { to: Reg, value: i32 },
    LoadConstant { to: Reg, index: u32 },
    /// Reads a name that the host exposed or registered.
    LoadGlobal { to: Reg, slot: u32 },
    LoadRoot { to: Reg },
    /// If the memo has been saved, loads it and jumps.
    LoadStatic { to: Reg, memo: u16, target: u32 },
    /// Freezes the reference in `from` and saves it as the memo.
    SaveStatic { from: Reg, memo: u16 },

    /// A variable that is both captured and reassigned lives in a cell. Others are copied.
    NewCell { to: Reg, from: Reg },
    GetCell { to: Reg, cell: Reg },
    SetCell { cell: Reg, from: Reg },
    GetCapture { to: Reg, index: u16 },
    GetCapturedCell { to: Reg, index: u16 },
    SetCapturedCell { from: Reg, index: u16 },
    /// The values of the default parameters are in the registers from `defaults` on.
    NewClosure { to: Reg, defaults: Reg, child: u32 },

    Add { to: Reg, left: Reg, right: Reg },
    Sub { to: Reg, left: Reg, right: Reg },
    Mul { to: Reg, left: Reg, right: Reg },
    Div { to: Reg, left: Reg, right: Reg },
    Mod { to: Reg, left: Reg, right: Reg },
    /// With `is_swapped` the source is `1 + left`, which differs only in how a string is joined.
    AddInt { to: Reg, left: Reg, is_swapped: bool, right: i32 },
    /// With `may_add` the source is `left - 1`, which is `left + -1` to an object with no `_sub`.
    SubInt { to: Reg, left: Reg, may_add: bool, right: i32 },
    MulInt { to: Reg, left: Reg, right: i32 },
    DivInt { to: Reg, left: Reg, right: i32 },
    ModInt { to: Reg, left: Reg, right: i32 },
    /// Any binary operator; the compiler uses it for those with no instruction above.
    Binary { op: BinaryOp, to: Reg, left: Reg, right: Reg },
    BinaryInt { op: BinaryOp, to: Reg, left: Reg, right: i32 },
    Unary { op: UnaryOp, to: Reg, from: Reg },
    /// Joins the `tostring` of `count` registers.
    Interpolate { to: Reg, first: Reg, count: u8 },
    /// Makes the reference in `value` frozen, whatever its type.
    Freeze { value: Reg },
    CheckType { value: Reg, mask: TypeMask },
    /// As `CheckType`, worded for a parameter. On `vargv` it checks each element.
    CheckParameter { value: Reg, mask: TypeMask },

    Jump { target: u32 },
    JumpIf { test: Reg, target: u32 },
    JumpIfNot { test: Reg, target: u32 },
    JumpIfNull { test: Reg, target: u32 },
    JumpIfNotNull { test: Reg, target: u32 },
    JumpEq { left: Reg, right: Reg, target: u32 },
    JumpNe { left: Reg, right: Reg, target: u32 },
    JumpLt { left: Reg, right: Reg, target: u32 },
    JumpLe { left: Reg, right: Reg, target: u32 },
    JumpGt { left: Reg, right: Reg, target: u32 },
    JumpGe { left: Reg, right: Reg, target: u32 },
    JumpEqInt { left: Reg, right: i16, target: u32 },
    JumpNeInt { left: Reg, right: i16, target: u32 },
    JumpLtInt { left: Reg, right: i16, target: u32 },
    JumpLeInt { left: Reg, right: i16, target: u32 },
    JumpGtInt { left: Reg, right: i16, target: u32 },
    JumpGeInt { left: Reg, right: i16, target: u32 },
    /// `right` is the index of a constant that is not a number.
    JumpEqConstant { left: Reg, right: u16, target: u32 },
    JumpNeConstant { left: Reg, right: u16, target: u32 },

    Loop { target: u32 },
    /// `left += step` unless `step` is 0, then jumps back if `left < right`.
    LoopLt { left: Reg, right: Reg, step: i8, target: u32 },
    LoopLe { left: Reg, right: Reg, step: i8, target: u32 },
    LoopGt { left: Reg, right: Reg, step: i8, target: u32 },
    LoopGe { left: Reg, right: Reg, step: i8, target: u32 },
    LoopNe { left: Reg, right: Reg, step: i8, target: u32 },
    /// Starts a `foreach` on `[container, cursor, key, value]` from `base`, with the container
    /// set, and jumps to its `ForNext`. Nothing above these four may be live.
    ForStart { base: Reg, target: u32 },
    /// Sets the key and the value and jumps back, or falls through at the end.
    ForNext { base: Reg, target: u32 },

    /// `object.key`, which sees type methods last.
    GetField(Field),
    /// `object?.key`
    GetFieldOrNull(Field),
    /// `object["key"]`, which sees no type methods.
    GetKey(Field),
    /// As `GetKey`, except that a miss leaves `value` as it is.
    GetKeyOrKeep(Field),
    /// Readies a call: `object.key` goes to `value`, and `object` to the register after it.
    GetMethod(Field),
    /// A `GetMethod` of `len` whose `Call` comes next, and which may answer it and skip that.
    GetLength(Field),
    /// `"key" in object`
    HasKey(Field),
    /// `object.key = value`
    SetField(Field),
    /// `object.key <- value`
    NewField(Field),
    GetIndex { to: Reg, object: Reg, key: Reg },
    GetIndexOrNull { to: Reg, object: Reg, key: Reg },
    GetIndexInt { to: Reg, object: Reg, key: i32 },
    Lookup { how: Lookup, to: Reg, object: Reg, key: Reg },
    SetIndex { object: Reg, key: Reg, value: Reg },
    NewSlot { object: Reg, key: Reg, value: Reg },
    Delete { to: Reg, object: Reg, key: Reg },

    NewTable { to: Reg, capacity: u32 },
    /// A table of `count` values from the register `first` on. Its keys are the `count`
    /// distinct string constants from the index `keys` on.
    NewRecord { to: Reg, first: Reg, count: u8, keys: u32 },
    /// An array of `count` values from the register `first` on.
    NewArray { to: Reg, first: Reg, count: u8 },
    ExtendArray { array: Reg, first: Reg, count: u8 },
    NewClass { to: Reg, base: Option<Reg> },
    NewMember { class: Reg, key: Reg, value: Reg, is_static: bool },
    /// Attaches the string constant `index` to a table or a class.
    Document { object: Reg, index: u32 },

    /// Calls with the callee, `this` and `count` arguments in place from `base` on.
    Call { base: Reg, count: u8 },
    /// A `Call` of one argument, whose callee is the method `append` of its `this`.
    Append { base: Reg },
    /// As `Call`, after copying `callee` and the caller's own `this` into place.
    CallLocal { base: Reg, count: u8, callee: Reg },
    CallCapture { base: Reg, count: u8, callee: u16 },
    CallConstant { base: Reg, count: u8, callee: u32 },
    CallGlobal { base: Reg, count: u8, slot: u32 },
    /// As `Call`, but may reuse the frame. A `Return` of `base` follows, for when it cannot.
    TailCall { base: Reg, count: u8 },
    Return { from: Reg },
    ReturnNull,
    Throw { from: Reg },

    /// Ends the prologue of a generator: returns a generator that continues after this.
    MakeGenerator,
    /// Ends the prologue of an async function: queues the rest as a task, and returns its future.
    MakeTask,
    /// Suspends the frame. The registers below `live` are kept.
    Yield { from: Reg, live: u8 },
    /// Suspends a task on `value`, which receives the result and must be the last live register.
    Await { value: Reg },
    /// Resumes the generator in `base`, which receives what it yields or returns.
    Resume { base: Reg },
}

impl Op {
    pub fn field_mut(&mut self) -> Option<&mut Field> {
        match self {
            Self::GetField(field)
            | Self::GetFieldOrNull(field)
            | Self::GetKey(field)
            | Self::GetKeyOrKeep(field)
            | Self::GetMethod(field)
            | Self::GetLength(field)
            | Self::HasKey(field)
            | Self::SetField(field)
            | Self::NewField(field) => Some(field),
            _ => None,
        }
    }
}

const _: () = assert!(size_of::<Op>() == 8);
