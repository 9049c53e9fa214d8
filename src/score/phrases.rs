//! How do noun phrases rank in the graph of their distances? TopicRank and phrase topic rank.

use std::cmp::Reverse;

use super::clusters::cluster;
use super::lda::DocumentTopics;
use crate::analysis::{Analysis, Kind};
use crate::candidates::{Candidate, Candidates};
use crate::graph::{TEXT_RANK_DAMPING, WordGraph};
use crate::options::Options;

/// Each mention is linked to this many before it. The papers link all pairs, which takes quadratic time.
const WINDOW: usize = 10;
/// TopicRank's least mean overlap between the phrases of a cluster.
const OVERLAP: f32 = 0.25;
/// Phrases that share a word are compared in pairs, so only this many of the most frequent are clustered.
const MOST_CLUSTERED: usize = 2000;
const PHRASE_TOPIC_DAMPING: f32 = 0.8;
const MIN_WORD_COUNT: u32 = 3;

fn words_of(analysis: &Analysis, candidate: &Candidate) -> impl Iterator<Item = u32> {
    analysis.tokens[candidate.tokens()].iter().filter(|token| token.kind == Kind::Content).map(|token| token.word)
}

/// Joins the candidates' nodes by the sum of 1 / distance over their nearby mentions. Adjacent words are 1 apart.
fn link_mentions(candidates: &Candidates, node_of: impl Fn(usize) -> u32, graph: &mut WordGraph) {
    graph.clear(candidates.list.len());
    let mentions: Vec<_> = candidates.mentions().map(|(place, at)| (node_of(place), at)).collect();
    for (index, &(node, at)) in mentions.iter().enumerate() {
        for &(earlier, before) in &mentions[index.saturating_sub(crate::knob!("WINDOW", WINDOW as f32) as usize)..index]
        {
            graph.link_weighted(earlier, node, 1.0 / (at.start.saturating_sub(before.end) + 1) as f32);
        }
    }
}

/// Clusters the candidates, keeps the first of each cluster, and gives it the cluster's rank.
pub(crate) fn topic_rank(
    analysis: &Analysis,
    candidates: &mut Candidates,
    options: &Options,
    graph: &mut WordGraph,
    scores: &mut Vec<f32>,
) {
    // A term is wanted for itself, so it is never hidden behind another phrase: it has no words to share.
    let mut clustered: Vec<usize> =
        (0..candidates.list.len()).filter(|&place| candidates.list[place].term.is_none()).collect();
    clustered.sort_by_key(|&place| Reverse(candidates.list[place].count));
    let mut phrases = vec![Vec::new(); candidates.list.len()];
    for &place in clustered.iter().take(MOST_CLUSTERED) {
        phrases[place].extend(words_of(analysis, &candidates.list[place]));
        phrases[place].sort_unstable();
        phrases[place].dedup();
    }
    let firsts = cluster(&phrases, options.overlap.unwrap_or(OVERLAP));
    let is_first = |place: usize| firsts[place] as usize == place;

    link_mentions(candidates, |place| firsts[place], graph);
    let ranks = graph.page_rank(options.damping.unwrap_or(TEXT_RANK_DAMPING), |place| f32::from(is_first(place)));
    let kept = || (0..firsts.len()).filter(|&place| is_first(place));
    scores.extend(kept().map(|place| ranks[place]));
    candidates.keep(kept());
}

/// Drops the single words that are too rare, and ranks the rest with jumps that follow the document's topics.
///
/// The paper runs one PageRank for each topic and takes their weighted sum. PageRank is linear in its jumps, so one
/// run with the weighted sum of the jumps gives the same scores.
pub(crate) fn phrase_topic_rank(
    analysis: &Analysis,
    candidates: &mut Candidates,
    topics: &DocumentTopics<'_>,
    options: &Options,
    graph: &mut WordGraph,
    scores: &mut Vec<f32>,
) {
    let least = options.min_word_count.unwrap_or(MIN_WORD_COUNT);
    let stays =
        |candidate: &Candidate| candidate.tokens().len() > 1 || candidate.count >= least || candidate.term.is_some();
    // A few words of text would otherwise have no keyword at all.
    if candidates.list.iter().any(stays) {
        candidates.retain(stays);
    }
    let affinity = topics.affinity(candidates.list.iter().flat_map(|candidate| words_of(analysis, candidate)));
    link_mentions(candidates, |place| place as u32, graph);
    let jump = |place: usize| words_of(analysis, &candidates.list[place]).map(&affinity).sum();
    scores.extend(graph.page_rank(options.damping.unwrap_or(PHRASE_TOPIC_DAMPING), jump));
}
