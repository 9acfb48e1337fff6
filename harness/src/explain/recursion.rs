// Not a module of the harness: on Linux, this text is added to a copy of a solver that may have
// overflowed its stack. When it does so again, a panic prints the innermost frames. That also works
// under `#![no_main]`. It must compile in every edition, and beside any macros of the user's.
mod __boj_recursion {
    use std::os::raw::c_int;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    const SIGSEGV: c_int = 11;
    const SA_ONSTACK: c_int = 0x0800_0000;
    const RTLD_NEXT: isize = -1;

    #[repr(C)]
    struct Action(extern "C" fn(c_int), [u64; 16], c_int, usize);
    #[repr(C)]
    struct Stack(*mut u8, c_int, usize);
    type Start = extern "C" fn(usize) -> usize;

    extern "C" {
        fn sigaction(number: c_int, new: *const Action, old: usize) -> c_int;
        fn sigaltstack(new: *const Stack, old: usize) -> c_int;
        fn alarm(seconds: u32) -> u32;
        fn pthread_self() -> usize;
        fn pthread_attr_getstacksize(attributes: usize, size: *mut usize) -> c_int;
        fn pthread_attr_setstacksize(attributes: usize, size: usize) -> c_int;
        fn dlsym(library: isize, name: *const u8) -> extern "C" fn(usize, usize, Start, usize) -> c_int;
    }

    static MAIN_THREAD: AtomicUsize = AtomicUsize::new(0);

    // The system calls this before `main`.
    #[used]
    #[link_section = ".init_array"]
    static START: extern "C" fn() = start;

    extern "C" fn start() {
        MAIN_THREAD.store(unsafe { pthread_self() }, Relaxed);
        unsafe { sigaction(SIGSEGV, &Action(report, [0; 16], SA_ONSTACK, 0), 0) };
        add_spare_stack();
    }

    fn add_spare_stack() {
        let spare = ::std::vec![0_u8; 1 << 20].leak();
        unsafe { sigaltstack(&Stack(spare.as_mut_ptr(), 0, spare.len()), 0) };
    }

    extern "C" fn report(_: c_int) {
        // The stack may have ended inside an allocation, and then the panic could hang.
        unsafe { alarm(2) };
        if MAIN_THREAD.load(Relaxed) == unsafe { pthread_self() } {
            ::std::panic!("boj overflow");
        }
        ::std::panic!("boj overflow in a thread");
    }

    // Takes the place of the system's function. Each thread gets a spare stack too, and no more
    // stack than the memory limit allows.
    #[no_mangle]
    extern "C" fn pthread_create(thread: usize, attributes: usize, start: Start, value: usize) -> c_int {
        extern "C" fn begin(work: usize) -> usize {
            let (start, value) = *unsafe { ::std::boxed::Box::from_raw(work as *mut (Start, usize)) };
            add_spare_stack();
            start(value)
        }
        let most = ::std::env::var("BOJ_STACK_BYTES").unwrap_or_default().parse().unwrap_or(0);
        let work = ::std::boxed::Box::into_raw(::std::boxed::Box::new((start, value))) as usize;
        let mut size = 0;
        unsafe {
            if attributes != 0 && pthread_attr_getstacksize(attributes, &mut size) == 0 && size > most {
                pthread_attr_setstacksize(attributes, most);
            }
            dlsym(RTLD_NEXT, b"pthread_create\0".as_ptr())(thread, attributes, begin, work)
        }
    }
}
