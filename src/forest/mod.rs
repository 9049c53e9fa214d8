//! How likely is a row of numbers? The forest knows nothing of text.

mod fit;
mod grow;
mod leaves;

use serde::{Deserialize, Serialize};

pub(crate) use fit::{fit_bagged, fit_guided};

/// Rows walk a tree this many at a time, so that the processor overlaps their loads.
const LANES: usize = 8;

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

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Tree {
    depth: u8,
    nodes: Vec<Node>,
    /// For a leaf, what it adds. For a branch, the mean of the training rows below it, which explanations use.
    values: Vec<f32>,
}

/// A row goes to `left`, or to the node after it if its value is above the threshold. A leaf leads to itself.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Node {
    threshold: f32,
    column: u16,
    left: u16,
}

impl<'a> Rows<'a> {
    pub(crate) fn len(&self) -> usize {
        self.cells.len() / self.width
    }

    fn row(&self, index: usize) -> &'a [f32] {
        &self.cells[index * self.width..][..self.width]
    }
}

impl Node {
    fn leaf(index: usize) -> Self {
        Self { threshold: f32::INFINITY, column: 0, left: index as u16 }
    }

    fn is_leaf(&self) -> bool {
        self.threshold == f32::INFINITY
    }

    #[inline(always)]
    fn next(&self, value: f32) -> usize {
        usize::from(self.left) + usize::from(value > self.threshold)
    }
}

impl Tree {
    /// Calls `visit` with each row's index and leaf.
    #[inline(always)]
    fn walk(&self, rows: Rows<'_>, mut visit: impl FnMut(usize, usize)) {
        let count = rows.len();
        for first in (0..count).step_by(LANES) {
            let starts: [usize; LANES] = std::array::from_fn(|lane| (first + lane).min(count - 1) * rows.width);
            let mut at = [0; LANES];
            for _ in 0..self.depth {
                for (at, start) in at.iter_mut().zip(starts) {
                    let node = self.nodes[*at];
                    *at = node.next(rows.cells[start + usize::from(node.column)]);
                }
            }
            at.iter().enumerate().take(count - first).for_each(|(lane, &leaf)| visit(first + lane, leaf));
        }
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
        probabilities.resize(rows.len(), self.bias);
        for tree in &self.trees {
            tree.walk(rows, |row, leaf| probabilities[row] += tree.values[leaf]);
        }
        for sum in probabilities {
            *sum = if self.is_logistic { sigmoid(*sum) } else { sum.clamp(0.0, 1.0) };
        }
    }

    /// How far each column moved the row's sum (log-odds, or for a plain forest the probability) from the average's.
    pub(crate) fn contributions(&self, row: &[f32]) -> Vec<f32> {
        let mut moves = vec![0.0; row.len()];
        for tree in &self.trees {
            let mut at = 0;
            while !tree.nodes[at].is_leaf() {
                let column = usize::from(tree.nodes[at].column);
                let next = tree.nodes[at].next(row[column]);
                moves[column] += tree.values[next] - tree.values[at];
                at = next;
            }
        }
        moves
    }

    /// Points every branch at `places[column]`. `None` if the trees are not sound, as in a damaged file.
    pub(crate) fn with_columns(mut self, places: &[usize]) -> Option<Self> {
        for tree in &mut self.trees {
            let size = tree.nodes.len();
            if size == 0 || size != tree.values.len() || !tree.values.iter().all(|value| value.is_finite()) {
                return None;
            }
            for (index, node) in tree.nodes.iter_mut().enumerate() {
                let left = usize::from(node.left);
                match node.is_leaf() {
                    true if left == index => node.column = 0,
                    false if left > index && left + 1 < size => {
                        node.column = *places.get(usize::from(node.column))? as u16
                    }
                    _ => return None,
                }
            }
        }
        self.bias.is_finite().then_some(self)
    }
}
