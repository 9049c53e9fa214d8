//! What is a word's weighted TextRank, in which title words and frequent words draw more of their neighbours' score?

use crate::analysis::{Analysis, Token};
use crate::candidates::is_keyword_word;
use crate::graph::{TEXT_RANK_DAMPING, WordGraph};
use crate::options::Options;

/// α, β and γ: the paper's best.
const WEIGHTS: [f32; 3] = [0.1, 0.9, 0.0];
/// λ.
const TITLE_WEIGHT: f32 = 30.0;
/// A word is joined to this many before it. With the paper's one, a title word draws on too few others to rise.
const WINDOW: usize = 6;

/// Each word's rank. A word splits its score among its distinct neighbours in three ways: α of it evenly, β by
/// whether they are in the title, and γ by their counts.
pub(crate) fn weighted_text_rank<'a>(analysis: &Analysis, options: &Options, graph: &'a mut WordGraph) -> &'a [f32] {
    let weights = options.weights.unwrap_or(WEIGHTS);
    let title_weight = options.title_weight.unwrap_or(TITLE_WEIGHT);
    let appeal = |word: u32| {
        let word = &analysis.words[word as usize];
        [1.0, if (word.first as usize) < analysis.title_tokens { title_weight } else { 1.0 }, word.count as f32]
    };
    let pairs = neighbours(analysis);
    let pairs = || pairs.iter().map(|&pair| ((pair >> 32) as u32, pair as u32));

    let mut totals = vec![[0.0f32; 3]; analysis.words.len()];
    for (from, to) in pairs().flat_map(|(a, b)| [(a, b), (b, a)]) {
        totals[from as usize].iter_mut().zip(appeal(to)).for_each(|(total, appeal)| *total += appeal);
    }
    let share =
        |from: u32, to: u32| (0..3).map(|way| weights[way] * appeal(to)[way] / totals[from as usize][way]).sum();
    graph.clear(analysis.words.len());
    pairs().for_each(|(a, b)| graph.link_unevenly(a, b, share(a, b), share(b, a)));
    graph.page_rank(options.damping.unwrap_or(TEXT_RANK_DAMPING), |_| 1.0)
}

/// Each pair of words that stand near each other in some sentence, once, as the two halves of a number.
fn neighbours(analysis: &Analysis) -> Vec<u64> {
    let is_kept = |token: &&Token| is_keyword_word(analysis, token) && !analysis.words[token.word as usize].is_generic;
    let kept: Vec<&Token> = analysis.tokens.iter().filter(is_kept).collect();
    let mut pairs = Vec::new();
    for (index, token) in kept.iter().enumerate() {
        let near = kept[index.saturating_sub(WINDOW)..index].iter();
        let others = near.filter(|other| other.sentence == token.sentence && other.word != token.word);
        pairs.extend(
            others.map(|other| u64::from(other.word.min(token.word)) << 32 | u64::from(other.word.max(token.word))),
        );
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}
