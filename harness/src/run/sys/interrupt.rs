//! Turns Ctrl-C and its like into an error, so that destructors clean up on the way to `main`.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Once};
use std::thread;
use std::time::Duration;

/// The signal that asked us to stop, or 0.
pub(super) static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// How many calls of [`cancel_while`] are running.
static CANCELLING: AtomicUsize = AtomicUsize::new(0);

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
        0 if CANCELLING.load(Relaxed) > 0 => Err(Interrupted::Cancelled),
        0 => Ok(()),
        signal => Err(Interrupted::Signal(signal as u8)),
    }
}

/// Stops the work of every thread without a signal: [`check`] fails until `wait` has returned.
pub fn cancel_while<T>(wait: impl FnOnce() -> T) -> T {
    CANCELLING.fetch_add(1, Relaxed);
    let result = wait();
    CANCELLING.fetch_sub(1, Relaxed);
    result
}

/// Runs `work`, and interrupts it as soon as `is_unwanted` says so. It asks after each `pause`.
pub fn cancel_if<T>(
    is_unwanted: &(dyn Fn() -> bool + Sync),
    pause: Duration,
    work: impl FnOnce() -> T,
) -> T {
    let (working, receiver) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while receiver.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                if is_unwanted() {
                    _ = cancel_while(|| receiver.recv());
                }
            }
        });
        let _working = working;
        work()
    })
}
