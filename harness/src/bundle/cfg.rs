//! Decides the conditions that Cargo decides for a library: its default features, and `test`.

use std::collections::HashSet;

use toml_edit::DocumentMut;

use super::tokens::{self, Token, attribute_name, text_at};

pub struct Features(HashSet<String>);

impl Features {
    /// The default features, and those that they turn on.
    pub fn of(manifest: &DocumentMut) -> Self {
        let mut enabled = HashSet::new();
        let mut pending = vec!["default"];
        while let Some(name) = pending.pop() {
            let list = manifest.get("features").and_then(|table| table.get(name)?.as_array());
            if let Some(list) = list
                && enabled.insert(name.to_owned())
            {
                pending.extend(list.iter().filter_map(|feature| feature.as_str()));
            }
        }
        Self(enabled)
    }

    /// If the tokens begin with `test` or `feature = "name"`: its value, and its number of tokens.
    pub fn option(&self, tokens: &[Token]) -> Option<(bool, usize)> {
        match text_at(tokens, 0) {
            "test" | "doctest" => Some((false, 1)),
            "feature" if text_at(tokens, 1) == "=" => {
                let name = text_at(tokens, 2).split('"').nth(1)?;
                Some((self.0.contains(name), 3))
            }
            _ => None,
        }
    }

    /// Whether an item with this attribute is surely left out.
    pub fn rules_out(&self, attribute: &[Token]) -> bool {
        let condition = attribute.iter().position(|token| token.text == "(");
        match (attribute_name(attribute), condition) {
            ("test", _) => true,
            ("cfg", Some(open)) => self.value(&attribute[open + 1..]) == Some(false),
            _ => false,
        }
    }

    /// Of the condition at the start. `None` if only the solver's compiler can tell, as for `unix`.
    fn value(&self, tokens: &[Token]) -> Option<bool> {
        if text_at(tokens, 1) != "(" {
            return self.option(tokens).map(|(value, _)| value);
        }
        let end = tokens::closing(tokens, 1)?;
        let mut values = Vec::new();
        let mut at = 2;
        while at < end {
            if matches!(tokens[at - 1].text, "(" | ",") {
                values.push(self.value(&tokens[at..]));
            }
            at = tokens::closing(tokens, at)? + 1;
        }
        let deciding = match tokens[0].text {
            "not" => return Some(!(*values.first()?)?),
            "any" => true,
            _ => false,
        };
        if values.contains(&Some(deciding)) {
            return Some(deciding);
        }
        if !values.contains(&None) { Some(!deciding) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A random condition, and its value where `unix` is false and where it is true.
    fn condition(rng: &mut fastrand::Rng, depth: u8) -> (String, [bool; 2]) {
        let kind = rng.u8(..if depth == 0 { 4 } else { 7 });
        let count = if kind < 4 {
            0
        } else if kind == 4 {
            1
        } else {
            rng.usize(..4)
        };
        let (texts, values): (Vec<_>, Vec<_>) =
            (0..count).map(|_| condition(rng, depth - 1)).unzip();
        let inner = texts.join(", ");
        match kind {
            0 => ("test".into(), [false; 2]),
            1 => ("feature = \"b\"".into(), [true; 2]),
            2 => ("feature = \"c\"".into(), [false; 2]),
            3 => ("unix".into(), [false, true]),
            4 => (format!("not({inner})"), values[0].map(|value| !value)),
            5 => (format!("any({inner})"), [0, 1].map(|at| values.iter().any(|it| it[at]))),
            _ => (format!("all({inner})"), [0, 1].map(|at| values.iter().all(|it| it[at]))),
        }
    }

    #[test]
    fn a_value_holds_on_every_platform() {
        let manifest = "[features]\ndefault = ['a']\na = ['b']\nb = ['a']\nc = []".parse().unwrap();
        let features = Features::of(&manifest);
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let (text, values) = condition(&mut rng, 3);
            match features.value(&tokens::read(&text).0) {
                Some(value) => assert_eq!([value; 2], values, "{text}"),
                None => assert!(text.contains("unix"), "{text}"),
            }
        }
    }
}
