//! Finding where one JSON value ends in bytes that arrive in pieces.

/// The deepest nesting accepted. The protocol's own messages reach seven.
pub(super) const DEPTH_LIMIT: usize = 64;

/// A value was nested deeper than [`DEPTH_LIMIT`].
#[derive(Debug, PartialEq, Eq)]
pub(super) struct TooDeep;

/// Matches brackets and quotes, looking at each byte once however the bytes arrive. Whether what
/// lies between them is JSON is left to the parser.
#[derive(Debug, Default)]
pub(super) struct Framer {
    scanned: usize,
    depth: usize,
    context: Context,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Context {
    #[default]
    OutsideString,
    InString,
    AfterBackslash,
}

impl Framer {
    /// The length of the value at the front of `bytes`, once all of it is there. Until then, each
    /// call must pass the same bytes with more appended.
    ///
    /// No valid message is a bare number or word, so one is returned at once, with the rest of its
    /// line, for the parser to refuse.
    pub(super) fn value_length(&mut self, bytes: &[u8]) -> Result<Option<usize>, TooDeep> {
        match bytes.first() {
            None => return Ok(None),
            Some(b'"' | b'[' | b'{') => {}
            Some(_) => return Ok(Some(memchr::memchr(b'\n', bytes).unwrap_or(bytes.len()))),
        }
        for &byte in &bytes[self.scanned..] {
            self.scanned += 1;
            match (self.context, byte) {
                (Context::InString, b'"') => self.context = Context::OutsideString,
                (Context::InString, b'\\') => self.context = Context::AfterBackslash,
                (Context::AfterBackslash, _) | (Context::OutsideString, b'"') => {
                    self.context = Context::InString;
                }
                (Context::OutsideString, b'[' | b'{') if self.depth == DEPTH_LIMIT => {
                    return Err(TooDeep);
                }
                (Context::OutsideString, b'[' | b'{') => self.depth += 1,
                (Context::OutsideString, b']' | b'}') => self.depth -= 1,
                _ => continue,
            }
            if self.depth == 0 && self.context == Context::OutsideString {
                return Ok(Some(std::mem::take(self).scanned));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::Value;

    use super::*;

    fn length(bytes: &[u8]) -> Result<Option<usize>, TooDeep> {
        Framer::default().value_length(bytes)
    }

    #[test]
    fn a_bare_word_or_number_is_not_waited_on() {
        assert_eq!(length(b"true"), Ok(Some(4)));
        assert_eq!(length(b"4"), Ok(Some(1)));
        assert_eq!(length(b"] my move [\n\"PASS\""), Ok(Some(11)));
    }

    #[test]
    fn nesting_is_refused_just_past_the_limit() {
        assert_eq!(length(&[b'['; DEPTH_LIMIT]), Ok(None));
        assert_eq!(length(&[b'['; DEPTH_LIMIT + 1]), Err(TooDeep));
    }

    fn messages() -> impl Strategy<Value = Value> {
        let text = r#"[\[\]{}"\\ a┼\n]{0,6}"#;
        text.prop_map(Value::from).prop_recursive(4, 24, 4, move |inner| {
            let item = prop_oneof![inner, any::<i8>().prop_map(Value::from), Just(Value::Null)];
            prop_oneof![
                prop::collection::vec(item.clone(), 0..4).prop_map(Value::from),
                prop::collection::vec((text, item), 0..4).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_dripped_value_ends_at_its_last_byte(values in prop::collection::vec(messages(), 3)) {
            let mut framer = Framer::default();
            for bytes in values.iter().map(|value| serde_json::to_vec_pretty(value).unwrap()) {
                for arrived in 0..bytes.len() {
                    prop_assert_eq!(framer.value_length(&bytes[..arrived]), Ok(None));
                }
                let with_more = [&bytes[..], b"\"void\""].concat();
                prop_assert_eq!(framer.value_length(&with_more), Ok(Some(bytes.len())));
            }
        }
    }
}
