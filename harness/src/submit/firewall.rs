//! Finds source text that the submit form's firewall is reported to take for HTML.

const COMMENT_MARKS: [&str; 2] = ["-->", "<!--"];
/// After `<`, any word that begins with one of these.
const PREFIXES: [&str; 5] = ["script", "style", "svg", "form", "marquee"];
/// After `<`, exactly one of these, unless `>` comes next.
const WORDS: [&str; 17] = [
    "set", "base", "body", "link", "meta", "frame", "iframe", "object", "img", "image", "embed",
    "param", "video", "audio", "applet", "animate", "bindings",
];

/// Each such text with its line, counted from 1.
pub fn trips(source: &str) -> Vec<(usize, &str)> {
    let lower = source.to_ascii_lowercase();
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let trip_length = |rest: &str| {
        if let Some(mark) = COMMENT_MARKS.iter().find(|mark| rest.starts_with(**mark)) {
            return Some(mark.len());
        }
        // Stop at another `<`, which gets its own turn.
        let after = rest.strip_prefix('<')?;
        let after = after.trim_start_matches(|c: char| c.is_ascii() && !is_word(c) && c != '<');
        let (word, next) = after.split_at(after.find(|c| !is_word(c)).unwrap_or(after.len()));
        let trips = PREFIXES.iter().any(|prefix| word.starts_with(prefix))
            || WORDS.contains(&word) && !next.starts_with('>');
        trips.then_some(rest.len() - next.len())
    };
    let found = lower.match_indices(['<', '-']).filter_map(|(at, _)| {
        let length = trip_length(&lower[at..])?;
        Some((source[..at].matches('\n').count() + 1, &source[at..at + length]))
    });
    found.collect()
}

#[cfg(test)]
mod tests {
    use super::trips;

    #[test]
    fn finds_what_looks_like_html() {
        assert_eq!(trips("a\nif i < set.len() {"), [(2, "< set")]);
        assert_eq!(trips("while x <= Base {\n// a --> b"), [(1, "<= Base"), (2, "-->")]);
        assert_eq!(trips("// 한글 <!-- x\n1 << formula"), [(1, "<!--"), (2, "< formula")]);
        assert_eq!(trips("Vec<Style>"), [(1, "<Style")]);
        assert_eq!(trips("x <\n  (link"), [(1, "<\n  (link")]);
    }

    #[test]
    fn leaves_ordinary_code_alone() {
        for code in
            ["Vec<HashSet<u32>>", "Vec<Set>", "i < sets.len()", "a < base_2", "fn f() -> u8", "<"]
        {
            assert_eq!(trips(code), [], "{code}");
        }
    }
}
