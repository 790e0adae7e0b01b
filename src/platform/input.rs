//! Standard input, with a wait that can be called off.

use std::io::{self, Read};

/// Unbuffered standard input. A read fails once `should_stop` says so, even while it waits; on
/// Windows, only when the wait is over.
pub struct StandardInput<Test> {
    pub should_stop: Test,
}

impl<Test: Fn() -> bool> Read for StandardInput<Test> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !(self.should_stop)() {
            if let Some(result) = read_if_ready(buffer) {
                return result;
            }
        }
        // Not `ErrorKind::Interrupted`, which asks every reader to try again.
        Err(io::Error::other("interrupted"))
    }
}

/// Gives `None` if nothing comes within a twentieth of a second.
#[cfg(unix)]
fn read_if_ready(buffer: &mut [u8]) -> Option<io::Result<usize>> {
    let mut wanted = libc::pollfd { fd: libc::STDIN_FILENO, events: libc::POLLIN, revents: 0 };
    // SAFETY: `wanted` is one valid `pollfd`.
    match unsafe { libc::poll(&mut wanted, 1, 50) } {
        0 => return None,
        ..0 => return Some(Err(io::Error::last_os_error())),
        _ => {}
    }
    // `io::stdin` would read ahead into a buffer of its own, which `poll` cannot see.
    // SAFETY: `buffer` is writable for its whole length.
    let count = unsafe { libc::read(libc::STDIN_FILENO, buffer.as_mut_ptr().cast(), buffer.len()) };
    Some(usize::try_from(count).map_err(|_| io::Error::last_os_error()))
}

#[cfg(not(unix))]
fn read_if_ready(buffer: &mut [u8]) -> Option<io::Result<usize>> {
    Some(io::stdin().read(buffer))
}
