//! A channel that carries JSON values.

use std::time::Duration;

use serde::Serialize;

use super::frame::{DEPTH_LIMIT, Framer, TooDeep};
use crate::bot::{Channel, ChannelError, MESSAGE_LIMIT};

/// Why no whole value was sent or received.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum WireError {
    #[error(transparent)]
    Channel(#[from] ChannelError),
    #[error("a message is nested deeper than the limit of {DEPTH_LIMIT}")]
    TooDeep,
}

/// One end of the wire protocol. It keeps one buffer for its life, so values may arrive in pieces
/// or several at a time.
#[derive(Debug)]
pub(super) struct Connection {
    pub(super) channel: Channel,
    framer: Framer,
    /// How much white space was dropped since the last value. It counts towards the size limit.
    padding: usize,
    outgoing: Vec<u8>,
}

impl Connection {
    pub(super) fn new(channel: Channel) -> Self {
        Self { channel, framer: Framer::default(), padding: 0, outgoing: Vec::new() }
    }

    /// Sends `message` and a newline in one write, since some peers read only once.
    pub(super) fn send(&mut self, message: &impl Serialize) -> Result<(), WireError> {
        self.outgoing.clear();
        serde_json::to_writer(&mut self.outgoing, message).expect("messages are plain data");
        self.outgoing.push(b'\n');
        Ok(self.channel.send(&self.outgoing)?)
    }

    /// The text of the next value. After a time-out, another call carries on where this one was.
    pub(super) fn receive(&mut self) -> Result<&[u8], WireError> {
        loop {
            let spaces = self.channel.unread().len() - self.unread().len();
            self.padding += self.channel.take(spaces).len();
            let unread = self.channel.unread();
            let length = self.framer.value_length(unread).map_err(|TooDeep| WireError::TooDeep)?;
            if self.padding + length.unwrap_or(unread.len()) > MESSAGE_LIMIT {
                return Err(ChannelError::TooLong.into());
            }
            if let Some(length) = length {
                self.padding = 0;
                return Ok(self.channel.take(length));
            }
            self.channel.receive()?;
        }
    }

    /// Whether the other end has hung up with no value left to read. Does not wait.
    pub(super) fn is_closed(&mut self) -> bool {
        while self.unread().is_empty() {
            self.channel.start_timer(Duration::ZERO);
            if let Err(error) = self.channel.receive() {
                return error == ChannelError::Closed;
            }
        }
        false
    }

    /// The bytes received and not yet taken, without leading white space.
    pub(super) fn unread(&self) -> &[u8] {
        self.channel.unread().trim_ascii_start()
    }
}
