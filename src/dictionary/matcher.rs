//! Where do a dictionary's spellings occur in normalised text?

use std::sync::OnceLock;

use daachorse::CharwiseDoubleArrayAhoCorasick as Automaton;

use super::{Dictionary, Status};
use crate::error::{Error, Result};
use crate::text::fold;

/// A dictionary, compiled for searching. The default matches nothing.
#[derive(Default)]
pub(crate) struct Matcher {
    automaton: Option<Automaton<u32>>,
    meanings: Vec<Meaning>,
    names: Vec<String>,
    /// The spellings in Latin letters, as written, with their patterns.
    latin: Vec<(String, u32)>,
    /// Their other forms, compiled when the first English document needs them.
    variants: OnceLock<Option<Automaton<u32>>>,
    tags: Vec<Option<String>>,
}

/// An occurrence of a pattern, which may yet turn out to lie inside a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct RawMatch {
    /// In bytes.
    pub(crate) start: u32,
    pub(crate) end: u32,
    pub(crate) pattern: u32,
}

/// What a pattern stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    Term { entry: u32, is_alias: bool },
    Stop,
}

impl Matcher {
    pub(crate) fn new(dictionary: &Dictionary) -> Result<Self> {
        let mut matcher = Self::default();
        let mut patterns = Vec::new();
        for listed in dictionary.entries().iter().filter(|entry| entry.status != Status::Rejected) {
            let entry = matcher.names.len() as u32;
            matcher.names.push(listed.term.clone());
            matcher.tags.push(listed.tag.clone());
            for (index, spelling) in listed.spellings().enumerate() {
                if spelling.is_ascii() {
                    matcher.latin.push((spelling.to_owned(), patterns.len() as u32));
                }
                patterns.push(fold(spelling));
                matcher.meanings.push(match listed.status {
                    Status::Stop => Meaning::Stop,
                    _ => Meaning::Term { entry, is_alias: index > 0 },
                });
            }
        }
        if !patterns.is_empty() {
            let fault = |error| Error::Dictionary { place: "dictionary".into(), cause: format!("{error}") };
            matcher.automaton = Some(Automaton::new(patterns).map_err(fault)?);
        }
        Ok(matcher)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.meanings.is_empty()
    }

    /// Appends every occurrence to `out`, overlapping ones too, in no promised order.
    pub(crate) fn find(&self, folded_text: &str, out: &mut Vec<RawMatch>) {
        search(self.automaton.as_ref(), folded_text, out);
    }

    /// Appends the occurrences of the folded forms that `variants_of` gives for each spelling, unless they are listed too.
    pub(crate) fn find_variants(
        &self,
        folded_text: &str,
        variants_of: fn(&str) -> Vec<String>,
        out: &mut Vec<RawMatch>,
    ) {
        let automaton = self.variants.get_or_init(|| {
            let mut taken: foldhash::HashSet<String> = self.latin.iter().map(|(spelling, _)| fold(spelling)).collect();
            let forms = self
                .latin
                .iter()
                .flat_map(|(spelling, pattern)| variants_of(spelling).into_iter().map(|form| (form, *pattern)));
            // It fails only if there are no forms.
            Automaton::with_values(forms.filter(|(form, _)| !form.is_empty() && taken.insert(form.clone()))).ok()
        });
        search(automaton.as_ref(), folded_text, out);
    }

    pub(crate) fn meaning(&self, pattern: u32) -> Meaning {
        self.meanings[pattern as usize]
    }

    /// The listed term, as it is written.
    pub(crate) fn name(&self, entry: u32) -> &str {
        &self.names[entry as usize]
    }

    /// The tag that the term is listed with.
    pub(crate) fn tag(&self, entry: u32) -> Option<&str> {
        self.tags[entry as usize].as_deref()
    }
}

fn search(automaton: Option<&Automaton<u32>>, folded_text: &str, out: &mut Vec<RawMatch>) {
    let Some(automaton) = automaton else { return };
    out.extend(automaton.find_overlapping_iter(folded_text).map(|found| RawMatch {
        start: found.start() as u32,
        end: found.end() as u32,
        pattern: found.value(),
    }));
}
