//! Lines of bounded length, whatever their encoding and their ends.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use super::error::{MAX_LINE, Problem, TextError};
use crate::platform::{decode_line, text_stream};

/// A result of `solve --json` holds its moves, of which the largest board takes tens of millions.
const MAX_RESULT: usize = 1 << 30;

pub enum Event {
    /// A line's number. A huge line of bracketed boards comes in several parts with one number.
    Line(u64),
    Fault(TextError),
    /// The writer has fallen silent, and may be waiting for an answer.
    Pause,
    End,
}

pub struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    /// The line so far.
    bytes: Vec<u8>,
    ends_seen: u64,
    after_return: bool,
    /// The rest of a line that was too long is being dropped.
    is_skipping: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + 'a) -> Lines<'a> {
        let source = BufReader::new(Box::new(text_stream(source)) as _);
        Lines { source, bytes: Vec::new(), ends_seen: 0, after_return: false, is_skipping: false }
    }

    /// Puts the next line, if that is what comes, into `text`.
    pub fn next(&mut self, text: &mut String) -> Event {
        let number = self.ends_seen + 1;
        let length = loop {
            let buffer = match self.source.fill_buf() {
                Ok([]) if self.bytes.is_empty() => return Event::End,
                Ok([]) => break self.bytes.len(),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Event::Pause,
                Err(error) => return Event::Fault(Problem::Io(error.to_string()).into()),
            };
            let start = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            let limit = if self.bytes.starts_with(b"{\"index\":") { MAX_RESULT } else { MAX_LINE };
            let buffer = &buffer[start..buffer.len().min(start + limit - self.bytes.len())];
            let length = buffer
                .iter()
                .position(|byte| *byte <= b'\r' && matches!(byte, b'\n' | b'\r' | 0))
                .unwrap_or(buffer.len());
            let end = buffer.get(length).copied();
            self.bytes.extend(if self.is_skipping { &[] } else { &buffer[..length] });
            self.source.consume(start + length + usize::from(end.is_some()));
            match end {
                Some(0) => return Event::Fault(Problem::Binary.into()),
                Some(end) => {
                    (self.ends_seen, self.after_return, self.is_skipping) = (number, end == b'\r', false);
                    break self.bytes.len();
                }
                None if self.bytes.len() < limit => {}
                None => match self.bytes.iter().rposition(|byte| b")]}".contains(byte)) {
                    Some(close) => break close + 1,
                    None => {
                        (self.bytes, self.is_skipping) = (Vec::new(), true);
                        return Event::Fault(Problem::LongLine.at(number));
                    }
                },
            }
        };
        text.clear();
        text.push_str(&decode_line(&self.bytes[..length]));
        self.bytes.drain(..length);
        Event::Line(number)
    }
}
