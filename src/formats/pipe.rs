//! Input that may keep its reader waiting for any time, such as a pipe or a terminal.

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

/// How long a read waits before it lets its caller check the budget.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
const BUFFER: usize = 64 << 10;

/// A thread opens and reads the input, so that a read here can end with [`ErrorKind::WouldBlock`].
///
/// The thread reads only when it is asked to. Once this is dropped, it ends as soon as its current call returns.
pub(super) struct Pipe {
    requests: Sender<()>,
    replies: Receiver<io::Result<Vec<u8>>>,
    has_asked: bool,
    received: Cursor<Vec<u8>>,
}

impl Pipe {
    pub fn new<R: Read>(open: impl FnOnce() -> io::Result<R> + Send + 'static) -> io::Result<Self> {
        let ((requests, asked), (reply, replies)) = (channel(), channel());
        std::thread::Builder::new().name("wavemeet-input".into()).spawn(move || {
            let mut input = match open() {
                Ok(input) => input,
                Err(error) => return reply.send(Err(error)),
            };
            // Say that the input is open. This fails if the reader has gone meanwhile, and then no input is consumed.
            reply.send(Err(ErrorKind::Interrupted.into()))?;
            asked.iter().try_for_each(|()| {
                let mut bytes = vec![0; BUFFER];
                reply.send(input.read(&mut bytes).map(|len| {
                    bytes.truncate(len);
                    bytes
                }))
            })
        })?;
        Ok(Self { requests, replies, has_asked: true, received: Cursor::default() })
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.received.position() == self.received.get_ref().len() as u64 {
            if !std::mem::replace(&mut self.has_asked, true) {
                self.requests.send(()).map_err(io::Error::other)?;
            }
            let reply = self.replies.recv_timeout(POLL_INTERVAL).map_err(|error| match error {
                RecvTimeoutError::Timeout => ErrorKind::WouldBlock,
                RecvTimeoutError::Disconnected => ErrorKind::BrokenPipe,
            })?;
            self.has_asked = false;
            self.received = Cursor::new(reply?);
        }
        self.received.read(buffer)
    }
}
