//! What goes in, and what comes out?

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// The most bytes that a document's title and text may hold together.
pub const MAX_DOCUMENT_BYTES: usize = 64 << 20;

/// An article, with its keywords if somebody has labelled it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Document {
    /// Names the document in results and messages.
    pub id: String,
    /// The headline; may be empty.
    pub title: String,
    /// The body; may be empty.
    pub text: String,
    /// The right keywords, for training and evaluation. Extraction never reads them.
    pub keywords: Vec<String>,
}

impl Document {
    /// An unlabelled document.
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), ..Self::default() }
    }

    /// The same document with these labels.
    #[must_use]
    pub fn with_keywords(self, keywords: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { keywords: keywords.into_iter().map(Into::into).collect(), ..self }
    }

    pub(crate) fn is_labelled(&self) -> bool {
        self.keywords.iter().any(|keyword| !keyword.trim().is_empty())
    }

    pub(crate) fn check_size(&self) -> Result<()> {
        if self.title.len() + self.text.len() <= MAX_DOCUMENT_BYTES {
            return Ok(());
        }
        let place = if self.id.is_empty() { "document".into() } else { self.id.clone() };
        Err(Error::Input { place, cause: format!("it is over the limit of {} MB; split it", MAX_DOCUMENT_BYTES >> 20) })
    }

    /// The title or the text.
    pub fn field(&self, field: Field) -> &str {
        match field {
            Field::Title => &self.title,
            Field::Text => &self.text,
        }
    }
}

/// A keyword of a document.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Keyword {
    /// The keyword as the document most often spells it.
    pub text: String,
    /// With the forest, the probability that the keyword is right. Other methods' scores only give an order.
    pub score: f32,
    /// The listed term, if the keyword was matched through one of its aliases.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Every occurrence, if spans were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub spans: Vec<Span>,
}

/// Where a keyword stands in the original document.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Span {
    /// The field that the offsets index.
    pub field: Field,
    /// The Unicode code points before the occurrence.
    pub start: usize,
    /// The Unicode code points up to the end of the occurrence.
    pub end: usize,
}

/// A part of a [`Document`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Field {
    /// The headline.
    Title,
    /// The body.
    Text,
}

/// A language that keyforest reads.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Language {
    /// Chinese, simplified or traditional.
    #[default]
    #[serde(rename = "zh")]
    #[cfg_attr(feature = "cli", value(name = "zh"))]
    Chinese,
    /// English.
    #[serde(rename = "en")]
    #[cfg_attr(feature = "cli", value(name = "en"))]
    English,
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Chinese => "Chinese",
            Self::English => "English",
        })
    }
}
