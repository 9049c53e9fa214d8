//! Which vector would training have given a new document?

use fastrand::Rng;

use super::arithmetic::{Arithmetic, Job, Matrix, run_fastest};
use super::objective::{Objective, rate};

/// Every document starts from this seed, so its vector does not depend on what was read before it.
const SEED: u64 = 0;
/// A document is read until about this many words have been seen, within the limits of `PASSES`.
const BUDGET: usize = 10_000;
const PASSES: (usize, usize) = (3, 30);

/// The part of the trained network that predicts words.
#[derive(Debug, Clone)]
pub(super) struct Predictor {
    pub(super) outputs: Matrix,
    pub(super) counts: Vec<u32>,
    objective: Objective,
}

impl Predictor {
    pub(super) fn new(outputs: Matrix, counts: Vec<u32>) -> Self {
        Self { outputs, objective: Objective::new(&counts), counts }
    }

    pub(super) fn infer(&self, words: &[u32], out: &mut [f32]) {
        let mut vector = Matrix::from_fn(1, out.len(), || 0.0);
        run_fastest(out.len(), Inference { predictor: self, words, vector: &mut vector });
        out.copy_from_slice(&vector.values());
    }
}

struct Inference<'a> {
    predictor: &'a Predictor,
    words: &'a [u32],
    vector: &'a mut Matrix,
}

impl Job for Inference<'_> {
    #[inline(always)]
    fn run<const BLOCKS: usize>(self, arithmetic: impl Arithmetic) {
        let Predictor { outputs, objective, .. } = self.predictor;
        let (vector, outputs) = (&mut self.vector.rows_mut::<BLOCKS>()[0], outputs.rows());
        let mut random = Rng::with_seed(SEED);
        let passes = (BUDGET / self.words.len().max(1)).clamp(PASSES.0, PASSES.1);
        let total = passes * self.words.len();
        for (done, &word) in self.words.iter().cycle().take(total).enumerate() {
            if objective.keeps(word, &mut random) {
                let targets = objective.targets(word, &mut random);
                let steps = objective.steps(arithmetic, vector, outputs, &targets, rate(done as f32 / total as f32));
                for (&target, step) in targets.iter().zip(steps) {
                    for (block, output) in vector.iter_mut().zip(&outputs[target as usize]) {
                        arithmetic.add_scaled(block, step, output);
                    }
                }
            }
        }
    }
}
