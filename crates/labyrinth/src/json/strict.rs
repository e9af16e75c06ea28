//! Strict JSON forms. Derived code would take an array for an object, and describe what it
//! expected in Rust's terms.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Unexpected, Visitor};
use serde_untagged::UntaggedEnumVisitor;

/// Reads a string, described as `expected`, and parses it.
pub(super) fn word<'de, T, D>(deserializer: D, expected: &'static str) -> Result<T, D::Error>
where
    T: FromStr<Err: Display>,
    D: Deserializer<'de>,
{
    struct Word<T>(&'static str, PhantomData<T>);

    impl<T: FromStr<Err: Display>> Visitor<'_> for Word<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(self.0)
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
            text.parse().map_err(E::custom)
        }
    }

    deserializer.deserialize_str(Word(expected, PhantomData))
}

/// Reads a whole number, described as `expected`, that `convert` accepts.
pub(super) fn number<'de, T, D: Deserializer<'de>>(
    deserializer: D,
    expected: &'static str,
    convert: fn(u64) -> Option<T>,
) -> Result<T, D::Error> {
    let read = |number: i64| {
        let found = number.try_into().ok().and_then(convert);
        found.ok_or_else(|| de::Error::invalid_value(Unexpected::Signed(number), &expected))
    };
    UntaggedEnumVisitor::new().expecting(expected).i64(read).deserialize(deserializer)
}

/// Reads an object, described as `expected`, into the derived `T`.
pub(super) fn object<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
    expected: &'static str,
) -> Result<T, D::Error> {
    struct Object<T>(&'static str, PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Object<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(self.0)
        }

        fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
            T::deserialize(MapAccessDeserializer::new(map))
        }
    }

    deserializer.deserialize_map(Object(expected, PhantomData))
}

/// Reads the required `index`-th element of an array. An error describes it as `expected`.
pub(super) fn element<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    array: &mut A,
    index: usize,
    expected: &str,
) -> Result<T, A::Error> {
    array.next_element()?.ok_or_else(|| de::Error::invalid_length(index, &expected))
}

/// Checks that an array has nothing after the elements read so far.
pub(super) fn end<'de, A: SeqAccess<'de>>(mut array: A, expected: &str) -> Result<(), A::Error> {
    match array.next_element::<de::IgnoredAny>()? {
        None => Ok(()),
        Some(_) => Err(de::Error::custom(format_args!("too many elements, expected {expected}"))),
    }
}
