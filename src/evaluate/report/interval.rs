//! How far might a mean over these documents be from the mean over all that are like them?

use std::collections::BTreeMap;

use serde::Serialize;

use super::Figures;

/// A mean in percent, with its 95% confidence interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Estimate {
    pub(crate) mean: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Estimates {
    pub(crate) precision: Estimate,
    pub(crate) recall: Estimate,
    pub(crate) f1: Estimate,
}

impl Estimates {
    pub(super) fn of(series: &[Figures], groups: &[usize]) -> Self {
        let estimate = |part: fn(&Figures) -> f64| Estimate::of(series.iter().map(part).collect(), groups, 0.0);
        Self {
            precision: estimate(|one| one.precision),
            recall: estimate(|one| one.recall),
            f1: estimate(|one| one.f1),
        }
    }
}

impl Estimate {
    /// Of the change in F1, document by document, which is much narrower than the two intervals suggest.
    pub(super) fn of_gain(before: &[Figures], after: &[Figures], groups: &[usize]) -> Self {
        Self::of(before.iter().zip(after).map(|(before, after)| after.f1 - before.f1).collect(), groups, -100.0)
    }

    /// Student's interval with a cluster-robust error: the repeats of a document are no new evidence.
    fn of(values: Vec<f64>, groups: &[usize], least: f64) -> Self {
        let count = values.len().max(1) as f64;
        let mean = values.iter().sum::<f64>() / count;
        let mut residuals = BTreeMap::<usize, f64>::new();
        values.iter().zip(groups).for_each(|(value, &group)| *residuals.entry(group).or_default() += value - mean);
        if residuals.len() < 2 {
            return Self { mean, low: least, high: 100.0 };
        }
        let freedom = (residuals.len() - 1) as f64;
        let squares = residuals.values().map(|residual| residual * residual).sum::<f64>();
        let margin = student(freedom) * (squares * (freedom + 1.0) / freedom).sqrt() / count;
        Self { mean, low: (mean - margin).max(least), high: (mean + margin).min(100.0) }
    }
}

/// The 97.5% point of Student's distribution, to within 2%.
fn student(freedom: f64) -> f64 {
    1.96 + 2.4 / freedom + 3.0 / freedom.powi(2) + 5.35 / freedom.powi(4)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_students() {
        // The standard error is 7.071, and the table has 2.776 for four degrees of freedom.
        let estimate = Estimate::of(vec![30.0, 40.0, 50.0, 60.0, 70.0], &[0, 1, 2, 3, 4], 0.0);
        assert!((estimate.high - 69.63).abs() < 0.2 && (estimate.low - 30.37).abs() < 0.2, "{estimate:?}");
    }

    #[test]
    fn repeats_do_not_narrow_it() {
        let once = Estimate::of(vec![40.0, 50.0, 60.0], &[0, 1, 2], 0.0);
        let twice = Estimate::of([40.0, 50.0, 60.0].repeat(2), &[0, 1, 2].repeat(2), 0.0);
        assert!((once.high - twice.high).abs() < 1e-9);
        assert_eq!(Estimate::of(vec![40.0; 2], &[0; 2], 0.0), Estimate { mean: 40.0, low: 0.0, high: 100.0 });
    }
}
