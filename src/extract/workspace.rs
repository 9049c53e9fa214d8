//! Which steps does a loaded document go through, and in which buffers?

use std::cell::Cell;

use crate::analysis::Analysis;
use crate::candidates::Candidates;
use crate::dictionary::Matcher;
use crate::error::{Error, Result};
use crate::features::Features;
use crate::graph::WordGraph;
use crate::model::Model;
use crate::options::{Method, Options, Preset};
use crate::score;

/// Buffers that have grown for more text than this are not kept for the next document.
const MOST_KEPT_BYTES: usize = 1 << 20;

/// Everything that is worked out for one document.
#[derive(Default)]
pub(crate) struct Workspace {
    pub(crate) analysis: Analysis,
    pub(crate) candidates: Candidates,
    pub(crate) features: Features,
    /// For each candidate.
    pub(crate) scores: Vec<f32>,
    graph: WordGraph,
}

/// Refuses a method that needs more than the model has.
pub(super) fn check(model: &Model, method: Method) -> Result<()> {
    match method {
        Method::Forest if model.contents().forest.is_none() => Err(Error::Options(
            "the model was trained without labels, so it has no forest; choose another --method, \
             or run `keyforest train` on labelled documents"
                .into(),
        )),
        _ => Ok(()),
    }
}

impl Workspace {
    /// Lends this thread's buffers.
    pub(crate) fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static SPARE: Cell<Option<Box<Workspace>>> = const { Cell::new(None) });
        let mut workspace = SPARE.take().unwrap_or_default();
        let result = work(&mut workspace);
        SPARE.set((workspace.analysis.text.folded.capacity() <= MOST_KEPT_BYTES).then_some(workspace));
        result
    }

    /// Segments the loaded document, and proposes the candidates of a preset.
    pub(crate) fn propose(&mut self, matcher: &Matcher, preset: Preset) {
        match preset {
            Preset::Classic => self.propose_words(matcher),
            Preset::Default => {
                self.analysis.segment(matcher);
                self.candidates.propose_phrases(&self.analysis);
            }
        }
    }

    fn propose_words(&mut self, matcher: &Matcher) {
        self.analysis.segment(matcher);
        self.analysis.merge_terms(matcher);
        self.candidates.propose_words(&self.analysis);
    }

    /// A method is a rule for candidates and a way to score them.
    pub(super) fn score(&mut self, model: &Model, matcher: &Matcher, options: &Options) -> Result<()> {
        check(model, options.method)?;
        let knowledge = model.knowledge();
        self.scores.clear();
        match options.method {
            Method::Forest => {
                self.propose(matcher, knowledge.preset);
                self.features.describe(&self.analysis, &mut self.candidates, knowledge);
                if let Some(forest) = &model.contents().forest {
                    forest.predict(self.features.rows(), &mut self.scores);
                }
                return Ok(());
            }
            Method::Tfidf => {
                self.propose_words(matcher);
                let tfidf = |candidate: &crate::candidates::Candidate| {
                    // In a tiny corpus the paper's IDF can be negative, which would put frequent words last.
                    score::tfidf(&self.analysis, candidate, knowledge.lexicon.word(candidate.key).idf.max(0.01))
                };
                self.scores.extend(self.candidates.list.iter().map(tfidf));
            }
            Method::Textrank => {
                self.propose_words(matcher);
                let ranks = score::text_rank(&self.analysis, &mut self.graph);
                self.scores.extend(
                    self.candidates.list.iter().map(|candidate| score::mean_rank(&self.analysis, candidate, ranks)),
                );
            }
        }
        self.candidates.locate();
        Ok(())
    }
}
