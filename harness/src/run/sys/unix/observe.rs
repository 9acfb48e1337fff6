//! Looks at a running program. Linux tells the most, through `/proc`.

#[cfg(target_os = "linux")]
pub use linux::*;
#[cfg(target_os = "macos")]
pub use macos::*;

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::time::Duration;

    use rustix::process::Pid;

    use crate::run::limits::Usage;
    use crate::run::sys::Activity;

    fn read(folder: &str, file: &str) -> String {
        String::from_utf8_lossy(&fs::read(format!("{folder}/{file}")).unwrap_or_default()).into()
    }

    /// The `/proc` folders of a process and its descendants.
    fn family(pid: Pid) -> Vec<String> {
        let mut pending = vec![pid.as_raw_pid().to_string()];
        let mut folders = Vec::new();
        while let Some(pid) = pending.pop() {
            let folder = format!("/proc/{pid}");
            let children = read(&folder, &format!("task/{pid}/children"));
            pending.extend(children.split_whitespace().map(String::from));
            folders.push(folder);
        }
        folders
    }

    /// The `/proc` folders of all their threads.
    fn threads(pid: Pid) -> Vec<String> {
        let lists = family(pid).into_iter().flat_map(|folder| fs::read_dir(folder + "/task"));
        lists.flatten().flatten().map(|entry| entry.path().display().to_string()).collect()
    }

    /// A field of a `stat` file, numbered from 1 as in proc(5). The second can hold blanks.
    fn field(stat: &str, number: usize) -> &str {
        stat.rsplit_once(") ").and_then(|(_, rest)| rest.split(' ').nth(number - 3)).unwrap_or("")
    }

    /// The CPU time of the whole family, and the resident memory of its largest member.
    pub fn usage(pid: Pid) -> Usage {
        let mut ticks = 0;
        let mut pages = 0;
        for stat in family(pid).iter().map(|folder| read(folder, "stat")) {
            let number = |number: usize| field(&stat, number).parse::<u64>().unwrap_or(0);
            ticks += (14..=17).map(number).sum::<u64>();
            pages = pages.max(number(24));
        }
        let cpu = Some(Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second() as u32);
        Usage { cpu, memory: Some(pages * rustix::param::page_size() as u64), ..Usage::default() }
    }

    /// How long the program has been ready to run while other programs had the cores.
    pub fn time_without_a_core(pid: Pid) -> Duration {
        let waited = |thread: &String| read(thread, "schedstat").split(' ').nth(1)?.parse().ok();
        Duration::from_nanos(threads(pid).iter().filter_map(waited).max().unwrap_or(0))
    }

    /// The bytes of the main thread's stack.
    pub fn stack_size(pid: Pid) -> Option<u64> {
        let status = read(&format!("/proc/{}", pid.as_raw_pid()), "status");
        let kib = status.split_once("VmStk:")?.1.split_whitespace().next()?;
        Some(kib.parse::<u64>().ok()? * 1024)
    }

    pub fn activity(pid: Pid) -> Activity {
        let threads = threads(pid);
        let mut on_pipe = 0;
        for thread in &threads {
            // Running or ready to run, or waiting for the disk.
            if matches!(field(&read(thread, "stat"), 3), "R" | "D") {
                return Activity::Working;
            }
            // The kernel function in which the thread sleeps. Some kernels do not tell.
            match &*read(thread, "wchan") {
                "" | "0" => return Activity::Unknown(usage(pid).time()),
                function => on_pipe += usize::from(function.contains("pipe")),
            }
        }
        match on_pipe {
            0 => Activity::Asleep,
            all if all == threads.len() => Activity::OnPipe,
            // The other threads may wait for that one, or only pause.
            _ => Activity::Unknown(usage(pid).time()),
        }
    }
}

#[cfg(target_os = "macos")]
mod macos {
    use std::mem::zeroed;
    use std::time::Duration;

    use rustix::process::Pid;

    use crate::run::limits::Usage;
    use crate::run::sys::Activity;

    #[allow(deprecated)] // libc points to another crate for the time base, but the call is the same.
    pub fn usage(pid: Pid) -> Usage {
        // SAFETY: all zeroes are valid for both structs, and each call gets the one that it fills.
        let (usage, base) = unsafe {
            let mut usage = zeroed::<libc::rusage_info_v2>();
            let mut base = zeroed();
            libc::proc_pid_rusage(pid.as_raw_pid(), libc::RUSAGE_INFO_V2, (&raw mut usage).cast());
            libc::mach_timebase_info(&mut base);
            (usage, base)
        };
        let ticks = usage.ri_user_time + usage.ri_system_time;
        let nanoseconds = (ticks * u64::from(base.numer)).checked_div(u64::from(base.denom));
        let cpu = nanoseconds.map(Duration::from_nanos);
        Usage { cpu, memory: Some(usage.ri_resident_size), ..Usage::default() }
    }

    pub fn time_without_a_core(_: Pid) -> Duration {
        Duration::ZERO
    }

    pub fn stack_size(_: Pid) -> Option<u64> {
        None
    }

    pub fn activity(pid: Pid) -> Activity {
        Activity::Unknown(usage(pid).time())
    }
}
