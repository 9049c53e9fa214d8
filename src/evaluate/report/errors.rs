//! Why are labels missed, and which keywords go wrong again and again?

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::{Matching, Outcome, percent};
use crate::document::{Document, Keyword};
use crate::explain::{Diagnosis, Fate, Ranking};

const MOST_EXAMPLES: usize = 4;
const MOST_RECURRING: usize = 12;

/// The fates of a label that is not found, gathered by their remedy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Miss {
    Absent,
    Segmentation,
    NotCandidate,
    RankedLow,
    Duplicate,
    /// The pipeline takes a keyword for the label, and the stricter comparison of the scores does not.
    OtherSpelling,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Errors {
    pub(crate) labels: usize,
    pub(crate) found: usize,
    pub(crate) misses: Vec<MissClass>,
    pub(crate) most_missed: Vec<Recurring>,
    pub(crate) most_wrong: Vec<Recurring>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct MissClass {
    pub(crate) class: Miss,
    pub(crate) count: usize,
    /// In percent of all labels.
    pub(crate) share: f64,
    pub(crate) examples: Vec<Example>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Example {
    pub(crate) label: String,
    pub(crate) id: String,
}

/// A label that was missed, or a keyword that was wrong, in `errors` of the `documents` that have it.
#[derive(Debug, Clone, Default, Serialize)]
pub(crate) struct Recurring {
    pub(crate) text: String,
    pub(crate) errors: usize,
    pub(crate) documents: usize,
    /// For a label, the commonest reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) class: Option<Miss>,
    #[serde(skip)]
    by_class: [usize; Miss::ALL.len()],
}

/// One document's keywords against its labels.
pub(super) struct Judgement {
    pub(super) keywords: Vec<Keyword>,
    pub(super) outcome: Outcome,
    pub(super) labels: Vec<Label>,
    keyword_forms: Vec<String>,
}

pub(super) struct Label {
    pub(super) text: String,
    pub(super) diagnosis: Diagnosis,
    pub(super) miss: Option<Miss>,
    form: String,
}

#[derive(Default)]
pub(super) struct Tally {
    classes: [(usize, Vec<Example>); Miss::ALL.len()],
    /// By the form in which they are compared.
    labels: BTreeMap<String, Recurring>,
    keywords: BTreeMap<String, Recurring>,
}

impl Miss {
    const ALL: [Self; 6] =
        [Self::Absent, Self::Segmentation, Self::NotCandidate, Self::RankedLow, Self::Duplicate, Self::OtherSpelling];

    fn of(fate: Fate) -> Self {
        use Fate::*;
        match fate {
            Absent => Self::Absent,
            Split => Self::Segmentation,
            Stopped | FunctionWord | InsideTerm | NotCandidate | NotShortlisted | NotInDictionary => Self::NotCandidate,
            BelowThreshold | RankedLow => Self::RankedLow,
            Duplicate => Self::Duplicate,
            Returned => Self::OtherSpelling,
        }
    }
}

/// The labels that recall counts, each with the form in which it is compared.
pub(super) fn distinct_labels(document: &Document, matching: Matching) -> Vec<(&str, String)> {
    let mut unseen = matching.forms(&document.keywords);
    document.keywords.iter().filter_map(|label| Some((label.trim(), unseen.take(&matching.form(label))?))).collect()
}

impl Judgement {
    pub(super) fn of(ranking: &Ranking<'_>, matching: Matching) -> Self {
        let keywords = ranking.keywords();
        let keyword_forms: Vec<String> = keywords.iter().map(|keyword| matching.form(&keyword.text)).collect();
        let judge = |(text, form): (&str, String)| {
            let diagnosis = Diagnosis::of(ranking, text);
            let miss = (!keyword_forms.contains(&form)).then(|| Miss::of(diagnosis.fate));
            Label { text: text.to_owned(), diagnosis, miss, form }
        };
        let labels = distinct_labels(ranking.document, matching).into_iter().map(judge).collect();
        Self { outcome: Outcome::of(&ranking.document.keywords, &keywords, matching), keywords, labels, keyword_forms }
    }
}

impl Tally {
    pub(super) fn add(&mut self, document: &Document, judgement: Judgement) {
        let Judgement { keywords, outcome, labels, keyword_forms } = judgement;
        for ((keyword, form), is_right) in keywords.iter().zip(keyword_forms).zip(outcome.hits) {
            count(&mut self.keywords, form, &keyword.text, !is_right);
        }
        for Label { text, form, miss, .. } in labels {
            let recurring = count(&mut self.labels, form, &text, miss.is_some());
            let Some(miss) = miss else { continue };
            recurring.by_class[miss as usize] += 1;
            let (count, examples) = &mut self.classes[miss as usize];
            *count += 1;
            if examples.len() < MOST_EXAMPLES && examples.iter().all(|old| old.label != text && old.id != document.id) {
                examples.push(Example { label: text, id: document.id.clone() });
            }
        }
    }

    pub(super) fn finish(self) -> Errors {
        let labels = self.labels.values().map(|label| label.documents).sum();
        let class = |(class, (count, examples))| MissClass { class, count, share: percent(count, labels), examples };
        let misses: Vec<MissClass> = Miss::ALL.into_iter().zip(self.classes).map(class).collect();
        let found = labels - misses.iter().map(|class| class.count).sum::<usize>();
        Errors { labels, found, misses, most_missed: commonest(self.labels), most_wrong: commonest(self.keywords) }
    }
}

fn count<'a>(all: &'a mut BTreeMap<String, Recurring>, form: String, text: &str, is_error: bool) -> &'a mut Recurring {
    let recurring = all.entry(form).or_insert_with(|| Recurring { text: text.to_owned(), ..Recurring::default() });
    recurring.documents += 1;
    recurring.errors += usize::from(is_error);
    recurring
}

fn commonest(all: BTreeMap<String, Recurring>) -> Vec<Recurring> {
    let mut list: Vec<Recurring> = all.into_values().filter(|one| one.errors > 0).collect();
    list.sort_by_key(|one| (Reverse(one.errors), one.documents));
    list.truncate(MOST_RECURRING);
    for one in &mut list {
        let classes = Miss::ALL.into_iter().zip(one.by_class).filter(|&(_, count)| count > 0);
        one.class = classes.max_by_key(|&(_, count)| count).map(|(class, _)| class);
    }
    list
}
