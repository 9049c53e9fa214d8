//! What does the white space between two visible characters mean?

use super::characters::is_han;

/// A line shorter than this, in bytes, was not broken for lack of room.
const SHORTEST_FULL_LINE: usize = 30;

/// A run of white space, invisible characters and tags.
#[derive(Debug, Default)]
pub(super) struct Gap {
    /// Where it starts in the raw text.
    pub(super) start: usize,
    /// Spaces since the last line break.
    pub(super) spaces: usize,
    pub(super) line_breaks: usize,
    /// Whether the line that it ends was as long as the next, as lines are that were broken for lack of room.
    pub(super) ends_full_line: bool,
    pub(super) has_soft_hyphen: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Nothing,
    /// Nothing, though a keyword is spelled with it: the optional space between Chinese and Latin text.
    Padding,
    /// Nothing if a word lies across it, and otherwise the end of a phrase.
    Seam,
    Space,
    Paragraph,
}

/// Whether a line of `length` bytes, followed by `rest`, looks broken for lack of room.
pub(super) fn is_full_line(length: usize, rest: &str) -> bool {
    let longest_next = length + length / 3;
    let ahead = &rest.as_bytes()[..rest.len().min(longest_next)];
    length >= SHORTEST_FULL_LINE && (rest.len() <= longest_next || memchr::memchr2(b'\n', b'\r', ahead).is_some())
}

impl Gap {
    pub(super) fn meaning(&self, before: char, after: char) -> Meaning {
        let (han_before, han_after) = (is_han(before), is_han(after));
        let is_indented = self.spaces > 0;
        let is_wrap = self.ends_full_line && !is_indented;
        match self.line_breaks {
            0 if self.spaces == 0 => Meaning::Nothing,
            0 if self.spaces == 1 && han_before != han_after => Meaning::Padding,
            0 => Meaning::Space,
            1 if self.has_soft_hyphen => Meaning::Nothing,
            1 if (han_before || han_after) && is_wrap => Meaning::Nothing,
            1 if han_before && han_after && (self.ends_full_line || !is_indented) => Meaning::Seam,
            1 if !han_before && (is_wrap || after.is_lowercase()) => Meaning::Space,
            _ => Meaning::Paragraph,
        }
    }
}
