//! What a channel reads from.

use std::time::Duration;

use super::port::Port;
use crate::os::{Direction, Stream};

/// The side of a channel that is read. A socket and a port are written through it too.
#[derive(Debug)]
pub(super) enum Input {
    Stream(Stream),
    Port(Port),
}

impl Input {
    #[inline]
    pub(super) fn read(&mut self, buffer: &mut Vec<u8>) -> Option<usize> {
        match self {
            Self::Stream(stream) => stream.read(buffer),
            Self::Port(port) => port.read(buffer),
        }
    }

    #[inline]
    pub(super) fn write(&mut self, bytes: &[u8]) -> Option<usize> {
        match self {
            Self::Stream(stream) => stream.write(bytes),
            Self::Port(port) => port.write(bytes),
        }
    }

    /// As [`Stream::wait`]. A write to a port does its own waiting.
    #[inline]
    pub(super) fn wait(
        &mut self,
        direction: Direction,
        other: Option<&Stream>,
        timeout: Duration,
    ) -> [bool; 2] {
        match self {
            Self::Stream(stream) => stream.wait(direction, other, timeout),
            Self::Port(port) => {
                [matches!(direction, Direction::Write) || port.wait(timeout), false]
            }
        }
    }
}
