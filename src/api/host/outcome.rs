//! What a host function may return. The `Marker` of each trait keeps its implementations apart.

use std::error::Error as StdError;

use crate::api::{Error, IntoValue, Result};

/// An [`IntoValue`], or a `Result` of one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be returned to a script",
    note = "return an owned `IntoValue` type, or a `Result` of one whose error is a `HostError`",
    note = "wrap a `serde::Serialize` type in `quirrel::Serde`, or implement `HostType` for it"
)]
pub trait Outcome<Marker> {
    type Value: IntoValue;

    fn into_result(self) -> Result<Self::Value>;
}

impl<T: IntoValue> Outcome<()> for T {
    type Value = T;

    #[inline(always)]
    fn into_result(self) -> Result<T> {
        Ok(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T: IntoValue, M, E: HostError<M>> Outcome<(M,)> for Result<T, E> {
    type Value = T;

    #[inline(always)]
    fn into_result(self) -> Result<T> {
        self.map_err(E::into_error)
    }
}

/// An error that a host function can return.
///
/// | Type | A script catches | The host gets |
/// |---|---|---|
/// | [`Error`] | what was thrown, or else the message | the same error, with a longer stack |
/// | `&str`, `String` | the text | [`ErrorKind::Host`](crate::ErrorKind::Host) |
/// | any `std::error::Error + Send + Sync` | the message | likewise, and [`Error::downcast_ref`] finds it |
/// | `anyhow::Error`, `Box<dyn Error + Send + Sync>` | as for the error inside | as for the error inside |
/// | `Box<dyn Error>` | as for the error inside | an [`Error`] as it was; of any other only the message, since it is not `Send` |
///
/// `Marker` is inferred, and only tells the forms apart.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the error of a host function",
    note = "use a string, an `anyhow::Error`, or a type that is `std::error::Error + Send + Sync`"
)]
pub trait HostError<Marker> {
    #[doc(hidden)]
    fn into_error(self) -> Error;
}

#[derive(Debug)]
pub struct Standard;

#[derive(Debug)]
pub struct Erased;

#[derive(Debug)]
pub struct Text;

impl<E: StdError + Send + Sync + 'static> HostError<Standard> for E {
    #[cold]
    fn into_error(self) -> Error {
        Error::holding(Box::<dyn StdError + Send + Sync>::from(self))
    }
}

/// Boxing an `anyhow::Error` would hide the type of the error inside it, so it is kept as it is.
impl<E: AsRef<dyn StdError + Send + Sync> + Send + Sync + 'static> HostError<Erased> for E {
    #[cold]
    fn into_error(self) -> Error {
        Error::holding(self)
    }
}

impl HostError<Text> for &str {
    fn into_error(self) -> Error {
        self.to_owned().into_error()
    }
}

impl HostError<Text> for Box<dyn StdError> {
    fn into_error(self) -> Error {
        self.downcast().map_or_else(|other| other.to_string().into_error(), |own| *own)
    }
}

impl HostError<Text> for String {
    fn into_error(self) -> Error {
        Error::holding(Box::<dyn StdError + Send + Sync>::from(self))
    }
}
