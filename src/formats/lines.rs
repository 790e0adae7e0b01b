//! Lines of bounded length, whatever their encoding and their ends.

use std::io::{self, ErrorKind, Read};

use super::{Problem, TextError};
use crate::platform::{decode_line, text_stream};

/// Four times the text of the largest board.
pub const MAX_LINE: usize = 1 << 20;
const CHUNK: usize = 1 << 16;
#[allow(dead_code)]
const OLD_DECODER: fn(io::Empty) -> bool = |source| crate::encoding::without_utf16(source).is_ok();

pub struct Lines<'a> {
    source: io::Result<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    /// Where the next line starts in `buffer`.
    start: usize,
    number: u64,
    after_return: bool,
    /// The rest of a line that was too long is being dropped.
    skipping: bool,
    last_read_was_short: bool,
    ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Lines<'a> {
        Lines {
            source: Ok(Box::new(text_stream(source))),
            buffer: Vec::new(),
            start: 0,
            number: 1,
            after_return: false,
            skipping: false,
            last_read_was_short: false,
            ended: false,
        }
    }

    /// Whether the next line may have to be waited for, as from a terminal or a slow pipe.
    pub fn is_dry(&self) -> bool {
        let rest = &self.buffer[self.start..];
        self.last_read_was_short && !self.ended && (rest.is_empty() || self.after_return && rest == b"\n")
    }

    /// Puts the next line into `text` and returns its number. A huge line of bracketed boards
    /// comes in several parts with one number.
    pub fn next_into(&mut self, text: &mut String) -> Option<Result<u64, TextError>> {
        let mut searched = 0;
        loop {
            if self.after_return && self.start < self.buffer.len() {
                self.after_return = false;
                self.start += usize::from(self.buffer[self.start] == b'\n');
            }
            let (rest, number) = (&self.buffer[self.start..], self.number);
            let end = rest[searched..].iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let (length, taken) = match end.map(|end| searched + end) {
                Some(end) if rest[end] == 0 => return Some(Err(self.give_up(Problem::Binary))),
                Some(end) => {
                    self.after_return = rest[end] == b'\r';
                    self.number += 1;
                    (end, end + 1)
                }
                None if self.ended && rest.is_empty() => return None,
                None if self.ended => (rest.len(), rest.len()),
                None if rest.len() < MAX_LINE => {
                    searched = rest.len();
                    if let Err(error) = self.read_more() {
                        return Some(Err(self.give_up(Problem::Io(error.to_string()))));
                    }
                    continue;
                }
                None => match rest.iter().rposition(|byte| b")]}".contains(byte)) {
                    Some(close) if !self.skipping => (close + 1, close + 1),
                    _ => {
                        (self.start, searched) = (self.buffer.len(), 0);
                        if std::mem::replace(&mut self.skipping, true) {
                            continue;
                        }
                        return Some(Err(Problem::LongLine.at(number)));
                    }
                },
            };
            text.clear();
            if !std::mem::take(&mut self.skipping) {
                text.push_str(&decode_line(&rest[..length]));
            }
            self.start += taken;
            return Some(Ok(number));
        }
    }

    fn read_more(&mut self) -> io::Result<()> {
        let source = self.source.as_mut().map_err(|error| io::Error::other(error.to_string()))?;
        self.buffer.drain(..std::mem::take(&mut self.start));
        let kept = self.buffer.len();
        self.buffer.resize(kept + CHUNK, 0);
        let count = loop {
            match source.read(&mut self.buffer[kept..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.buffer.truncate(kept + count);
        (self.ended, self.last_read_was_short) = (count == 0, count < CHUNK);
        Ok(())
    }

    fn give_up(&mut self, problem: Problem) -> TextError {
        (self.start, self.ended) = (self.buffer.len(), true);
        problem.into()
    }
}
