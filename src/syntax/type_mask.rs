//! Sets of types, as annotations and the signatures of built-ins write them.

use std::fmt;

bitflags::bitflags! {
    /// Scripts see these bits in `getfuncinfos`, so the values are fixed by the language.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct TypeMask: u32 {
        const NULL = 1;
        const INT = 1 << 1;
        const FLOAT = 1 << 2;
        const BOOL = 1 << 3;
        const STRING = 1 << 4;
        const TABLE = 1 << 5;
        const ARRAY = 1 << 6;
        const USERDATA = 1 << 7;
        const CLOSURE = 1 << 8;
        const NATIVE = 1 << 9;
        const GENERATOR = 1 << 10;
        const USERPOINTER = 1 << 11;
        const THREAD = 1 << 12;
        const CLASS = 1 << 14;
        const INSTANCE = 1 << 15;
        const WEAKREF = 1 << 16;
        const NUMBER = Self::INT.bits() | Self::FLOAT.bits();
        const FUNCTION = Self::CLOSURE.bits() | Self::NATIVE.bits();
        const ANY = !0;
    }
}

impl TypeMask {
    /// The names of annotations, in the order in which a union prints them.
    pub const NAMES: [(&str, Self); 17] = [
        ("any", Self::ANY),
        ("bool", Self::BOOL),
        ("number", Self::NUMBER),
        ("int", Self::INT),
        ("float", Self::FLOAT),
        ("string", Self::STRING),
        ("table", Self::TABLE),
        ("array", Self::ARRAY),
        ("userdata", Self::USERDATA),
        ("function", Self::FUNCTION),
        ("generator", Self::GENERATOR),
        ("userpointer", Self::USERPOINTER),
        ("thread", Self::THREAD),
        ("instance", Self::INSTANCE),
        ("class", Self::CLASS),
        ("weakref", Self::WEAKREF),
        ("null", Self::NULL),
    ];

    pub fn from_annotation(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, mask)| mask)
    }
}

impl fmt::Display for TypeMask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut left = if self.intersects(Self::FUNCTION) { *self | Self::FUNCTION } else { *self };
        let mut separator = "";
        for (name, mask) in Self::NAMES {
            if left.contains(mask) {
                write!(f, "{separator}{name}")?;
                left.remove(mask);
                separator = "|";
            }
        }
        Ok(())
    }
}
