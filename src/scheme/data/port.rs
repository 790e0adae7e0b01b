//! Ports: where `read` and `write` get and put their bytes.

use std::io;
use std::path::PathBuf;

use crate::platform::write_whole;

pub struct Port {
    pub is_textual: bool,
    pub is_open: bool,
    pub stream: Stream,
}

pub enum Stream {
    Input(Input),
    Output(Output),
}

#[derive(Default)]
pub struct Input {
    /// UTF-8, in a textual port.
    pub bytes: Vec<u8>,
    pub position: usize,
    /// More comes from the console when `bytes` runs out.
    pub is_console: bool,
    pub fold_case: bool,
}

impl Input {
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.position..]
    }
}

pub enum Output {
    Console,
    ConsoleErrors,
    Memory(Vec<u8>),
    File(FileOutput),
}

/// Gathers a file's bytes, so that the file is written whole or not at all.
pub struct FileOutput {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub is_saved: bool,
}

impl FileOutput {
    pub fn save(&mut self) -> io::Result<()> {
        if !self.is_saved {
            write_whole(&self.path, &self.bytes)?;
            self.is_saved = true;
        }
        Ok(())
    }
}

impl Port {
    pub fn new(is_textual: bool, stream: Stream) -> Port {
        Port { is_textual, is_open: true, stream }
    }

    pub fn bytes(&self) -> usize {
        match &self.stream {
            Stream::Input(Input { bytes, .. })
            | Stream::Output(Output::Memory(bytes) | Output::File(FileOutput { bytes, .. })) => {
                bytes.capacity()
            }
            Stream::Output(_) => 0,
        }
    }
}
