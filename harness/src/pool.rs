//! Spreads numbered jobs over threads, with results that do not depend on how many there are.

use std::collections::BTreeMap;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

/// One job a core.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on every item, and hands the results to `each` in the items' order.
/// Stops early if `each` fails.
pub fn in_order<'a, I: Sync, T: Send>(
    items: &'a [I],
    jobs: usize,
    work: impl Fn(&'a I) -> T + Sync,
    mut each: impl FnMut(&I, T) -> Result<()>,
) -> Result<()> {
    if jobs.min(items.len()) <= 1 {
        return items.iter().try_for_each(|item| each(item, work(item)));
    }
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..jobs.min(items.len()) {
            let (sender, next, work) = (sender.clone(), &next, &work);
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Relaxed);
                    if items.get(index).is_none_or(|item| sender.send((index, work(item))).is_err())
                    {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let (mut waiting, mut due) = (BTreeMap::new(), 0);
        for (index, result) in receiver {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&due) {
                each(&items[due], result)?;
                due += 1;
            }
        }
        Ok(())
    })
}

/// The lowest number below `count` for which `work` gives something, and what it gives.
pub fn find_first<T: Send>(
    count: usize,
    jobs: usize,
    work: impl Fn(usize) -> Option<T> + Sync,
) -> Option<(usize, T)> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
    // Numbers are handed out in order, so all below a find are finished before we return.
    let search = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let mut indices = indices.take_while(|&index| index < end.load(Relaxed));
        let found = indices.find_map(|index| Some((index, work(index)?)))?;
        end.fetch_min(found.0, Relaxed);
        Some(found)
    };
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..jobs.min(count)).map(|_| scope.spawn(search)).collect();
        let own = search();
        let theirs =
            helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|p| resume_unwind(p)));
        theirs.chain([own]).flatten().min_by_key(|(index, _)| *index)
    })
}
