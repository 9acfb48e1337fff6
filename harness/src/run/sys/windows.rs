//! The runner for Windows. Each program runs in a job object, which holds all that it starts.
//!
//! A job's own memory limit counts memory that is only committed, which the judge does not. So we
//! look at the program on every tick, as on Unix.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::sync::LazyLock;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, GetFileType};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;
use windows_sys::core::BOOL;

use super::{Activity, Ceilings, Job, TICK, interrupt};
use crate::run::limits::{Exit, Limits, Usage};
use crate::run::watchdog::Watchdog;

/// The job that we are in ourselves, and so each program from its first moment. If we are killed
/// before a program has joined its own job, this one ends it. Programs can run without it.
static OWN_JOB: LazyLock<io::Result<OwnedHandle>> = LazyLock::new(|| {
    let job = new_job()?;
    // SAFETY: both handles are open. A static is never dropped, so the job closes only as we end.
    check(unsafe { AssignProcessToJobObject(job.as_raw_handle(), GetCurrentProcess()) })?;
    Ok(job)
});

pub struct Process {
    child: Child,
    job: OwnedHandle,
    main_thread: OwnedHandle,
    watchdog: Watchdog,
    output_limit: u64,
    /// The output streams that are files, since Windows cannot limit the size of a file.
    outputs: Vec<File>,
    last_look: Instant,
}

/// `metadata` takes a pipe for a file.
fn is_regular(file: &File) -> bool {
    // SAFETY: the handle is open.
    unsafe { GetFileType(file.as_raw_handle()) == FILE_TYPE_DISK }
}

pub fn start(job: &Job, streams: [&File; 3]) -> io::Result<Process> {
    let [stdin, stdout, stderr] = streams;
    let mut command = job.command();
    command.stdin(stdin.try_clone()?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    // In a group of its own, the program does not get the console's Ctrl-C. We stop it.
    command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
    // A copy of a pipe would hide its end from the reader.
    let files = [stdout, stderr].into_iter().filter(|file| is_regular(file));
    Process::spawn(command, job.limits, files.map(File::try_clone).collect::<io::Result<_>>()?)
}

/// Runs a program on our own console with no limits. The linker has set the size of its stack.
pub fn run_attached(mut command: Command, _stack: u64) -> io::Result<Exit> {
    command.creation_flags(CREATE_SUSPENDED);
    super::wait(&mut Process::spawn(command, Limits::NONE, Vec::new())?)
}

impl Process {
    /// The command must start suspended, so that it starts no process before it is in the job.
    fn spawn(mut command: Command, limits: Limits, outputs: Vec<File>) -> io::Result<Self> {
        LazyLock::force(&OWN_JOB);
        let job = new_job()?;
        let mut child = command.spawn()?;
        // SAFETY: both handles are open.
        let assigned =
            check(unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) });
        let main_thread =
            assigned.and_then(|()| first_thread(&child)).inspect_err(|_| _ = child.kill())?;
        let mut process = Self {
            child,
            job,
            main_thread,
            watchdog: Watchdog::new(limits),
            output_limit: limits.output,
            outputs,
            last_look: Instant::now(),
        };
        process.watchdog.seen = process.usage();
        // SAFETY: the handle is open.
        check(BOOL::from(
            unsafe { ResumeThread(process.main_thread.as_raw_handle()) } != u32::MAX,
        ))?;
        Ok(process)
    }

    fn usage(&self) -> Usage {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let mut memory = PROCESS_MEMORY_COUNTERS::default();
        let [mut created, mut exited, mut kernel, mut user] = [FILETIME::default(); 4];
        // SAFETY: the handles are open, and each call gets the struct that it fills, with its size.
        unsafe {
            let class = JobObjectBasicAccountingInformation;
            let size = size_of_val(&totals) as u32;
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                class,
                (&raw mut totals).cast(),
                size,
                null_mut(),
            );
            GetThreadTimes(
                self.main_thread.as_raw_handle(),
                &mut created,
                &mut exited,
                &mut kernel,
                &mut user,
            );
            K32GetProcessMemoryInfo(
                self.child.as_raw_handle(),
                &mut memory,
                size_of_val(&memory) as u32,
            );
        }
        // The job counts every thread. Wine keeps no such count, but it knows the main thread's.
        let ticks =
            |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
        let ticks = (ticks(kernel) + ticks(user))
            .max((totals.TotalKernelTime + totals.TotalUserTime) as u64);
        let memory = Some(memory.PeakWorkingSetSize as u64).filter(|&bytes| bytes > 0);
        Usage { cpu: Some(Duration::from_nanos(100 * ticks)), memory, ..Usage::default() }
    }

    pub fn poll(&mut self) -> io::Result<Option<Exit>> {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.child.as_raw_handle(), TICK.as_millis() as u32) };
        let gap = std::mem::replace(&mut self.last_look, Instant::now()).elapsed();
        let status = self.child.try_wait()?;
        self.watchdog.note(gap, self.usage());
        let Some(status) = status else {
            let is_over =
                |file: &File| file.metadata().is_ok_and(|it| it.len() > self.output_limit);
            if self.outputs.iter().any(is_over) || self.watchdog.must_stop(|_| false) {
                self.stop();
            }
            return Ok(None);
        };
        Ok(Some(Exit { status, usage: self.watchdog.seen, overdue: self.watchdog.overdue }))
    }

    pub fn stop(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }

    pub fn activity(&self) -> Activity {
        Activity::Unknown(self.watchdog.seen.time())
    }
}

/// Closing the job kills all its processes, also when we are killed.
fn new_job() -> io::Result<OwnedHandle> {
    let mut settings = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    settings.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    let class = JobObjectExtendedLimitInformation;
    let size = size_of_val(&settings) as u32;
    // SAFETY: null asks for the defaults, and the struct fits the class and outlives the call.
    let job = owned(unsafe { CreateJobObjectW(null(), null()) })?;
    check(unsafe {
        SetInformationJobObject(job.as_raw_handle(), class, (&raw const settings).cast(), size)
    })?;
    Ok(job)
}

// The documented way, a Toolhelp snapshot, lists every thread on the system.
#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    fn NtGetNextThread(
        process: HANDLE,
        after: HANDLE,
        access: u32,
        attributes: u32,
        flags: u32,
        thread: *mut HANDLE,
    ) -> i32;
}

/// The only thread of a process that was started suspended. `Child` does not give its handle.
fn first_thread(child: &Child) -> io::Result<OwnedHandle> {
    let access = THREAD_SUSPEND_RESUME | THREAD_QUERY_INFORMATION;
    let mut thread = null_mut();
    // SAFETY: the process's handle is open, and `thread` outlives the call.
    match unsafe { NtGetNextThread(child.as_raw_handle(), null_mut(), access, 0, 0, &mut thread) } {
        0 => owned(thread),
        status => Err(io::Error::other(format!("its thread was not found (status {status:#x})"))),
    }
}

/// Takes over a handle that a call has just returned.
fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    check(BOOL::from(!handle.is_null() && handle != INVALID_HANDLE_VALUE))?;
    // SAFETY: the handle is valid, and nothing else owns it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn check(success: BOOL) -> io::Result<()> {
    if success == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Our children inherit this mode, so one that crashes ends at once and shows no dialog box.
pub fn prepare() {
    // SAFETY: the call takes only flags.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

pub fn shut_down() {}

pub fn ceilings() -> Ceilings {
    Ceilings { file: u64::MAX, stack: u64::MAX }
}

pub fn catch_interrupts() {
    extern "system" fn note(_event: u32) -> BOOL {
        // The number of SIGINT, so that the exit code is 130 as on Unix.
        interrupt::SIGNAL.store(2, Relaxed);
        1
    }
    // SAFETY: the handler only stores to an atomic.
    unsafe { SetConsoleCtrlHandler(Some(note), 1) };
}

/// The clipboard of Windows needs no process to stay behind.
pub fn detach(_: &mut Command) {}

/// All our children belong to a job that ends with us, so none can stay behind.
pub fn start_in_background(_: Command) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_has_no_job_of_its_own_yet_is_in_ours() {
        let ours = OWN_JOB.as_ref().unwrap();
        let mut command = Command::new(std::env::current_exe().unwrap());
        let mut child = command.creation_flags(CREATE_SUSPENDED).spawn().unwrap();
        let mut is_inside = 0;
        // SAFETY: both handles are open, and `is_inside` outlives the call.
        unsafe { IsProcessInJob(child.as_raw_handle(), ours.as_raw_handle(), &mut is_inside) };
        child.kill().unwrap();
        child.wait().unwrap();
        assert_ne!(is_inside, 0);
    }
}
