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
    let trip_length = |rest: &str| {
        if let Some(mark) = COMMENT_MARKS.iter().find(|mark| rest.starts_with(**mark)) {
            return Some(mark.len());
        }
        let tag = to_next_word(rest.strip_prefix('<')?);
        // A tag may have a prefix that ends in a colon, as in `<T: Base` or `<std::form`.
        let prefix = &tag
            [..tag.find(|c: char| c.is_whitespace() || "<>\"'".contains(c)).unwrap_or(tag.len())];
        let after_colons = prefix.match_indices(':').map(|(at, _)| to_next_word(&tag[at + 1..]));
        [tag].into_iter().chain(after_colons).find_map(|tag| {
            let (word, next) = tag.split_at(tag.find(|c| !is_word(c)).unwrap_or(tag.len()));
            let trips = PREFIXES.iter().any(|prefix| word.starts_with(prefix))
                || WORDS.contains(&word) && !next.starts_with('>');
            if trips { Some(rest.len() - next.len()) } else { None }
        })
    };
    let found = lower.match_indices(['<', '-']).filter_map(|(at, _)| {
        let length = trip_length(&lower[at..])?;
        Some((source[..at].matches('\n').count() + 1, &source[at..at + length]))
    });
    found.collect()
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// It stops at another `<`, which gets its own turn.
fn to_next_word(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii() && !is_word(c) && c != '<')
}

#[cfg(test)]
mod tests {
    use super::trips;

    #[test]
    fn finds_what_looks_like_html() {
        assert_eq!(trips("a\nif i < set.len() {"), [(2, "< set")]);
        assert_eq!(trips("while x <= Base {\n// a --> b"), [(1, "<= Base"), (2, "-->")]);
        assert_eq!(trips("// 한글 <!-- x\n1 << formula"), [(1, "<!--"), (2, "< formula")]);
        assert_eq!(
            trips("fn f<T: Base + Copy>(x: Rc<a::b::Link<T>>)"),
            [(1, "<T: Base"), (1, "<a::b::Link")]
        );
        assert_eq!(trips("Vec<Style>"), [(1, "<Style")]);
        assert_eq!(trips("x <\n  (link"), [(1, "<\n  (link")]);
    }

    #[test]
    fn leaves_ordinary_code_alone() {
        for code in [
            "Vec<HashSet<u32>>",
            "Vec<Set>",
            "<T: Base>",
            "<T, U: Base + Copy>",
            "i < sets.len()",
            "a < base_2",
            "fn f() -> u8",
            "<",
        ] {
            assert_eq!(trips(code), [], "{code}");
        }
    }
}
