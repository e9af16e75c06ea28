//! The serial port of a board, such as an Arduino.

use std::io::{self, ErrorKind};
use std::time::Duration;

use serialport::{ClearBuffer, SerialPort};

use super::stop::Stop;

const DEFAULT_BAUD: u32 = 115_200;

/// A serial port and its speed, as in `serial:PORT[,BAUD]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PortName {
    pub(crate) path: String,
    pub(crate) baud: u32,
}

impl PortName {
    /// What comes before a port's name in a bot's command.
    pub(crate) const PREFIX: &str = "serial:";

    /// The port without its speed, such as `/dev/ttyUSB0` or `COM3`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Reads `PORT[,BAUD]`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (path, baud) = match text.rsplit_once(',') {
            Some((path, baud)) => (path.trim(), baud.trim().parse().ok()?),
            None => (text.trim(), DEFAULT_BAUD),
        };
        (!path.is_empty() && baud > 0).then(|| Self { path: path.to_owned(), baud })
    }
}

/// An open port, with the methods of a pipe. Windows cannot wait for a port without reading it, so
/// [`wait`](Self::wait) reads, and [`read`](Self::read) hands the bytes over.
#[derive(Debug)]
pub(super) struct Port {
    device: Box<dyn SerialPort>,
    received: Vec<u8>,
    is_closed: bool,
}

impl Port {
    /// Opens the port for this process alone, and discards what the board sent before.
    pub(super) fn open(name: &PortName) -> serialport::Result<Self> {
        // Raising DTR resets a Nano, and tells a board with native USB that it may send.
        let device = serialport::new(&name.path, name.baud).dtr_on_open(true).open()?;
        device.clear(ClearBuffer::Input)?;
        Ok(Self { device, received: Vec::new(), is_closed: false })
    }

    /// Waits up to `timeout`. Returns whether there is input or the board has disconnected.
    pub(super) fn wait(&mut self, timeout: Duration) -> bool {
        if self.received.is_empty() {
            let mut bytes = [0; 1024];
            let count = self.transfer(timeout, |device| device.read(&mut bytes));
            self.received.extend(&bytes[..count]);
        }
        self.is_closed || !self.received.is_empty()
    }

    /// Moves the input to `buffer`, and counts the bytes. `None` if the board has gone.
    pub(super) fn read(&mut self, buffer: &mut Vec<u8>) -> Option<usize> {
        let count = self.received.len();
        buffer.append(&mut self.received);
        (count > 0 || !self.is_closed).then_some(count)
    }

    /// Writes as many of `bytes` as fit, and counts them. `None` if the board has gone.
    pub(super) fn write(&mut self, bytes: &[u8]) -> Option<usize> {
        let count = self.transfer(Stop::CHECK_INTERVAL, |device| device.write(bytes));
        (!self.is_closed).then_some(count)
    }

    fn transfer(
        &mut self,
        timeout: Duration,
        call: impl FnOnce(&mut dyn SerialPort) -> io::Result<usize>,
    ) -> usize {
        // On Windows a timeout of zero means no timeout.
        let set = self.device.set_timeout(timeout.max(Duration::from_millis(1)));
        let result = set.map_err(io::Error::from).and_then(|()| call(&mut *self.device));
        result.unwrap_or_else(|error| {
            self.is_closed |= !matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted);
            0
        })
    }
}
