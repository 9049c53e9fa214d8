//! How is a whole forest made? Each tree is seeded by its index, so the number of threads cannot matter.

use rayon::prelude::*;

use super::grow::{Growth, grow};
use super::leaves::{self, Reached};
use super::{Blocks, Examples, Forest, Tree, sigmoid};
use crate::error::Result;
use crate::progress::Progress;

const STAGE: &str = "growing trees";
/// linfa's time grows faster than its sample, so samples are bounded.
const MOST_DRAWN: usize = 2400;
const ROUNDS: usize = 12;
const ROUND_TREES: usize = 8;

fn tree_random(seed: u64, index: usize) -> fastrand::Rng {
    fastrand::Rng::with_seed(
        fastrand::Rng::with_seed(seed).u64(..) ^ (index as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15),
    )
}

/// Draws rows of one class, with replacement, in proportion to their weights.
struct Urn {
    label: bool,
    rows: Vec<usize>,
    running_weights: Vec<f64>,
}

impl Urn {
    fn new(labels: &[bool], label: bool, weight: impl Fn(usize) -> f32) -> Self {
        let rows: Vec<usize> = (0..labels.len()).filter(|&row| labels[row] == label).collect();
        let running_weights = rows.iter().scan(0.0, |sum, &row| {
            *sum += f64::from(weight(row));
            Some(*sum)
        });
        Self { label, running_weights: running_weights.collect(), rows }
    }

    fn draw(&self, count: usize, random: &mut fastrand::Rng, drawn: &mut Vec<(usize, bool)>) {
        let Some(&total) = self.running_weights.last() else { return };
        drawn.extend((0..count).map(|_| {
            let point = random.f64() * total;
            let index = self.running_weights.partition_point(|&sum| sum <= point);
            (self.rows[index.min(self.rows.len() - 1)], self.label)
        }));
    }
}

/// A tree on a fresh sample from both urns, with every row's leaf.
fn sampled_tree(
    (examples, blocks): (Examples<'_>, &Blocks),
    urns: &[Urn; 2],
    growth: Growth,
    mut random: fastrand::Rng,
) -> (Tree, Vec<u16>) {
    // linfa merges leaves that vote alike, so with the classes in their true proportion little of a tree would be left.
    let each = (MOST_DRAWN / 2).min(2 * urns[0].rows.len());
    let mut drawn = Vec::with_capacity(2 * each);
    urns.iter().for_each(|urn| urn.draw(each, &mut random, &mut drawn));
    let tree = grow(examples.rows, &drawn, growth, &mut random);
    let leaves = tree.leaves(blocks);
    (tree, leaves)
}

/// A plain bagged forest: the probability is the mean of the frequencies in the leaves.
pub(crate) fn fit_bagged(examples: Examples<'_>, seed: u64, progress: &Progress) -> Result<Forest> {
    const TREES: usize = 100;
    let growth = Growth { depth: 9, least_leaf: 4.0, column_share: 0.5 };
    let urns = [true, false].map(|label| Urn::new(examples.labels, label, |_| 1.0));
    let blocks = Blocks::of(examples.rows);
    let done = std::sync::atomic::AtomicUsize::new(0);
    let trees = (0..TREES).into_par_iter().map(|index| {
        let (mut tree, leaves) = sampled_tree((examples, &blocks), &urns, growth, tree_random(seed, index));
        let sums = leaf_sums(&tree, &leaves, |row| [f32::from(examples.labels[row]), 1.0]);
        tree.values = sums.iter().map(|[right, all]| right / all.max(1.0) / TREES as f32).collect();
        tree.average_branches(&leaves);
        progress.step(STAGE, done.fetch_add(1, std::sync::atomic::Ordering::Relaxed) + 1, TREES)?;
        Ok(tree)
    });
    Ok(Forest { is_logistic: false, bias: 0.0, trees: trees.collect::<Result<_>>()? })
}

fn leaf_sums(tree: &Tree, leaves: &[u16], of_row: impl Fn(usize) -> [f32; 2]) -> Vec<[f32; 2]> {
    let mut sums = vec![[0.0; 2]; tree.values.len()];
    for (row, &leaf) in leaves.iter().enumerate() {
        let (sum, added) = (&mut sums[usize::from(leaf)], of_row(row));
        *sum = [sum[0] + added[0], sum[1] + added[1]];
    }
    sums
}

/// A forest grown in rounds, each on the rows that the earlier ones got most wrong, whose leaves are then fitted
/// together. The rows from `held_out` on have no part in the trees' shapes, and calibrate the probabilities.
/// `penalty` holds the leaves near zero. With a `base`, its trees come first and its values are the starting point.
pub(crate) fn fit_guided(
    examples: Examples<'_>,
    held_out: usize,
    base: Option<&Forest>,
    penalty: f32,
    seed: u64,
    progress: &Progress,
) -> Result<Forest> {
    let positives = examples.labels.iter().filter(|&&label| label).count() as f32;
    let bias = ((positives + 1.0) / (examples.labels.len() as f32 - positives + 1.0)).ln();
    let mut forest = base.cloned().unwrap_or(Forest { is_logistic: true, bias, trees: Vec::new() });
    let blocks = Blocks::of(examples.rows);
    let mut reached: Vec<Vec<u16>> = forest.trees.par_iter().map(|tree| tree.leaves(&blocks)).collect();
    let start = Reached { leaves: &reached, examples }.sums(&forest);
    // A base needs only a few more trees, unless there is much to learn from.
    let rounds = if base.is_some() { (positives as usize / 400).clamp(2, ROUNDS / 2) } else { ROUNDS };
    let growth = Growth { depth: 6, least_leaf: 8.0, column_share: 0.25 };
    let (seen, mut sums) = (&examples.labels[..held_out], start);
    for round in 0..rounds {
        progress.step(STAGE, round * ROUND_TREES, rounds * ROUND_TREES)?;
        let chances: Vec<f32> = sums[..held_out].iter().map(|&sum| sigmoid(sum)).collect();
        let error = |row: usize| examples.weights[row] * (f32::from(examples.labels[row]) - chances[row]);
        let urns = [true, false].map(|label| Urn::new(seen, label, |row| error(row).abs()));
        let grown = (0..ROUND_TREES).into_par_iter().map(|index| {
            let (tree, leaves) =
                sampled_tree((examples, &blocks), &urns, growth, tree_random(seed, round * ROUND_TREES + index));
            let slopes = leaf_sums(&tree, &leaves[..held_out], |row| {
                [error(row), examples.weights[row] * chances[row] * (1.0 - chances[row])]
            });
            (tree, leaves, slopes)
        });
        for (tree, leaves, slopes) in grown.collect::<Vec<_>>() {
            // A Newton step, shared among the round's trees. It only guides the next round's samples.
            let step = |[slope, curve]: [f32; 2]| (slope / (curve + 5.0)).clamp(-2.5, 2.5) * 0.6 / ROUND_TREES as f32;
            let steps: Vec<f32> = slopes.into_iter().map(step).collect();
            sums.iter_mut().zip(&leaves).for_each(|(sum, &leaf)| *sum += steps[usize::from(leaf)]);
            forest.trees.push(tree);
            reached.push(leaves);
        }
    }
    progress.step("fitting the leaves", 0, 0)?;
    // The few documents that come on top of a base must be able to move it.
    let penalty = if base.is_some() && positives < 1000.0 { 0.5 } else { 1.0 } * penalty * forest.trees.len() as f32;
    leaves::fit(&mut forest, &Reached { leaves: &reached, examples }, held_out, penalty);
    forest.trees.iter_mut().zip(&reached).for_each(|(tree, leaves)| tree.average_branches(leaves));
    Ok(forest)
}
