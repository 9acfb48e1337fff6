//! Turns Ctrl-C and its like into an error, so that destructors clean up on the way to `main`.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};

/// The signal that asked us to stop, or 0.
pub(super) static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static CANCELLED: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interrupted {
    Signal(u8),
    /// The reader of our output has gone, as `head` does.
    ClosedPipe,
    /// The work is no longer wanted, as after a newer save.
    Cancelled,
}

impl Interrupted {
    /// Ends the process by the signal, since a shell loop stops only for that. Where that cannot be
    /// done, it gives the exit code that a shell would report.
    pub fn raise_again(self) -> u8 {
        let Self::Signal(signal) = self else { return 128 + 13 };
        #[cfg(unix)]
        let _ = signal_hook::low_level::emulate_default_handler(signal.into());
        128 + signal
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
        0 if CANCELLED.load(Relaxed) => Err(Interrupted::Cancelled),
        0 => Ok(()),
        signal => Err(Interrupted::Signal(signal as u8)),
    }
}

/// Stops the work of every thread without a signal: [`check`] fails until `wait` has returned.
pub fn cancel_while<T>(wait: impl FnOnce() -> T) -> T {
    CANCELLED.store(true, Relaxed);
    let result = wait();
    CANCELLED.store(false, Relaxed);
    result
}
