//! The values of flags that several commands share.

use std::time::Duration;

use clap::ValueEnum;

use crate::TableSize;

#[derive(Clone, Copy, ValueEnum)]
pub enum Size {
    Small,
    Standard,
    Large,
}

impl From<Size> for TableSize {
    fn from(size: Size) -> TableSize {
        TableSize::ALL[size as usize]
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}
