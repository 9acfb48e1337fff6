//! # Interactor for problem {{id}}
//!
//! Returning from `main` accepts the solver. In this example, the case's `.in` holds a limit and a
//! secret number. The solver gets the limit and guesses, and each reply is `<`, `>` or `=`.

use boj_kit::{print_line, reject, Reader};

fn main() {
    let (mut input, mut solver) = (Reader::input(), Reader::solver());
    let (limit, secret): (i64, i64) = (input.read(), input.read());
    print_line!(limit);
    for _ in 0..30 {
        let guess = solver.within(1, limit);
        if guess == secret {
            print_line!("=");
            return;
        }
        print_line!(if secret < guess { "<" } else { ">" });
    }
    reject!("30 guesses did not find {secret}");
}
