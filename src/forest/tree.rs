//! Which leaf of a tree does each row reach?
//!
//! Following one row down a tree makes the processor wait at every step. So a block of rows visits all the branches
//! together, and each branch moves the rows that stand at it, in a few vector instructions.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use super::Rows;

pub(super) const LANES: usize = 32;

/// One number for each row of a block.
pub(super) type Lanes = [i16; LANES];

/// The nodes are numbered breadth first, so the children of branch `n` are the nodes `2n + 1` and `2n + 2`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Tree {
    pub(super) branches: Vec<Branch>,
    /// For a leaf, what it adds. For a branch, the mean of the training rows below it, which explanations use.
    pub(super) values: Vec<f32>,
}

/// A row goes to the second child if its [`level`] in the column is above the threshold.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Branch {
    pub(super) node: i16,
    pub(super) column: u16,
    pub(super) threshold: i16,
}

/// The leading 16 bits of a value, which sort as it does. They tell apart all whole numbers up to 256.
#[inline(always)]
pub(super) fn level(value: f32) -> i16 {
    let bits = (value.to_bits() >> 16) as i16;
    bits ^ (bits >> 15 & i16::MAX)
}

/// Rows in blocks of [`LANES`], each block column after column.
pub(super) struct Blocks {
    columns: Vec<Lanes>,
    width: usize,
    rows: usize,
}

impl Blocks {
    #[inline(always)]
    pub(super) fn of(rows: Rows<'_>) -> Self {
        let mut columns = vec![[0; LANES]; rows.len().div_ceil(LANES) * rows.width];
        for (block, cells) in columns.chunks_mut(rows.width).zip(rows.cells.chunks(LANES * rows.width)) {
            for (lane, row) in (0..LANES).zip(cells.chunks(rows.width)) {
                block.iter_mut().zip(row).for_each(|(column, &value)| column[lane] = level(value));
            }
        }
        Self { columns, width: rows.width, rows: rows.len() }
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = &[Lanes]> {
        self.columns.chunks(self.width)
    }
}

impl Tree {
    /// Each branch with its first child.
    #[inline(always)]
    pub(super) fn forks(&self) -> impl DoubleEndedIterator<Item = (&Branch, usize)> {
        self.branches.iter().enumerate().map(|(index, branch)| (branch, 2 * index + 1))
    }

    #[inline(always)]
    pub(super) fn walk(&self, block: &[Lanes]) -> Lanes {
        let mut at = [0; LANES];
        for (branch, child) in self.forks() {
            let (levels, child) = (&block[usize::from(branch.column)], child as i16);
            for lane in 0..LANES {
                let next = child.wrapping_add(i16::from(levels[lane] > branch.threshold));
                at[lane] = select_unpredictable(at[lane] == branch.node, next, at[lane]);
            }
        }
        at
    }

    /// The leaf of each row.
    pub(super) fn leaves(&self, blocks: &Blocks) -> Vec<u16> {
        let mut leaves = Vec::with_capacity(blocks.rows + LANES);
        blocks.iter().for_each(|block| leaves.extend(self.walk(block).map(|leaf| leaf as u16)));
        leaves.truncate(blocks.rows);
        leaves
    }

    /// Gives each branch the mean value of the rows that reach it.
    pub(super) fn average_branches(&mut self, leaves: &[u16]) {
        // A part of a row in every leaf keeps the mean defined where no row comes.
        let (mut weights, mut values) = (vec![1e-3f32; self.values.len()], std::mem::take(&mut self.values));
        leaves.iter().for_each(|&leaf| weights[usize::from(leaf)] += 1.0);
        for (branch, left) in self.forks().rev() {
            let (node, right) = (branch.node as usize, left + 1);
            weights[node] = weights[left] + weights[right];
            values[node] = (values[left] * weights[left] + values[right] * weights[right]) / weights[node];
        }
        self.values = values;
    }

    pub(super) fn is_sound(&self) -> bool {
        self.values.len() == 2 * self.branches.len() + 1
            && self.values.len() <= i16::MAX as usize
            && self.values.iter().all(|value| value.abs() < 1e6)
            && self.branches.is_sorted_by(|a, b| a.node < b.node)
            && self.forks().all(|(branch, child)| (0..child as i16).contains(&branch.node))
    }
}
