//! Would more labels pay? The learning curve.

use serde::Serialize;

use super::{Estimate, Estimates, Series, Study};
use crate::error::{Error, Result};
use crate::extract::Extractor;
use crate::options::Method;

/// Each fold is trained again on these fractions of its documents, which together are fewer than all of them.
const DIVISORS: [usize; 3] = [8, 4, 2];
const FEWEST_DOCUMENTS: usize = 3;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Learning {
    /// The last is the cross-validation itself.
    pub(crate) points: Vec<Point>,
    /// What the last doubling of the labels did to F1, if there were enough of them to halve.
    pub(crate) last_gain: Option<Estimate>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Point {
    /// Different labelled documents in training, as a mean over the folds.
    pub(crate) documents: usize,
    #[serde(flatten)]
    pub(crate) scores: Estimates,
}

#[derive(Default)]
pub(super) struct Tally {
    folds: usize,
    /// Summed over the folds, as in `smaller`.
    documents: usize,
    smaller: [(usize, Series); DIVISORS.len()],
}

impl Study<'_> {
    /// Measures models of ever more of the `kept` documents on the `held_out` ones.
    pub(in crate::evaluate) fn learn(
        &mut self,
        (kept, held_out): (&[usize], &[usize]),
        seed: u64,
        train: impl Fn(&[usize]) -> Result<Extractor>,
    ) -> Result<()> {
        let (sample, tally) = (&self.sample, &mut self.learning);
        if self.method != Method::Forest {
            return Ok(());
        }
        let is_labelled = |index: usize| sample.documents[index].is_labelled();
        let mut groups: Vec<usize> = kept.iter().filter(|&&at| is_labelled(at)).map(|&at| sample.groups[at]).collect();
        groups.sort_unstable();
        groups.dedup();
        fastrand::Rng::with_seed(seed).shuffle(&mut groups);
        tally.folds += 1;
        tally.documents += groups.len();
        for (divisor, (documents, series)) in DIVISORS.into_iter().zip(&mut tally.smaller) {
            let taken: foldhash::HashSet<usize> = groups[..groups.len() / divisor].iter().copied().collect();
            if taken.len() < FEWEST_DOCUMENTS {
                continue;
            }
            let is_taken = |&index: &usize| !is_labelled(index) || taken.contains(&sample.groups[index]);
            match train(&kept.iter().copied().filter(is_taken).collect::<Vec<_>>()) {
                // So few documents may teach nothing. The series is then incomplete, and gives no point.
                Err(Error::Training(_)) => {}
                extractor => sample.measure("learning curve", &extractor?, held_out, series)?,
            }
            *documents += taken.len();
        }
        Ok(())
    }
}

impl Tally {
    pub(super) fn finish(self, full: &Series, groups: &[usize]) -> Option<Learning> {
        if self.folds == 0 {
            return None;
        }
        let point = |documents: usize, series: &Series| Point {
            documents: (documents + self.folds / 2) / self.folds,
            scores: Estimates::of(series, groups),
        };
        let is_complete = |(_, series): &&(usize, Series)| series.len() == full.len();
        let smaller = self.smaller.iter().filter(is_complete).map(|(documents, series)| point(*documents, series));
        let half = self.smaller.last().filter(is_complete);
        Some(Learning {
            points: smaller.chain([point(self.documents, full)]).collect(),
            last_gain: half.map(|(_, half)| Estimate::of_gain(half, full, groups)),
        })
    }
}
