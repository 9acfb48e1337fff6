//! What we know of an input's format, and the role that follows from it for each site.

use super::plan::{Amount, Extent, Key, Plan, Setting};
use super::shape::Role;
use super::trace::{Form, Site};

/// A text of at most this many letters can be a command.
pub const LONGEST_COMMAND: i64 = 20;
/// More kinds than this would give too many shapes.
const MOST_KINDS: u64 = 6;

#[derive(Default)]
pub struct Format {
    /// In the order of their first reads.
    pub fields: Vec<Field>,
    pub tests: Option<Tests>,
    /// Whether the validator calls `setTestCase`.
    pub numbers_tests: bool,
    /// The sizes, lists and pairs. It keeps no rule of the validator yet.
    pub plan: Plan,
}

/// A site, and its place in the input.
#[derive(Clone, Default)]
pub struct Field {
    pub site: Site,
    /// The bounds of its first read.
    pub low: i64,
    pub high: i64,
    /// The size that `high` follows.
    pub bounded_by: Option<Key>,
    pub has_many_in_a_line: bool,
    pub has_many_lines: bool,
    pub begins_line: bool,
    pub ends_line: bool,
}

/// An input that holds many tests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tests {
    pub count: Key,
    /// Whether a test is only a few numbers or short words.
    pub are_flat: bool,
}

impl Field {
    pub fn key(&self) -> Key {
        self.site.key
    }

    pub fn is_list(&self) -> bool {
        self.has_many_in_a_line || self.has_many_lines
    }
}

impl Format {
    pub fn field(&self, key: Key) -> Option<&Field> {
        self.fields.iter().find(|field| field.key() == key)
    }

    /// The site that counts the tests, if each test has sizes of its own.
    pub fn nested_count(&self) -> Option<Key> {
        self.tests.filter(|tests| !tests.are_flat).map(|tests| tests.count)
    }

    /// The rules in the plan matter too. For example, texts of one length make a grid.
    pub fn role(&self, field: &Field, plan: &Plan) -> Role {
        let key = field.key();
        let among = plan.settings(key).find_map(|setting| match setting {
            Setting::Among(values) => Some(values.len() as u64),
            Setting::Letters(letters) => Some(letters.len() as u64),
            _ => None,
        });
        let choices = among.unwrap_or(field.site.choices);
        let kind = Role::Kind(choices.min(MOST_KINDS) as u8);
        let grid = Role::Grid(if choices <= MOST_KINDS { choices.min(3) as u8 } else { 2 });
        if field.site.is_text() {
            let is_command = field.site.form == Form::Choice && field.high <= LONGEST_COMMAND;
            return match kinds_of_words(plan, key) {
                0 if field.high == 1 && field.has_many_in_a_line => grid,
                0 if field.high == 1 || is_command => kind,
                0 if self.is_row(field, plan) => grid,
                0 => Role::Word,
                count => Role::Kind(count.min(MOST_KINDS) as u8),
            };
        }
        let is_index = field.bounded_by.is_some();
        let leads_a_query = field.begins_line && !field.ends_line && choices <= MOST_KINDS;
        match field {
            _ if plan.has(key, &Setting::Size) => Role::Size,
            _ if plan.chooser(key).is_some() => Role::SecondEnd,
            _ if plan.partner(key).is_some() => Role::Pairs,
            Field { has_many_in_a_line: true, has_many_lines: true, .. } => grid,
            _ if field.is_list() && is_index => Role::Indices,
            Field { has_many_lines: true, .. } if leads_a_query => kind,
            _ if field.is_list() => Role::Values,
            _ if is_index => Role::Vertex,
            _ => Role::Number,
        }
    }

    /// Whether a text stands alone in each of many lines, all of one length.
    fn is_row(&self, field: &Field, plan: &Plan) -> bool {
        let has_one_length = match length_source(plan, field.key()) {
            Some(source) => self.field(source).is_none_or(|source| !source.is_list()),
            None => field.low == field.high,
        };
        has_one_length && field.has_many_lines && field.begins_line && field.ends_line
    }

    /// Whether the site is a size, or a text whose length is free.
    pub fn has_size(&self, field: &Field, plan: &Plan) -> bool {
        let kinds = kinds_of_words(plan, field.key());
        match self.role(field, plan) {
            Role::Size => true,
            Role::Word => field.low < field.high && length_source(plan, field.key()).is_none(),
            // Texts that we could only copy from known inputs are no commands, and may be longer.
            Role::Kind(_) if field.site.is_open => kinds > 2 * MOST_KINDS,
            Role::Kind(_) => kinds > 0 && field.high > 5 * LONGEST_COMMAND,
            _ => false,
        }
    }

    pub fn sizes(&self, plan: &Plan) -> Vec<Key> {
        self.fields.iter().filter(|field| self.has_size(field, plan)).map(Field::key).collect()
    }

    /// The plan, and what the stand-in must know of the roles.
    pub fn with_roles(&self, plan: &Plan) -> Plan {
        let mut whole = plan.clone();
        for field in &self.fields {
            whole.set(field.key(), Setting::Role(self.role(field, plan)));
            let counts_tests = self.tests.is_some_and(|tests| tests.count == field.key());
            if self.has_size(field, plan) && !counts_tests {
                whole.set(field.key(), Setting::Amount(Amount::Bound));
            }
        }
        whole
    }
}

fn length_source(plan: &Plan, key: Key) -> Option<Key> {
    plan.settings(key).find_map(|setting| match setting {
        Setting::Length(Extent(source, ..)) => Some(*source),
        _ => None,
    })
}

fn kinds_of_words(plan: &Plan, key: Key) -> u64 {
    let counts = plan.settings(key).map(|setting| match setting {
        Setting::Word(kind, _) => *kind as u64 + 1,
        _ => 0,
    });
    counts.max().unwrap_or(0)
}
