//! What can a caller choose, on the command line, in a library call or over HTTP?

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::document::Language;
use crate::error::{Error, Result};

const DEFAULT_K: usize = 5;
#[cfg(feature = "cli")]
const PARAMETERS: &str = "Parameters of the label-free methods";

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
    /// For weighted-textrank, the shares of score that go evenly, to title words and to frequent words: 0.1,0.9,0 by
    /// default.
    #[cfg_attr(feature = "cli", arg(long, value_name = "α,β,γ", value_parser = parse_weights, help_heading = PARAMETERS))]
    pub weights: Option<[f32; 3]>,
    /// For weighted-textrank, how many times a title word outweighs another (λ): 30 by default.
    #[cfg_attr(feature = "cli", arg(long, value_name = "λ", help_heading = PARAMETERS))]
    pub title_weight: Option<f32>,
    /// For the graph methods, the chance of following an edge: 0.85 by default, and 0.8 for phrase-topic-rank.
    #[cfg_attr(feature = "cli", arg(long, value_name = "D", help_heading = PARAMETERS))]
    pub damping: Option<f32>,
    /// For topicrank, the share of words that the phrases of a cluster have in common: 0.25 by default.
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHARE", help_heading = PARAMETERS))]
    pub overlap: Option<f32>,
    /// For phrase-topic-rank, how often a single word must stand alone to be a candidate: by default, 2
    /// in Chinese and 100 in English.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = PARAMETERS))]
    pub min_word_count: Option<u32>,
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
    /// TextRank that favours the title's words and frequent words.
    WeightedTextrank,
    /// Words by their likelihood under the document's topics; needs a model with topics.
    Lda,
    /// One noun phrase of each cluster of similar ones, by the cluster's place in the graph.
    Topicrank,
    /// Noun phrases by their place in the graph and among the document's topics; needs a model with topics.
    PhraseTopicRank,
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

impl Method {
    pub(crate) const ALL: [Self; 7] = [
        Self::Forest,
        Self::Tfidf,
        Self::Textrank,
        Self::WeightedTextrank,
        Self::Lda,
        Self::Topicrank,
        Self::PhraseTopicRank,
    ];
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
            _ => self.check_parameters(),
        }
    }

    fn check_parameters(&self) -> Result<()> {
        let are_shares = |weights: [f32; 3]| {
            weights.iter().all(|weight| (0.0..=1e6).contains(weight)) && weights.iter().sum::<f32>() >= 1e-6
        };
        let rules = [
            (
                self.weights.is_none_or(are_shares),
                "the weights are shares, such as 0.1,0.9,0: none negative, and not all 0",
            ),
            (
                self.title_weight.is_none_or(|weight| (0.001..=1e6).contains(&weight)),
                "the title weight must be from 0.001 to 1000000",
            ),
            (
                self.damping.is_none_or(|damping| (0.0..1.0).contains(&damping)),
                "the damping must be at least 0 and less than 1",
            ),
            (
                self.overlap.is_none_or(|share| share > 0.0 && share <= 1.0),
                "the overlap must be more than 0 and at most 1",
            ),
        ];
        rules.iter().find(|rule| !rule.0).map_or(Ok(()), |rule| Err(Error::Options(rule.1.into())))
    }

    /// Refuses a parameter that none of `methods` reads, since ignoring it would hide a forgotten `--method`.
    pub fn check_parameters_are_used(&self, methods: &[Method]) -> Result<()> {
        use Method::*;
        let parameters: [(bool, &str, &[Method]); 5] = [
            (self.weights.is_some(), "weights", &[WeightedTextrank]),
            (self.title_weight.is_some(), "title-weight", &[WeightedTextrank]),
            (self.damping.is_some(), "damping", &[Textrank, WeightedTextrank, Topicrank, PhraseTopicRank]),
            (self.overlap.is_some(), "overlap", &[Topicrank]),
            (self.min_word_count.is_some(), "min-word-count", &[PhraseTopicRank]),
        ];
        for (is_given, name, readers) in parameters {
            if is_given && !readers.iter().any(|reader| methods.contains(reader)) {
                let readers: Vec<String> = readers.iter().map(Method::to_string).collect();
                return Err(Error::Options(format!("--{name} applies only to --method {}", readers.join(" or "))));
            }
        }
        Ok(())
    }

    /// The most keywords for a document, if there is a limit.
    pub(crate) fn limit(&self) -> Option<usize> {
        self.k.or(self.threshold.is_none().then_some(DEFAULT_K))
    }
}

#[cfg(feature = "cli")]
fn parse_weights(text: &str) -> Result<[f32; 3], &'static str> {
    let numbers: Option<Vec<f32>> = text.split([',', '，']).map(|number| number.trim().parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or("give three numbers with commas, such as 0.1,0.9,0")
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
