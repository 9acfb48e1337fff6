//! Turns Ctrl-C and its like into an error, so that destructors clean up on the way to `main`.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};

/// The signal that asked us to stop, or 0.
pub(super) static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static OUTDATED: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interrupted {
    Signal(u8),
    /// The reader of our output has gone, as `head` does.
    ClosedPipe,
    /// A newer save has made this work useless.
    Outdated,
}

impl Interrupted {
    /// What a shell reports for a process that the signal killed.
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Signal(signal) => 128 + signal,
            Self::ClosedPipe | Self::Outdated => 128 + 13,
        }
    }

    /// Ends the process by the signal. A shell loop stops only for that, not for an exit code.
    pub fn raise_again(self) {
        #[cfg(unix)]
        if let Self::Signal(signal) = self {
            _ = signal_hook::low_level::emulate_default_handler(signal.into());
        }
    }
}

impl fmt::Display for Interrupted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// From now on, a signal does not end the process. It makes [`check`] fail.
pub fn catch() {
    static ONCE: Once = Once::new();
    ONCE.call_once(super::native::catch_interrupts);
}

/// Fails once a signal has come. After [`catch`], every long loop must call this.
pub fn check() -> Result<(), Interrupted> {
    match SIGNAL.load(Relaxed) {
        0 if OUTDATED.load(Relaxed) => Err(Interrupted::Outdated),
        0 => Ok(()),
        signal => Err(Interrupted::Signal(signal as u8)),
    }
}

/// Makes [`check`] fail without a signal, which stops the work of every thread.
pub fn mark_outdated() {
    OUTDATED.store(true, Relaxed);
}

/// Lets [`check`] succeed again after [`mark_outdated`].
pub fn resume() {
    OUTDATED.store(false, Relaxed);
}
