//! The arguments of a call from the host.

use super::{FromValueRef, IntoValue, deref_to_field};
use crate::api::{Result, ValueRef};
use crate::heap::Raw;
use crate::vm::Vm;

/// Any number of arguments.
///
/// As the last parameter of a host function it takes all that remain. Given to a call in place
/// of a tuple, it passes each element as an argument of its own.
///
/// # Examples
///
/// ```
/// use quirrel::{Function, Rest};
///
/// let mut vm = quirrel::Vm::new();
/// vm.register("sum", |Rest(terms): Rest<i64>| terms.iter().sum::<i64>())?;
/// let sum: Function = vm.eval("sum")?;
/// assert_eq!(sum.call::<i64>(&mut vm, Rest(vec![1, 2, 3]))?, 6);
/// # Ok::<(), quirrel::Error>(())
/// ```
///
/// A parameter after it would never get an argument, so that does not compile.
///
/// ```compile_fail,E0080
/// quirrel::Vm::new().register("join", |_: quirrel::Rest<String>, _separator: &str| {});
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rest<T>(pub Vec<T>);

deref_to_field!(Rest<T> => Vec<T>);

impl<T> IntoIterator for Rest<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<T> FromIterator<T> for Rest<T> {
    fn from_iter<I: IntoIterator<Item = T>>(arguments: I) -> Self {
        Self(Vec::from_iter(arguments))
    }
}

/// The arguments of a call: a tuple of up to 10 [`IntoValue`]s, or a [`Rest`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of arguments",
    note = "arguments are a tuple: `()` for none, `(x,)` for one, `(x, y)` for two",
    note = "`quirrel::Rest(vector)` passes each element as an argument of its own"
)]
pub trait IntoArgs {
    #[doc(hidden)]
    fn push_onto(self, vm: &mut Vm) -> Result<()>;
}

#[inline(always)]
fn push(vm: &mut Vm, argument: impl IntoValue) -> Result<()> {
    argument.into_raw(vm).map(|argument| _ = vm.push(argument.0))
}

impl<T: IntoValue> IntoArgs for Rest<T> {
    fn push_onto(self, vm: &mut Vm) -> Result<()> {
        self.0.into_iter().try_for_each(|argument| push(vm, argument))
    }
}

macro_rules! tuples {
    ($($first:ident $($rest:ident)*)?) => {
        impl<$($first: IntoValue, $($rest: IntoValue),*)?> IntoArgs for ($($first, $($rest,)*)?) {
            #[inline(always)]
            #[allow(non_snake_case)]
            fn push_onto(self, _vm: &mut Vm) -> Result<()> {
                $(
                    let ($first, $($rest,)*) = self;
                    push(_vm, $first)?;
                    $(push(_vm, $rest)?;)*
                )?
                Ok(())
            }
        }
        $(tuples!($($rest)*);)?
    };
}
tuples!(A B C D E F G H I J);

impl Vm {
    #[inline(always)]
    pub(crate) fn call_for_host<'vm, T: FromValueRef<'vm>>(
        &'vm mut self,
        callee: Raw,
        this: Raw,
        arguments: impl IntoArgs,
    ) -> Result<T> {
        let result = self.scoped(|vm| {
            let base = vm.push(callee);
            vm.push(this);
            arguments.push_onto(vm)?;
            vm.call_pushed(base).map_err(|throw| vm.error(throw))
        })?;
        ValueRef::new(self, result).to()
    }
}
