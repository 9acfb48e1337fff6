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
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, GetFileType};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Diagnostics::ToolHelp::*;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;
use windows_sys::core::BOOL;

use super::portable::OutputFiles;
use super::{Activity, Job, Process, TICK, interrupt};
use crate::run::limits::{Exit, Limits, Overdue, Usage};

struct InJob {
    child: Child,
    /// Closing it kills all its processes, also when we are killed.
    job: OwnedHandle,
    main_thread: OwnedHandle,
    /// `None` for a program on the user's own terminal.
    limits: Option<(Limits, OutputFiles)>,
    seen: Usage,
    overdue: Overdue,
    last_look: Instant,
    /// The wall-clock time at which the CPU time last grew.
    last_progress: Duration,
}

pub fn start(job: &Job, streams: [&File; 3]) -> io::Result<Box<dyn Process>> {
    let limits = Some((job.limits, OutputFiles::of(streams)?));
    // In a group of its own, the program does not get the console's Ctrl-C. We stop it.
    Ok(Box::new(InJob::spawn(job.command_with(streams)?, CREATE_NEW_PROCESS_GROUP, limits)?))
}

/// Runs a program on our own console with no limits. The linker has set the size of its stack.
pub fn run_attached(command: Command, _stack: u64) -> io::Result<Exit> {
    super::wait(&mut InJob::spawn(command, 0, None)?)
}

impl InJob {
    fn spawn(
        mut command: Command,
        flags: u32,
        limits: Option<(Limits, OutputFiles)>,
    ) -> io::Result<Self> {
        let mut settings = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        settings.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&settings) as u32);
        // SAFETY: null asks for the defaults, and the struct fits the class and outlives the call.
        let job = owned(unsafe { CreateJobObjectW(null(), null()) })?;
        check(unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const settings).cast(), size)
        })?;
        // Suspended, it cannot start another process before it is in the job.
        let mut child = command.creation_flags(flags | CREATE_SUSPENDED).spawn()?;
        // SAFETY: both handles are open.
        let assigned =
            check(unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) });
        let main_thread =
            assigned.and_then(|()| first_thread(child.id())).inspect_err(|_| _ = child.kill())?;
        let (seen, overdue, last_progress) = (Usage::default(), Overdue::No, Duration::ZERO);
        let mut process = Self {
            child,
            job,
            main_thread,
            limits,
            seen,
            overdue,
            last_look: Instant::now(),
            last_progress,
        };
        process.seen = process.usage();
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
            let (class, size) = (JobObjectBasicAccountingInformation, size_of_val(&totals) as u32);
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
}

impl Process for InJob {
    fn poll(&mut self) -> io::Result<Option<Exit>> {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.child.as_raw_handle(), TICK.as_millis() as u32) };
        // A longer gap means that we were frozen too.
        self.seen.wall +=
            std::mem::replace(&mut self.last_look, Instant::now()).elapsed().min(25 * TICK);
        let (status, now) = (self.child.try_wait()?, self.usage());
        if now.cpu > self.seen.cpu {
            self.last_progress = self.seen.wall;
        }
        self.seen = self.seen.max(now);
        if let (None, Some((limits, outputs))) = (status, &self.limits) {
            if self.seen.wall > limits.wall {
                self.overdue = Overdue::after(self.seen.wall, self.last_progress);
            }
            if limits.must_stop(&self.seen)
                || outputs.pass(limits.output)
                || self.overdue != Overdue::No
            {
                self.stop();
            }
        }
        Ok(status.map(|status| Exit { status, usage: self.seen, overdue: self.overdue }))
    }

    fn stop(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }

    fn activity(&self) -> Activity {
        Activity::Unknown(self.seen.time())
    }
}

/// The only thread of a process that was started suspended. `Child` does not give its handle.
fn first_thread(process: u32) -> io::Result<OwnedHandle> {
    let mut entry =
        THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    // SAFETY: the snapshot stays open, and `entry` has its size filled in.
    unsafe {
        let threads = owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0))?;
        check(Thread32First(threads.as_raw_handle(), &mut entry))?;
        while entry.th32OwnerProcessID != process {
            check(Thread32Next(threads.as_raw_handle(), &mut entry))?;
        }
        owned(OpenThread(THREAD_SUSPEND_RESUME | THREAD_QUERY_INFORMATION, 0, entry.th32ThreadID))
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

pub fn is_regular(file: &File) -> bool {
    // SAFETY: the handle is open.
    unsafe { GetFileType(file.as_raw_handle()) == FILE_TYPE_DISK }
}

/// Our children inherit this mode, so one that crashes ends at once and shows no dialog box.
pub fn prepare() {
    // SAFETY: the call takes only flags.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

pub fn shut_down() {}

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
