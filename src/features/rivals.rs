//! How does a candidate compare with the others of its document, and with those inside and around it?

use super::Column::*;
use super::{COLUMNS, Estimate, Row, Scene};
use crate::text::Key;

/// The lead of a candidate that has no such rival.
pub(crate) const UNRIVALLED: f32 = 10.0;
/// A long dictionary term has many parts; those that start or end further in than this are not looked for.
const MOST_TOKENS: usize = 8;

#[derive(Default)]
pub(super) struct Buffers {
    /// Each candidate's odds by the first estimate, against the leader's.
    odds: Vec<f32>,
    /// For the place before each token, and the end.
    edges: Vec<Edge>,
    /// For each word, the share of all odds that the candidates with it have.
    masses: Vec<f32>,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    /// The best odds of a candidate that ends here.
    ending: f32,
    /// The odds of all candidates that lie across it.
    crossing: f32,
}

fn row(cells: &mut [f32], place: usize) -> Row<'_> {
    Row(&mut cells.as_chunks_mut::<{ COLUMNS.len() }>().0[place])
}

impl Buffers {
    /// The estimates come best first.
    pub(super) fn fill(&mut self, scene: Scene<'_>, estimates: &[Estimate], cells: &mut [f32]) {
        let leader = estimates[0].promise;
        self.odds.clear();
        self.odds.extend(estimates.iter().map(|estimate| (estimate.promise - leader).exp().max(1e-9)));
        let total: f32 = self.odds.iter().sum();
        for (place, (estimate, odds)) in estimates.iter().zip(&self.odds).enumerate() {
            let mut row = row(cells, place);
            (row[promise], row[promise_rank]) = (estimate.promise, place as f32);
            (row[promise_gap], row[promise_share]) = (leader - estimate.promise, odds / total);
            (row[longer_lead], row[shorter_lead], row[overlap_share]) = (UNRIVALLED, UNRIVALLED, *odds);
        }
        self.fill_from_surroundings(scene, total, cells);
        self.fill_from_nesting(scene, estimates, cells);
    }

    /// Candidates that touch, cross an edge or share a word.
    fn fill_from_surroundings(&mut self, scene: Scene<'_>, total: f32, cells: &mut [f32]) {
        let Scene { analysis, candidates, .. } = scene;
        let Self { odds, edges, masses } = self;
        edges.clear();
        edges.resize(analysis.tokens.len() + 1, Edge::default());
        masses.clear();
        masses.resize(analysis.words.len(), 0.0);
        for (candidate, &odds) in candidates.list.iter().zip(&*odds) {
            for at in candidates.occurrences(candidate) {
                let ending = &mut edges[at.end as usize].ending;
                *ending = ending.max(odds);
                edges[at.start as usize + 1..at.end as usize].iter_mut().for_each(|edge| edge.crossing += odds);
            }
            analysis.tokens[candidate.tokens()].iter().for_each(|token| masses[token.word as usize] += odds / total);
        }
        for (place, (candidate, &odds)) in candidates.list.iter().zip(&*odds).enumerate() {
            let mut row = row(cells, place);
            let (mut left, mut right) = (0.0, 0.0);
            for at in candidates.occurrences(candidate) {
                left += edges[at.start as usize].crossing;
                right += edges[at.end as usize].crossing;
            }
            let own = odds * candidate.count as f32;
            (row[left_crossing], row[right_crossing]) = (left / own, right / own);
            row[left_rival] = edges[candidate.start as usize].ending / odds;
            let own_masses = analysis.tokens[candidate.tokens()].iter().map(|token| masses[token.word as usize]);
            row[word_mass] = own_masses.fold(f32::MAX, f32::min);
        }
    }

    /// Candidates that lie inside one another.
    fn fill_from_nesting(&self, scene: Scene<'_>, estimates: &[Estimate], cells: &mut [f32]) {
        let Scene { analysis, candidates, .. } = scene;
        for (outer, candidate) in candidates.list.iter().enumerate() {
            let tokens = candidate.tokens();
            let tokens = tokens.start..tokens.end.min(tokens.start + MOST_TOKENS);
            for start in tokens.clone() {
                let mut key = Key::default();
                for position in start..tokens.end {
                    key = key.then(analysis.word_at(position).key);
                    let Some(inner) = (key != candidate.key).then(|| candidates.place_of(key)).flatten() else {
                        continue;
                    };
                    let lead = estimates[outer].promise - estimates[inner].promise;
                    let mut around = row(cells, outer);
                    around[shorter_lead] = around[shorter_lead].min(lead);
                    around[overlap_share] += self.odds[inner];
                    let mut inside = row(cells, inner);
                    inside[longer_lead] = inside[longer_lead].min(-lead);
                    inside[longer_labels] = inside[longer_labels].max(estimates[outer].facts.labels);
                    inside[overlap_share] += self.odds[outer];
                }
            }
        }
        for (place, odds) in self.odds.iter().enumerate() {
            let mut row = row(cells, place);
            row[overlap_share] = odds / row[overlap_share];
        }
    }
}
