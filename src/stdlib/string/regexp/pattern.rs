//! A compiled pattern: instructions for a backtracking matcher.

use crate::heap::buffer_bytes;

/// The `max` of a repetition that has none.
pub(super) const UNBOUNDED: usize = usize::MAX;

/// Jumps are relative, so that the compiler can put an instruction before finished code.
#[derive(Clone, Copy)]
pub(super) enum Op {
    /// One byte of the set.
    One(ByteSet),
    /// As many bytes of the set as it can, giving them back one at a time.
    Run {
        set: ByteSet,
        min: usize,
        max: usize,
    },
    TextStart,
    TextEnd,
    /// `\b` if true, `\B` if false.
    WordBoundary(bool),
    /// `\m`: from an opening byte to the one that closes it.
    Balanced {
        open: u8,
        close: u8,
    },
    /// Goes on, and jumps ahead instead if that fails.
    Fork(usize),
    Jump(isize),
    /// Notes the position in a slot.
    Save(usize),
    /// Makes the group that began in this slot hold just its last byte, or nothing if it is empty.
    KeepLast(usize),
    /// Resets a loop. Its two slots count the turns and hold where the latest began.
    EnterLoop(usize),
    /// Takes another turn of a loop, or leaves it by jumping ahead.
    Loop {
        slot: usize,
        min: usize,
        max: usize,
        exit: usize,
    },
}

/// Matching succeeds when it runs off the end of `code`.
#[derive(Clone, Default)]
pub(super) struct Pattern {
    pub code: Vec<Op>,
    /// The slot in which each group begins, the whole match first. It ends in the next.
    pub groups: Vec<usize>,
    pub slot_count: usize,
}

impl Pattern {
    pub fn bytes(&self) -> usize {
        buffer_bytes::<Op>(self.code.capacity()) + buffer_bytes::<usize>(self.groups.capacity())
    }

    /// The first position from `from` on at which a match is worth trying.
    pub fn next_candidate(&self, text: &[u8], from: usize) -> Option<usize> {
        let rest = text.get(from..)?;
        match self.code.iter().find(|op| !matches!(op, Op::Save(_))) {
            Some(Op::TextStart) => (from == 0).then_some(0),
            Some(Op::One(set) | Op::Run { set, min: 1.., .. }) => {
                Some(from + rest.iter().position(|&byte| set.contains(byte))?)
            }
            _ => Some(from),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct ByteSet([u64; 4]);

impl ByteSet {
    pub const EMPTY: Self = Self([0; 4]);

    pub fn of(bytes: impl IntoIterator<Item = u8>) -> Self {
        let mut set = Self::EMPTY;
        bytes.into_iter().for_each(|byte| set.0[usize::from(byte / 64)] |= 1 << (byte % 64));
        set
    }

    /// The class that a backslash and `letter` name.
    pub fn named(letter: u8) -> Option<Self> {
        let test: fn(&u8) -> bool = match letter {
            b'A' | b'W' | b'S' | b'D' | b'X' | b'C' | b'P' => {
                return Self::named(letter.to_ascii_lowercase()).map(Self::complement);
            }
            b'a' => u8::is_ascii_alphabetic,
            b'w' => is_word_byte,
            b's' => |byte| matches!(byte, b' ' | b'\t'..=b'\r'),
            b'd' => u8::is_ascii_digit,
            b'x' => u8::is_ascii_hexdigit,
            b'c' => u8::is_ascii_control,
            b'p' => u8::is_ascii_punctuation,
            b'l' => u8::is_ascii_lowercase,
            b'u' => u8::is_ascii_uppercase,
            _ => return None,
        };
        Some(Self::of((0..=0x7F).filter(test)))
    }

    pub fn complement(self) -> Self {
        Self(self.0.map(|word| !word))
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }

    #[inline(always)]
    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] >> (byte % 64) & 1 != 0
    }
}

pub(super) fn is_word_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}
