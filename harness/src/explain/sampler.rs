// Not a module of the harness: this text is added to a copy of a slow solver. It prints the stack
// at intervals of CPU time, and ends the program after the last one. It must compile in every
// edition, and beside any macros of the user's.
mod __boj_sampler {
    use std::os::raw::{c_int, c_long};
    use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

    const SAMPLES: i64 = 5;
    const SIGPROF: c_int = 27;
    const ITIMER_PROF: c_int = 2;

    extern "C" {
        fn signal(number: c_int, handler: extern "C" fn(c_int)) -> usize;
        fn setitimer(which: c_int, new: *const [c_long; 4], old: usize) -> c_int;
        fn fork() -> c_int;
        fn waitpid(child: c_int, status: usize, options: c_int) -> c_int;
        fn alarm(seconds: u32) -> u32;
        fn write(file: c_int, bytes: *const u8, length: usize) -> isize;
        fn _exit(code: c_int) -> !;
    }

    static PAUSE: AtomicI64 = AtomicI64::new(0);
    static TAKEN: AtomicI64 = AtomicI64::new(0);

    // The system calls this before `main`.
    #[used]
    #[cfg_attr(target_os = "linux", link_section = ".init_array")]
    #[cfg_attr(target_os = "macos", link_section = "__DATA,__mod_init_func")]
    static START: extern "C" fn() = start;

    extern "C" fn start() {
        let pause = ::std::env::var("BOJ_SAMPLE_MICROSECONDS").unwrap_or_default();
        PAUSE.store(pause.parse().unwrap_or(0), Relaxed);
        unsafe { signal(SIGPROF, sample) };
        // A run begins with reading the input, which is seldom the cause.
        set_timer(6);
    }

    fn set_timer(pauses: c_long) {
        let pause = pauses * PAUSE.load(Relaxed) as c_long;
        unsafe { setitimer(ITIMER_PROF, &[0, 0, pause / 1_000_000, pause % 1_000_000], 0) };
    }

    // The signal may come in the middle of an allocation, where another one could crash or hang.
    // So a copy of the process looks at the stack, and at worst that one sample is lost.
    extern "C" fn sample(_: c_int) {
        unsafe {
            if fork() == 0 {
                alarm(3);
                let stack = ::std::backtrace::Backtrace::force_capture();
                let text = ::std::format!("\nboj sample\n{}\n", stack);
                write(2, text.as_ptr(), text.len());
                _exit(0);
            }
            if TAKEN.fetch_add(1, Relaxed) + 1 == SAMPLES {
                while waitpid(-1, 0, 0) > 0 {}
                _exit(0);
            }
        }
        set_timer(1);
    }
}
