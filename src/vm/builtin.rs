//! How the standard library declares a function: one row, whose signature drives the checks.
//!
//! Rows are parsed while the crate compiles and live in static tables. A built-in is a plain
//! value that names its row, so a new VM pays nothing for the library.

use super::{Call, Vm};
use crate::heap::{BuiltinId, Heap, Kind, Raw, Throw};
use crate::syntax::TypeMask;

const MAX_PARAMETERS: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Body {
    /// Needs only the heap, so the fast loop can call it. One that fails must have changed
    /// nothing, because it is run again after a collection.
    Leaf(fn(&mut Heap, Args<'_>) -> Result<Raw, Throw>),
    Full(fn(&mut Vm, Call) -> Result<Raw, Throw>),
    /// Calls its `this` with the arguments that remain, in the caller's own frame.
    Forward,
}

/// Serves the common cases of a full body with only the heap, so that the fast loop can call it.
/// One that gives `None` must have changed nothing.
type Shortcut = fn(&mut Heap, Args<'_>) -> Option<Raw>;

/// A signature reads `pure name(a: int, [b: string|null], ...: any): result`. Brackets hold the
/// optional parameters, and a function that has any ignores extra arguments.
pub(crate) struct Builtin {
    pub(super) body: Body,
    shortcut: Option<Shortcut>,
    /// The kinds that each parameter admits; the last is for every further argument.
    kinds: [u32; MAX_PARAMETERS + 1],
    pub required: usize,
    pub takes_more: bool,
    pub name: &'static str,
    parameters: [(&'static str, TypeMask); MAX_PARAMETERS],
    parameter_count: usize,
    pub variadic: Option<TypeMask>,
    pub result: TypeMask,
    pub is_pure: bool,
    /// What `debug.doc` and `getfuncinfos` tell scripts.
    pub doc: Option<&'static str>,
}

impl Builtin {
    pub const fn leaf(
        signature: &'static str,
        body: fn(&mut Heap, Args<'_>) -> Result<Raw, Throw>,
    ) -> Self {
        Self::parse(signature, Body::Leaf(body))
    }

    pub const fn full(
        signature: &'static str,
        body: fn(&mut Vm, Call) -> Result<Raw, Throw>,
    ) -> Self {
        Self::parse(signature, Body::Full(body))
    }

    pub const fn forward(signature: &'static str) -> Self {
        Self::parse(signature, Body::Forward)
    }

    pub const fn documented(self, doc: &'static str) -> Self {
        Self { doc: Some(doc), ..self }
    }

    pub const fn with_shortcut(self, shortcut: Shortcut) -> Self {
        Self { shortcut: Some(shortcut), ..self }
    }

    /// The result, if the heap alone is enough and nothing fails. The arguments must fit.
    #[inline(always)]
    pub(super) fn try_on_heap(&self, heap: &mut Heap, args: Args<'_>) -> Option<Raw> {
        match self.body {
            Body::Leaf(body) => body(heap, args).ok(),
            _ => self.shortcut?(heap, args),
        }
    }

    pub fn parameters(&self) -> &[(&'static str, TypeMask)] {
        &self.parameters[..self.parameter_count]
    }

    /// The position of the first argument of a wrong type, counted from 0.
    #[inline(always)]
    pub(super) fn misfit(&self, arguments: &[Raw]) -> Option<usize> {
        let fits = |at: usize, value: &Raw| value.is_among(self.kinds[at.min(MAX_PARAMETERS)]);
        arguments.iter().enumerate().position(|(at, value)| !fits(at, value))
    }

    #[inline(always)]
    pub(super) fn takes(&self, count: usize) -> bool {
        count == self.required || (count > self.required && self.takes_more)
    }

    const fn parse(signature: &'static str, body: Body) -> Self {
        let mut text = Scanner(signature);
        let mut name = text.word();
        let is_pure = text.eat(b' ');
        if is_pure {
            assert!(same(name, "pure"));
            name = text.word();
        }
        assert!(text.eat(b'('));
        let mut parameters = [("", TypeMask::ANY); MAX_PARAMETERS];
        let (mut count, mut required, mut is_optional, mut variadic) = (0, 0, false, None);
        while !text.eat(b')') {
            is_optional |= text.eat(b'[');
            if text.eat(b'.') {
                assert!(text.eat(b'.') && text.eat(b'.'));
                variadic = Some(text.annotation());
            } else {
                parameters[count] = (text.word(), text.annotation());
                count += 1;
                required += !is_optional as usize;
            }
            text.eat(b']');
            assert!(!text.eat(b',') || text.eat(b' '));
        }
        let further = if let Some(mask) = variadic { mask } else { TypeMask::ANY };
        let mut kinds = [Kind::set_of(further); MAX_PARAMETERS + 1];
        let mut at = 0;
        while at < count {
            kinds[at] = Kind::set_of(parameters[at].1);
            at += 1;
        }
        let (result, takes_more) = (text.annotation(), is_optional || variadic.is_some());
        let parameter_count = count;
        Self {
            body,
            shortcut: None,
            kinds,
            required,
            takes_more,
            name,
            parameters,
            parameter_count,
            variadic,
            result,
            is_pure,
            doc: None,
        }
    }
}

struct Scanner(&'static str);

impl Scanner {
    const fn eat(&mut self, byte: u8) -> bool {
        let found = !self.0.is_empty() && self.0.as_bytes()[0] == byte;
        self.0 = self.0.split_at(found as usize).1;
        found
    }

    const fn word(&mut self) -> &'static str {
        let (bytes, mut len) = (self.0.as_bytes(), 0);
        while len < bytes.len() && (bytes[len].is_ascii_alphanumeric() || bytes[len] == b'_') {
            len += 1;
        }
        assert!(len > 0);
        let word;
        (word, self.0) = self.0.split_at(len);
        word
    }

    const fn annotation(&mut self) -> TypeMask {
        if !self.eat(b':') {
            return TypeMask::ANY;
        }
        let mut mask = TypeMask::empty();
        while self.eat(b' ') || self.eat(b'|') {
            let (word, mut at) = (self.word(), 0);
            while !same(word, TypeMask::NAMES[at].0) {
                at += 1;
            }
            mask = mask.union(TypeMask::NAMES[at].1);
        }
        mask
    }
}

const fn same(left: &str, right: &str) -> bool {
    left.as_bytes().eq_ignore_ascii_case(right.as_bytes())
}

/// The `this` and the arguments of a leaf. Their types have been checked against its signature.
#[derive(Clone, Copy)]
pub(crate) struct Args<'a> {
    pub this: Raw,
    pub all: &'a [Raw],
}

impl Args<'_> {
    /// The argument at `index`, or null if there is none.
    #[inline(always)]
    pub fn get(self, index: usize) -> Raw {
        self.all.get(index).copied().unwrap_or(Raw::NULL)
    }

    /// These arguments, with the first in the place of `this`.
    #[inline(always)]
    pub fn as_method(self) -> Self {
        Self { this: self.get(0), all: self.all.get(1..).unwrap_or_default() }
    }

    /// A numeric argument as an integer, or `None` if it was left out.
    #[inline(always)]
    pub fn int(self, index: usize) -> Option<i64> {
        self.get(index).to_int()
    }

    /// A numeric argument that the signature requires, as an integer.
    #[inline(always)]
    pub fn whole(self, index: usize) -> i64 {
        self.int(index).unwrap_or_default()
    }

    /// A numeric argument that the signature requires.
    #[inline(always)]
    pub fn float(self, index: usize) -> f64 {
        self.get(index).to_float().unwrap_or_default()
    }
}

/// The functions of one module, or methods that some types or one native class share.
pub(crate) struct Group {
    pub rows: &'static [Builtin],
    /// The types of `this` that the rows accept.
    pub receiver: TypeMask,
    pub(super) receiver_kinds: u32,
    /// Whether the rows are type methods of every type in `receiver`.
    pub are_type_methods: bool,
}

impl Group {
    pub const fn functions(rows: &'static [Builtin]) -> Self {
        Self::methods(TypeMask::ANY, rows)
    }

    pub const fn methods(receiver: TypeMask, rows: &'static [Builtin]) -> Self {
        Self { rows, receiver, receiver_kinds: Kind::set_of(receiver), are_type_methods: false }
    }

    pub const fn type_methods(receiver: TypeMask, rows: &'static [Builtin]) -> Self {
        Self { are_type_methods: true, ..Self::methods(receiver, rows) }
    }

    /// Lets the rows be called on a value of any type, as the constructor of a type is.
    pub const fn for_any_this(self) -> Self {
        Self { receiver_kinds: Kind::set_of(TypeMask::ANY), ..self }
    }
}

/// All that the VM knows of the standard library.
pub(crate) struct Library {
    pub groups: &'static [&'static Group],
    /// The functions that every script can name.
    pub globals: &'static Group,
    /// Gives the exports of the module `name`, for the script named `importer`.
    pub import: fn(vm: &mut Vm, importer: &str, name: &[u8]) -> Result<Raw, Throw>,
    /// Queues the body of an async function, and gives its future.
    pub start_task: fn(vm: &mut Vm, body: Raw) -> Result<Raw, Throw>,
}

impl Library {
    #[inline(always)]
    pub fn row(&self, id: BuiltinId) -> (&'static Group, &'static Builtin) {
        let group = self.groups[usize::from(id.group)];
        (group, &group.rows[usize::from(id.row)])
    }

    /// The rows of the groups that `wanted` accepts.
    pub fn rows(
        &self,
        wanted: impl Fn(&Group) -> bool,
    ) -> impl Iterator<Item = (BuiltinId, &'static Builtin)> {
        let groups = self.groups.iter().zip(0..).filter(move |(group, _)| wanted(group));
        groups.flat_map(|(rows, group)| {
            rows.rows.iter().zip(0..).map(move |(builtin, row)| (BuiltinId { group, row }, builtin))
        })
    }

    /// The rows of `group`, which must be one of the library's.
    pub fn rows_of(
        &self,
        group: &'static Group,
    ) -> impl Iterator<Item = (BuiltinId, &'static Builtin)> {
        self.rows(move |candidate| std::ptr::eq(candidate, group))
    }

    pub fn find(&self, group: &'static Group, name: &[u8]) -> Option<BuiltinId> {
        self.rows_of(group).find(|(_, row)| row.name.as_bytes() == name).map(|(id, _)| id)
    }

    pub fn type_methods(&self, kind: Kind) -> impl Iterator<Item = (BuiltinId, &'static Builtin)> {
        self.rows(move |group| group.are_type_methods && group.receiver.intersects(kind.mask()))
    }
}
