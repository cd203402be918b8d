//! Runs a pattern against a text, backtracking on an explicit stack.
//!
//! It works in short stints and borrows nothing in between, so that its caller can settle
//! fuel and memory.

use std::ops::Range;

use super::pattern::{Op, Pattern, is_word_byte};
use crate::heap::buffer_bytes;

const STEPS_PER_STINT: usize = 512;
/// A stack longer than this is not kept for the next match.
const RESTING_STACK: usize = 1024;
const UNSET: usize = usize::MAX;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Goal {
    WholeText,
    #[default]
    FirstMatch,
}

/// What to do when the path taken since fails.
#[derive(Clone, Copy)]
enum Retreat {
    /// Resume at `pc`, from each position between `at` and `floor` in turn.
    Resume {
        pc: u32,
        at: usize,
        floor: usize,
    },
    Restore {
        slot: usize,
        value: usize,
    },
}

#[derive(Default)]
pub(super) struct Matcher {
    goal: Goal,
    /// Where the current attempt began.
    origin: usize,
    pc: usize,
    at: usize,
    slots: Vec<usize>,
    stack: Vec<Retreat>,
}

impl Matcher {
    pub fn start(&mut self, pattern: &Pattern, goal: Goal) {
        (self.goal, self.origin, self.pc, self.at) = (goal, 0, 0, 0);
        self.slots.clear();
        self.slots.resize(pattern.slot_count, UNSET);
    }

    /// Forgets the paths not taken, and keeps the groups.
    pub fn finish(&mut self) {
        self.stack.clear();
        self.stack.shrink_to(RESTING_STACK);
    }

    pub fn slot_bytes(&self) -> usize {
        buffer_bytes::<usize>(self.slots.capacity())
    }

    pub fn bytes(&self) -> usize {
        self.slot_bytes() + buffer_bytes::<Retreat>(self.stack.capacity())
    }

    /// What the group that begins in `slot` matched, if it took part.
    pub fn group(&self, slot: usize) -> Option<Range<usize>> {
        (self.slots[slot] != UNSET).then(|| self.slots[slot]..self.slots[slot + 1])
    }

    /// Runs one stint. Gives the steps taken and, once it is known, whether the text matches.
    pub fn run(&mut self, pattern: &Pattern, text: &[u8]) -> (usize, Option<bool>) {
        let mut steps = 0;
        while steps < STEPS_PER_STINT {
            steps += 1;
            let went_on = match pattern.code.get(self.pc) {
                Some(op) => self.step(op, text, &mut steps),
                None if self.goal == Goal::FirstMatch || self.at == text.len() => {
                    return (steps, Some(true));
                }
                None => false,
            };
            if went_on || self.retreat() {
                continue;
            }
            if self.goal == Goal::WholeText {
                return (steps, Some(false));
            }
            let Some(next) = pattern.next_candidate(text, self.origin + 1) else {
                return (steps + (text.len() - self.origin) / 8, Some(false));
            };
            steps += (next - self.origin + self.slots.len()) / 8;
            (self.origin, self.at, self.pc) = (next, next, 0);
            self.slots.fill(UNSET);
        }
        (steps, None)
    }

    /// Carries out one instruction, and tells whether the path goes on.
    #[inline(always)]
    fn step(&mut self, op: &Op, text: &[u8], steps: &mut usize) -> bool {
        let (pc, at) = (self.pc, self.at);
        self.pc += 1;
        match *op {
            Op::One(ref set) => {
                self.at += 1;
                return text.get(at).is_some_and(|&byte| set.contains(byte));
            }
            Op::Run { ref set, min, max, gives_back } => {
                let len =
                    text[at..].iter().take(max).take_while(|&&byte| set.contains(byte)).count();
                *steps += len / 4;
                self.at += len;
                if gives_back && len > min {
                    self.offer(pc + 1, self.at - 1, at + min);
                }
                return len >= min;
            }
            Op::TextStart => return at == 0,
            Op::TextEnd => return at == text.len(),
            Op::WordBoundary(wanted) => {
                let (before, after) = (text[..at].last(), text.get(at));
                return wanted
                    == (before.is_some_and(is_word_byte) != after.is_some_and(is_word_byte));
            }
            Op::Balanced { open, close } => {
                if text.get(at) != Some(&open) {
                    return false;
                }
                let len = balanced_len(&text[at..], open, close);
                *steps += len.unwrap_or(text.len() - at) / 4;
                return len.map(|len| self.at += len).is_some();
            }
            Op::Fork(ahead) => self.offer(pc + ahead, at, at),
            Op::Jump(offset) => self.pc = pc.wrapping_add_signed(offset),
            Op::Save(slot) => self.set(slot, at),
            Op::KeepLast(slot) => {
                self.set(slot, if at > self.slots[slot] { at - 1 } else { UNSET });
                self.set(slot + 1, at);
            }
            Op::EnterLoop(slot) => {
                self.set(slot, 0);
                self.set(slot + 1, UNSET);
            }
            Op::Loop { slot, min, max, exit } => {
                let (turns, last_turn_was_empty) = (self.slots[slot], self.slots[slot + 1] == at);
                if turns >= min {
                    if turns == max || last_turn_was_empty {
                        self.pc = pc + exit;
                        return true;
                    }
                    self.offer(pc + exit, at, at);
                }
                self.set(slot, turns + 1);
                self.set(slot + 1, at);
            }
        }
        true
    }

    #[inline(always)]
    fn offer(&mut self, pc: usize, at: usize, floor: usize) {
        self.stack.push(Retreat::Resume { pc: pc as u32, at, floor });
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, value: usize) {
        let value = std::mem::replace(&mut self.slots[slot], value);
        // With no path left to take, a failure ends the attempt and nothing needs undoing.
        if !self.stack.is_empty() {
            self.stack.push(Retreat::Restore { slot, value });
        }
    }

    /// Goes back to the latest path not taken, if there is one.
    #[inline(always)]
    fn retreat(&mut self) -> bool {
        while let Some(retreat) = self.stack.pop() {
            match retreat {
                Retreat::Restore { slot, value } => self.slots[slot] = value,
                Retreat::Resume { pc, at, floor } => {
                    (self.pc, self.at) = (pc as usize, at);
                    if at > floor {
                        self.offer(self.pc, at - 1, floor);
                    }
                    return true;
                }
            }
        }
        false
    }
}

/// The length of the balanced span at the start of `text`, which begins with `open`.
fn balanced_len(text: &[u8], open: u8, close: u8) -> Option<usize> {
    let mut depth = 0_usize;
    let last = text.iter().position(|&byte| {
        depth = depth + usize::from(byte == open) - usize::from(byte == close);
        depth == 0
    })?;
    Some(last + 1)
}
