//! Tells the board reader when the writer of a pipe seems to be waiting for an answer.
//!
//! A goal may follow its boards, so the reader holds them back, and then a slow pipe reads as a file does.
//! But a program may also send one board and wait. Only a long silence tells the two apart.

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// A writer that is silent for so long is taken to be waiting, from then on.
const SILENCE: Duration = Duration::from_millis(1500);
/// So is one that has been waited for this long in all, since its answers would fall ever further behind.
const TRICKLE: Duration = Duration::from_secs(30);

pub struct Pipe {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    /// How much longer the writer may keep us waiting.
    patience: Duration,
    /// The bytes that have come since the last pause.
    fresh: usize,
}

impl Pipe {
    /// A source that fails with `WouldBlock` once for each pause. A person at a terminal is never kept waiting.
    pub fn open(mut source: impl Read + Send + 'static, is_terminal: bool) -> io::Result<Box<dyn Read>> {
        let (sender, chunks) = mpsc::sync_channel(2);
        // The thread is never joined, since it may be waiting for input that does not come.
        thread::Builder::new().stack_size(1 << 18).spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let chunk @ (Ok(1..) | Err(_)) = source.read(&mut buffer)
                && sender.send(chunk.map(|length| buffer[..length].to_vec())).is_ok()
            {}
        })?;
        let patience = if is_terminal { Duration::ZERO } else { TRICKLE };
        Ok(Box::new(Pipe { chunks, chunk: Cursor::default(), patience, fresh: 0 }))
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let began = Instant::now();
            // The decoder must have its first few bytes, for the byte-order mark, without a pause.
            let next = match self.fresh {
                ..4 => self.chunks.recv().map_err(RecvTimeoutError::from),
                _ => self.chunks.recv_timeout(self.patience.min(SILENCE)).inspect(|_| {
                    self.patience = self.patience.saturating_sub(began.elapsed());
                }),
            };
            self.chunk = match next {
                Ok(chunk) => Cursor::new(chunk?),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
                Err(RecvTimeoutError::Timeout) => {
                    // Any further byte may end a board, so a pause may follow it.
                    (self.patience, self.fresh) = (Duration::ZERO, 3);
                    return Err(ErrorKind::WouldBlock.into());
                }
            };
            self.fresh = self.fresh.saturating_add(self.chunk.get_ref().len());
        }
        self.chunk.read(buffer)
    }
}
