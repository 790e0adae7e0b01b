//! How much memory there is, and hints on how it will be used.

use std::fs;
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

/// Asks for large pages, where the system has them. They speed up lookups that land all over a table.
pub fn advise_large_pages(_map: &memmap2::Mmap) {
    #[cfg(target_os = "linux")]
    let _ = _map.advise(memmap2::Advice::HugePage);
}
