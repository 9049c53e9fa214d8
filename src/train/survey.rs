//! What do the training documents say, together and without each fold?

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::TrainOptions;
use super::material::{FOLDS, Item, Material};
use crate::analysis::{Analysis, Kind};
use crate::corpus::Corpus;
use crate::dictionary::Matcher;
use crate::error::Result;
use crate::extract::Workspace;
use crate::model::Contents;
use crate::options::Preset;
use crate::statistics::{Floor, Lexicon, Statistics, Tally};
use crate::text::{Key, KeyMap, KeySet};

/// Documents are read in parallel this many at a time, and their results merged in order.
const BATCH: usize = 256;

pub(super) struct Survey {
    pub(super) corpus: Corpus,
    total: Tally,
    folds: Vec<Tally>,
    floor: Floor,
}

struct Reader<'a> {
    material: &'a Material<'a>,
    matcher: &'a Matcher,
    options: &'a TrainOptions,
    /// Only a default forest uses what is known of phrases.
    counts_phrases: bool,
}

impl Survey {
    pub(super) fn take(
        material: &Material<'_>,
        matcher: &Matcher,
        base: Option<&Contents>,
        needs_words: bool,
        options: &TrainOptions,
    ) -> Result<Self> {
        let counts_phrases = options.preset == Preset::Default && material.fingerprints().next().is_some();
        let reader = Reader { material, matcher, options, counts_phrases };
        let floor = Floor { word: if counts_phrases { 2 } else { 1 }, phrase: 3 };
        let (corpus, wanted) = reader.first_pass(needs_words, floor)?;
        let mut total = base.map(|base| base.statistics.tally()).unwrap_or_default();
        let folds = reader.second_pass(|key| wanted.contains(&key) || total.has_phrase(key))?;
        folds.iter().for_each(|fold| total.add(fold));
        Ok(Self { corpus, total, folds, floor })
    }

    pub(super) fn lexicon_without(&self, fold: usize) -> Lexicon {
        self.total.lexicon_without(&self.folds[fold], self.floor)
    }

    pub(super) fn statistics(&self) -> Statistics {
        self.total.statistics(self.floor)
    }
}

impl Reader<'_> {
    fn read<T>(&self, item: &Item<'_>, look: impl FnOnce(&mut Workspace) -> T) -> T {
        Workspace::with(|workspace| {
            workspace.analysis.load(item.document, Some(self.material.language));
            // Without a forest, a model serves the methods that take terms as words.
            workspace.propose(self.matcher, if self.counts_phrases { Preset::Default } else { Preset::Classic });
            look(workspace)
        })
    }

    /// Finds the documents' words, and the phrases that are common enough, or labels, to be counted in full.
    fn first_pass(&self, needs_words: bool, floor: Floor) -> Result<(Corpus, KeySet)> {
        let items = &self.material.items;
        let (mut corpus, mut numbers, mut keys) = (Corpus::default(), KeyMap::default(), Vec::new());
        for (index, batch) in items.chunks(BATCH).enumerate() {
            self.options.progress.step("reading", index * BATCH, items.len())?;
            let look = |workspace: &mut Workspace| {
                let candidates = workspace.candidates.list.iter().filter(|_| self.counts_phrases);
                let keys: Vec<Key> = candidates.map(|candidate| candidate.key).collect();
                (keys, needs_words.then(|| content_words(&workspace.analysis)))
            };
            for (found, words) in batch.par_iter().map(|item| self.read(item, look)).collect::<Vec<_>>() {
                keys.extend(found);
                let Some((distinct, mut sequence)) = words else { continue };
                let number = |word: String| {
                    *numbers.entry(Key::of(&word)).or_insert_with(|| {
                        corpus.words.push(word);
                        corpus.words.len() as u32 - 1
                    })
                };
                let numbered: Vec<u32> = distinct.into_iter().map(number).collect();
                sequence.iter_mut().for_each(|word| *word = numbered[*word as usize]);
                corpus.documents.push(sequence);
            }
        }
        keys.par_sort_unstable();
        let common = keys.chunk_by(Key::eq).filter(|run| run.len() >= floor.phrase as usize).map(|run| run[0]);
        let labels = items.iter().flat_map(|item| &item.labels).map(|label| Key::of(label));
        Ok((corpus, common.chain(labels).collect()))
    }

    fn second_pass(&self, is_wanted: impl Fn(Key) -> bool + Sync) -> Result<Vec<Tally>> {
        let (items, done) = (&self.material.items, AtomicUsize::new(0));
        let count_fold = |fold| {
            let mut tally = Tally::default();
            for item in items.iter().filter(|item| item.fold == fold) {
                self.read(item, |Workspace { analysis, candidates, .. }| {
                    tally.observe_words(analysis);
                    if self.counts_phrases {
                        candidates.locate();
                        tally.observe_phrases(analysis, candidates, &item.labels, item.weight, &is_wanted);
                    }
                });
                self.options.progress.step("counting", done.fetch_add(1, Ordering::Relaxed) + 1, items.len())?;
            }
            Ok(tally)
        };
        (0..FOLDS).into_par_iter().map(count_fold).collect()
    }
}

/// The document's different content words, and its text as indexes into them.
fn content_words(analysis: &Analysis) -> (Vec<String>, Vec<u32>) {
    let (mut distinct, mut numbers) = (Vec::new(), vec![None; analysis.words.len()]);
    let content = analysis.tokens.iter().filter(|token| token.kind == Kind::Content);
    let sequence = content.map(|token| {
        *numbers[token.word as usize].get_or_insert_with(|| {
            distinct.push(analysis.key_text(&analysis.words[token.word as usize]).to_owned());
            distinct.len() as u32 - 1
        })
    });
    let sequence = sequence.collect();
    (distinct, sequence)
}
