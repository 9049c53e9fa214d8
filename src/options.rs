//! What can a caller choose, on the command line, in a library call or over HTTP?

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::document::Language;
use crate::error::{Error, Result};

const DEFAULT_K: usize = 5;

/// How keywords are chosen.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// How candidates are scored.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub method: Method,
    /// The most keywords for a document: 5 by default, or no limit with a threshold.
    #[cfg_attr(feature = "cli", arg(short, value_name = "N"))]
    pub k: Option<usize>,
    /// Return only keywords with at least this score.
    #[cfg_attr(feature = "cli", arg(long, value_name = "P"))]
    pub threshold: Option<f32>,
    /// Which of two keywords stays when one lies inside the other: by default, as the model's preset says.
    #[cfg_attr(feature = "cli", arg(long))]
    pub dedup: Option<Dedup>,
    /// Return dictionary terms only.
    #[cfg_attr(feature = "cli", arg(long))]
    pub only_dict: bool,
    /// Give every place where a keyword stands.
    #[cfg_attr(feature = "cli", arg(long))]
    pub spans: bool,
    /// Read every document as this language, without detecting it.
    #[cfg_attr(feature = "cli", arg(long))]
    pub lang: Option<Language>,
}

/// A way to score candidates.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// The trained forest, whose scores are probabilities.
    #[default]
    Forest,
    /// Words by their frequency here and their rarity in the model's corpus.
    Tfidf,
    /// Words by their place in the graph of neighbours.
    Textrank,
}

/// What happens when one keyword lies inside another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Dedup {
    /// The better-scored stays.
    Best,
    /// The longer stays, as in the paper.
    Longer,
    /// Both stay.
    Off,
}

/// A set of settings for the one pipeline.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    /// Phrases as candidates, and every feature.
    #[default]
    Default,
    /// The paper's pipeline: single words, 21 features and a plain forest.
    Classic,
}

impl Options {
    pub(crate) fn check(&self) -> Result<()> {
        let fault = |message: &str| Err(Error::Options(message.into()));
        match self.threshold {
            _ if self.k == Some(0) => fault("k must be at least 1; for no limit, give a threshold and no k"),
            Some(threshold) if self.method == Method::Forest && !(0.0..=1.0).contains(&threshold) => {
                fault("the threshold is a probability, so it must be between 0 and 1")
            }
            Some(threshold) if threshold.is_nan() => fault("the threshold must be a number"),
            _ => Ok(()),
        }
    }

    /// The most keywords for a document, if there is a limit.
    pub(crate) fn limit(&self) -> Option<usize> {
        self.k.or(self.threshold.is_none().then_some(DEFAULT_K))
    }
}

/// Writes the name that the command line and JSON use.
macro_rules! display_as_serialised {
    ($($name:ty),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(formatter)
            }
        }
    )*};
}

display_as_serialised!(Method, Dedup, Preset);
