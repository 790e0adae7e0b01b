//! What the operating system allows, and writing to it safely.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;

pub const MIB: usize = 1 << 20;

/// The bytes that this process may use: the least of the machine's memory, the
/// control group's limit and `ulimit`.
pub fn usable_memory() -> usize {
    static BYTES: OnceLock<usize> = OnceLock::new();
    *BYTES.get_or_init(|| {
        let group_limits = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"]
            .into_iter()
            .filter_map(|path| fs::read_to_string(path).ok()?.trim().parse().ok());
        process_limits().into_iter().chain(group_limits).min().unwrap_or(4095 * MIB)
    })
}

#[cfg(unix)]
fn process_limits() -> Vec<usize> {
    // SAFETY: `sysconf` takes no pointers.
    let (pages, page_size) =
        unsafe { (libc::sysconf(libc::_SC_PHYS_PAGES), libc::sysconf(libc::_SC_PAGESIZE)) };
    let physical = usize::try_from(pages.saturating_mul(page_size)).ok();
    let limits = [libc::RLIMIT_AS, libc::RLIMIT_DATA].map(|resource| {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: `limit` is a valid `rlimit` that outlives the call.
        let known = unsafe { libc::getrlimit(resource, &mut limit) } == 0;
        usize::try_from(limit.rlim_cur).ok().filter(|_| known)
    });
    limits.into_iter().chain([physical]).flatten().collect()
}

#[cfg(not(unix))]
fn process_limits() -> Vec<usize> {
    Vec::new()
}

/// Writes a file whole or not at all: beside its place first, then renamed into it.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // Renaming onto a device or a pipe would replace it.
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    // Through a symbolic link, replace its target and keep the link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // `File::create_new` honours the umask, where a plain temporary file is private.
    let mut file =
        tempfile::Builder::new().prefix(".taquin").make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Asks the processor to bring an item near, and goes on meanwhile.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 has the instruction.
    unsafe {
        std::arch::x86_64::_mm_prefetch(_address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
}
