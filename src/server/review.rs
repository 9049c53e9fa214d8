//! Which terms wait for a decision, and how does one take effect?

use std::path::PathBuf;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Service;
use super::fault::{Answer, Fault, json_reply};
use super::query::Call;
use crate::dictionary::{Dictionary, Editor, Entry, Status};
use crate::document::Document;
use crate::text::fold;

const EXAMPLES: usize = 4;
/// The most characters of a sentence on either side of the term.
const CONTEXT_CHARS: usize = 80;

pub(crate) struct Review {
    /// The dictionary that takes the decisions.
    pub(crate) terms: PathBuf,
    pub(crate) proposals: Dictionary,
    /// Where further examples are found.
    pub(crate) articles: Arc<[Document]>,
}

impl Review {
    fn of(service: &Service) -> Result<&Self, Fault> {
        service.review.as_ref().ok_or_else(|| Fault::not_enabled("--terms FILE"))
    }
}

pub(super) fn proposals(service: &Service, _: &Call) -> Answer {
    let proposals = Review::of(service)?.proposals.entries();
    let dictionary = service.live.current().dictionary;
    let spellings =
        dictionary.entries().iter().flat_map(|entry| entry.spellings().map(|text| (fold(text), entry.status)));
    let decided: HashMap<String, Status> = spellings.collect();
    let describe = |Entry { term, aliases, count, example, .. }: &Entry| {
        let status = decided.get(&fold(term));
        json!({"term": term, "aliases": aliases, "count": count, "example": example, "status": status})
    };
    let proposals = proposals.iter().filter(|entry| entry.status == Status::Accepted);
    Ok(json_reply(&json!({"proposals": proposals.map(describe).collect::<Value>()})))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Decision {
    term: String,
    status: Status,
    #[serde(default)]
    aliases: Vec<String>,
}

pub(super) fn decide(service: &Service, call: &Call) -> Answer {
    let review = Review::of(service)?;
    let Decision { term, status, aliases } = serde_json::from_str(call.text()?)?;
    let mut editor = Editor::open(&review.terms).map_err(Fault::storage)?;
    let edit = match status {
        Status::Rejected => editor.reject([&term]),
        _ => editor.add([Entry::new(&term).with_aliases(aliases).with_status(status)]),
    };
    edit.map_err(Fault::request)?;
    editor.save().map_err(Fault::storage)?;
    let fault = service.live.reload_dictionary();
    Ok(json_reply(&json!({"term": term, "status": status, "live": fault.is_none(), "fault": fault})))
}

/// One sentence from each of the first articles that use the term, and further ones if those articles are few.
pub(super) fn examples(service: &Service, call: &Call) -> Answer {
    let (review, term) = (Review::of(service)?, call.required("term")?);
    let uses = || review.articles.iter().map(|at| sentences(&at.text, &term).chain(sentences(&at.title, &term)));
    let mut seen = HashSet::default();
    let all = uses().filter_map(|mut sentences| sentences.next()).chain(uses().flatten());
    let examples: Vec<&str> = all.filter(|&sentence| seen.insert(sentence)).take(EXAMPLES).collect();
    Ok(json_reply(&json!({"examples": examples})))
}

/// The sentence around each use of the term, but for those inside a Latin word.
fn sentences<'a>(text: &'a str, term: &'a str) -> impl Iterator<Item = &'a str> {
    let is_latin = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_alphanumeric);
    let is_edge = move |at: usize| at == 0 || !is_latin(at - 1) || !is_latin(at);
    let uses = text.match_indices(term).map(|(start, found)| (start, start + found.len()));
    uses.filter(move |&(start, end)| is_edge(start) && is_edge(end)).map(|(start, end)| sentence(text, start, end))
}

fn sentence(text: &str, start: usize, end: usize) -> &str {
    let is_stop = |at: usize, c: char| "。！？!?\n".contains(c) || c == '.' && text[at + 1..].starts_with(' ');
    let before = text[..start].char_indices().rev().take(CONTEXT_CHARS).take_while(|&(at, c)| !is_stop(at, c));
    let mut after = text[end..].char_indices().map(|(at, c)| (end + at, c)).enumerate();
    let last = after.find(|&(count, (at, c))| count == CONTEXT_CHARS || is_stop(at, c));
    let from = before.last().map_or(start, |(at, _)| at);
    text[from..last.map_or(text.len(), |(_, (at, c))| at + c.len_utf8())].trim()
}
