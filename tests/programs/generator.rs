//! The state of a program that is being written: its random choices and its visible names.
//!
//! Every program ends, because each loop is counted and a function can call only earlier ones.
//! None prints anything that depends on the order of a table or on an object's id.

/// What a name is known to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Int,
    /// Null, a bool or a number.
    Scalar,
    Text,
    /// An array of at least four integers.
    List,
    /// A table or an instance with the integers `a`, `b` and `c` and the method `m(n)`.
    Record,
    /// Takes one or two integers and gives one.
    Function,
    /// Takes an integer and yields integers.
    Generator,
    /// Takes an integer and makes a `Record`.
    Class,
}

struct Variable {
    name: String,
    kind: Kind,
    is_assignable: bool,
}

/// What the statement being written may do.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub may_break: bool,
    pub may_continue: bool,
    pub may_return: bool,
    pub may_yield: bool,
    pub may_suspend: bool,
    pub is_guarded: bool,
    /// Whether the function itself is inside a `try`.
    pub is_nested_in_guard: bool,
}

pub struct Generator {
    pub random: fastrand::Rng,
    pub context: Context,
    variables: Vec<Variable>,
    /// How many of the variables are outside the generator being written.
    outside_generator: usize,
    names_made: usize,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self {
            random,
            context: Context::default(),
            variables: Vec::new(),
            outside_generator: 0,
            names_made: 0,
        }
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.random.u32(..odds) == 0
    }

    /// One of the words of `choices`.
    pub fn word(&mut self, choices: &'static str) -> &'static str {
        let words: Vec<_> = choices.split(' ').collect();
        words[self.random.usize(..words.len())]
    }

    pub fn repeat(
        &mut self,
        count: std::ops::RangeInclusive<usize>,
        separator: &str,
        mut write: impl FnMut(&mut Self) -> String,
    ) -> String {
        (0..self.random.usize(count)).map(|_| write(self)).collect::<Vec<_>>().join(separator)
    }

    pub fn fresh_name(&mut self) -> String {
        self.names_made += 1;
        format!("v{}", self.names_made)
    }

    pub fn reveal(&mut self, name: &str, kind: Kind, is_assignable: bool) {
        self.variables.push(Variable { name: name.to_owned(), kind, is_assignable });
    }

    pub fn declare(&mut self, kind: Kind, is_assignable: bool) -> String {
        let name = self.fresh_name();
        self.reveal(&name, kind, is_assignable);
        name
    }

    pub fn readable(&mut self, kind: Kind) -> Option<String> {
        self.choose(|variable| variable.kind == kind)
    }

    pub fn assignable(&mut self, kind: Kind) -> Option<String> {
        self.choose(|variable| variable.kind == kind && variable.is_assignable)
    }

    /// Favours the latest names, so that the operands of one statement often alias.
    fn choose(&mut self, fits: impl Fn(&Variable) -> bool) -> Option<String> {
        let reach = if self.one_in(3) { usize::MAX } else { 2 };
        let names: Vec<_> = self.variables.iter().rev().filter(|it| fits(it)).take(reach).collect();
        self.random.choice(names).map(|variable| variable.name.clone())
    }

    /// Writes a function. Inside a generator it sees none of the generator's variables, because
    /// Quirrel itself splits a captured variable in two at a `yield`.
    pub fn function_scope(
        &mut self,
        context: Context,
        write: impl FnOnce(&mut Self) -> String,
    ) -> String {
        let visible =
            if self.context.may_yield { self.outside_generator } else { self.variables.len() };
        let hidden = self.variables.split_off(visible);
        let outer = std::mem::replace(&mut self.outside_generator, visible);
        let is_nested_in_guard = self.context.is_guarded || self.context.is_nested_in_guard;
        let text = self.scope(Context { is_nested_in_guard, ..context }, write);
        self.outside_generator = outer;
        self.variables.extend(hidden);
        text
    }

    /// Writes in a scope of its own.
    pub fn scope(&mut self, context: Context, write: impl FnOnce(&mut Self) -> String) -> String {
        let (count, outer) = (self.variables.len(), std::mem::replace(&mut self.context, context));
        let text = write(self);
        self.variables.truncate(count);
        self.context = outer;
        text
    }
}
