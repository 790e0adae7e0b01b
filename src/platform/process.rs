//! The process's arguments and environment, and Ctrl-C.

use std::ffi::OsString;

/// The command line. Windows' shells leave wildcards to the program, so there they are expanded here.
#[cfg(feature = "cli")]
pub fn arguments() -> impl Iterator<Item = OsString> {
    wild::args_os()
}

/// The environment's names and values. In a browser there are none, and asking would panic.
pub fn environment() -> Vec<(OsString, OsString)> {
    if cfg!(target_family = "wasm") { Vec::new() } else { std::env::vars_os().collect() }
}

/// Ends the process as an unhandled Ctrl-C would. A shell stops its loop or its script only for a
/// command that ends this way; one that exits with 130 is taken to have dealt with the signal.
#[cfg(feature = "cli")]
pub fn die_of_interrupt() -> ! {
    #[cfg(unix)]
    // SAFETY: neither call takes a pointer, and the default action needs nothing of ours.
    unsafe {
        libc::signal(libc::SIGINT, libc::SIG_DFL);
        libc::raise(libc::SIGINT);
    }
    #[cfg(windows)]
    std::process::exit(windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT);
    // The first process of a container cannot be killed by its own signal.
    #[cfg(not(windows))]
    std::process::exit(130)
}
