//! The value that registers and containers hold.
//!
//! It must stay two scalar fields, so that it travels in two machine registers.

use std::num::{NonZeroU16, NonZeroU32};

use crate::syntax::TypeMask;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(crate) enum Kind {
    Null = 1,
    Bool,
    Int,
    Float,
    /// A function of the standard library, by its row.
    Builtin,
    /// An empty position in a table, or an unsaved memo. Scripts never see one.
    Vacant,
    /// The arena key of its target, which it does not keep alive.
    WeakRef,
    String,
    Table,
    Instance,
    Array,
    Class,
    UserData,
    Closure,
    Native,
    Generator,
    Thread,
    /// A captured variable.
    Cell,
    /// The state of a `foreach` over a large table.
    Cursor,
}

impl Kind {
    pub const COUNT: usize = Self::Cursor as usize + 1;

    #[rustfmt::skip]
    const ALL: [Self; 32] = {
        use Kind::*;
        [
            Vacant, Null, Bool, Int, Float, Builtin, Vacant, WeakRef, String, Table, Instance,
            Array, Class, UserData, Closure, Native, Generator, Thread, Cell, Cursor, Vacant,
            Vacant, Vacant, Vacant, Vacant, Vacant, Vacant, Vacant, Vacant, Vacant, Vacant, Vacant,
        ]
    };

    /// What `type()` says.
    pub fn name(self) -> &'static str {
        self.describe().0
    }

    /// The kinds that `mask` admits, for [`Raw::is_among`].
    pub const fn set_of(mask: TypeMask) -> u32 {
        let (mut set, mut index) = (0, 0);
        while index < Self::COUNT {
            set |= (mask.intersects(Self::ALL[index].mask()) as u32) << index;
            index += 1;
        }
        set
    }

    #[inline]
    pub const fn mask(self) -> TypeMask {
        self.describe().1
    }

    #[inline]
    const fn describe(self) -> (&'static str, TypeMask) {
        match self {
            Self::Null | Self::Vacant | Self::Cell | Self::Cursor => ("null", TypeMask::NULL),
            Self::Bool => ("bool", TypeMask::BOOL),
            Self::Int => ("integer", TypeMask::INT),
            Self::Float => ("float", TypeMask::FLOAT),
            Self::Builtin | Self::Native => ("function", TypeMask::NATIVE),
            Self::Closure => ("function", TypeMask::CLOSURE),
            Self::WeakRef => ("weakref", TypeMask::WEAKREF),
            Self::String => ("string", TypeMask::STRING),
            Self::Table => ("table", TypeMask::TABLE),
            Self::Instance => ("instance", TypeMask::INSTANCE),
            Self::Array => ("array", TypeMask::ARRAY),
            Self::Class => ("class", TypeMask::CLASS),
            Self::UserData => ("userdata", TypeMask::USERDATA),
            Self::Generator => ("generator", TypeMask::GENERATOR),
            Self::Thread => ("thread", TypeMask::THREAD),
        }
    }

    /// The kind whose built-in class serves this one: all functions share a class.
    #[inline]
    pub fn family(self) -> Self {
        if matches!(self, Self::Builtin | Self::Native) { Self::Closure } else { self }
    }

    pub fn is_freezable(self) -> bool {
        (Self::Table..=Self::UserData).contains(&self)
    }
}

/// The kind in the low byte, and the frozen bit above it. It is wider than it needs to be: the
/// compiler widens 16-bit loads, which then stall on the 16-bit store before them.
type Tag = NonZeroU32;

/// A [`Tag`] in an object, where room matters.
pub(super) type ShortTag = NonZeroU16;

const FROZEN: u32 = 0x100;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Raw {
    pub(super) tag: Tag,
    pub(super) bits: u64,
}

impl Raw {
    pub const NULL: Self = Self::new(Kind::Null, 0);
    pub const VACANT: Self = Self::new(Kind::Vacant, 0);

    #[inline(always)]
    pub(super) const fn new(kind: Kind, bits: u64) -> Self {
        Self { tag: Tag::MIN.saturating_add(kind as u32 - 1), bits }
    }

    #[inline(always)]
    pub(super) const fn from_short(tag: ShortTag, bits: u64) -> Self {
        Self { tag: Tag::new(tag.get() as u32).expect("widening keeps it non-zero"), bits }
    }

    #[inline(always)]
    pub(super) const fn short_tag(self) -> ShortTag {
        match ShortTag::new(self.tag.get() as u16) {
            Some(tag) => tag,
            None => ShortTag::MIN,
        }
    }

    #[inline(always)]
    pub const fn int(value: i64) -> Self {
        Self::new(Kind::Int, value as u64)
    }

    #[inline(always)]
    pub const fn index(value: usize) -> Self {
        Self::int(value as i64)
    }

    #[inline(always)]
    pub const fn float(value: f64) -> Self {
        Self::new(Kind::Float, value.to_bits())
    }

    #[inline(always)]
    pub const fn bool(value: bool) -> Self {
        Self::new(Kind::Bool, value as u64)
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        Kind::ALL[self.tag.get() as usize % 32]
    }

    #[inline(always)]
    pub fn is(self, kind: Kind) -> bool {
        self.tag.get() as u8 == kind as u8
    }

    #[inline(always)]
    pub fn is_null(self) -> bool {
        self.is(Kind::Null)
    }

    /// Whether this keeps an object of the arena alive.
    #[inline(always)]
    pub fn is_object(self) -> bool {
        self.tag.get() as u8 >= Kind::String as u8
    }

    #[inline]
    pub fn is_function(self) -> bool {
        self.kind().family() == Kind::Closure
    }

    #[inline]
    pub fn matches(self, mask: TypeMask) -> bool {
        const MASKS: [TypeMask; 32] = {
            let (mut masks, mut index) = ([TypeMask::NULL; 32], 0);
            while index < masks.len() {
                masks[index] = Kind::ALL[index].mask();
                index += 1;
            }
            masks
        };
        mask.intersects(MASKS[self.tag.get() as usize % 32])
    }

    #[inline(always)]
    pub fn is_among(self, kinds: u32) -> bool {
        kinds >> (self.tag.get() % 32) & 1 != 0
    }

    pub fn type_name(self) -> &'static str {
        self.kind().name()
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.bits
    }

    /// A number that no other live object has. For a string it is also its name as a field.
    #[inline(always)]
    pub fn id(self) -> u32 {
        self.bits as u32
    }

    #[inline(always)]
    pub fn as_int(self) -> Option<i64> {
        self.is(Kind::Int).then_some(self.bits as i64)
    }

    #[inline(always)]
    pub fn as_float(self) -> Option<f64> {
        self.is(Kind::Float).then_some(f64::from_bits(self.bits))
    }

    #[inline(always)]
    pub fn as_bool(self) -> Option<bool> {
        self.is(Kind::Bool).then_some(self.bits != 0)
    }

    /// Either kind of number, as a float.
    #[inline(always)]
    pub fn to_float(self) -> Option<f64> {
        self.as_float().or_else(|| self.as_int().map(|int| int as f64))
    }

    /// Either kind of number, as an integer. A float that does not fit gives `i64::MIN`.
    #[inline(always)]
    pub fn to_int(self) -> Option<i64> {
        let truncate =
            |float: f64| if float.abs() < i64::MAX as f64 { float as i64 } else { i64::MIN };
        self.as_int().or_else(|| self.as_float().map(truncate))
    }

    #[inline(always)]
    pub fn is_truthy(self) -> bool {
        // Only -0.0 is false without being all zeros; no arena key or built-in is all zeros.
        self.bits != 0 && (self.bits << 1 != 0 || !self.is(Kind::Float))
    }

    /// The identity of table keys: the same kind and the same bits.
    #[inline(always)]
    pub fn is_identical(self, other: Self) -> bool {
        self.bits == other.bits && self.tag.get() as u8 == other.tag.get() as u8
    }

    /// The `==` of scripts.
    #[inline(always)]
    pub fn equals(self, other: Self) -> bool {
        if !self.is(Kind::Float) && !other.is(Kind::Float) {
            return self.is_identical(other);
        }
        self.to_float().zip(other.to_float()).is_some_and(|(left, right)| left == right)
    }

    /// Whether this reference is frozen. [`super::Heap::is_frozen`] also asks the object.
    #[inline(always)]
    pub fn has_frozen_bit(self) -> bool {
        self.tag.get() & FROZEN != 0
    }

    #[inline(always)]
    pub fn frozen(self) -> Self {
        Self { tag: self.tag | FROZEN, ..self }
    }

    /// This value, frozen if `through` is.
    #[inline(always)]
    pub fn seen_through(self, through: Self) -> Self {
        Self { tag: self.tag | (through.tag.get() & FROZEN), ..self }
    }

    /// A weak reference to an object; anything else comes back as it is.
    pub fn downgrade(self) -> Self {
        if self.is_object() { Self::new(Kind::WeakRef, self.bits).seen_through(self) } else { self }
    }
}

const _: () = assert!(size_of::<Raw>() == 16 && size_of::<Option<Raw>>() == 16);
