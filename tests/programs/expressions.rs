//! Expressions of each kind. `depth` is how many more levels one may have.

use crate::generator::{Context, Generator, Kind};

/// Values on either side of what the immediate operands of instructions can hold.
const EDGES: &str = "127 128 -128 -129 255 256 32767 32768 -32768 -32769 2147483647 2147483648 \
                     -2147483648 -2147483649 9007199254740993 9223372036854775807";

impl Generator {
    pub fn int_literal(&mut self) -> String {
        if self.one_in(8) { self.word(EDGES).into() } else { self.random.i32(-3..10).to_string() }
    }

    fn int_leaf(&mut self) -> String {
        let name = if self.one_in(4) { None } else { self.readable(Kind::Int) };
        name.unwrap_or_else(|| self.int_literal())
    }

    pub fn int(&mut self, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.int_leaf() };
        match self.random.u32(..21) {
            0..5 => {
                let op = self.word("+ + - - * & | ^ << >> >>> <=>");
                format!("({} {op} {})", self.int(depth), self.int(depth))
            }
            5 => format!("({} {} {})", self.int(depth), self.word("/ %"), self.divisor(depth)),
            6 => format!("({} {})", self.word("- ~"), self.int(depth)),
            7 => format!("({} ? {} : {})", self.test(depth), self.int(depth), self.int(depth)),
            8 | 9 => format!("({} {} {})", self.int(depth), self.word("&& || ??"), self.int(depth)),
            10 => format!("traced({})", self.int(depth)),
            11 | 12 => format!("({})", self.update(depth)),
            13 | 14 => self.slot(depth),
            15 => {
                let (record, field) = (self.record(depth), self.word("a b absent"));
                format!("({record}?.{field} ?? {})", self.int(depth))
            }
            16 => format!("({}?[{}] ?? {})", self.list(depth), self.int(depth), self.int(depth)),
            17 => format!("{}{}m({})", self.record(depth), self.word(". ?."), self.int(depth)),
            18 | 19 => {
                let callee = self.function(depth);
                format!("{callee}({})", self.repeat(1..=2, ", ", |it| it.int(depth)))
            }
            20 if self.context.may_suspend => format!("suspend({})", self.int(depth)),
            _ => self.int_leaf(),
        }
    }

    /// It is zero only where the error will be caught, and never when compiling.
    fn divisor(&mut self, depth: u32) -> String {
        match self.random.u32(..3) {
            0 if self.context.is_guarded => format!("traced({})", self.int(depth)),
            1 => self.word("1 2 3 4 7 -2 256 1000003").into(),
            _ => format!("({} & 15 | 1)", self.int(depth)),
        }
    }

    fn slot(&mut self, depth: u32) -> String {
        match self.random.u32(..4) {
            0 => format!("{}[{}]", self.list(depth), self.random.u32(..4)),
            1 => format!("{}[{} & 3]", self.list(depth), self.int(depth)),
            2 => format!("{}[\"{}\"]", self.record(depth), self.word("a b c")),
            _ => format!("{}.{}", self.record(depth), self.word("a b c")),
        }
    }

    /// A variable or a slot that holds an integer.
    pub fn place(&mut self, depth: u32) -> String {
        let name = if self.one_in(3) { None } else { self.assignable(Kind::Int) };
        name.unwrap_or_else(|| self.slot(depth))
    }

    pub fn update(&mut self, depth: u32) -> String {
        let place = self.place(depth);
        match self.random.u32(..5) {
            0 => format!("{place}{}", self.word("++ --")),
            1 => format!("{}{place}", self.word("++ --")),
            2 => format!("{place} {} {}", self.word("/= %="), self.divisor(depth)),
            _ => format!("{place} {} {}", self.word("+= -= *="), self.int(depth)),
        }
    }

    pub fn test(&mut self, depth: u32) -> String {
        let (comparison, inner) = (self.word("< <= > >= == !="), depth.saturating_sub(1));
        match self.random.u32(..if depth == 0 { 3 } else { 11 }) {
            0..3 => format!("({} {comparison} {})", self.int(inner), self.int(inner)),
            3 | 4 => format!("({} {} {})", self.test(inner), self.word("&& ||"), self.test(inner)),
            5 => format!("!{}", self.test(inner)),
            6 => format!("({} {} {})", self.scalar(inner), self.word("== !="), self.scalar(inner)),
            7 => format!("({} {comparison} {})", self.number(inner), self.number(inner)),
            8 => format!("({} {comparison} {})", self.text(inner), self.text(inner)),
            9 => {
                let (key, op) = (self.word("a c absent"), ["in", "not in"][self.random.usize(..2)]);
                format!("(\"{key}\" {op} {})", self.record(inner))
            }
            _ => format!("({})", self.scalar(inner)),
        }
    }

    fn number(&mut self, depth: u32) -> String {
        let float = self.word("0.5 1.0 -2.25 3.0 1e3 0.1");
        match self.random.u32(..4) {
            0 => float.into(),
            1 => self.int(depth),
            _ => format!("({} {} {float})", self.int(depth), self.word("+ - * / %")),
        }
    }

    pub fn scalar(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        match self.random.u32(..if depth == 0 { 3 } else { 8 }) {
            0 => self.word("null true false 0 0.0 1").into(),
            1 | 2 => self.readable(Kind::Scalar).unwrap_or_else(|| self.int_leaf()),
            3 => self.number(inner),
            4 => self.test(inner),
            _ => {
                format!("({} {} {})", self.scalar(inner), self.word("&& || ??"), self.scalar(inner))
            }
        }
    }

    /// It holds at most one text variable, so that assigning it in a loop cannot double a length.
    pub fn text(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        match self.random.u32(..if depth == 0 { 2 } else { 5 }) {
            0 if let Some(name) = self.readable(Kind::Text) => name,
            0 | 1 => format!("\"{}\"", self.word("a ab b 1 ")),
            2 => format!("({} + {})", self.text(inner), self.scalar(inner)),
            3 => format!("(typeof ({}))", self.scalar(inner)),
            _ => format!("$\"<{{{}}}|{{{}}}>\"", self.scalar(inner), self.int(inner)),
        }
    }

    pub fn list(&mut self, depth: u32) -> String {
        let name = if self.one_in(6) { None } else { self.readable(Kind::List) };
        name.unwrap_or_else(|| {
            let count = if self.one_in(30) { 30..=70 } else { 4..=5 };
            format!("([{}])", self.repeat(count, ", ", |it| it.int(depth.min(1))))
        })
    }

    pub fn record(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        match self.random.u32(..8) {
            0..6 if let Some(name) = self.readable(Kind::Record) => name,
            0..7 if let Some(class) = self.readable(Kind::Class) => {
                format!("{class}({})", self.int(inner))
            }
            _ => {
                let padding = self.repeat(0..=6, "", |it| format!("{} = 0, ", it.fresh_name()));
                let [a, b, c] = [(); 3].map(|()| self.int(inner));
                format!("({{{padding}a = {a}, [\"b\"] = {b}, c = {c}, m = @(n) this.b += n}})")
            }
        }
    }

    pub fn function(&mut self, depth: u32) -> String {
        let name = if self.one_in(4) { None } else { self.readable(Kind::Function) };
        name.unwrap_or_else(|| {
            self.function_scope(Context::default(), |it| {
                format!("(@({}) {})", it.parameters(), it.int(depth))
            })
        })
    }

    /// Declares the parameters of a [`Kind::Function`].
    pub fn parameters(&mut self) -> String {
        let (default, first) = (self.int(1), self.declare(Kind::Int, true));
        match self.random.u32(..3) {
            0 => format!("{first}, ..."),
            _ => format!("{first}, {} = {default}", self.declare(Kind::Int, true)),
        }
    }
}
