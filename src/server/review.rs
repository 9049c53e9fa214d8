//! Which terms wait for a decision, and how does one take effect?

use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashMap;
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
    let describe = |Entry { term, aliases, count, example, .. }: &Entry| json!({"term": term, "aliases": aliases, "count": count, "example": example, "status": decided.get(&fold(term))});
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

/// One sentence from each of the first articles that use the term.
pub(super) fn examples(service: &Service, call: &Call) -> Answer {
    let (review, term) = (Review::of(service)?, call.required("term")?);
    let mut examples = Vec::new();
    let sentences =
        review.articles.iter().filter_map(|at| sentence(&at.text, &term).or_else(|| sentence(&at.title, &term)));
    for sentence in sentences {
        if !examples.contains(&sentence) {
            examples.push(sentence);
        }
        if examples.len() == EXAMPLES {
            break;
        }
    }
    Ok(json_reply(&json!({"examples": examples})))
}

fn sentence<'a>(text: &'a str, term: &str) -> Option<&'a str> {
    let start = memchr::memmem::find(text.as_bytes(), term.as_bytes())?;
    let end = start + term.len();
    let is_stop = |at: usize, c: char| "。！？!?\n".contains(c) || c == '.' && text[at + 1..].starts_with(' ');
    let before = text[..start].char_indices().rev().take(CONTEXT_CHARS).take_while(|&(at, c)| !is_stop(at, c));
    let mut after = text[end..].char_indices().map(|(at, c)| (end + at, c)).enumerate();
    let last = after.find(|&(count, (at, c))| count == CONTEXT_CHARS || is_stop(at, c));
    Some(
        text[before.last().map_or(start, |(at, _)| at)..last.map_or(text.len(), |(_, (at, c))| at + c.len_utf8())]
            .trim(),
    )
}
