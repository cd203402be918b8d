//! A compile error, and the spelling help that errors offer.

use super::Offset;

/// Why a source text was rejected, and where.
#[derive(Clone, Debug)]
pub(crate) struct Diagnostic {
    pub at: Offset,
    /// What a script catches from `compilestring`, worded as Quirrel words it.
    pub message: String,
    /// What the host reads instead, where there is something better to say.
    pub explanation: Option<String>,
}

/// A complaint that needs only its position.
pub(crate) type Complaint = fn(Offset) -> Box<Diagnostic>;

/// Defines a function for each compile error, from its message and its explanation.
macro_rules! complaints {
    ($($name:ident($($part:ident),*) => $message:literal, $explanation:literal;)*) => {$(
        #[cold]
        pub(crate) fn $name(
            at: $crate::syntax::Offset,
            $($part: impl std::fmt::Display,)*
        ) -> Box<$crate::syntax::Diagnostic> {
            $crate::syntax::Diagnostic::new(at, format!($message)).explained(format!($explanation))
        }
    )*};
}

pub(crate) use complaints;

impl Diagnostic {
    pub fn new(at: Offset, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { at, message: message.into(), explanation: None })
    }

    pub fn explained(mut self: Box<Self>, explanation: impl Into<String>) -> Box<Self> {
        self.explanation = Some(explanation.into());
        self
    }

    /// Adds advice to the explanation.
    pub fn advising(mut self: Box<Self>, advice: &str) -> Box<Self> {
        let explanation = self.explanation.take().unwrap_or_else(|| self.message.clone());
        self.explained(format!("{explanation}; {advice}"))
    }

    /// Offers the candidate that `written` is most likely a slip for, if any is close.
    pub fn suggesting<S: AsRef<str>>(
        self: Box<Self>,
        written: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> Box<Self> {
        match nearest_name(written, candidates) {
            Some(meant) => self.advising(&format!("did you mean `{meant}`?")),
            None => self,
        }
    }
}

/// Picks the candidate that `wanted` is most likely a slip for.
pub(crate) fn nearest_name<S: AsRef<str>>(
    wanted: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<String> {
    // Edit distance is quadratic, and an error must stay cheap whatever a script has built.
    const LONGEST_NAME: usize = 64;
    const MOST_CANDIDATES: usize = 2048;
    if wanted.len() > LONGEST_NAME {
        return None;
    }
    let (lowercase, tolerance) = (wanted.to_lowercase(), wanted.len().div_ceil(4).min(3));
    let distance = |name: &str| strsim::osa_distance(&lowercase, &name.to_lowercase());
    (candidates.into_iter().take(MOST_CANDIDATES))
        .filter(|name| name.as_ref().len().abs_diff(wanted.len()) <= tolerance)
        .map(|name| (distance(name.as_ref()), name.as_ref().to_owned()))
        .filter(|(edits, name)| *edits <= tolerance && *edits < wanted.len() && name != wanted)
        .min()
        .map(|(_, name)| name)
}
