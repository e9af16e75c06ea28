//! All that a bot was sent in one run.

use serde::{Deserialize, Serialize};

/// The most letters kept: a million replies.
const LIMIT: usize = 1 << 20;

const LETTERS: [(char, &str); 4] = [('t', "true"), ('f', "false"), ('a', "ack"), ('c', "crash")];

/// Ends the letters of a run that went past the limit.
const CUT: char = '+';

/// A list of replies, kept and stored as letters: `t` for `true`, `f` for `false`, `a` for `ack`
/// and `c` for `crash`. Any other is written out in brackets, as in `(16)`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Replies(String);

impl Replies {
    pub(super) fn push(&mut self, reply: &str) {
        let reply = reply.trim_ascii_end();
        match LETTERS.iter().find(|(_, word)| *word == reply) {
            _ if self.is_cut() => {}
            _ if self.0.len() >= LIMIT => self.0.push(CUT),
            Some(&(letter, _)) => self.0.push(letter),
            None => self.0.extend(["(", reply, ")"]),
        }
    }

    /// The replies, first to last, without their line feeds.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        let mut rest = self.0.as_str();
        std::iter::from_fn(move || take_reply(&mut rest))
    }

    /// Whether there were more replies than are kept.
    pub fn is_cut(&self) -> bool {
        self.0.ends_with(CUT)
    }
}

fn take_reply<'a>(text: &mut &'a str) -> Option<&'a str> {
    let (reply, rest) = match text.strip_prefix('(') {
        Some(rest) => rest.split_once(')').filter(|(reply, _)| {
            reply.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic())
        })?,
        None => {
            LETTERS.iter().find_map(|&(letter, word)| Some((word, text.strip_prefix(letter)?)))?
        }
    };
    *text = rest;
    Some(reply)
}

impl TryFrom<String> for Replies {
    type Error = String;

    fn try_from(letters: String) -> Result<Self, String> {
        let all = letters.strip_suffix(CUT).unwrap_or(&letters);
        let mut rest = all;
        while take_reply(&mut rest).is_some() {}
        if !rest.is_empty() {
            let position = all.len() - rest.len() + 1;
            return Err(format!("character {position} of the replies is not a reply"));
        }
        Ok(Self(letters))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_come_back_up_to_the_limit() {
        let sent = ["16", "true", "false", "ack", "crash", "walls 0 3", "1e+06", ""];
        let mut replies = Replies::default();
        sent.iter().for_each(|reply| replies.push(&format!("{reply}\n")));
        assert!(replies.iter().eq(sent) && !replies.is_cut());
        (0..LIMIT).for_each(|_| replies.push("ack\n"));
        assert!(replies.is_cut() && replies.0.len() == LIMIT + 1);
        assert_eq!(Replies::try_from(replies.0.clone()), Ok(replies));
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["tfx", "tf(16", "tf(\u{1b})", "tf+t"] {
            assert!(Replies::try_from(text.to_owned()).unwrap_err().contains("character 3"));
        }
    }
}
