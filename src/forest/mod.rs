//! How likely is a row of numbers? The forest knows nothing of text.

mod fit;
mod grow;
mod leaves;
mod tree;

use serde::{Deserialize, Serialize};

pub(crate) use fit::{fit_bagged, fit_guided};
use tree::{Blocks, LANES, Tree, level};

/// A flat matrix, row after row.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub(crate) cells: &'a [f32],
    pub(crate) width: usize,
}

/// Rows with their right answers.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Examples<'a> {
    pub(crate) rows: Rows<'a>,
    pub(crate) labels: &'a [bool],
    /// How much each row counts; about 1.
    pub(crate) weights: &'a [f32],
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Forest {
    /// Whether the leaves add up to log-odds, and not to a probability.
    is_logistic: bool,
    bias: f32,
    trees: Vec<Tree>,
}

impl<'a> Rows<'a> {
    pub(crate) fn len(&self) -> usize {
        self.cells.len() / self.width
    }

    fn row(&self, index: usize) -> &'a [f32] {
        &self.cells[index * self.width..][..self.width]
    }
}

fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl Forest {
    pub(crate) fn tree_count(&self) -> usize {
        self.trees.len()
    }

    /// Replaces `probabilities` with one for each row.
    pub(crate) fn predict(&self, rows: Rows<'_>, probabilities: &mut Vec<f32>) {
        probabilities.clear();
        add_leaves(self, rows, probabilities);
        probabilities.truncate(rows.len());
        for sum in probabilities {
            *sum = if self.is_logistic { sigmoid(*sum) } else { sum.clamp(0.0, 1.0) };
        }
    }

    /// How far each column moved the row's sum (log-odds, or for a plain forest the probability) from the average's.
    pub(crate) fn contributions(&self, row: &[f32]) -> Vec<f32> {
        let mut moves = vec![0.0; row.len()];
        for tree in &self.trees {
            let mut at = 0;
            for (branch, child) in tree.forks() {
                if branch.node as usize == at {
                    let column = usize::from(branch.column);
                    let next = child + usize::from(level(row[column]) > branch.threshold);
                    moves[column] += tree.values[next] - tree.values[at];
                    at = next;
                }
            }
        }
        moves
    }

    /// Points every branch at `places[column]`. `None` if the trees are not sound, as in a damaged file.
    pub(crate) fn with_columns(mut self, places: &[usize]) -> Option<Self> {
        for branch in self.trees.iter_mut().flat_map(|tree| &mut tree.branches) {
            branch.column = *places.get(usize::from(branch.column))? as u16;
        }
        (self.bias.is_finite() && self.trees.iter().all(Tree::is_sound)).then_some(self)
    }
}

/// Appends each row's sum, and those that fill up the last block.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn add_leaves(forest: &Forest, rows: Rows<'_>, out: &mut Vec<f32>) {
    for block in Blocks::of(rows).iter() {
        let mut sums = [forest.bias; LANES];
        for tree in &forest.trees {
            for (sum, leaf) in sums.iter_mut().zip(tree.walk(block)) {
                *sum += tree.values[leaf as u16 as usize];
            }
        }
        out.extend(sums);
    }
}

#[cfg(test)]
mod tests;
