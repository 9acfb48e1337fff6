//! Drafts a generator, and the reading part of a brute force, from a statement and its samples.
//!
//! `prose` rewrites the text in one notation, and `bounds` reads its inequalities. `search` looks
//! for a `layout` that reads every sample within those bounds, so no grammar of Korean is needed. `complete`
//! adds the other bounds and the `rules` that the kit can keep, and `source` writes the programs. Nothing here reads or writes a file.

mod bounds;
mod complete;
mod layout;
mod prose;
mod rules;
mod search;
mod source;
#[cfg(test)]
mod tests;
mod unused;

use bounds::Bounds;
use prose::Prose;

pub struct Draft {
    /// The bodies of `main`, for the generator and the brute force. `None` if no layout fits every sample.
    pub programs: Option<[String; 2]>,
    /// The sentences that may hold a rule which was not used. With no programs, they hold every bound that was found.
    pub unused: Vec<String>,
}

/// `statement` is the text of `statement.md`, and `samples` are inputs.
pub fn draft(statement: &str, samples: &[String]) -> Draft {
    let prose = Prose::read(statement);
    let bounds = Bounds::read(&prose);
    let samples = Vec::from_iter(samples.iter().map(|sample| layout::lines(sample)));
    let layout = search::find(&prose, &bounds, &samples);
    let layout = layout.and_then(|layout| complete::complete(layout, &prose, &bounds, &samples));
    let programs = layout.as_ref().map(|it| [source::generator(it), source::brute(it)]);
    Draft { programs, unused: unused::sentences(&layout.unwrap_or_default(), &prose, &bounds) }
}
