//! Which values should the leaves have? They are fitted together, as a logistic regression on where each row lands.

use std::collections::VecDeque;

use rayon::prelude::*;

use super::{Examples, Forest, sigmoid};

const ROW_BLOCK: usize = 4096;

/// For each tree, the leaf that each row reaches.
pub(super) struct Reached<'a> {
    pub(super) leaves: &'a [Vec<u16>],
    pub(super) examples: Examples<'a>,
}

impl Reached<'_> {
    /// Each row's log-odds.
    pub(super) fn sums(&self, forest: &Forest) -> Vec<f32> {
        let values: Vec<&[f32]> = forest.trees.iter().map(|tree| tree.values.as_slice()).collect();
        self.add_up(forest.bias, &values, self.examples.labels.len())
    }

    fn add_up(&self, bias: f32, values: &[&[f32]], rows: usize) -> Vec<f32> {
        let mut sums = vec![bias; rows];
        sums.par_chunks_mut(ROW_BLOCK).enumerate().for_each(|(block, sums)| {
            for (leaves, values) in self.leaves.iter().zip(values) {
                sums.iter_mut()
                    .zip(&leaves[block * ROW_BLOCK..])
                    .for_each(|(sum, &leaf)| *sum += values[usize::from(leaf)]);
            }
        });
        sums
    }
}

/// Moves the leaves from their present values as far as the rows outweigh the L2 `penalty`, then calibrates the sums.
pub(super) fn fit(forest: &mut Forest, reached: &Reached<'_>, held_out: usize, penalty: f32) {
    let start = reached.sums(forest);
    let stride = forest.trees.iter().map(|tree| tree.values.len()).max().unwrap_or(1);
    let problem = |rows| Regression { reached, start: &start[..rows], stride, penalty };
    let moves = problem(held_out).solve(vec![0.0; forest.trees.len() * stride + 1]);
    let unseen = &problem(start.len()).sums(&moves)[held_out..];
    let (scale, shift) = calibration(unseen, &reached.examples.labels[held_out..]);
    // The calibration is taken from a fit that lacks the held-out rows, but they are too precious to leave out.
    let moves = problem(start.len()).solve(moves);
    for (tree, moves) in forest.trees.iter_mut().zip(moves.chunks(stride)) {
        tree.values.iter_mut().zip(moves).for_each(|(value, moved)| *value = (*value + moved) * scale);
    }
    forest.bias = (forest.bias + moves[moves.len() - 1]) * scale + shift;
}

/// The scale and shift that make unseen rows' log-odds true. Few rows leave them near one and zero.
fn calibration(sums: &[f32], labels: &[bool]) -> (f32, f32) {
    const CAUTION: f64 = 20.0;
    let (mut scale, mut shift) = (1.0f64, 0.0f64);
    for _ in 0..20 {
        let (mut slope, mut curve) = ([CAUTION * (scale - 1.0), CAUTION * shift], [CAUTION, 0.0, CAUTION]);
        for (&sum, &label) in sums.iter().zip(labels) {
            let chance = f64::from(sigmoid(scale as f32 * sum + shift as f32));
            let (sum, error, weight) = (f64::from(sum), chance - f64::from(label), chance * (1.0 - chance));
            slope = [slope[0] + error * sum, slope[1] + error];
            curve = [curve[0] + weight * sum * sum, curve[1] + weight * sum, curve[2] + weight];
        }
        let determinant = curve[0] * curve[2] - curve[1] * curve[1];
        scale = (scale - 0.5 * (curve[2] * slope[0] - curve[1] * slope[1]) / determinant).clamp(0.25, 2.0);
        shift -= (0.5 * (curve[0] * slope[1] - curve[1] * slope[0]) / determinant).clamp(-1.0, 1.0);
    }
    (scale as f32, shift as f32)
}

/// Its unknowns are `stride` moves for each tree, and last the move of the bias, which has no penalty.
struct Regression<'a> {
    reached: &'a Reached<'a>,
    /// The log-odds before any move, of the rows that take part.
    start: &'a [f32],
    stride: usize,
    penalty: f32,
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| f64::from(a * b)).sum::<f64>() as f32
}

fn add_scaled(to: &mut [f32], scale: f32, added: &[f32]) {
    to.iter_mut().zip(added).for_each(|(to, added)| *to += scale * added);
}

impl Regression<'_> {
    fn effect(&self, moves: &[f32]) -> Vec<f32> {
        let (bias, leaves) = moves.split_last().unwrap_or((&0.0, &[]));
        self.reached.add_up(*bias, &leaves.chunks(self.stride).collect::<Vec<_>>(), self.start.len())
    }

    fn sums(&self, moves: &[f32]) -> Vec<f32> {
        let mut sums = self.effect(moves);
        add_scaled(&mut sums, 1.0, self.start);
        sums
    }

    /// For each unknown, the sum of `of_rows` over the rows that it touches.
    fn gather(&self, of_rows: &[f32]) -> Vec<f32> {
        let mut totals = vec![0.0; self.reached.leaves.len() * self.stride];
        totals.par_chunks_mut(self.stride).zip(self.reached.leaves).for_each(|(totals, leaves)| {
            leaves.iter().zip(of_rows).for_each(|(&leaf, value)| totals[usize::from(leaf)] += value);
        });
        totals.push(of_rows.iter().map(|&value| f64::from(value)).sum::<f64>() as f32);
        totals
    }

    /// L-BFGS, with one Newton step along each direction in place of a line search.
    fn solve(&self, mut moves: Vec<f32>) -> Vec<f32> {
        const STEPS: usize = 40;
        const MEMORY: usize = 10;
        let leaves = moves.len() - 1;
        let mut sums = self.sums(&moves);
        let mut history: VecDeque<(Vec<f32>, Vec<f32>)> = VecDeque::new();
        let mut previous: Option<(Vec<f32>, Vec<f32>)> = None;
        for _ in 0..STEPS {
            let chances: Vec<f32> = sums.iter().map(|&sum| sigmoid(sum)).collect();
            let Examples { labels, weights, .. } = self.reached.examples;
            let errors: Vec<f32> = chances
                .iter()
                .enumerate()
                .map(|(row, chance)| weights[row] * (chance - f32::from(labels[row])))
                .collect();
            let mut slope = self.gather(&errors);
            add_scaled(&mut slope[..leaves], self.penalty, &moves);
            if let Some((step, mut change)) = previous.take() {
                change.iter_mut().zip(&slope).for_each(|(old, new)| *old = new - *old);
                history.extend((dot(&step, &change) > 1e-9).then_some((step, change)));
                history.drain(..history.len().saturating_sub(MEMORY));
            }
            let mut step = direction(&slope, &history);
            let effect = self.effect(&step);
            let bend =
                |(row, chance): (usize, &f32)| weights[row] * chance * (1.0 - chance) * effect[row] * effect[row];
            let curve: f64 = chances.iter().enumerate().map(bend).map(f64::from).sum();
            let curve = curve as f32 + self.penalty * dot(&step[..leaves], &step[..leaves]);
            // The curvature only holds nearby, so no row's log-odds may jump far.
            let farthest = effect.iter().fold(0.0f32, |most, effect| most.max(effect.abs()));
            let length = (-dot(&slope, &step) / curve).clamp(-3.0 / farthest.max(1e-20), 3.0 / farthest.max(1e-20));
            if !length.is_normal() {
                break;
            }
            step.iter_mut().for_each(|part| *part *= length);
            add_scaled(&mut moves, 1.0, &step);
            add_scaled(&mut sums, length, &effect);
            previous = Some((step, slope));
        }
        moves
    }
}

/// The slope, bent by what past steps and their changes of slope have shown of the curvature.
fn direction(slope: &[f32], history: &VecDeque<(Vec<f32>, Vec<f32>)>) -> Vec<f32> {
    let mut direction = slope.to_vec();
    let mut shares = Vec::new();
    for (step, change) in history.iter().rev() {
        shares.push(dot(step, &direction) / dot(step, change));
        add_scaled(&mut direction, -shares[shares.len() - 1], change);
    }
    if let Some((step, change)) = history.back() {
        let scale = dot(step, change) / dot(change, change);
        direction.iter_mut().for_each(|part| *part *= scale);
    }
    for ((step, change), share) in history.iter().zip(shares.into_iter().rev()) {
        let correction = share - dot(change, &direction) / dot(step, change);
        add_scaled(&mut direction, correction, step);
    }
    direction
}
