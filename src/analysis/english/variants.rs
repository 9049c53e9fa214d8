//! In which other ways may English text write a dictionary's term?

use super::words::{IRREGULAR_PLURALS, Role, role};
use crate::dictionary::{Matcher, RawMatch};
use crate::text::{Key, Text, fold};

/// Fills `matches` with the places where a term stands in another form than the listed one.
pub(crate) fn find_variants(text: &Text, matcher: &Matcher, matches: &mut Vec<RawMatch>) {
    matcher.find_variants(&text.folded, variants, matches);
    // "AIS" is an acronym of its own, and not the plural of "AI".
    matches.retain(|found| {
        let written = &text.cased[found.start as usize..found.end as usize];
        written.len() > 4 || written.contains(char::is_lowercase)
    });
}

/// The term's other number, and its forms with spaces for hyphens and hyphens for spaces, all folded.
fn variants(term: &str) -> Vec<String> {
    let folded = fold(term);
    let (head, last) = folded.split_at(folded.rfind([' ', '-']).map_or(0, |at| at + 1));
    let mut forms = vec![last.to_owned(), plural(last)];
    // "Windows" and "AIDS" are not the plurals of anything.
    if !head.is_empty() || folded == term {
        forms.extend(singulars(last));
    }
    let key = |form: &str| Key::of(&super::key_text(form));
    forms.retain(|form| form == last || key(form) == key(last) && role(form) != Role::Function);
    let heads = [head.to_owned(), head.replace('-', " "), head.replace(' ', "-")];
    heads.iter().flat_map(|head| forms.iter().map(move |form| format!("{head}{form}"))).collect()
}

fn plural(word: &str) -> String {
    match (IRREGULAR_PLURALS.iter().find(|(_, singular)| *singular == word), word.as_bytes()) {
        (Some((plural, _)), _) => (*plural).to_owned(),
        (_, [.., b'a' | b'e' | b'o' | b'u', b'y']) => format!("{word}s"),
        (_, [.., b'y']) => format!("{}ies", &word[..word.len() - 1]),
        (_, [.., b's' | b'x' | b'z'] | [.., b'c' | b's', b'h']) => format!("{word}es"),
        _ => format!("{word}s"),
    }
}

/// Every word whose plural this could be. Those that are no words never occur.
fn singulars(word: &str) -> impl Iterator<Item = String> {
    let regular = [("s", ""), ("es", ""), ("ies", "y")].into_iter();
    let endings = regular.chain(IRREGULAR_PLURALS.into_iter().filter(move |(plural, _)| *plural == word));
    endings.filter_map(move |(ending, other)| Some(format!("{}{other}", word.strip_suffix(ending)?)))
}
