//! Which features move the scores most, on these documents?

use std::collections::BTreeMap;

use serde::Serialize;

use crate::explain::Ranking;
use crate::features::Description;

/// Only a document's best candidates count: what decides among the hopeless ones is of no interest.
const CONTENDERS: usize = 20;

/// Shares, in percent, of all the effects that `explain` would show, whatever their sign. Empty without a forest.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Importance {
    pub(crate) features: Vec<FeatureShare>,
    pub(crate) groups: Vec<GroupShare>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct FeatureShare {
    pub(crate) name: &'static str,
    pub(crate) group: &'static str,
    pub(crate) meaning: &'static str,
    pub(crate) share: f64,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct GroupShare {
    pub(crate) group: &'static str,
    pub(crate) share: f64,
}

/// By name, since the two languages' models need not have the same columns.
#[derive(Default)]
pub(super) struct Tally(BTreeMap<&'static str, (&'static Description, f64)>);

impl Tally {
    /// One document's sums.
    pub(super) fn of(ranking: &Ranking<'_>) -> Vec<(&'static Description, f64)> {
        let mut sums = Vec::new();
        for moves in ranking.order.iter().take(CONTENDERS).filter_map(|&place| ranking.moves(place)) {
            sums.extend(moves.columns[sums.len()..].iter().map(|column| (column, 0.0)));
            sums.iter_mut().zip(moves.effects).for_each(|((_, sum), effect)| *sum += f64::from(effect.abs()));
        }
        sums
    }

    pub(super) fn add(&mut self, sums: Vec<(&'static Description, f64)>) {
        for (column, sum) in sums {
            self.0.entry(column.name).or_insert((column, 0.0)).1 += sum;
        }
    }

    pub(super) fn finish(self) -> Importance {
        let total = self.0.values().map(|(_, sum)| sum).sum::<f64>().max(f64::MIN_POSITIVE);
        let (mut features, mut by_group) = (Vec::new(), BTreeMap::<_, f64>::new());
        for (&Description { name, group, meaning }, sum) in self.0.into_values() {
            let share = 100.0 * sum / total;
            features.push(FeatureShare { name, group, meaning, share });
            *by_group.entry(group).or_default() += share;
        }
        let mut groups: Vec<_> = by_group.into_iter().map(|(group, share)| GroupShare { group, share }).collect();
        features.sort_by(|a, b| b.share.total_cmp(&a.share));
        groups.sort_by(|a, b| b.share.total_cmp(&a.share));
        Importance { features, groups }
    }
}
