//! Showing what a bot wrote without letting it act on a terminal.

/// How much of a bot's text a message repeats.
const CLIP_BYTES: usize = 200;

/// `bytes` as one line of visible text: control characters and invalid UTF-8 become escapes.
///
/// ```
/// assert_eq!(maze_arena::bot::escape(b"\"hi\"\n\x1b[2J\xff"), r#""hi"\n\u{1b}[2J\xff"#);
/// ```
pub fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '"' | '\'' | '\\' => text.push(character),
                _ => text.extend(character.escape_debug()),
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

/// Like [`escape`], but cuts text after 200 bytes, and appends its full length.
pub fn clip(bytes: &[u8]) -> String {
    if bytes.len() <= CLIP_BYTES {
        return escape(bytes);
    }
    let continues_character = |index: usize| bytes[index] & 0xc0 == 0x80;
    let end = (CLIP_BYTES - 3..=CLIP_BYTES).rfind(|&index| !continues_character(index));
    format!("{}… ({} bytes)", escape(&bytes[..end.unwrap_or(CLIP_BYTES)]), bytes.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_reorders_or_rewrites_a_line_is_escaped() {
        assert_eq!(escape("a\r\u{202e}\u{9b}┼é".as_bytes()), r"a\r\u{202e}\u{9b}┼é");
    }

    #[test]
    fn long_text_is_cut_between_characters() {
        assert_eq!(clip("┼".repeat(100).as_bytes()), format!("{}… (300 bytes)", "┼".repeat(66)));
    }
}
