//! Which rows, with which answers, does the forest learn from?

use rayon::prelude::*;

use super::TrainOptions;
use super::material::{FOLDS, Item, Material};
use super::survey::Survey;
use crate::analysis::{Analysis, key_text_of};
use crate::dictionary::Matcher;
use crate::document::{Document, Language};
use crate::error::{Error, Result};
use crate::extract::Workspace;
use crate::features::Knowledge;
use crate::forest::{Examples, Rows};
use crate::model::TrainingSummary;
use crate::options::Preset;
use crate::text::Key;
use crate::vectors::Vectors;

/// The forest learns from an even sample of at most this many documents. The statistics come from all of them.
const MOST_DOCUMENTS: usize = 20_000;

#[derive(Default)]
pub(super) struct Collected {
    cells: Vec<f32>,
    labels: Vec<bool>,
    weights: Vec<f32>,
    width: usize,
    /// The first row of the last fold.
    pub(super) held_out: usize,
}

/// One document's rows.
struct Described {
    cells: Vec<f32>,
    labels: Vec<bool>,
    labels_in_text: usize,
}

impl Collected {
    pub(super) fn view(&self) -> Examples<'_> {
        Examples { rows: Rows { cells: &self.cells, width: self.width }, labels: &self.labels, weights: &self.weights }
    }
}

pub(super) fn collect(
    material: &Material<'_>,
    survey: &Survey,
    matcher: &Matcher,
    vectors: Option<&Vectors>,
    options: &TrainOptions,
    summary: &mut TrainingSummary,
) -> Result<Collected> {
    let mut collected = Collected { width: options.preset.columns().len(), ..Collected::default() };
    let labelled = &material.items[..summary.labelled];
    let is_sampled = |index: usize| index * MOST_DOCUMENTS % labelled.len() < MOST_DOCUMENTS;
    for fold in 0..FOLDS {
        options.progress.step("describing candidates", fold, FOLDS)?;
        collected.held_out = collected.labels.len();
        let items: Vec<_> =
            labelled.iter().enumerate().filter(|&(index, item)| item.fold == fold && is_sampled(index)).collect();
        if items.is_empty() {
            continue;
        }
        let lexicon = survey.lexicon_without(fold);
        let knowledge = Knowledge { preset: options.preset, lexicon: &lexicon, vectors };
        let describe = |document: &Document, item: &Item<'_>| {
            describe(document, &item.labels, material.language, matcher, knowledge)
        };
        let described = items.par_iter().map(|&(index, item)| {
            let part = part_of(item.document, index).filter(|_| options.preset == Preset::Default);
            (item, describe(item.document, item), part.map(|part| describe(&part, item)))
        });
        for (item, whole, part) in described.collect::<Vec<_>>() {
            summary.labels += item.labels.len();
            summary.labels_in_text += whole.labels_in_text;
            summary.labels_in_candidates += whole.labels.iter().filter(|&&label| label).count();
            for (described, share) in [whole].into_iter().chain(part).zip([1.0, 0.5]) {
                collected.weights.extend(described.labels.iter().map(|_| share * item.weight * item.emphasis));
                collected.cells.extend(described.cells);
                collected.labels.extend(described.labels);
            }
        }
    }
    if summary.labels_in_candidates == 0 {
        return Err(Error::Training(format!(
            "no keyword is among its document's candidates, so there is nothing to learn: {} of the {} keywords occur in \
             the text. Check that each stands in its document and that they are split rightly, or list them with --dict",
            summary.labels_in_text, summary.labels
        )));
    }
    Ok(collected)
}

/// Users also bring text without a title, and bare headlines, so each document is also shown in one of those ways.
/// Most are shown as headlines, which have few rows.
fn part_of(document: &Document, index: usize) -> Option<Document> {
    match index % 8 {
        _ if document.title.is_empty() || document.text.is_empty() => None,
        0 => Some(Document::new("", &document.text)),
        2 | 4 | 6 => Some(Document::new(&document.title, "")),
        _ => Some(Document::new("", &document.title)),
    }
}

fn describe(
    document: &Document,
    labels: &[String],
    language: Language,
    matcher: &Matcher,
    knowledge: Knowledge<'_>,
) -> Described {
    Workspace::with(|workspace| {
        workspace.analysis.load(document, Some(language));
        workspace.propose(matcher, knowledge.preset);
        let Workspace { analysis, candidates, features, .. } = workspace;
        features.describe(analysis, candidates, knowledge);
        let keys: Vec<Key> = labels.iter().map(|label| Key::of(label)).collect();
        // A label may give a term by any of the names under which the document has it.
        let is_label = |candidate: &crate::candidates::Candidate| {
            let mut aliases =
                candidates.occurrences(candidate).iter().filter_map(|at| at.hit(analysis)).filter(|hit| hit.is_alias);
            let written =
                |bytes: &std::ops::Range<u32>| &analysis.text.folded[bytes.start as usize..bytes.end as usize];
            keys.contains(&candidate.key)
                || aliases.any(|hit| keys.contains(&Key::of(&key_text_of(written(&hit.bytes), language))))
        };
        Described {
            cells: features.rows().cells.to_vec(),
            labels: candidates.list.iter().map(is_label).collect(),
            labels_in_text: count_in_text(analysis, labels),
        }
    })
}

fn count_in_text(analysis: &Analysis, labels: &[String]) -> usize {
    let text: String =
        (0..analysis.tokens.len()).map(|position| analysis.key_text(analysis.word_at(position))).collect();
    labels.iter().filter(|label| text.contains(&label.replace(' ', ""))).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Base, Dictionary, Extractor, Options, train};

    fn articles() -> Vec<Document> {
        include_str!("../../examples/articles.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// All the rows that the forest is given, and those of each document as its fold's statistics describe it.
    fn training_rows(documents: &[Document]) -> (Vec<f32>, Vec<Vec<f32>>) {
        let (options, matcher, mut summary) = (TrainOptions::default(), Matcher::default(), TrainingSummary::default());
        let material = Material::gather(documents, &options, &mut summary).unwrap();
        let survey = Survey::take(&material, &matcher, None, false, &options).unwrap();
        let own_rows = material.items.iter().map(|item| {
            let knowledge =
                Knowledge { preset: options.preset, lexicon: &survey.lexicon_without(item.fold), vectors: None };
            describe(item.document, &item.labels, material.language, &matcher, knowledge).cells
        });
        (collect(&material, &survey, &matcher, None, &options, &mut summary).unwrap().cells, own_rows.collect())
    }

    #[test]
    fn a_documents_own_labels_leave_its_rows_as_they_were() {
        let mut documents = articles();
        let (_, before) = training_rows(&documents);
        documents[0].keywords = ["工厂", "云端", "模型", "改造"].map(String::from).into();
        let (all, after) = training_rows(&documents);
        assert!(all.windows(before[0].len()).any(|rows| rows == before[0]));
        assert_ne!(before[1..], after[1..], "the other documents' rows do depend on them");
    }

    #[test]
    fn training_and_extraction_make_the_same_rows_from_the_same_statistics() {
        for preset in [Preset::Default, Preset::Classic] {
            let (documents, mut workspace) = (articles(), Workspace::default());
            let model = train(&documents, &TrainOptions { preset, base: Base::None, ..Default::default() }).unwrap();
            let extractor = Extractor::new(Some(model.clone()), &Dictionary::default(), Options::default()).unwrap();
            for document in &documents {
                extractor.score(document, &mut workspace).unwrap();
                let trained = describe(document, &[], Language::Chinese, extractor.matcher(), model.knowledge());
                assert!(!trained.cells.is_empty() && trained.cells == workspace.features.rows().cells);
            }
        }
    }
}
