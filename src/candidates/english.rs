//! Which runs of English words have the form of a noun phrase?

use crate::analysis::{Analysis, Kind, Tag};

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
pub(super) fn part(analysis: &Analysis, position: usize) -> Part {
    let token = &analysis.tokens[position];
    let next_tag = || analysis.tokens.get(position + 1).map(|next| next.tag);
    let word = &analysis.words[token.word as usize];
    let written = || &analysis.text.folded.as_bytes()[token.start as usize..token.end as usize];
    match (token.kind, token.tag) {
        _ if token.continues_term => Part::Head,
        (Kind::Joiner, _) => Part::Link,
        (Kind::Function, _) if matches!(written(), b"of" | b"and" | b"based") => Part::Link,
        (Kind::Break | Kind::Function, _) => Part::None,
        (Kind::Number, _) | (_, Tag::Noun | Tag::ProperNoun | Tag::Foreign) => Part::Head,
        _ if word.tag == Tag::Noun && !written().ends_with(b"ed") && !written().ends_with(b"ly") => Part::Head,
        (_, Tag::Participle) if written().ends_with(b"ing") => Part::Head,
        (_, Tag::Adjective | Tag::Participle | Tag::Number) => Part::Modifier,
        (_, Tag::Adverb) if matches!(next_tag(), Some(Tag::Adjective | Tag::Participle)) => Part::Modifier,
        _ => Part::None,
    }
}
