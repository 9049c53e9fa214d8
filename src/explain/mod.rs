//! Why did a document get its keywords, and not others?

mod diagnosis;
mod effects;
mod ranking;
mod wording;

pub(crate) use diagnosis::Diagnosis;
pub(crate) use effects::number;
pub(crate) use ranking::Ranking;
use serde::Serialize;
pub(crate) use wording::verdict;

use crate::document::{Document, Language};
use crate::error::{Error, Result};
use crate::extract::{Extractor, Workspace};
use crate::options::Method;

/// An explanation lists this many candidates, and every keyword that is returned.
const MOST_LISTED: usize = 100;
const MOST_TERM_CHARACTERS: usize = 200;

/// How one document's keywords were chosen.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The document's id.
    pub id: String,
    /// The language that it was read as.
    pub language: Language,
    /// The method that gave the scores.
    pub method: Method,
    /// How many candidates were scored.
    pub scored: usize,
    /// The best 100 of them and all that are returned, best first.
    pub candidates: Vec<ScoredCandidate>,
    /// What became of the term, if one was asked about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
}

/// A phrase that got a score.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ScoredCandidate {
    /// As the document most often spells it.
    pub text: String,
    /// With the forest, a probability.
    pub score: f32,
    /// Its place by score, from 1.
    pub rank: usize,
    /// How often it occurs.
    pub count: usize,
    /// Whether it is returned, or why not.
    pub fate: Fate,
    /// The keyword that it was dropped for, if it is a [`Fate::Duplicate`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped_for: Option<String>,
    /// The features that moved its score most, the strongest first. Only the forest has features.
    pub features: Vec<FeatureEffect>,
}

/// What one feature did to a candidate's score.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct FeatureEffect {
    /// Its name in the model.
    pub name: &'static str,
    /// The group of features that it belongs to.
    pub group: &'static str,
    /// What it measures, in plain words.
    pub meaning: &'static str,
    /// The number that the forest saw.
    pub value: f32,
    /// That number for a reader, such as "yes", "noun" or "3".
    pub shown: String,
    /// How far it moved the score from the average candidate's: in log-odds or, with the classic preset, probability.
    pub effect: f32,
}

/// Why a term is returned, or is not.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The term, as it was given.
    pub term: String,
    /// How far it got.
    pub kind: Fate,
    /// A sentence that says why.
    pub why: String,
    /// A sentence that says what to do about it.
    pub advice: String,
    /// The words of the document that it lies in, if it occurs but has no score.
    pub words: Vec<String>,
    /// The word at fault, for [`Fate::Stopped`], [`Fate::FunctionWord`] and [`Fate::InsideTerm`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<String>,
    /// Its score, rank and features, if it has a score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub candidate: Option<ScoredCandidate>,
}

/// How far a phrase got, in the order of the pipeline.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fate {
    /// It is not in the document.
    Absent,
    /// It starts or ends inside a word, or is several words where the method ranks single ones.
    Split,
    /// It starts or ends with a stop entry.
    Stopped,
    /// It starts or ends with a function word, such as 的 or "the".
    FunctionWord,
    /// It would split a dictionary term.
    InsideTerm,
    /// The method's rule for candidates does not propose it.
    NotCandidate,
    /// It was proposed, and cut before the scoring.
    NotShortlisted,
    /// Only dictionary terms were asked for, and it is none.
    NotInDictionary,
    /// Its score is under the threshold.
    BelowThreshold,
    /// Enough others have better scores.
    RankedLow,
    /// Its score is good enough, but it nearly repeats a keyword.
    Duplicate,
    /// It is a keyword.
    Returned,
}

impl Extractor {
    /// Shows how the document's keywords are chosen and, with `term`, why that is or is not among them.
    pub fn explain(&self, document: &Document, term: Option<&str>) -> Result<Explanation> {
        term.map(check_term).transpose()?;
        Workspace::with(|workspace| {
            let ranking = Ranking::of(self, document, workspace)?;
            let listed = ranking.order.iter().enumerate();
            let listed = listed.filter(|&(index, &place)| index < MOST_LISTED || ranking.fate(place) == Fate::Returned);
            Ok(Explanation {
                id: document.id.clone(),
                language: ranking.workspace.analysis.language,
                method: self.options().method,
                scored: ranking.order.len(),
                candidates: listed.map(|(_, &place)| ranking.describe(place)).collect(),
                verdict: term.map(|term| verdict(&ranking, term)).transpose()?,
            })
        })
    }
}

fn check_term(term: &str) -> Result<()> {
    if term.chars().nth(MOST_TERM_CHARACTERS).is_some() {
        return Err(Error::Options(format!("the term is over {MOST_TERM_CHARACTERS} characters; give one keyword")));
    }
    match crate::text::fold(term).is_empty() {
        true => Err(Error::Options("the term is empty; give the keyword that you expected".into())),
        false => Ok(()),
    }
}
