//! What is the normalised text, and where did each piece come from?

mod characters;
mod clean;
mod gap;
mod hyphen;
mod key;
mod markup;

use std::ops::Range;

pub(crate) use characters::is_han;
pub(crate) use key::{Key, KeyMap, KeyPart, KeySet};

use crate::document::{Document, Field, Language};

/// A document's title and body as one clean string, with the way back to the original.
#[derive(Debug, Default)]
pub(crate) struct Text {
    /// Cleaned and folded, but with ASCII capitals kept. A line break ends the title.
    pub(crate) cased: String,
    /// `cased` in lower case, with the same offsets. Everything is matched on this.
    pub(crate) folded: String,
    /// Where the body starts.
    pub(crate) body: usize,
    /// Where a line break was taken out that may have ended a phrase: only a word may lie across one.
    pub(crate) seams: Vec<u32>,
    /// Every change that moved offsets or cannot be undone by reading the original, in order.
    edits: Vec<Edit>,
    title_edits: usize,
}

#[derive(Debug)]
struct Edit {
    clean: Range<u32>,
    raw: Range<u32>,
    spelling: Spelling,
}

/// How an edited piece is written in a keyword.
#[derive(Debug, Clone, Copy)]
enum Spelling {
    Raw,
    Clean,
    Character(char),
}

impl Text {
    /// Replaces this text with the document's, keeping the buffers.
    pub(crate) fn load(&mut self, title: &str, body: &str) {
        self.cased.clear();
        self.seams.clear();
        self.edits.clear();
        clean::append(self, title, clean::Source::Document);
        self.cased.push('\n');
        (self.body, self.title_edits) = (self.cased.len(), self.edits.len());
        clean::append(self, body, clean::Source::Document);
        self.folded.clone_from(&self.cased);
        self.folded.make_ascii_lowercase();
    }

    /// Chinese if a fifth of the words are.
    pub(crate) fn language(&self) -> Language {
        let bytes = self.folded.as_bytes();
        let (mut han, mut latin) = (0, 0);
        // Counting in bytes, a block at a time, lets the compiler use vector instructions.
        for (block, next) in bytes.chunks(255).zip(bytes.get(1..).unwrap_or_default().chunks(255)) {
            han += usize::from(next.iter().map(|byte| u8::from(matches!(byte, 0xE4..=0xE9))).sum::<u8>());
            let starts =
                block.iter().zip(next).map(|(a, b)| u8::from(!a.is_ascii_lowercase() & b.is_ascii_lowercase()));
            latin += usize::from(starts.sum::<u8>());
        }
        han += usize::from(matches!(bytes.first(), Some(0xE4..=0xE9)));
        latin += usize::from(bytes.first().is_some_and(u8::is_ascii_lowercase));
        // A Chinese word has about 1.6 characters, so a fifth of the words is 0.4 characters for each Latin word.
        if 5 * han >= 2 * latin { Language::Chinese } else { Language::English }
    }

    /// The field and the bytes of it that a piece of the clean text came from.
    pub(crate) fn origin(&self, clean: Range<usize>) -> (Field, Range<usize>) {
        let (field, offset, edits) = self.field_at(clean.start);
        let after = |edit: Option<&Edit>, at: usize| match edit {
            Some(edit) => edit.raw.end as usize + at.saturating_sub(edit.clean.end as usize),
            None => at - offset,
        };
        let start = match edits[..edits.partition_point(|edit| edit.clean.start as usize <= clean.start)].last() {
            Some(edit) if clean.start < edit.clean.end as usize => edit.raw.start as usize,
            edit => after(edit, clean.start),
        };
        let before_end = edits.partition_point(|edit| (edit.clean.start as usize) < clean.end);
        (field, start..after(edits[..before_end].last(), clean.end))
    }

    /// Writes a piece of the clean text as the document spells it, without markup or invisible characters.
    pub(crate) fn spell(&self, document: &Document, clean: Range<usize>, out: &mut String) {
        let (_, _, edits) = self.field_at(clean.start);
        let (field, raw) = self.origin(clean);
        let source = document.field(field);
        let mut copied = raw.start;
        let first = edits.partition_point(|edit| (edit.raw.start as usize) < raw.start);
        for edit in edits[first..].iter().take_while(|edit| (edit.raw.start as usize) < raw.end) {
            out.push_str(&source[copied..edit.raw.start as usize]);
            copied = edit.raw.end as usize;
            match edit.spelling {
                Spelling::Raw => out.push_str(&source[edit.raw.start as usize..copied]),
                Spelling::Clean => out.push_str(&self.cased[edit.clean.start as usize..edit.clean.end as usize]),
                Spelling::Character(character) => out.push(character),
            }
        }
        out.push_str(&source[copied..raw.end]);
    }

    fn field_at(&self, position: usize) -> (Field, usize, &[Edit]) {
        let (title, body) = self.edits.split_at(self.title_edits);
        if position < self.body { (Field::Title, 0, title) } else { (Field::Text, self.body, body) }
    }
}

/// A term as it stands in normalised text: width, case and script folded, invisible characters gone,
/// white space trimmed and reduced to single spaces, and none between a Chinese and a Latin character.
pub(crate) fn fold(term: &str) -> String {
    let mut text = Text { cased: String::with_capacity(term.len()), ..Text::default() };
    clean::append(&mut text, term, clean::Source::Term);
    text.cased.make_ascii_lowercase();
    text.cased
}

#[cfg(test)]
mod tests;
