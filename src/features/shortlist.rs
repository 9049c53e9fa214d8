//! Which of the proposed candidates are worth a full row?

use super::{Estimate, Scene};
use crate::analysis::{Kind, Tag};
use crate::candidates::{Candidate, Standing};
use crate::document::Language;
use crate::options::Preset;
use crate::score;
use crate::statistics::{Role, Shape, prior};

const CLASSIC_WORDS: usize = 20;
const PHRASES: usize = 64;
/// English documents are given more keywords, and those are more often rare phrases.
const ENGLISH_PHRASES: usize = 100;

#[derive(Default)]
pub(super) struct Buffers {
    /// For each proposed candidate.
    estimates: Vec<Estimate>,
    /// Those still in the running.
    standings: Vec<Standing>,
}

impl Buffers {
    /// Replaces `chosen` with the best candidates' estimates, best first. Dictionary terms are always among them.
    pub(super) fn choose(&mut self, scene: Scene<'_>, preset: Preset, chosen: &mut Vec<Estimate>) {
        let (Scene { analysis, lexicon, .. }, list) = (scene, &scene.candidates.list);
        self.estimates.clear();
        self.estimates.extend((0..list.len() as u32).map(|place| Estimate { place, ..Estimate::default() }));
        if preset == Preset::Default {
            add_neighbours(scene, &mut self.estimates);
        }
        self.standings.clear();
        self.standings.extend(self.estimates.iter_mut().zip(list).map(|(estimate, candidate)| {
            estimate.promise = match preset {
                Preset::Classic => score::tfidf(analysis, candidate, lexicon.word(candidate.key).idf),
                Preset::Default => promise_of_words(scene, candidate, estimate),
            };
            Standing::new(estimate.promise, estimate.place as usize)
        }));
        let is_term = |place: usize| list[place].term.is_some();
        match preset {
            Preset::Classic => {
                self.cut(CLASSIC_WORDS, |place| is_term(place) || (list[place].start as usize) < analysis.title_tokens)
            }
            Preset::Default => {
                let size = if analysis.language == Language::English { ENGLISH_PHRASES } else { PHRASES };
                // The model's tables of phrases and shapes cost more than all the rest of an estimate.
                self.cut(2 * size, is_term);
                for standing in &mut self.standings {
                    let estimate = &mut self.estimates[standing.place()];
                    look_up(scene, &list[standing.place()], estimate);
                    *standing = Standing::new(estimate.promise, standing.place());
                }
                self.standings.retain(|standing| {
                    self.estimates[standing.place()].facts.labels > 0.0
                        || !scene.candidates.is_fragment(analysis, &list[standing.place()])
                });
                self.cut(size, is_term);
            }
        }
        self.standings.sort_unstable();
        chosen.clear();
        chosen.extend(self.standings.iter().map(|standing| self.estimates[standing.place()]));
    }

    fn cut(&mut self, size: usize, always_stays: impl Fn(usize) -> bool) {
        if self.standings.len() > size {
            self.standings.select_nth_unstable(size);
            let mut rank = 0;
            self.standings.retain(|standing| {
                rank += 1;
                rank <= size || always_stays(standing.place())
            });
        }
    }
}

fn add_neighbours(scene: Scene<'_>, estimates: &mut [Estimate]) {
    let neighbour = |position: u32, role| match scene.analysis.tokens.get(position as usize) {
        Some(token) => {
            (scene.word_facts[token.word as usize].lift(role), matches!(token.kind, Kind::Break | Kind::Function))
        }
        None => (0.0, true),
    };
    for (place, at) in scene.candidates.mentions() {
        let (before, after) = (neighbour(at.start.wrapping_sub(1), Role::Before), neighbour(at.end, Role::After));
        let estimate = &mut estimates[place];
        estimate.context_lift += before.0 + after.0;
        estimate.left_open += f32::from(before.1);
        estimate.right_open += f32::from(after.1);
    }
}

/// The weights here and in [`look_up`] are those of a logistic regression on the train files of the Chinese benchmarks,
/// rounded. They are not fitted in training, where a document's own labels would then help to choose its candidates.
fn promise_of_words(scene: Scene<'_>, candidate: &Candidate, estimate: &Estimate) -> f32 {
    let Scene { analysis, lexicon, word_facts, .. } = scene;
    let tokens = &analysis.tokens[candidate.tokens()];
    let (mut least_lift, mut most_idf, mut shared, mut flaws) = (f32::MAX, 0.0, 0.0, 0);
    for token in tokens {
        let (word, facts) = (&analysis.words[token.word as usize], &word_facts[token.word as usize]);
        least_lift = if facts.lift(Role::Part) < least_lift { facts.lift(Role::Part) } else { least_lift };
        most_idf = if facts.idf > most_idf { facts.idf } else { most_idf };
        shared += 0.35 * f32::from((word.first as usize) < analysis.title_tokens);
        shared -= 0.65 * f32::from(token.tag == Tag::Foreign);
        flaws += u8::from(token.kind != Kind::Content) as u32;
    }
    let [first, last] = [tokens[0], tokens[tokens.len() - 1]].map(|token| token.word as usize);
    let ends = word_facts[first].lift(Role::First) + word_facts[last].lift(Role::Last);
    flaws += u32::from(analysis.words[first].is_generic) + u32::from(analysis.words[last].is_generic);
    prior(analysis, candidate).ln()
        + 0.4 * least_lift
        + 0.4 * ends * f32::from(tokens.len() > 1)
        + 0.15 * (most_idf - lexicon.highest_idf())
        - 0.25 * flaws as f32
        + shared / tokens.len() as f32
        + (0.85 * estimate.context_lift + 0.55 * (estimate.left_open + estimate.right_open)) / candidate.count as f32
}

fn look_up(scene: Scene<'_>, candidate: &Candidate, estimate: &mut Estimate) {
    let Scene { analysis, lexicon, .. } = scene;
    let facts = lexicon.phrase(candidate.key);
    let is_term = candidate.term.is_some() && analysis.is_telling_term(candidate.tokens());
    estimate.facts = if is_term { facts.as_term() } else { facts };
    estimate.tags_lift = lexicon.shape_lift(Shape::Tags.key(analysis, candidate.tokens()));
    estimate.lengths_lift = lexicon.shape_lift(Shape::Lengths.key(analysis, candidate.tokens()));
    estimate.promise += 0.4 * estimate.facts.lift() + 0.5 * estimate.facts.labels.min(1.0)
        - 1.2 * f32::from(!is_term && analysis.is_part_of_term(candidate.tokens()))
        + 0.35 * estimate.tags_lift
        + 0.55 * estimate.lengths_lift;
}
