//! Learns what a function takes, by calling it and seeing what it refuses.
//!
//! Wholly random arguments would almost never get past the checks of a typed function, and so
//! would test nothing but those checks.

use fastrand::Rng;
use proptest::strategy::{BoxedStrategy, Strategy};

use super::Data;
use super::generate::{self, Draw, array_of, pick, table_of};
use super::strategies::{Drawn, inside};
use crate::{Error, ErrorKind, Rest};

const MOST_ARGUMENTS: usize = 12;
/// How many arguments beyond the required ones are worth trying.
const MOST_OPTIONAL: usize = 4;

/// The kinds of argument, each with a sample. A parameter that takes the sample gets the kind.
const KINDS: [(&str, Draw); 19] = [
    ("null", generate::null),
    ("true", generate::boolean),
    ("1", generate::integer),
    ("1.5", generate::float),
    (r#""a""#, generate::string),
    ("[1]", |rng| array_of(rng, generate::integer)),
    ("[1.5]", |rng| array_of(rng, generate::float)),
    (r#"["a"]"#, |rng| array_of(rng, generate::text)),
    ("[[1]]", |rng| array_of(rng, |rng| array_of(rng, generate::integer))),
    ("[1, 1]", |rng| Data::Array((0..2).map(|_| generate::integer(rng)).collect())),
    ("[1.5, 1.5]", |rng| Data::Array((0..2).map(|_| generate::float(rng)).collect())),
    ("[]", generate::array),
    ("({ a = 1 })", |rng| table_of(rng, generate::text, generate::integer)),
    ("({ a = 1.5 })", |rng| table_of(rng, generate::text, generate::float)),
    (r#"({ a = "a" })"#, |rng| table_of(rng, generate::text, generate::text)),
    ("({})", generate::table),
    ("@(...) null", generate::function),
    ("(class {})()", generate::object),
    ("(class {})", generate::object),
];

/// How far a call got. A later variant is further.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Progress {
    WrongCount,
    WrongArgument(usize),
    Entered,
}

impl Progress {
    /// Script functions and built-ins refuse arguments in words that are part of the language.
    pub fn of(error: Option<&Error>) -> Self {
        match error.map(|error| error.kind().root_cause()) {
            Some(ErrorKind::ArgumentCount { .. }) => Self::WrongCount,
            Some(ErrorKind::BadArgument { position, .. }) => Self::WrongArgument(*position),
            Some(ErrorKind::Runtime { message })
                if message.starts_with("wrong number of parameters") =>
            {
                Self::WrongCount
            }
            Some(ErrorKind::WrongType { message }) => (message.strip_prefix("parameter "))
                .and_then(|rest| rest.split(' ').next()?.parse().ok())
                .map_or(Self::Entered, Self::WrongArgument),
            _ => Self::Entered,
        }
    }
}

/// Arguments that mostly suit the function that `try_call` calls, and at times do not.
pub(super) fn suitable_arguments(
    try_call: impl Fn(&[Data]) -> Progress,
) -> BoxedStrategy<Rest<Data>> {
    let takes = |&count: &usize| try_call(&vec![Data::Null; count]) != Progress::WrongCount;
    let counts: Vec<_> = (0..=MOST_ARGUMENTS).filter(takes).take(1 + MOST_OPTIONAL).collect();
    let mut samples = vec![Data::Null; counts.last().copied().unwrap_or(0)];
    let parameters: Vec<_> =
        (0..samples.len()).map(|position| kinds_taken(&mut samples, position, &try_call)).collect();
    let draw = move |rng: &mut Rng| {
        let is_wild = counts.is_empty() || rng.u8(..16) == 0;
        let count = if is_wild { rng.usize(..=parameters.len() + 1) } else { *pick(rng, &counts) };
        let argument = |position: usize| match parameters.get(position) {
            Some(kinds) if rng.usize(..count * 8) > 0 => {
                let drawn = pick(rng, kinds)(rng);
                generate::sometimes_frozen(rng, drawn)
            }
            _ => generate::anything(rng),
        };
        Data::Array((0..count).map(argument).collect())
    };
    inside!(Array, draw).prop_map(Rest).boxed()
}

/// The kinds that get a call furthest at `position`. It leaves a sample of one of them there.
fn kinds_taken(
    samples: &mut [Data],
    position: usize,
    try_call: impl Fn(&[Data]) -> Progress,
) -> Vec<Draw> {
    let mut try_sample = |sample: &str| {
        samples[position] = Data::Expression(sample.into());
        try_call(samples)
    };
    let reached = KINDS.map(|(sample, _)| try_sample(sample));
    let furthest = reached.iter().max();
    let taken = KINDS.iter().zip(&reached).filter(|(_, reached)| Some(*reached) == furthest);
    let (taken_samples, kinds): (Vec<&str>, Vec<Draw>) = taken.map(|(kind, _)| *kind).unzip();
    samples[position] = Data::Expression(taken_samples[0].into());
    kinds
}
