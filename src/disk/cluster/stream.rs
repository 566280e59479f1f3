//! A socket that timely never sees fail.
//!
//! timely panics when a connection breaks. This wrapper raises a flag instead, and makes the break look like an orderly
//! end: it passes on only whole messages, and after the last gives the empty header that ends a stream.

use std::io::{self, Cursor, Read, Write};
use std::net::{Shutdown, TcpStream};

use timely::communication::allocator::zero_copy::stream::Stream;

use crate::runtime::cancel::Cancel;

/// A timely message begins with six big-endian words. The fifth is the length of the rest.
const HEADER: usize = 48;
const LENGTH: std::ops::Range<usize> = 32..40;
/// No round sends nearly so much.
const LONGEST_MESSAGE: u64 = 1 << 28;

pub(super) struct QuietStream {
    socket: TcpStream,
    is_lost: Cancel,
    message: Cursor<Vec<u8>>,
    has_ended: bool,
}

impl QuietStream {
    pub fn new(socket: TcpStream, is_lost: &Cancel) -> Self {
        Self { socket, is_lost: is_lost.clone(), message: Cursor::default(), has_ended: false }
    }

    /// Reads a message, and says whether it is the last.
    fn read_message(mut socket: &TcpStream, message: &mut Vec<u8>) -> io::Result<bool> {
        message.resize(HEADER, 0);
        socket.read_exact(message)?;
        let length = u64::from_be_bytes(message[LENGTH].try_into().expect("it is eight bytes"));
        if length > LONGEST_MESSAGE || socket.take(length).read_to_end(message)? as u64 != length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(length == 0)
    }
}

impl Read for QuietStream {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.message.position() == self.message.get_ref().len() as u64 && !self.has_ended {
            self.message.set_position(0);
            self.has_ended = Self::read_message(&self.socket, self.message.get_mut()).unwrap_or_else(|_| {
                self.is_lost.cancel();
                *self.message.get_mut() = vec![0; HEADER];
                true
            });
        }
        self.message.read(bytes)
    }
}

/// A broken connection is noticed by its reader, so a writer can ignore it.
impl Write for QuietStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let _ = self.socket.write_all(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for QuietStream {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Self::new(self.socket.try_clone()?, &self.is_lost))
    }

    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        let _ = self.socket.shutdown(how);
        Ok(())
    }
}
