//! Rust's collections and tuples, which are copied to and from arrays and tables.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};

use super::{FromValue, IntoValue, Unrooted, value_from_raw};
use crate::api::{Error, Result, Value, ValueRef};
use crate::vm::Vm;

fn read_items<T: FromValue, C: FromIterator<T>>(array: ValueRef<'_>) -> Result<C> {
    let read = |(index, item)| T::from_value(item).map_err(|error| error.under_index(index));
    let items = array.items()?;
    array.descend(|| items.enumerate().map(read).collect())
}

fn read_pairs<K: FromValue, V: FromValue, C: FromIterator<(K, V)>>(
    table: ValueRef<'_>,
    len: impl Fn(&C) -> usize,
) -> Result<C> {
    let read = |(key, value): (ValueRef<'_>, ValueRef<'_>)| {
        Ok((
            K::from_value(key).map_err(Error::in_key)?,
            V::from_value(value).map_err(|error| error.under(key))?,
        ))
    };
    let pairs = table.pairs()?;
    let map = table.descend(|| pairs.map(read).collect())?;
    if len(&map) != table.len()? {
        return Err(Error::wrong_type("two keys of the table convert to the same Rust key"));
    }
    Ok(map)
}

macro_rules! sequences {
    ($($type:ident<T $(, $hasher:ident)?> $(where T: $bound:ident $(+ $more:ident)*)?;)+) => {$(
        impl<T: IntoValue $(, $hasher)?> IntoValue for $type<T $(, $hasher)?> {
            value_from_raw!();

            fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
                vm.array_of(self)
            }
        }

        impl<T: IntoValue + Clone $(, $hasher)?> IntoValue for &$type<T $(, $hasher)?> {
            value_from_raw!();

            fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
                vm.array_of(self.iter().cloned())
            }
        }

        impl<T: FromValue $(+ $bound $(+ $more)*)? $(, $hasher: BuildHasher + Default)?> FromValue
            for $type<T $(, $hasher)?>
        {
            fn from_value(value: ValueRef<'_>) -> Result<Self> {
                read_items(value)
            }
        }
    )+};
}
sequences! {
    Vec<T>;
    VecDeque<T>;
    BTreeSet<T> where T: Ord;
    HashSet<T, S> where T: Eq + Hash;
}

/// A slice of bytes is a string, so there can be no implementation for every slice.
macro_rules! slices {
    ($($item:ty),+) => {$(
        impl IntoValue for &[$item] {
            value_from_raw!();

            #[inline]
            fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
                vm.array_of(self)
            }
        }
    )+};
}
slices!(bool, i8, i16, i32, i64, isize, u16, u32, u64, usize, f32, f64, &str, String, Value);

macro_rules! maps {
    ($($type:ident<K, V $(, $hasher:ident)?> where K: $bound:ident $(+ $more:ident)*;)+) => {$(
        impl<K: IntoValue, V: IntoValue $(, $hasher)?> IntoValue for $type<K, V $(, $hasher)?> {
            value_from_raw!();

            fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
                vm.table_of_map(self.into_iter())
            }
        }

        impl<K: IntoValue + Clone, V: IntoValue + Clone $(, $hasher)?> IntoValue for &$type<K, V $(, $hasher)?> {
            value_from_raw!();

            fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
                vm.table_of_map(self.iter().map(|(key, value)| (key.clone(), value.clone())))
            }
        }

        impl<K: FromValue + $bound $(+ $more)*, V: FromValue $(, $hasher: BuildHasher + Default)?> FromValue
            for $type<K, V $(, $hasher)?>
        {
            fn from_value(value: ValueRef<'_>) -> Result<Self> {
                read_pairs(value, Self::len)
            }
        }
    )+};
}
maps! {
    BTreeMap<K, V> where K: Ord;
    HashMap<K, V, S> where K: Eq + Hash;
}

impl<T: IntoValue, const N: usize> IntoValue for [T; N] {
    value_from_raw!();

    fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
        vm.array_of(self)
    }
}

impl<T: FromValue, const N: usize> FromValue for [T; N] {
    fn from_value(value: ValueRef<'_>) -> Result<Self> {
        Vec::from_value(value)?.try_into().map_err(|items: Vec<T>| wrong_length(N, items.len()))
    }
}

#[cold]
pub(crate) fn wrong_length(expected: usize, found: usize) -> Error {
    Error::wrong_type(format!(
        "expected an array of length {expected}, found one of length {found}"
    ))
}

macro_rules! tuples {
    ($($len:literal: $($type:ident $index:tt),+;)+) => {$(
        impl<$($type: IntoValue),+> IntoValue for ($($type,)+) {
            value_from_raw!();

            fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
                vm.build_array(|vm, array| {
                    $(vm.append_for_host(array, self.$index)?;)+
                    Ok(())
                })
            }
        }

        impl<$($type: FromValue),+> FromValue for ($($type,)+) {
            fn from_value(array: ValueRef<'_>) -> Result<Self> {
                match array.items()?.len() {
                    $len => array.descend(|| {
                        Ok(($(array.get($index)?.to().map_err(|error| error.under_index($index))?,)+))
                    }),
                    found => Err(wrong_length($len, found)),
                }
            }
        }
    )+};
}
tuples! {
    2: A 0, B 1;
    3: A 0, B 1, C 2;
    4: A 0, B 1, C 2, D 3;
    5: A 0, B 1, C 2, D 3, E 4;
    6: A 0, B 1, C 2, D 3, E 4, F 5;
}
