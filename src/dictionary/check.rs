//! Which lines of a dictionary are repeated, in conflict, or without effect?

use std::fmt;
use std::path::Path;

use hashbrown::HashMap;
use serde::Serialize;

use super::columns::{self, Evidence};
use super::listing::Listing;
use super::{Entry, Format, ReadOptions, Status};
use crate::error::Result;
use crate::text::fold;

/// Something to put right in a dictionary.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The file, with the line or offset.
    pub place: String,
    /// The kind of fault.
    pub kind: FindingKind,
    /// What is wrong.
    pub message: String,
}

/// The kinds of [`Finding`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FindingKind {
    /// The line cannot be read, so the file cannot be used.
    Unreadable,
    /// An earlier line says the same.
    Repeat,
    /// An earlier line says otherwise.
    Conflict,
    /// No text can match the spelling.
    NeverMatches,
    /// The line is read as one term, which may not be what was meant.
    Doubtful,
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            FindingKind::Unreadable => "unreadable",
            FindingKind::Repeat => "repeat",
            FindingKind::Conflict => "conflict",
            FindingKind::NeverMatches => "never matches",
            FindingKind::Doubtful => "doubtful",
        };
        write!(formatter, "{}: {kind}: {}", self.place, self.message)
    }
}

/// Where a spelling was last listed, and as what.
#[derive(Clone, Copy)]
struct Mention<'a> {
    listing: &'a Listing,
    position: usize,
    entry: &'a Entry,
    is_alias: bool,
}

/// Checks dictionaries that are used together, in this order.
pub fn check(paths: impl IntoIterator<Item = impl AsRef<Path>>, options: ReadOptions) -> Result<Vec<Finding>> {
    let listings = paths.into_iter().map(|path| Listing::read(path.as_ref(), options)).collect::<Result<Vec<_>>>()?;
    let mut findings = Vec::new();
    let mut mentions = HashMap::new();
    for listing in &listings {
        for &(position, ref entry) in &listing.entries {
            let mut report = |(kind, message)| findings.push(Finding { place: listing.place(position), kind, message });
            let entry = match entry {
                Ok(entry) => entry,
                Err(cause) => {
                    report((FindingKind::Unreadable, cause.clone()));
                    continue;
                }
            };
            if listing.format == Format::Keyforest && options.format.is_none() {
                doubt(entry).into_iter().for_each(&mut report);
            }
            // A rejected entry's aliases have no effect.
            let spellings = if entry.status == Status::Rejected { 1 } else { usize::MAX };
            for (index, spelling) in entry.spellings().take(spellings).enumerate() {
                let mention = Mention { listing, position, entry, is_alias: index > 0 };
                if let Some(cause) = why_never_matched(spelling).filter(|_| entry.status == Status::Accepted) {
                    report((FindingKind::NeverMatches, cause));
                } else if let Some(earlier) = mentions.insert(fold(spelling), mention) {
                    compare(spelling, earlier, mention).into_iter().for_each(&mut report);
                }
            }
        }
    }
    Ok(findings)
}

fn compare(spelling: &str, earlier: Mention, later: Mention) -> Option<(FindingKind, String)> {
    let place = earlier.listing.place(earlier.position);
    let is_same_entry = fold(&earlier.entry.term) == fold(&later.entry.term);
    if is_same_entry && earlier.entry.status == later.entry.status {
        return Some((FindingKind::Repeat, format!("`{spelling}` is already listed at {place}")));
    }
    // Overriding another file is what a rejection is for.
    if later.entry.status != Status::Accepted && !std::ptr::eq(earlier.listing, later.listing) {
        return None;
    }
    Some((FindingKind::Conflict, format!("`{spelling}` is {} here, but {} at {place}", role(later), role(earlier))))
}

fn role(mention: Mention) -> String {
    match mention.entry.status {
        Status::Accepted if mention.is_alias => format!("an alias of `{}`", mention.entry.term),
        Status::Accepted => "a term".into(),
        Status::Rejected => "rejected".into(),
        Status::Stop => "a stop entry".into(),
    }
}

fn doubt(entry: &Entry) -> Option<(FindingKind, String)> {
    let term = &entry.term;
    let cause = if columns::split(term, Format::Jieba).is_some_and(|columns| columns.evidence > Evidence::Weak) {
        "if it ends in a count or a tag, put a tab before that"
    } else if term.starts_with('#') && !term.ends_with('#') {
        "a comment needs a space after its #"
    } else if super::fields::split_aliases(term).nth(1).is_some() {
        "if it is a list, give each term a line of its own"
    } else {
        return None;
    };
    (entry.status == Status::Accepted).then(|| (FindingKind::Doubtful, format!("`{term}` is one term; {cause}")))
}

pub(super) fn why_never_matched(spelling: &str) -> Option<String> {
    let folded = fold(spelling);
    let cause = if !folded.contains(char::is_alphanumeric) {
        "has no letter or digit"
    } else {
        return None;
    };
    Some(format!("`{spelling}` {cause}"))
}
