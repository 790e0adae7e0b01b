//! Writing Taquin's own products, such as reports and tables: whole, or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use tempfile::NamedTempFile;

const SCHEME_EXTENSIONS: [&str; 7] = ["scm", "ss", "rkt", "rktl", "sld", "sls", "sps"];

/// Writes a file beside its place first, and then renames it into that place. It never replaces a
/// Scheme file: that is somebody's work, named by mistake.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming onto a device or a pipe would replace it.
    if is_device(path) {
        return open_device(path)?.write_all(bytes);
    }
    let (mut draft, place) = draft_for(path)?;
    if let Ok(metadata) = fs::metadata(&place) {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(place)?;
    Ok(())
}

/// Finds out, before long work, whether [`write_whole`] will fail at the end of it.
pub fn check_whole(path: &Path) -> io::Result<()> {
    if is_device(path) { Ok(()) } else { draft_for(path).map(drop) }
}

/// Makes a file read-only, if that is allowed. On Unix a process dies when a file that it has mapped
/// is cut short, as `cp` over it does; Windows refuses the change by itself.
pub fn protect_mapped(file: &fs::File) {
    if cfg!(unix)
        && let Ok(mut permissions) = file.metadata().map(|metadata| metadata.permissions())
        && !permissions.readonly()
    {
        permissions.set_readonly(true);
        let _ = file.set_permissions(permissions);
    }
}

/// A device has no length to cut, and wine refuses an attempt on `NUL`.
pub fn open_device(path: &Path) -> io::Result<fs::File> {
    fs::OpenOptions::new().write(true).open(path)
}

/// Whether it is neither a file nor a folder: `/dev/null`, a pipe, or `NUL` on Windows.
pub fn is_device(path: &Path) -> bool {
    let in_device_namespace = |path: PathBuf| match path.components().next() {
        Some(Component::Prefix(prefix)) => matches!(prefix.kind(), Prefix::DeviceNS(_)),
        _ => false,
    };
    std::path::absolute(path).is_ok_and(in_device_namespace)
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// An empty file that vanishes unless it is renamed, and the place that it is to take.
fn draft_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let place = behind_links(path)?;
    if place.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if place.exists() {
        check_not_scheme(path).and(check_not_scheme(&place))?;
    }
    let folder = place.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // `File::create_new` honours the umask, where a plain temporary file is private.
    let draft =
        tempfile::Builder::new().prefix(".taquin").make_in(folder, |path| fs::File::create_new(path))?;
    Ok((draft, place))
}

/// Where symbolic links lead, whether or not anything is there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut place = path.to_owned();
    // Linux gives up after as many.
    for _ in 0..40 {
        match fs::read_link(&place) {
            Ok(target) => place = place.with_file_name("").join(target),
            Err(_) => return Ok(place),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// Whether its name ends as that of a Scheme or Racket source does.
pub fn is_scheme_file(path: &Path) -> bool {
    path.extension()
        .is_some_and(|found| SCHEME_EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// Refuses to replace the file at `path` if it is a Scheme file.
pub(super) fn check_not_scheme(path: &Path) -> io::Result<()> {
    if is_scheme_file(path) { Err(io::Error::other("that would replace a Scheme file")) } else { Ok(()) }
}
