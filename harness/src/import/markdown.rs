//! Writes a page's statement as Markdown that shows all of the page's text, and no link or HTML.

use anyhow::Result;

use super::html::{Node, Page};
use super::markup::{code, line};
use super::table::{Span, Table};

/// A browser that has drawn the formulas saves each one twice: as MathML, and as its TeX.
const HIDDEN: [&[u8]; 3] = [b"script", b"style", b"mjx-assistive-mml"];

/// Each section that has any text, under its heading.
pub fn sections(page: &Page, samples: usize) -> Result<String> {
    let text_of =
        |id: &str| -> Result<String> { Ok(markdown(page.by_id(id)?.unwrap_or_default())) };
    let mut subtasks = text_of("problem_subtask")?;
    for number in (1..).take_while(|number| page.has(&format!("problem_subtask{number}"))) {
        // The element around it has its name and its points too.
        let whole = Some(format!("subtask{number}")).filter(|id| page.has(id));
        subtasks += &text_of(&whole.unwrap_or(format!("problem_subtask{number}")))?;
    }
    let mut sections = vec![
        ("Problem".to_owned(), text_of("problem_description")?),
        ("Input".to_owned(), text_of("problem_input")?),
        ("Output".to_owned(), text_of("problem_output")?),
        ("Limits".to_owned(), text_of("problem_limit")?),
        ("Subtasks".to_owned(), subtasks),
    ];
    for number in 1..=samples {
        sections.push((
            format!("Sample {number}"),
            text_of(&format!("problem_sample_explain_{number}"))?,
        ));
    }
    sections.push(("Hint".to_owned(), text_of("problem_hint")?));
    sections.retain(|(_, text)| !text.is_empty());
    Ok(sections.iter().map(|(heading, text)| format!("\n## {heading}\n{text}")).collect())
}

#[derive(Default)]
struct Writer {
    done: String,
    /// The text of the paragraph or the cell that is still open.
    text: String,
    /// The next number of each open list. `None` for bullets.
    lists: Vec<Option<u32>>,
    /// What begins the next line of each open item: first its mark, and then as many blanks.
    margins: Vec<String>,
    table: Table,
    /// What the open cell covers.
    span: Span,
    open_tables: usize,
    is_code: bool,
    is_hidden: bool,
}

pub fn markdown(nodes: &[Node]) -> String {
    let mut writer = Writer::default();
    for node in nodes {
        match node {
            Node::Text(_) if writer.is_hidden => {}
            Node::Text(text) => writer.text += text,
            Node::Open(name) => writer.tag(name, true),
            Node::Close(name) => writer.tag(name, false),
            Node::FirstNumber(first) => {
                if let Some(list) = writer.lists.last_mut() {
                    *list = Some(*first);
                }
            }
            Node::Span(span) if writer.open_tables == 1 => writer.span = *span,
            Node::Span(_) => {}
        }
    }
    writer.end_table();
    writer.done
}

impl Writer {
    fn tag(&mut self, name: &[u8], opens: bool) {
        let is_block = matches!(
            name,
            b"p" | b"li"
                | b"ul"
                | b"ol"
                | b"br"
                | b"div"
                | b"pre"
                | b"blockquote"
                | b"table"
                | [b'h', b'1'..=b'6']
        );
        match (name, opens, self.open_tables) {
            _ if HIDDEN.contains(&name) => self.is_hidden = opens,
            (b"sup", true, _) => self.text += "^{",
            (b"sub", true, _) => self.text += "_{",
            (b"sup" | b"sub", false, _) => self.text += "}",
            (b"img", true, _) => self.text += "(image)",
            (b"br", ..) if self.is_code => self.text += "\n",
            (b"table", false, 1) => self.end_table(),
            (b"thead" | b"tbody" | b"tfoot", true, 1) => self.table.start_section(),
            (b"tr", true, 1) => self.table.start_row(),
            (b"td" | b"th" | b"caption", false, 1) => self.end_cell(),
            // A cell has only one line.
            (_, _, 1..) => self.text += if is_block || name == b"td" { " " } else { "" },
            _ if is_block => self.block(name, opens),
            _ => {}
        }
        if name == b"table" {
            self.open_tables = self.open_tables.saturating_add_signed(if opens { 1 } else { -1 });
        }
    }

    fn block(&mut self, name: &[u8], opens: bool) {
        let text = std::mem::take(&mut self.text);
        self.add_block(&if self.is_code { code(&text) } else { line(&text) });
        match (name, opens) {
            (b"pre", _) => self.is_code = opens,
            (b"ul" | b"ol", true) => self.lists.push((name == b"ol").then_some(1)),
            (b"ul" | b"ol", false) => _ = self.lists.pop(),
            _ => {}
        }
        if matches!((name, opens), (b"ul" | b"ol", false) | (b"li", true)) {
            self.margins.truncate(self.lists.len().saturating_sub(usize::from(opens)));
        }
        if name == b"li" && opens && self.margins.len() < self.lists.len().min(16) {
            let number = self.lists.last_mut().and_then(Option::as_mut);
            let number = number.map(|next| std::mem::replace(next, next.saturating_add(1)));
            self.margins.push(number.map_or("- ".to_owned(), |number| format!("{number}. ")));
        }
    }

    fn end_cell(&mut self) {
        let cell = line(&std::mem::take(&mut self.text)).replace('|', "\\|");
        let span = std::mem::take(&mut self.span);
        if self.table.has_rows() {
            self.table.add_cell(cell, span);
        } else {
            self.add_block(&cell);
        }
    }

    fn end_table(&mut self) {
        let table = std::mem::take(&mut self.table).markdown();
        self.add_block(&table);
        self.block(b"p", false);
    }

    fn add_block(&mut self, block: &str) {
        self.done += if block.is_empty() { "" } else { "\n" };
        for line in block.lines() {
            self.done += &format!("{}{line}\n", self.margins.concat());
            self.margins.iter_mut().for_each(|margin| *margin = " ".repeat(margin.len()));
        }
    }
}
