//! Which of the proposed candidates are worth a full row?

use super::{Estimate, Scene};
use crate::analysis::Kind;
use crate::candidates::Candidate;
use crate::knob;
use crate::options::Preset;
use crate::statistics::{Role, Shape, prior};

const CLASSIC_WORDS: usize = 20;
const PHRASES: usize = 80;

/// Replaces `chosen` with the best candidates' estimates, best first. Dictionary terms are always among them.
pub(super) fn choose(scene: Scene<'_>, preset: Preset, chosen: &mut Vec<Estimate>) {
    let list = &scene.candidates.list;
    chosen.clear();
    chosen.extend((0..list.len() as u32).map(|place| Estimate { place, ..Estimate::default() }));
    let (size, keeps_title) = match preset {
        Preset::Classic => {
            for (estimate, candidate) in chosen.iter_mut().zip(list) {
                estimate.promise =
                    crate::score::tfidf(scene.analysis, candidate, scene.lexicon.word(candidate.key).idf);
            }
            (CLASSIC_WORDS, true)
        }
        Preset::Default => {
            add_neighbours(scene, chosen);
            chosen.iter_mut().zip(list).for_each(|(estimate, candidate)| estimate_phrase(scene, candidate, estimate));
            (knob!("SHORT", PHRASES as f32) as usize, false)
        }
    };
    let best_first = |a: &Estimate, b: &Estimate| b.promise.total_cmp(&a.promise).then(a.place.cmp(&b.place));
    if chosen.len() > size {
        chosen.select_nth_unstable_by(size, best_first);
        let mut rank = 0;
        chosen.retain(|estimate| {
            let candidate = &list[estimate.place as usize];
            rank += 1;
            rank <= size
                || candidate.term.is_some()
                || keeps_title && (candidate.start as usize) < scene.analysis.title_tokens
        });
    }
    chosen.sort_unstable_by(best_first);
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

/// The weights are those of a logistic regression on the train files of the Chinese benchmarks, rounded. They are not
/// fitted in training, where a document's own labels would then help to choose its candidates.
fn estimate_phrase(scene: Scene<'_>, candidate: &Candidate, estimate: &mut Estimate) {
    let Scene { analysis, lexicon, word_facts, .. } = scene;
    let facts = lexicon.phrase(candidate.key);
    let is_term = candidate.term.is_some() && analysis.is_telling_term(candidate.tokens());
    estimate.facts = if is_term { facts.as_term() } else { facts };
    let tokens = &analysis.tokens[candidate.tokens()];
    let lift = |index: usize, role| word_facts[tokens[index].word as usize].lift(role);
    let least_word = (0..tokens.len()).map(|index| lift(index, Role::Part)).fold(f32::MAX, f32::min);
    let ends = if tokens.len() > 1 { lift(0, Role::First) + lift(tokens.len() - 1, Role::Last) } else { 0.0 };
    let generic = f32::from(analysis.word_at(candidate.start as usize).is_generic)
        + f32::from(analysis.word_at(candidate.end as usize - 1).is_generic);
    let count = candidate.count as f32;
    let in_title = tokens
        .iter()
        .filter(|token| (analysis.words[token.word as usize].first as usize) < analysis.title_tokens)
        .count();
    let foreign = tokens.iter().filter(|token| token.tag == crate::analysis::Tag::Foreign).count();
    let odd = tokens.iter().filter(|token| token.kind != Kind::Content).count();
    let most_idf = tokens.iter().map(|token| word_facts[token.word as usize].idf).fold(0.0, f32::max);
    estimate.promise = prior(analysis, candidate).ln()
        + 0.4 * estimate.facts.lift()
        + 0.5 * estimate.facts.labels.min(1.0)
        + 0.4 * least_word
        + 0.4 * ends
        + 0.15 * (most_idf - lexicon.highest_idf())
        - 0.25 * (generic + odd as f32)
        + (0.35 * in_title as f32 - 0.65 * foreign as f32) / tokens.len() as f32
        + 0.35 * lexicon.shape_lift(Shape::Tags.key(analysis, candidate.tokens()))
        + 0.55 * lexicon.shape_lift(Shape::Lengths.key(analysis, candidate.tokens()))
        + (0.85 * estimate.context_lift + 0.55 * (estimate.left_open + estimate.right_open)) / count;
}
