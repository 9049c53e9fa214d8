//! What does a dictionary say about one term?

use serde::{Deserialize, Serialize};

use super::fields;

/// The most characters of a term or an alias. A longer line is prose that was given by mistake.
const MAX_TERM_CHARS: usize = 200;

/// One line of a dictionary.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// The term as it is listed.
    pub term: String,
    /// Other names of the same thing.
    pub aliases: Vec<String>,
    /// What the entry does.
    pub status: Status,
    /// A note, such as jieba's part of speech. Only [`extract_words`](crate::Extractor::extract_words) reads it.
    pub tag: Option<String>,
    /// How often the term was seen. Extraction ignores it.
    pub count: Option<u64>,
    /// A sentence that uses the term. It is never serialised, since it comes from somebody's documents.
    #[serde(skip)]
    pub example: Option<String>,
}

/// What an [`Entry`] does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The term is matched, and is always a candidate.
    #[default]
    Accepted,
    /// It is not a term, whatever an earlier dictionary says, and mining does not propose it again.
    Rejected,
    /// It is never a keyword.
    Stop,
}

impl Entry {
    /// An accepted term.
    pub fn new(term: impl Into<String>) -> Self {
        Self { term: term.into(), ..Self::default() }
    }

    /// The same entry with these aliases.
    #[must_use]
    pub fn with_aliases(self, aliases: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { aliases: aliases.into_iter().map(Into::into).collect(), ..self }
    }

    /// The same entry with this status.
    #[must_use]
    pub fn with_status(self, status: Status) -> Self {
        Self { status, ..self }
    }

    /// The entry as a line of a file can hold it: no tabs or line breaks, and one alias to a field.
    pub(crate) fn tidy(mut self) -> Result<Self, String> {
        self.aliases = self.aliases.iter().flat_map(|list| fields::split_aliases(list)).map(String::from).collect();
        let texts =
            std::iter::once(&mut self.term).chain(&mut self.aliases).chain(&mut self.tag).chain(&mut self.example);
        for text in texts.filter(|text| text.contains(char::is_whitespace)) {
            *text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        }
        self.tag.take_if(|tag| tag.is_empty());
        self.example.take_if(|example| example.is_empty());
        if self.term.is_empty() {
            return Err("the term is empty".into());
        }
        if let Some(long) =
            self.spellings().find(|text| text.len() > MAX_TERM_CHARS && text.chars().count() > MAX_TERM_CHARS)
        {
            let opening: String = long.chars().take(20).collect();
            return Err(format!("`{opening}…` has over {MAX_TERM_CHARS} characters; list one term on each line"));
        }
        let holds_field = |text: &&str| fields::field(text).is_some() || fields::split_at_field(text).is_some();
        if let Some(text) = self.spellings().chain(self.tag.as_deref()).find(holds_field) {
            return Err(format!("`{text}` holds a `key=value` field, which belongs after a term and a tab"));
        }
        Ok(self)
    }

    /// The term, then its aliases.
    pub(crate) fn spellings(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.term).chain(&self.aliases).map(String::as_str)
    }
}
