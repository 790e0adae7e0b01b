//! Lines of bounded length, whatever their ends.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use super::error::{Flaw, MAX_LINE, TextError};
use crate::platform::utf8_stream;

pub struct TextLines<'a> {
    bytes: BufReader<Box<dyn Read + 'a>>,
    /// A line that was put back, or the rest of a huge one whose first part has been read.
    unfinished: Vec<u8>,
    /// The number of the line that was last read, from 1.
    pub number: u64,
}

impl<'a> TextLines<'a> {
    pub fn new(source: impl Read + 'a) -> TextLines<'a> {
        let text = UnixText { inner: utf8_stream(source), after_return: false };
        TextLines { bytes: BufReader::new(Box::new(text)), unfinished: Vec::new(), number: 0 }
    }

    /// A huge line of bracketed boards comes in several parts, each of which ends at a bracket or a string.
    pub fn read_line(&mut self) -> Result<Option<String>, TextError> {
        let mut bytes = std::mem::take(&mut self.unfinished);
        self.number += u64::from(bytes.is_empty());
        let room = if bytes.ends_with(b"\n") { 0 } else { MAX_LINE - bytes.len() };
        (&mut self.bytes).take(room as u64).read_until(b'\n', &mut bytes)?;
        if bytes.len() == MAX_LINE {
            let end = bytes[..MAX_LINE - 1].iter().rposition(|byte| b")]}\"".contains(byte));
            self.unfinished = bytes.split_off(end.ok_or(Flaw::LongLine.at(self.number))? + 1);
        }
        let line = String::from_utf8(bytes).map_err(|_| Flaw::Binary)?;
        Ok(Some(line).filter(|line| !line.is_empty()))
    }

    /// The next line with a letter or a digit, if it comes soon. The lines before it are added to `skipped`.
    pub fn skip_to_words(&mut self, skipped: &mut String) -> Result<String, TextError> {
        while let Some(line) = self.read_line()? {
            if line.contains(char::is_alphanumeric) || skipped.len() > MAX_LINE {
                return Ok(line);
            }
            *skipped += &line;
        }
        Ok(String::new())
    }

    /// Makes `line`, which was the last to be read, the next one again.
    pub fn put_back(&mut self, line: String) {
        self.unfinished.splice(..0, line.bytes());
    }

    /// All that has not been read, after `start`.
    pub fn into_rest(self, start: String) -> impl BufRead + 'a {
        Cursor::new([start.into_bytes(), self.unfinished].concat()).chain(self.bytes)
    }
}

/// Ends every line with `\n` alone, and fails at a NUL, which no text holds.
struct UnixText<R> {
    inner: R,
    after_return: bool,
}

impl<R: Read> Read for UnixText<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.inner.read(buffer)?;
            if !self.after_return && memchr::memchr2(b'\r', 0, &buffer[..length]).is_none() {
                return Ok(length);
            }
            let mut kept = 0;
            for index in 0..length {
                let byte = buffer[index];
                if byte == 0 {
                    return Err(ErrorKind::InvalidData.into());
                }
                if !(self.after_return && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.after_return = byte == b'\r';
            }
            // To give no bytes would say that the text has ended.
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}
