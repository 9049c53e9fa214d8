//! Which documents does training learn from, in which language, and in which folds?

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use rayon::prelude::*;

use super::TrainOptions;
use crate::analysis::key_text_of;
use crate::document::{Document, Language};
use crate::error::{Error, Result};
use crate::model::TrainingSummary;
use crate::repeats::{self, Sketch};
use crate::text::Key;

/// A document's rows are made with the statistics of the other folds.
pub(super) const FOLDS: usize = 10;

pub(super) struct Material<'a> {
    pub(super) language: Language,
    /// Each different document once, the labelled ones first.
    pub(super) items: Vec<Item<'a>>,
}

pub(super) struct Item<'a> {
    pub(super) document: &'a Document,
    pub(super) fingerprint: u64,
    /// The key texts of its labels and of its repeats' labels, each once.
    pub(super) labels: Vec<String>,
    pub(super) fold: usize,
    /// Less than 1 if it has more labels than is usual, since each then says less.
    pub(super) weight: f32,
    /// The caller's weight, which counts for the forest and not for the statistics.
    pub(super) emphasis: f32,
}

impl<'a> Material<'a> {
    pub(super) fn gather(
        documents: &'a [Document],
        options: &'a TrainOptions,
        summary: &mut TrainingSummary,
    ) -> Result<Self> {
        documents.iter().chain(&options.corpus).try_for_each(Document::check_size)?;
        let emphases = options.labelled_weights(documents)?;
        let (mut given, unlabelled): (Vec<_>, Vec<_>) = documents.iter().partition(|document| document.is_labelled());
        let labelled = given.len();
        if labelled == 0 && !documents.is_empty() {
            return Err(Error::Training(format!(
                "none of the {} documents has keywords, so there is nothing to learn; check the name of the keywords \
                 field, or give the documents with --corpus to train for the label-free methods",
                documents.len()
            )));
        }
        given.extend(unlabelled.into_iter().chain(&options.corpus));
        let sketches = repeats::sketches(given.par_iter().copied());
        let language = options
            .lang
            .unwrap_or_else(|| commoner_language(&sketches[..if labelled > 0 { labelled } else { given.len() }]));

        let (mut items, mut kept, mut places) = (Vec::<Item<'_>>::new(), Vec::new(), HashMap::default());
        for (index, (document, sketch)) in
            given.into_iter().zip(&sketches).enumerate().filter(|(_, (_, sketch))| !sketch.is_empty)
        {
            if options.lang.is_none() && sketch.language != language {
                summary.other_language += 1;
                continue;
            }
            let place = match places.entry(sketch.fingerprint) {
                Entry::Occupied(place) => {
                    summary.repeats += 1;
                    *place.get()
                }
                Entry::Vacant(place) => {
                    items.push(Item {
                        document,
                        fingerprint: sketch.fingerprint,
                        labels: Vec::new(),
                        fold: 0,
                        weight: 1.0,
                        emphasis: emphases.get(index).copied().unwrap_or(1.0),
                    });
                    kept.push(sketch);
                    *place.insert(items.len() - 1)
                }
            };
            items[place].add_labels(if index < labelled { &document.keywords } else { &[] }, language);
        }
        summary.labelled = items.iter().filter(|item| !item.labels.is_empty()).count();
        summary.unlabelled = items.len() - summary.labelled;
        if items.is_empty() || labelled > 0 && summary.labelled == 0 {
            return Err(Error::Training("there are no documents with any text to learn from".into()));
        }

        // Labelled documents come first, so one of them leads any group that holds one. They are dealt out apart from
        // the rest, to spread them evenly.
        let groups = repeats::groups(kept.iter().copied());
        summary.near_repeats = groups.iter().enumerate().filter(|&(index, &leader)| index != leader).count();
        let folds = repeats::folds(&groups[..summary.labelled], FOLDS, options.seed);
        let most_labels = match language {
            Language::Chinese => 6.0,
            Language::English => 20.0,
        };
        for (item, leader) in items.iter_mut().zip(groups) {
            item.weight = (most_labels / item.labels.len().max(1) as f32).min(1.0);
            item.fold = folds.get(leader).copied().unwrap_or(leader % FOLDS);
        }
        Ok(Self { language, items })
    }

    /// Of the labelled documents.
    pub(super) fn fingerprints(&self) -> impl Iterator<Item = u64> {
        self.items.iter().filter(|item| !item.labels.is_empty()).map(|item| item.fingerprint)
    }
}

impl Item<'_> {
    fn add_labels(&mut self, labels: &[String], language: Language) {
        for label in labels.iter().map(|label| key_text_of(label, language)) {
            if !label.is_empty() && self.labels.iter().all(|known| Key::of(known) != Key::of(&label)) {
                self.labels.push(label);
            }
        }
    }
}

fn commoner_language(sketches: &[Sketch]) -> Language {
    let count = |language| sketches.iter().filter(|sketch| !sketch.is_empty && sketch.language == language).count();
    if count(Language::English) > count(Language::Chinese) { Language::English } else { Language::Chinese }
}
