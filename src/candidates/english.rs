//! Which runs of English words have the form of a noun phrase?

use crate::analysis::{Analysis, Kind, Tag, Token};

/// What a token can be in a noun phrase.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    None,
    /// It stands between two other parts: "of", a slash, a possessive.
    Link,
    Modifier,
    /// It can end the phrase.
    Head,
}

/// A word that the document mostly uses as a noun is taken for one everywhere, since the tagger's commonest slip in
/// technical text is to call a noun something else.
#[inline]
pub(super) fn part(analysis: &Analysis, token: &Token) -> Part {
    let word = &analysis.words[token.word as usize];
    let written = || &analysis.text.folded[token.start as usize..token.end as usize];
    match (token.kind, token.tag) {
        _ if token.continues_term => Part::Head,
        (Kind::Break, _) => Part::None,
        (Kind::Joiner, _) => Part::Link,
        (Kind::Function, _) if matches!(written(), "of" | "based") => Part::Link,
        (Kind::Function, _) if crate::knob!("AND", 0.0) > 0.0 && matches!(written(), "and") => Part::Link,
        (Kind::Function, _) => Part::None,
        (Kind::Number, _) => {
            if crate::knob!("NUM", 0.0) > 0.0 {
                Part::Head
            } else {
                Part::None
            }
        }
        (Kind::Content, Tag::Noun | Tag::ProperNoun | Tag::Foreign) => Part::Head,
        (Kind::Content, _) if word.tag == Tag::Noun && !written().ends_with("ed") && !written().ends_with("ly") => {
            Part::Head
        }
        (Kind::Content, Tag::Participle) if written().ends_with("ing") => Part::Head,
        (Kind::Content, _) if crate::knob!("ALL", 0.0) > 1.0 => Part::Head,
        (Kind::Content, Tag::Adjective | Tag::Participle | Tag::Number) => Part::Modifier,
        (Kind::Content, _) if crate::knob!("ALL", 0.0) > 0.0 => Part::Modifier,
        (Kind::Content, _) => Part::None,
    }
}
