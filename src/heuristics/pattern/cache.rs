//! Tables as files.
//!
//! A file is the table's words and then a trailer: a mark, the format's version, the pattern, and a
//! checksum of all before it. Words are in the machine's byte order, so another order fails the mark.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use memmap2::Mmap;
use xxhash_rust::xxh3::xxh3_64;

use super::grid::{Cells, Grid, MAX_CELLS};
use super::table::Pattern;
use crate::platform::{advise_large_pages, protect_mapped, write_whole};
use crate::puzzle::Shape;

const MARK: u64 = u64::from_be_bytes(*b"taquinDB");

/// Raise this with any change to what a table holds or to its index.
const VERSION: u64 = 1;

pub const TRAILER_WORDS: usize = 7;

fn label(pattern: Pattern) -> [u64; TRAILER_WORDS - 1] {
    let Pattern { shape, homes, blank } = pattern;
    [MARK, VERSION, shape.rows() as u64, shape.cols() as u64, homes.into(), blank as u64]
}

pub fn path(folder: &Path, Pattern { shape, homes, blank }: Pattern) -> PathBuf {
    folder.join(format!("{}x{}-{homes:08x}-{blank}.table", shape.rows(), shape.cols()))
}

/// The pattern whose file has this name.
fn pattern_named(file: &Path) -> Option<Pattern> {
    let mut parts = file.file_stem()?.to_str()?.split(['x', '-']);
    let shape = Shape::new(parts.next()?.parse().ok()?, parts.next()?.parse().ok()?).ok()?;
    let (homes, blank) = (Cells::from_str_radix(parts.next()?, 16).ok()?, parts.next()?.parse().ok()?);
    let pattern = Pattern { shape, homes, blank };
    let fits = shape.cells() <= MAX_CELLS && homes & !Grid::new(shape).all == 0;
    (fits && path(file.parent()?, pattern) == file).then_some(pattern)
}

/// Maps a table's file. One that is cut off, damaged or foreign is `InvalidData`.
pub fn load(file: &Path, pattern: Pattern) -> io::Result<Mmap> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(file)?.is_file() {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let file = File::open(file)?;
    protect_mapped(&file);
    // SAFETY: tables are read-only and only ever replaced by renaming, so a mapped file does not change.
    let map = unsafe { Mmap::map(&file)? };
    advise_large_pages(map.as_ptr(), map.len());
    let sound = bytemuck::try_cast_slice::<u8, u64>(&map).ok().and_then(<[u64]>::split_last).is_some_and(
        |(&checksum, words)| {
            words.ends_with(&label(pattern)) && checksum == xxh3_64(bytemuck::cast_slice(words))
        },
    );
    if sound { Ok(map) } else { Err(io::ErrorKind::InvalidData.into()) }
}

/// Puts the trailer on `words` and writes them, whole or not at all.
pub fn save(file: &Path, pattern: Pattern, words: &mut Vec<u64>) -> io::Result<()> {
    words.extend(label(pattern));
    words.push(xxh3_64(bytemuck::cast_slice(words)));
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    if fs::metadata(file).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("something that is not a file stands in its place"));
    }
    write_whole(file, bytemuck::cast_slice(words))
}

/// A table in the cache folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CachedTable {
    /// Its file.
    pub path: PathBuf,
    /// The board that it is for, turned to be no wider than it is tall.
    pub shape: Shape,
    /// The number of tiles in its pattern.
    pub tiles: usize,
    /// The file's size.
    pub bytes: u64,
    /// Whether it is whole and of this version. If not, it is rebuilt when it is next needed.
    pub sound: bool,
}

/// The tables in `folder`, by shape and size.
pub fn list(folder: &Path) -> io::Result<Vec<CachedTable>> {
    let describe = |path: PathBuf| {
        let pattern = pattern_named(&path)?;
        let (bytes, sound) = (fs::metadata(&path).ok()?.len(), load(&path, pattern).is_ok());
        Some(CachedTable { path, shape: pattern.shape, tiles: pattern.tiles(), bytes, sound })
    };
    let mut tables: Vec<CachedTable> = files(folder)?.into_iter().filter_map(describe).collect();
    tables.sort_by_key(|table| (table.shape.cells(), table.shape, table.tiles));
    Ok(tables)
}

/// Removes the tables and what killed writers left of theirs, but no other file. Returns the bytes freed.
pub fn clear(folder: &Path) -> io::Result<u64> {
    // The name that `write_whole` gives to a file that it has not finished.
    let unfinished = |file: &Path| {
        let suffix = file.file_name().and_then(|name| name.to_str()?.strip_prefix(".taquin"));
        suffix.is_some_and(|suffix| {
            suffix.len() == 6 && suffix.bytes().all(|byte| byte.is_ascii_alphanumeric())
        })
    };
    let mut freed = 0;
    for file in files(folder)? {
        if pattern_named(&file).is_some() || unfinished(&file) {
            freed += fs::metadata(&file)?.len();
            fs::remove_file(&file)?;
        }
    }
    Ok(freed)
}

fn files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<PathBuf>>>()?;
    files.retain(|file| file.is_file());
    files.sort();
    Ok(files)
}
