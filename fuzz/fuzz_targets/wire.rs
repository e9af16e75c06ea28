//! The wire reader frames a stream the same way however it is cut up, agrees with a JSON parser on
//! where a value ends, and describes whatever it refuses in one safe line.

#![no_main]

// The reader's two halves are private, and a socket between them would only slow the search.
#[path = "../../crates/arena/src/labyrinth/remote/frame.rs"]
mod frame;
#[expect(dead_code, unreachable_pub, reason = "only the reading half is fuzzed")]
#[path = "../../crates/arena/src/labyrinth/remote/message.rs"]
mod message;

use frame::Framer;
use maze_arena::bot;
use maze_labyrinth::Turn;
use message::{Incoming, Void, WinReply, parse, violation};
use serde::de::IgnoredAny;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = Framer::default().value_length(bytes);
    if let Some(b'"' | b'[' | b'{') = bytes.first() {
        let mut framer = Framer::default();
        let mut dripped = (1..=bytes.len()).map(|arrived| framer.value_length(&bytes[..arrived]));
        assert_eq!(dripped.find(|length| *length != Ok(None)).unwrap_or(Ok(None)), whole);

        let mut values = serde_json::Deserializer::from_slice(bytes).into_iter::<IgnoredAny>();
        if let (Some(Ok(_)), Ok(length)) = (values.next(), &whole) {
            assert_eq!(*length, Some(values.byte_offset()));
        }
    }
    let Ok(Some(length)) = whole else { return };
    let value = &bytes[..length];
    let rules = [
        parse::<Incoming>(value).err(),
        parse::<Turn>(value).err(),
        parse::<Void>(value).err(),
        parse::<WinReply>(value).err(),
    ];
    for rule in rules.into_iter().flatten() {
        assert!(!violation(value, rule).contains(char::is_control));
    }
});
