//! Sorting. The standard sort is a lot of code for each type, and that makes the first build slow.
//! So everything here sorts one type of key, and then moves the items.

type Key = Vec<(u64, Vec<u8>)>;

/// Sorts by a name, with 2 before 10. Equal items keep their order.
pub fn by_name<T>(items: &mut Vec<T>, name: impl Fn(&T) -> String) {
    rearrange(items, items.iter().map(|item| natural_key(&name(item))).collect());
}

/// Equal items keep their order.
pub fn by_number<T>(items: &mut Vec<T>, number: impl Fn(&T) -> u64) {
    rearrange(items, items.iter().map(|item| vec![(number(item), Vec::new())]).collect());
}

fn rearrange<T>(items: &mut Vec<T>, keys: Vec<Key>) {
    let mut old: Vec<Option<T>> = items.drain(..).map(Some).collect();
    for index in sorted_indices(&keys) {
        items.extend(old[index].take());
    }
}

fn sorted_indices(keys: &[Key]) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..keys.len());
    indices.sort_unstable_by_key(|&index| (&keys[index], index));
    indices
}

/// Runs of digits compare by their length first.
fn natural_key(name: &str) -> Key {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| match run[0].is_ascii_digit() {
        true => {
            let zeros = run.iter().take_while(|&&digit| digit == b'0').count();
            ((run.len() - zeros) as u64, run[zeros..].to_vec())
        }
        false => (u64::MAX, run.to_vec()),
    })
    .collect()
}
