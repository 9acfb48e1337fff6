//! The runner for Linux and macOS, which measures CPU time and resident memory.
//!
//! A child's peak memory starts from its parent's: from our own peak after the default spawn, but
//! only from our present heap after a fork. So we fork, by way of `pre_exec`, and keep the heap
//! small. `RLIMIT_AS` would refuse programs that reserve much and touch little, which the judge
//! accepts. Instead one watchdog thread looks at all running programs every 10 ms.

use std::fs::File;
use std::io;
use std::mem::zeroed;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use libc::{c_int, pid_t};

use super::{Limits, SIGNAL, Usage, check_interrupt};

struct Watched {
    pid: pid_t,
    start: Instant,
    limits: Limits,
    /// The most that the watchdog saw. The kernel's final figures can be a little lower.
    seen: Usage,
}

fn running() -> MutexGuard<'static, Vec<Watched>> {
    static RUNNING: Mutex<Vec<Watched>> = Mutex::new(Vec::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn execute(
    command: &mut Command,
    limits: Limits,
    _outputs: [&File; 2],
) -> io::Result<(ExitStatus, Usage)> {
    static WATCHDOG: Once = Once::new();
    WATCHDOG.call_once(|| _ = thread::spawn(watchdog));

    grow_stack(command.process_group(0), limits.memory);
    // SAFETY: the closure only makes system calls, which is allowed between fork and exec.
    unsafe {
        command.pre_exec(move || {
            set_limit(libc::RLIMIT_FSIZE as _, limits.output + 1);
            set_limit(libc::RLIMIT_CORE as _, 0);
            libc::signal(libc::SIGXFSZ, libc::SIG_DFL);
            // These two end the program if we are killed outright, watchdog and all.
            set_limit(libc::RLIMIT_CPU as _, limits.cpu.as_secs() + 2);
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        });
    }
    let start = Instant::now();
    let pid = command.spawn()?.id() as pid_t;
    running().push(Watched { pid, start, limits, seen: Usage::default() });

    // Leave the child unreaped for now, so that its number cannot pass to a process that we, or
    // the watchdog, then kill.
    // SAFETY: all zeroes are valid for these plain C structs, and the pointers outlive the calls.
    let (mut info, mut usage, mut status) = unsafe { (zeroed(), zeroed::<libc::rusage>(), 0) };
    let flags = libc::WEXITED | libc::WNOWAIT;
    let waited = retry(|| unsafe { libc::waitid(libc::P_PID, pid as _, &mut info, flags) });
    let wall = start.elapsed();
    let seen = running().extract_if(.., |watched| watched.pid == pid).next().map(|w| w.seen);
    kill_group(pid);
    waited.and(retry(|| unsafe { libc::wait4(pid, &mut status, 0, &mut usage) }))?;

    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let seen = seen.unwrap_or_default();
    let cpu = seen.cpu.max(Some(time(usage.ru_utime) + time(usage.ru_stime)));
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let memory = seen.memory.max(Some(usage.ru_maxrss as u64 * unit));
    Ok((ExitStatus::from_raw(status), Usage { wall, cpu, memory, stack: seen.stack }))
}

fn watchdog() {
    loop {
        thread::sleep(Duration::from_millis(10));
        for Watched { pid, start, limits, seen } in running().iter_mut() {
            let (cpu, memory) = sample(*pid).unwrap_or_default();
            (seen.cpu, seen.memory) = (seen.cpu.max(Some(cpu)), seen.memory.max(Some(memory)));
            let over = cpu > limits.cpu || memory > limits.memory || start.elapsed() > limits.wall;
            if over || check_interrupt().is_err() {
                seen.stack = seen.stack.or_else(|| stack_size(*pid));
                kill_group(*pid);
            }
        }
    }
}

/// A running process's CPU time and resident bytes.
#[cfg(target_os = "linux")]
fn sample(pid: pid_t) -> Option<(Duration, u64)> {
    let stat = std::fs::read(format!("/proc/{pid}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // proc(5) numbers the fields from 1. The second is a name in brackets, which can hold blanks.
    let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    // SAFETY: `sysconf` takes no pointers.
    let (ticks, page) =
        unsafe { (libc::sysconf(libc::_SC_CLK_TCK), libc::sysconf(libc::_SC_PAGESIZE)) };
    Some((Duration::from_secs(field(14)? + field(15)?) / ticks as u32, field(24)? * page as u64))
}

/// A running process's CPU time and resident bytes.
#[cfg(target_os = "macos")]
#[allow(deprecated)] // libc points to another crate for the time base, but the call is the same.
fn sample(pid: pid_t) -> Option<(Duration, u64)> {
    // SAFETY: all zeroes are valid for both structs, and each call is given the one that it fills.
    let (usage, base) = unsafe {
        let (mut usage, mut base) = (zeroed::<libc::rusage_info_v2>(), zeroed());
        if libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V2, (&raw mut usage).cast()) != 0 {
            return None;
        }
        libc::mach_timebase_info(&mut base);
        (usage, base)
    };
    let ticks = usage.ri_user_time + usage.ri_system_time;
    let nanoseconds = (ticks * u64::from(base.numer)).checked_div(u64::from(base.denom))?;
    Some((Duration::from_nanos(nanoseconds), usage.ri_resident_size))
}

/// The bytes of a running process's main stack. Only Linux tells.
fn stack_size(pid: pid_t) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kib = status.split_once("VmStk:")?.1.split_whitespace().next()?;
    Some(kib.parse::<u64>().ok()? * 1024)
}

/// Lets the main thread's stack grow to just under `memory` bytes. The margin makes endless
/// recursion overflow the stack, which Rust names, before it passes the memory limit.
pub fn grow_stack(command: &mut Command, memory: u64) {
    let stack = (memory - (memory / 2).min(6 << 20)) & !0xffff;
    // SAFETY: the closure only makes system calls, which is allowed between fork and exec.
    unsafe {
        command.pre_exec(move || {
            set_limit(libc::RLIMIT_STACK as _, stack);
            Ok(())
        });
    }
}

/// Sets a soft limit, or as much of it as the system allows.
fn set_limit(resource: c_int, value: u64) {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointer outlives both calls.
    unsafe {
        if libc::getrlimit(resource as _, &mut limit) == 0 {
            limit.rlim_cur = limit.rlim_max.min(value as _);
            libc::setrlimit(resource as _, &limit);
        }
    }
}

/// Kills a program and all that it started.
fn kill_group(pid: pid_t) {
    // SAFETY: `killpg` takes no pointers.
    unsafe { libc::killpg(pid, libc::SIGKILL) };
}

/// Repeats a system call that a signal cut short.
fn retry(mut call: impl FnMut() -> c_int) -> io::Result<()> {
    while call() == -1 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(())
}

/// From now on, Ctrl-C and its like stop all programs and make `check_interrupt` fail.
pub fn catch_interrupts() {
    extern "C" fn note(signal: c_int) {
        SIGNAL.store(signal, Relaxed);
    }
    // SAFETY: the handler only stores to an atomic.
    unsafe {
        libc::signal(libc::SIGINT, note as *const () as libc::sighandler_t);
        libc::signal(libc::SIGTERM, note as *const () as libc::sighandler_t);
        // `nohup` asks for this one to be ignored.
        if libc::signal(libc::SIGHUP, note as *const () as libc::sighandler_t) == libc::SIG_IGN {
            libc::signal(libc::SIGHUP, libc::SIG_IGN);
        }
    }
}

/// Lets what the command leaves behind outlive a Ctrl-C or hang-up that is meant for us.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}
