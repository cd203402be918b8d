//! The switches that `#` directives flip.

bitflags::bitflags! {
    /// The dialect in force at one point of a source text.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct LanguageFlags: u8 {
        const FORBID_ROOT_TABLE = 1;
        const FORBID_DELETE = 1 << 1;
        const FORBID_CLONE = 1 << 2;
        const FORBID_SWITCH = 1 << 3;
        const FORBID_IMPLICIT_TYPE_METHODS = 1 << 4;
        const DISABLE_OPTIMIZER = 1 << 5;
        const AUTO_FREEZE = 1 << 6;
        const COMPILER_INTERNALS = 1 << 7;
    }
}

impl Default for LanguageFlags {
    fn default() -> Self {
        Self::FORBID_DELETE | Self::FORBID_SWITCH
    }
}
