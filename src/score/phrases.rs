//! How do noun phrases rank in the graph of their distances? TopicRank and phrase topic rank.

use std::cmp::Reverse;

use super::clusters::cluster;
use super::lda::DocumentTopics;
use crate::analysis::{Analysis, Kind};
use crate::candidates::{Candidate, Candidates};
use crate::document::Language;
use crate::graph::{TEXT_RANK_DAMPING, WordGraph};
use crate::options::Options;

/// Each mention is linked to this many before it. The papers link all pairs, which takes quadratic time.
const WINDOW: usize = 20;
/// TopicRank's least mean overlap between the phrases of a cluster.
const OVERLAP: f32 = 0.25;
/// Phrases that share a word are compared in pairs, so only this many of the most frequent are clustered.
const MOST_CLUSTERED: usize = 2000;
/// A phrase may stand for its cluster if it has this share of the commonest member's count.
const HEAD_SHARE: f32 = 0.5;
/// What a single word's count is worth there, since it says less than a phrase.
const WORD_WORTH: f32 = 0.2;
const PHRASE_TOPIC_DAMPING: f32 = 0.8;

fn words_of(analysis: &Analysis, candidate: &Candidate) -> impl Iterator<Item = u32> {
    analysis.tokens[candidate.tokens()].iter().filter(|token| token.kind == Kind::Content).map(|token| token.word)
}

/// Joins the candidates' nodes by the sum of 1 / distance over their nearby mentions. Adjacent words are 1 apart.
fn link_mentions(candidates: &Candidates, node_of: impl Fn(usize) -> u32, graph: &mut WordGraph) {
    graph.clear(candidates.list.len());
    let mentions: Vec<_> = candidates.mentions().map(|(place, at)| (node_of(place), at)).collect();
    for (index, &(node, at)) in mentions.iter().enumerate() {
        for &(earlier, before) in &mentions[index.saturating_sub(WINDOW)..index] {
            graph.link_weighted(earlier, node, 1.0 / (at.start.saturating_sub(before.end) + 1) as f32);
        }
    }
}

/// Clusters the candidates, keeps one of each cluster, and gives it the cluster's rank.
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
    let heads = heads(candidates, &firsts);
    let is_head = |place: usize| heads[place] as usize == place;

    link_mentions(candidates, |place| heads[place], graph);
    let ranks = graph.page_rank(options.damping.unwrap_or(TEXT_RANK_DAMPING), |place| f32::from(is_head(place)));
    let kept = || (0..heads.len()).filter(|&place| is_head(place));
    scores.extend(kept().map(|place| ranks[place]));
    candidates.keep(kept());
}

/// For each candidate, the one that stands for its cluster: the first that is not rare beside the commonest.
/// The paper takes the very first, which in a long text is often a passing phrase or a slip of the tagger.
fn heads(candidates: &Candidates, clusters: &[u32]) -> Vec<u32> {
    let members = || candidates.list.iter().zip(clusters.iter().map(|&cluster| cluster as usize));
    let weight =
        |candidate: &Candidate| candidate.count as f32 * if candidate.tokens().len() == 1 { WORD_WORTH } else { 1.0 };
    let mut highest_counts = vec![0.0f32; clusters.len()];
    members().for_each(|(candidate, cluster)| highest_counts[cluster] = weight(candidate).max(highest_counts[cluster]));
    let mut heads = vec![0; clusters.len()];
    for (place, (candidate, cluster)) in members().enumerate().rev() {
        if weight(candidate) >= highest_counts[cluster] * HEAD_SHARE {
            heads[cluster] = place as u32;
        }
    }
    clusters.iter().map(|&cluster| heads[cluster as usize]).collect()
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
    let least = options.min_word_count.unwrap_or(match analysis.language {
        Language::Chinese => 2,
        // Few English keywords are one word, and a paper's commonest words would crowd out its phrases.
        Language::English => 100,
    });
    let is_phrase = |candidate: &Candidate| candidate.tokens().len() > 1 || analysis.is_short_form(candidate.tokens());
    let stays = |candidate: &Candidate| is_phrase(candidate) || candidate.count >= least || candidate.term.is_some();
    // A few words of text would otherwise have no keyword at all.
    if candidates.list.iter().any(stays) {
        candidates.retain(stays);
    }
    let affinity = topics.affinity(candidates.list.iter().flat_map(|candidate| words_of(analysis, candidate)));
    link_mentions(candidates, |place| place as u32, graph);
    let jump = |place: usize| words_of(analysis, &candidates.list[place]).map(&affinity).sum();
    scores.extend(graph.page_rank(options.damping.unwrap_or(PHRASE_TOPIC_DAMPING), jump));
}
