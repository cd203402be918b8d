//! Turns the text of a pattern into instructions, in one pass.
//!
//! In this dialect a branch is never empty: whatever stands first in one is an atom, even `*`,
//! `|` or `)`. `^` is an anchor only at the start of a branch.

use super::pattern::{ByteSet, Op, Pattern, UNBOUNDED};

/// Each atom is one deeper than the atom before it, and than the group around it.
const MAX_DEPTH: usize = 200;
const MAX_ATOMS: usize = 2000;
const MAX_COUNT: usize = 0xFFFE;
const MAX_COUNT_DIGITS: usize = 9;

/// The error is in the words that a script catches.
type Parsed<T> = Result<T, &'static str>;

pub(super) fn compile(source: &[u8]) -> Parsed<Pattern> {
    let mut compiler = Compiler { rest: source, pattern: Pattern::default(), atoms: 0 };
    compiler.pattern.code.reserve(source.len().min(MAX_DEPTH) / 2 + 6);
    compiler.capture(0)?;
    if !compiler.rest.is_empty() {
        return Err("unexpected character");
    }
    compiler.pattern.optimize();
    Ok(compiler.pattern)
}

/// What a literal or an escape stands for.
enum Symbol {
    Byte(u8),
    Class(ByteSet),
    Balanced { open: u8, close: u8 },
}

struct Compiler<'a> {
    rest: &'a [u8],
    pattern: Pattern,
    atoms: usize,
}

impl Compiler<'_> {
    fn capture(&mut self, depth: usize) -> Parsed<()> {
        let slot = self.two_slots();
        self.pattern.groups.push(slot);
        self.pattern.code.push(Op::Save(slot));
        self.alternatives(depth)?;
        self.pattern.code.push(Op::Save(slot + 1));
        Ok(())
    }

    fn alternatives(&mut self, depth: usize) -> Parsed<()> {
        let mut exits = Vec::new();
        loop {
            let start = self.pattern.code.len();
            self.branch(depth)?;
            if !self.eat(b"|") {
                break;
            }
            let code = &mut self.pattern.code;
            code.insert(start, Op::Fork(code.len() - start + 2));
            exits.push(code.len());
            code.push(Op::Jump(0));
        }
        let code = &mut self.pattern.code;
        for exit in exits {
            code[exit] = Op::Jump((code.len() - exit) as isize);
        }
        Ok(())
    }

    fn branch(&mut self, depth: usize) -> Parsed<()> {
        if self.eat(b"^") {
            self.pattern.code.push(Op::TextStart);
        }
        for depth in depth + 1..=MAX_DEPTH {
            let start = self.pattern.code.len();
            self.atom(depth)?;
            if let Some((min, max)) = self.quantifier()? {
                self.repeat(start, min, max);
            }
            if matches!(self.rest, [] | [b'|' | b')' | b'*' | b'+', ..]) {
                return Ok(());
            }
        }
        Err("pattern exceeds maximum allowed nesting depth")
    }

    fn atom(&mut self, depth: usize) -> Parsed<()> {
        self.atoms += 1;
        if self.atoms > MAX_ATOMS {
            return Err("pattern too complex");
        }
        if self.eat(b"(?") {
            self.expect(b":")?;
            self.alternatives(depth)?;
        } else if self.eat(b"(") {
            self.capture(depth)?;
        } else {
            return self.simple_atom();
        }
        self.expect(b")")
    }

    fn simple_atom(&mut self) -> Parsed<()> {
        let rest = self.rest;
        let op = match rest {
            [b'\\', b'1'..=b'9', ..] => return Err("backreferences are not supported"),
            _ if self.eat(b"[^") => Op::One(self.class()?.complement()),
            _ if self.eat(b"[") => Op::One(self.class()?),
            _ if self.eat(b".") => Op::One(ByteSet::EMPTY.complement()),
            _ if self.eat(b"$") => Op::TextEnd,
            _ if self.eat(br"\b") => Op::WordBoundary(true),
            _ if self.eat(br"\B") => Op::WordBoundary(false),
            _ => match self.symbol()? {
                Symbol::Byte(byte) => Op::One(ByteSet::of(byte)),
                Symbol::Class(set) => Op::One(set),
                Symbol::Balanced { open, close } => Op::Balanced { open, close },
            },
        };
        self.pattern.code.push(op);
        Ok(())
    }

    /// The members of a class, up to and including its `]`.
    fn class(&mut self) -> Parsed<ByteSet> {
        if self.eat(b"]") {
            return Err("empty class");
        }
        let mut set = ByteSet::EMPTY;
        while !self.eat(b"]") {
            if self.rest.is_empty() {
                return Err("unterminated character class");
            }
            set = set.union(match (self.symbol()?, self.eat(b"-")) {
                (first, true) => self.range(first)?,
                (Symbol::Byte(byte), _) => ByteSet::of(byte),
                (Symbol::Class(class), _) => class,
                (Symbol::Balanced { .. }, _) => ByteSet::EMPTY,
            });
        }
        Ok(set)
    }

    fn range(&mut self, first: Symbol) -> Parsed<ByteSet> {
        if self.eat(b"]") {
            return Err("unfinished range");
        }
        if matches!(first, Symbol::Class(_)) {
            return Err("cannot use character classes in ranges");
        }
        match (first, self.literal()?) {
            (Symbol::Byte(first), last) if first <= last => Ok(ByteSet::range(first, last)),
            _ => Err("invalid range"),
        }
    }

    #[inline]
    fn symbol(&mut self) -> Parsed<Symbol> {
        let symbol;
        (symbol, self.rest) = match *self.rest {
            [b'\\'] => return Err("letter expected for argument of escape sequence"),
            [b'\\', b'm', open, close, ..] if open == close => {
                return Err("open/close char can't be the same");
            }
            [b'\\', b'm', open, close, ref rest @ ..] => (Symbol::Balanced { open, close }, rest),
            [b'\\', b'm', ..] => return Err("balanced chars expected"),
            [b'\\', letter, ref rest @ ..] if let Some(set) = ByteSet::named(letter) => {
                (Symbol::Class(set), rest)
            }
            _ => return self.literal().map(Symbol::Byte),
        };
        Ok(symbol)
    }

    fn literal(&mut self) -> Parsed<u8> {
        let is_escaped = self.eat(b"\\");
        match (is_escaped, self.rest.split_off_first()) {
            (true, Some(b'n')) => Ok(b'\n'),
            (true, Some(b't')) => Ok(b'\t'),
            (true, Some(b'r')) => Ok(b'\r'),
            (true, Some(b'f')) => Ok(0x0C),
            (true, Some(b'v')) => Ok(0x0B),
            (true, Some(&byte)) | (false, Some(&byte @ b' '..=b'~')) => Ok(byte),
            _ => Err("letter expected"),
        }
    }

    fn quantifier(&mut self) -> Parsed<Option<(usize, usize)>> {
        let bounds = match () {
            () if self.eat(b"*") => (0, UNBOUNDED),
            () if self.eat(b"+") => (1, UNBOUNDED),
            () if self.eat(b"?") => (0, 1),
            () if self.eat(b"{") => self.bounds()?,
            () => return Ok(None),
        };
        if self.eat(b"?") { Err("lazy quantifiers are not supported") } else { Ok(Some(bounds)) }
    }

    fn bounds(&mut self) -> Parsed<(usize, usize)> {
        let min = self.count()?.ok_or("number expected")?;
        if self.eat(b"}") {
            return Ok((min, min));
        }
        if !self.eat(b",") {
            return Err(", or } expected");
        }
        let max = self.count()?.unwrap_or(UNBOUNDED);
        self.expect(b"}")?;
        if min > max { Err("invalid quantifier range: min > max") } else { Ok((min, max)) }
    }

    fn count(&mut self) -> Parsed<Option<usize>> {
        let digits;
        (digits, self.rest) =
            self.rest.split_at(self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        if digits.len() > MAX_COUNT_DIGITS {
            return Err("overflow in numeric constant");
        }
        let values = digits.iter().map(|digit| usize::from(digit - b'0'));
        match values.reduce(|count, digit| count * 10 + digit) {
            Some(count) if count > MAX_COUNT => Err("quantifier value too large"),
            count => Ok(count),
        }
    }

    /// Repeats the code from `start` on.
    fn repeat(&mut self, start: usize, min: usize, max: usize) {
        let code = &mut self.pattern.code;
        let len = code.len() - start;
        let run = |set| Op::Run { set, min, max, gives_back: true };
        match code[start..] {
            [Op::One(set)] => code[start] = run(set),
            [Op::Save(slot), Op::One(set), Op::Save(_)] => {
                code[start + 1..].copy_from_slice(&[run(set), Op::KeepLast(slot)]);
            }
            _ if (min, max) == (0, 1) => code.insert(start, Op::Fork(len + 1)),
            _ => {
                let slot = self.two_slots();
                let head = [Op::EnterLoop(slot), Op::Loop { slot, min, max, exit: len + 2 }];
                self.pattern.code.splice(start..start, head);
                self.pattern.code.push(Op::Jump(-1 - len as isize));
            }
        }
    }

    fn two_slots(&mut self) -> usize {
        self.pattern.slot_count += 2;
        self.pattern.slot_count - 2
    }

    #[inline(always)]
    fn eat(&mut self, token: &[u8]) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &[u8]) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err("expected paren") }
    }
}
