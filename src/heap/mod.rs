//! Every object of a VM, in one `slotmap` arena, so that all kinds share their room.
//!
//! Two rules live here, out of reach of the layers above. A value read through a frozen
//! reference is frozen ([`Heap::reveal`]), and a container is only lent for writing after
//! [`Heap::check_writable`]. Allocation never collects; the VM does, at safe points. A [`Raw`]
//! that must outlive a call into script code belongs on the VM stack or in a [`Root`].

mod array;
mod class;
mod code;
mod collect;
mod delegate;
mod entry;
mod fault;
mod fiber;
mod field;
mod freeze;
mod function;
mod instance;
mod large;
mod members;
mod metamethod;
mod meter;
mod object;
mod order;
mod pool;
mod raw;
mod roots;
mod slots;
mod string;
mod string_cache;
mod string_hash;
mod table;
mod userdata;

use slotmap::{DefaultKey, Key, KeyData, SlotMap};

pub(crate) use array::copy_values;
pub(crate) use code::{Code, CodeId, Program};
pub(crate) use collect::Tracer;
use entry::Entry;
pub(crate) use entry::Hint;
pub(crate) use fault::{CallSite, Fault, Limit, Throw, Thrown};
pub(crate) use fiber::{Fiber, Frame, FrameKind, Generator, RunState, Thread, WINDOW};
pub(crate) use function::{BuiltinId, Closure, Native, NativeBody};
pub(crate) use metamethod::Metamethod;
pub(crate) use meter::Meter;
use object::Object;
pub(crate) use order::TableCursor;
use pool::Pool;
pub(crate) use raw::{Kind, Raw};
pub(crate) use roots::Root;
pub(crate) use string::Text;
pub(crate) use userdata::{Absence, Payload};

/// What an arena slot is charged. It is more than its size, to cover the collector's work list.
const SLOT_BYTES: usize = 64;
const ALLOCATOR_HEADER: usize = 16;

pub(crate) struct Heap {
    objects: SlotMap<DefaultKey, Object>,
    strings: string::Interner,
    roots: roots::Roots,
    /// The userdata that may report handles.
    handle_holders: Vec<Raw>,
    entry_pool: Pool<Entry>,
    value_pool: Pool<Raw>,
    marks: collect::Marks,
    /// Keys the hash tables. It has no effect on the order of iteration.
    hasher: ahash::RandomState,
    /// Decides the order in which tables iterate.
    pub seed: u64,
    pub meter: Meter,
}

impl Heap {
    pub fn new() -> Self {
        let hasher = ahash::RandomState::new();
        Self {
            objects: SlotMap::new(),
            strings: string::Interner::default(),
            roots: roots::Roots::default(),
            handle_holders: Vec::new(),
            entry_pool: Pool::default(),
            value_pool: Pool::default(),
            marks: collect::Marks::default(),
            seed: ahash::RandomState::new().hash_one(0),
            hasher,
            meter: Meter::new(),
        }
    }

    pub fn object_count(&self) -> usize {
        self.objects.len()
    }

    /// The bytes held for objects that do not exist: vacant slots and pooled buffers.
    pub fn spare_bytes(&self) -> usize {
        let vacant = self.marks.slot_count().saturating_sub(self.objects.len());
        vacant * (size_of::<Object>() + 8) + self.entry_pool.bytes() + self.value_pool.bytes()
    }

    /// Whether `value` is a scalar or refers to an object that has not been collected.
    #[inline]
    pub fn is_live(&self, value: Raw) -> bool {
        !value.is_object() || self.object(value).is_some()
    }

    /// Turns what a container stores into what a read through the reference `through` gives.
    #[inline(always)]
    pub fn reveal(&self, stored: Raw, through: Raw) -> Raw {
        let value = if stored.is(Kind::WeakRef) { self.upgrade(stored) } else { stored };
        value.seen_through(through)
    }

    /// The target of a weak reference, or null once it is gone.
    #[cold]
    pub fn upgrade(&self, weak: Raw) -> Raw {
        self.object(weak)
            .map_or(Raw::NULL, |target| Raw::new(target.kind(), weak.bits()).seen_through(weak))
    }

    /// The caller has checked that `value` is of a kind that holds an arena key.
    #[inline(always)]
    fn object(&self, value: Raw) -> Option<&Object> {
        self.objects.get(arena_key(value.bits()))
    }

    /// Allocates an object that owns `bytes` outside its slot.
    #[inline(always)]
    fn allocate(&mut self, kind: Kind, object: Object, bytes: usize) -> Raw {
        self.allocate_with(kind, bytes, || object)
    }

    /// As [`Self::allocate`], building the object in its slot, which is much faster than a copy.
    #[inline(always)]
    fn allocate_with(&mut self, kind: Kind, bytes: usize, make: impl FnOnce() -> Object) -> Raw {
        self.meter.add_bytes(SLOT_BYTES + bytes);
        Raw::new(kind, self.objects.insert_with_key(|_| make()).data().as_ffi())
    }
}

#[inline(always)]
fn arena_key(bits: u64) -> DefaultKey {
    KeyData::from_ffi(bits).into()
}

/// What a buffer of `count` elements is charged, the allocator's header included.
#[inline]
pub(crate) const fn buffer_bytes<T>(count: usize) -> usize {
    if count == 0 {
        0
    } else {
        count.saturating_mul(size_of::<T>()).saturating_add(ALLOCATOR_HEADER)
    }
}

/// As [`buffer_bytes`], for a buffer that exists and so cannot overflow.
#[inline(always)]
fn bytes_of<T>(buffer: &[T]) -> usize {
    size_of_val(buffer) + if buffer.is_empty() { 0 } else { ALLOCATOR_HEADER }
}

/// Borrows the body of `$value` if it is an object of the given kind, leaving the rest of the
/// heap free.
macro_rules! body {
    ($heap:expr, $value:expr, $kind:ident) => {
        match $value
            .is(Kind::$kind)
            .then(|| $heap.objects.get($crate::heap::arena_key($value.bits())))
        {
            Some(Some(Object::$kind(body))) => Some(body),
            _ => None,
        }
    };
    (mut $heap:expr, $value:expr, $kind:ident) => {{
        let (objects, key) = (&mut $heap.objects, $crate::heap::arena_key($value.bits()));
        match if $value.is(Kind::$kind) { objects.get_mut(key) } else { None } {
            Some(Object::$kind(body)) => Some(body),
            _ => None,
        }
    }};
}
use body;
