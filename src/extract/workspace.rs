//! Which steps does a loaded document go through, and in which buffers?

use std::cell::Cell;

use crate::analysis::{Analysis, Unknown};
use crate::candidates::Candidates;
use crate::dictionary::Matcher;
use crate::error::{Error, Result};
use crate::features::Features;
use crate::graph::WordGraph;
use crate::model::Model;
use crate::options::{Method, Options, Preset};
use crate::score::{self, DocumentTopics};
use crate::topics::Topics;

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
        Method::Lda | Method::PhraseTopicRank => topics_of(model, method).map(drop),
        _ => Ok(()),
    }
}

fn topics_of(model: &Model, method: Method) -> Result<&Topics> {
    model.contents().topics.as_ref().ok_or_else(|| {
        Error::Options(format!(
            "--method {method} needs a model with topics, and the one for {} has none; make one with \
             `keyforest train --corpus DOCUMENTS --topics 50 -o MODEL`, and give it with --model",
            model.language()
        ))
    })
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
                self.analysis.segment(matcher, Unknown::Spelled);
                self.candidates.propose_phrases(&self.analysis);
            }
        }
    }

    fn propose_words(&mut self, matcher: &Matcher) {
        self.analysis.segment(matcher, Unknown::Guessed);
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
            Method::Topicrank | Method::PhraseTopicRank => {
                self.analysis.segment(matcher, Unknown::Guessed);
                self.analysis.merge_terms(matcher);
                self.candidates.propose_noun_phrases(&self.analysis);
            }
            _ => self.propose_words(matcher),
        }
        self.score_without_labels(model, options)?;
        self.candidates.locate();
        Ok(())
    }

    pub(super) fn score_without_labels(&mut self, model: &Model, options: &Options) -> Result<()> {
        let Self { analysis, candidates, scores, graph, .. } = self;
        let list = candidates.list.iter();
        let inferred = || topics_of(model, options.method).map(|topics| DocumentTopics::infer(analysis, topics));
        match options.method {
            Method::Forest => {}
            Method::Tfidf => {
                let lexicon = model.knowledge().lexicon;
                // In a tiny corpus the paper's IDF can be negative, which would put frequent words last.
                scores.extend(list.map(|word| score::tfidf(analysis, word, lexicon.word(word.key).idf.max(0.01))));
            }
            Method::Textrank | Method::WeightedTextrank => {
                let ranks = match options.method {
                    Method::Textrank => score::text_rank(analysis, options.damping, graph),
                    _ => score::weighted_text_rank(analysis, options, graph),
                };
                scores.extend(list.map(|word| score::mean_rank(analysis, word, ranks)));
            }
            Method::Lda => {
                let topics = inferred()?;
                let likelihood = topics.likelihood();
                scores.extend(list.map(|word| likelihood(analysis.tokens[word.start as usize].word)));
            }
            Method::Topicrank => score::topic_rank(analysis, candidates, options, graph, scores),
            Method::PhraseTopicRank => {
                score::phrase_topic_rank(analysis, candidates, &inferred()?, options, graph, scores)
            }
        }
        Ok(())
    }
}
