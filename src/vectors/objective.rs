//! What does one step of negative sampling ask of a vector? Training and inference share this.

use fastrand::Rng;

use super::arithmetic::{Arithmetic, Block};

/// The word to predict, then five noise words.
pub(super) type Targets = [u32; 6];

/// Words with more than about this share of the text are skipped at random.
const COMMON_SHARE: f64 = 1e-3;
const SIGMOID_STEPS: usize = 1024;
const SIGMOID_RANGE: f32 = 8.0;

#[derive(Debug, Clone)]
pub(super) struct Objective {
    /// Each word, as many times as its count to the power ¾ earns.
    noise: Vec<u32>,
    keep_chances: Vec<f32>,
    sigmoid: Box<[f32; SIGMOID_STEPS]>,
}

impl Objective {
    /// `counts` is not empty, and holds no 0.
    pub(super) fn new(counts: &[u32]) -> Self {
        // Square roots are exact on every platform, which `powf` is not.
        let weight = |&count: &u32| (f64::from(count) * f64::from(count).sqrt()).sqrt();
        let slots_per_weight = (counts.len() * 8) as f64 / counts.iter().map(weight).sum::<f64>();
        let (mut noise, mut reached) = (Vec::new(), 0.0);
        for (count, word) in counts.iter().zip(0..) {
            reached += weight(count) * slots_per_weight;
            noise.resize(reached.round() as usize, word);
        }
        let common = COMMON_SHARE * counts.iter().copied().map(f64::from).sum::<f64>();
        let keep_chance = |&count: &u32| (common / f64::from(count)).sqrt() + common / f64::from(count);
        let sigmoid = |step: usize| {
            let logit = (step as f64 / SIGMOID_STEPS as f64 * 2.0 - 1.0) * f64::from(SIGMOID_RANGE);
            (1.0 / (1.0 + (-logit).exp())) as f32
        };
        Self {
            noise,
            keep_chances: counts.iter().map(|count| keep_chance(count) as f32).collect(),
            sigmoid: Box::new(std::array::from_fn(sigmoid)),
        }
    }

    #[inline(always)]
    pub(super) fn keeps(&self, word: u32, random: &mut Rng) -> bool {
        random.f32() < self.keep_chances[word as usize]
    }

    #[inline(always)]
    pub(super) fn targets(&self, word: u32, random: &mut Rng) -> Targets {
        let mut targets: Targets = [word; _];
        for target in &mut targets[1..] {
            *target = self.noise[((u64::from(random.u32(..)) * self.noise.len() as u64) >> 32) as usize];
        }
        targets
    }

    /// How far `input` should move along each target's output vector, and that vector along `input`.
    #[inline(always)]
    pub(super) fn steps<const BLOCKS: usize>(
        &self,
        arithmetic: impl Arithmetic,
        input: &[Block; BLOCKS],
        outputs: &[[Block; BLOCKS]],
        targets: &Targets,
        rate: f32,
    ) -> [f32; 6] {
        let mut steps = [0.0; _];
        for (step, &target) in steps.iter_mut().zip(targets) {
            let logit = arithmetic.dot(input, &outputs[target as usize]);
            let slot = (logit + SIGMOID_RANGE) * (SIGMOID_STEPS as f32 / (2.0 * SIGMOID_RANGE));
            *step = -rate * self.sigmoid[rounded_slot(slot)];
        }
        steps[0] += rate;
        steps
    }
}

/// The nearest slot of the sigmoid's table. Adding 2²³ leaves it in the low bits, which is quicker than a cast.
#[inline(always)]
fn rounded_slot(slot: f32) -> usize {
    (slot.clamp(0.0, (SIGMOID_STEPS - 1) as f32) + 8_388_608.0).to_bits() as usize % SIGMOID_STEPS
}

/// The learning rate, which falls in a line as `done` goes from 0 to 1.
pub(super) fn rate(done: f32) -> f32 {
    0.025 * (1.0 - done).max(0.004)
}
