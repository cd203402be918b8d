//! What an arena slot holds. A slot stays at 48 bytes: anything larger goes in a box.

use super::array::Array;
use super::class::Class;
use super::instance::Instance;
use super::order::LargeCursor;
use super::slots::Slots;
use super::string::ShortString;
use super::string_hash::Prefix;
use super::userdata::UserData;
use super::{Closure, Generator, Kind, Native, Raw, SLOT_BYTES, Thread, buffer_bytes};

#[repr(u8)]
pub(super) enum Object {
    Table(Slots),
    Instance(Instance),
    Array(Array),
    ShortString(ShortString),
    LongString(Box<[u8]>, Prefix),
    Closure(Closure),
    Cell(Raw),
    Cursor(LargeCursor),
    Generator(Generator),
    Class(Box<Class>),
    Native(Box<Native>),
    UserData(Box<UserData>),
    Thread(Box<Thread>),
}

impl Object {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Table(_) => Kind::Table,
            Self::Instance(_) => Kind::Instance,
            Self::Array(_) => Kind::Array,
            Self::ShortString(_) | Self::LongString(..) => Kind::String,
            Self::Closure(_) => Kind::Closure,
            Self::Cell(_) => Kind::Cell,
            Self::Cursor(_) => Kind::Cursor,
            Self::Generator(_) => Kind::Generator,
            Self::Class(_) => Kind::Class,
            Self::Native(_) => Kind::Native,
            Self::UserData(_) => Kind::UserData,
            Self::Thread(_) => Kind::Thread,
        }
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        let owned = match self {
            Self::Table(slots) => slots.bytes(),
            Self::Instance(instance) => super::bytes_of(&instance.fields),
            Self::Array(array) => buffer_bytes::<Raw>(array.items.capacity()),
            Self::ShortString(_) => super::string::INTERNED_BYTES,
            Self::LongString(text, _) => {
                super::string::INTERNED_BYTES + buffer_bytes::<u8>(text.len())
            }
            Self::Closure(closure) => super::bytes_of(&closure.captures),
            Self::Cell(_) | Self::Cursor(_) => 0,
            Self::Generator(generator) => super::bytes_of(&generator.registers),
            Self::Class(class) => class.bytes(),
            Self::Native(_) => buffer_bytes::<Native>(1),
            Self::UserData(userdata) => userdata.bytes(),
            Self::Thread(thread) => buffer_bytes::<Thread>(1) + thread.fiber.bytes(),
        };
        SLOT_BYTES + owned
    }
}

const _: () = assert!(size_of::<Object>() <= 40);
