//! The error for a word that is not in one of the game's vocabularies.

/// A word that names no connector, gem, colour, direction or strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} {word:?}: use {choices}")]
pub struct UnknownWord {
    kind: &'static str,
    word: String,
    choices: &'static str,
}

impl UnknownWord {
    pub(crate) fn new(kind: &'static str, word: &str, choices: &'static str) -> Self {
        // Truncate the word, which is untrusted and may be megabytes long.
        Self { kind, word: word.chars().take(60).collect(), choices }
    }
}
