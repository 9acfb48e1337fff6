//! Spreads numbered jobs over threads, with results that do not depend on how many there are.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;

use anyhow::Result;

/// One job a core.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Locks a mutex, also after another thread has panicked with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on the items, while `read` gets the results in the items' order.
/// Once `read` has returned, no more work begins.
pub fn with_results<'a, I: Sync, T: Send, R>(
    items: &'a [I],
    jobs: usize,
    work: impl Fn(&'a I) -> T + Sync,
    read: impl FnOnce(&mut dyn Iterator<Item = T>) -> R,
) -> R {
    if jobs.min(items.len()) <= 1 {
        return read(&mut items.iter().map(work));
    }
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..jobs.min(items.len()) {
            let sender = sender.clone();
            let indices = numbers(&next).take_while(|&index| index < items.len());
            let mut results = indices.map(|index| (index, work(&items[index])));
            // Sending fails once `read` has returned, and that ends the thread.
            scope.spawn(move || results.all(|result| sender.send(result).is_ok()));
        }
        drop(sender);
        let mut early = HashMap::new();
        let wait_for = move |due: usize| {
            while !early.contains_key(&due) {
                let (index, result) = receiver.recv().ok()?;
                early.insert(index, result);
            }
            early.remove(&due)
        };
        read(&mut (0..items.len()).map_while(wait_for))
    })
}

/// Runs `work` on every item, and hands the results to `each` in the items' order.
/// Stops early if `each` fails.
pub fn in_order<'a, I: Sync, T: Send>(
    items: &'a [I],
    jobs: usize,
    work: impl Fn(&'a I) -> T + Sync,
    mut each: impl FnMut(&'a I, T) -> Result<()>,
) -> Result<()> {
    with_results(items, jobs, work, |results| {
        items.iter().zip(results).try_for_each(|(item, result)| each(item, result))
    })
}

/// The numbers that one thread takes from a shared counter.
fn numbers(next: &AtomicUsize) -> impl Iterator<Item = usize> {
    std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
}

/// Runs `work` on every item, and returns the results in the items' order.
pub fn map<'a, I: Sync, T: Send>(
    items: &'a [I],
    jobs: usize,
    work: impl Fn(&'a I) -> T + Sync,
) -> Vec<T> {
    with_results(items, jobs, work, |results| results.collect())
}

/// Like [`map`], for work that takes its item and may fail. No work begins after the first error.
pub fn try_map_owned<I: Send, T: Send>(
    items: Vec<I>,
    jobs: usize,
    work: impl Fn(I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let items = Vec::from_iter(items.into_iter().map(|item| Mutex::new(Some(item))));
    let take = |item: &Mutex<Option<I>>| {
        let item = lock(item).take();
        item.map(&work)
    };
    with_results(&items, jobs, take, |results| results.flatten().collect())
}

/// The lowest number below `count` for which `work` gives something, and what it gives.
pub fn find_first<T: Send>(
    count: usize,
    jobs: usize,
    work: impl Fn(usize) -> Option<T> + Sync,
) -> Option<(usize, T)> {
    let next = AtomicUsize::new(0);
    let end = AtomicUsize::new(count);
    let finds = Mutex::new(Vec::new());
    // Numbers are handed out in order, so all below a find are finished before we return.
    let search = || {
        let mut indices = numbers(&next).take_while(|&index| index < end.load(Relaxed));
        if let Some(found) = indices.find_map(|index| Some((index, work(index)?))) {
            end.fetch_min(found.0, Relaxed);
            lock(&finds).push(found);
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs.min(count) {
            scope.spawn(search);
        }
        search();
    });
    lock(&finds).drain(..).min_by_key(|(index, _)| *index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_when_the_first_job_ends_last() {
        let finished = AtomicUsize::new(0);
        let work = |&number: &usize| {
            while number == 0 && finished.load(Relaxed) < 9 {
                thread::yield_now();
            }
            finished.fetch_add(1, Relaxed);
            number * 2
        };
        assert_eq!(map(&Vec::from_iter(0..10), 3, work), Vec::from_iter((0..20).step_by(2)));
    }

    #[test]
    fn an_error_ends_the_handing_over() {
        let mut seen = Vec::new();
        let each = |_: &u8, number: u8| {
            seen.push(number);
            anyhow::ensure!(number < 2);
            Ok(())
        };
        assert!(in_order(&[0, 1, 2, 3, 4], 2, |&number| number, each).is_err());
        assert_eq!(seen, [0, 1, 2]);
    }

    #[test]
    fn the_lowest_find_wins_even_when_it_comes_last() {
        let later_found = AtomicUsize::new(0);
        let work = |number: usize| {
            while number == 3 && later_found.load(Relaxed) == 0 {
                thread::yield_now();
            }
            later_found.fetch_add(usize::from(number == 7), Relaxed);
            if number % 4 == 3 { Some(number * 10) } else { None }
        };
        assert_eq!(find_first(100, 2, work), Some((3, 30)));
        assert_eq!(find_first(3, 2, work), None);
        assert_eq!(find_first(0, 2, work), None);
    }
}
