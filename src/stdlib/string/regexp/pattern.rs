//! A compiled pattern: instructions for a backtracking matcher.

use crate::heap::buffer_bytes;

/// The `max` of a repetition that has none.
pub(super) const UNBOUNDED: usize = usize::MAX;
const MAX_LOOKAHEAD: usize = 64;

/// Jumps are relative, so that the compiler can put an instruction before finished code.
#[derive(Clone, Copy)]
pub(super) enum Op {
    /// One byte of the set.
    One(ByteSet),
    /// As many bytes of the set as it can, giving them back one at a time if that could help.
    Run {
        set: ByteSet,
        min: usize,
        max: usize,
        gives_back: bool,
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
    /// What every match begins with, if that is known.
    first_bytes: Option<ByteSet>,
}

impl Pattern {
    pub fn bytes(&self) -> usize {
        buffer_bytes::<Op>(self.code.capacity()) + buffer_bytes::<usize>(self.groups.capacity())
    }

    /// Works out what lets the matcher skip work. The code must be complete.
    pub fn optimize(&mut self) {
        self.first_bytes = self.bytes_needed_at(0, MAX_LOOKAHEAD);
        for pc in 0..self.code.len() {
            if let Op::Run { set, min, max, .. } = self.code[pc] {
                let gives_back = self.bytes_needed_at(pc + 1, 1).is_none_or(|next| next.meets(set));
                self.code[pc] = Op::Run { set, min, max, gives_back };
            }
        }
    }

    /// The bytes of which one must come next for the code from `pc` on to match, if that is
    /// plain to see within `forks` alternatives.
    fn bytes_needed_at(&self, mut pc: usize, mut forks: usize) -> Option<ByteSet> {
        let mut needed = ByteSet::EMPTY;
        loop {
            pc += match *self.code.get(pc)? {
                Op::One(set) | Op::Run { set, min: 1.., .. } => return Some(needed.union(set)),
                Op::Run { set, .. } => {
                    needed = needed.union(set);
                    1
                }
                Op::Fork(ahead) => {
                    forks = forks.checked_sub(1)?;
                    needed = needed.union(self.bytes_needed_at(pc + 1, 0)?);
                    ahead
                }
                Op::Save(_) | Op::KeepLast(_) | Op::WordBoundary(_) => 1,
                _ => return None,
            };
        }
    }

    /// The first position from `from` on at which a match is worth trying.
    #[inline]
    pub fn next_candidate(&self, text: &[u8], from: usize) -> Option<usize> {
        let rest = text.get(from..)?;
        match (&self.first_bytes, self.code.get(1)) {
            (Some(set), _) => Some(from + rest.iter().position(|&byte| set.contains(byte))?),
            (None, Some(Op::TextStart)) => (from == 0).then_some(0),
            (None, _) => Some(from),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct ByteSet([u64; 4]);

impl ByteSet {
    pub const EMPTY: Self = Self([0; 4]);

    /// The bytes from `first` to `last`.
    pub const fn range(mut first: u8, last: u8) -> Self {
        let mut set = Self::of(last);
        while first < last {
            (set, first) = (set.union(Self::of(first)), first + 1);
        }
        set
    }

    pub const fn of(byte: u8) -> Self {
        let mut set = Self::EMPTY;
        set.0[byte as usize / 64] = 1 << (byte % 64);
        set
    }

    /// The class that a backslash and `letter` name.
    pub fn named(letter: u8) -> Option<Self> {
        Some(match letter {
            b'A' | b'W' | b'S' | b'D' | b'X' | b'C' | b'P' => {
                Self::named(letter.to_ascii_lowercase())?.complement()
            }
            b'a' => LETTERS,
            b'w' => WORD,
            b's' => const { Self::range(b'\t', b'\r').union(Self::of(b' ')) },
            b'd' => DIGITS,
            b'x' => const { DIGITS.union(Self::range(b'a', b'f')).union(Self::range(b'A', b'F')) },
            b'c' => const { Self::range(0, 0x1F).union(Self::of(0x7F)) },
            b'p' => const { Self::range(b'!', b'~').without(LETTERS.union(DIGITS)) },
            b'l' => LOWERCASE,
            b'u' => UPPERCASE,
            _ => return None,
        })
    }

    pub const fn complement(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([!a, !b, !c, !d])
    }

    pub const fn union(self, Self(other): Self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a | other[0], b | other[1], c | other[2], d | other[3]])
    }

    const fn without(self, other: Self) -> Self {
        self.complement().union(other).complement()
    }

    fn meets(self, other: Self) -> bool {
        self.without(other).0 != self.0
    }

    #[inline(always)]
    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] >> (byte % 64) & 1 != 0
    }
}

const LOWERCASE: ByteSet = ByteSet::range(b'a', b'z');
const UPPERCASE: ByteSet = ByteSet::range(b'A', b'Z');
const DIGITS: ByteSet = ByteSet::range(b'0', b'9');
const LETTERS: ByteSet = LOWERCASE.union(UPPERCASE);
const WORD: ByteSet = LETTERS.union(DIGITS).union(ByteSet::of(b'_'));

pub(super) fn is_word_byte(byte: &u8) -> bool {
    WORD.contains(*byte)
}
