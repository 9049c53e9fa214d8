//! How are vectors multiplied and added quickly, with the same bits on every processor?
//!
//! Both implementations round after every product and add in one order, so a model does not depend on which ran.

pub(super) const BLOCK: usize = 32;

/// A piece of a vector, on cache lines of its own.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(C, align(64))]
pub(super) struct Block(pub(super) [f32; BLOCK]);

pub(super) trait Arithmetic: Copy {
    fn dot(self, a: &[Block], b: &[Block]) -> f32;
    /// `target += scale · source`
    fn add_scaled(self, target: &mut [Block], scale: f32, source: &[Block]);
}

/// A job that can run on any [`Arithmetic`]. Mark `run` and its hot callees `#[inline(always)]`: only inlined code
/// is compiled for the wider instructions.
pub(super) trait Job {
    fn run(self, arithmetic: impl Arithmetic);
}

/// Runs `job` on the widest instructions that this processor has.
pub(super) fn run_fastest(job: impl Job) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx") {
        // SAFETY: the processor has AVX.
        return unsafe { avx::run(job) };
    }
    job.run(Portable);
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Arithmetic for Portable {
    #[inline(always)]
    fn dot(self, a: &[Block], b: &[Block]) -> f32 {
        let mut sums = [0.0; 8];
        for (a, b) in a.iter().zip(b) {
            for (lane, sum) in sums.iter_mut().enumerate() {
                let product = |start: usize| a.0[start + lane] * b.0[start + lane];
                *sum += (product(0) + product(8)) + (product(16) + product(24));
            }
        }
        ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
    }

    #[inline(always)]
    fn add_scaled(self, target: &mut [Block], scale: f32, source: &[Block]) {
        for (target, source) in target.iter_mut().zip(source) {
            target.0.iter_mut().zip(source.0).for_each(|(target, source)| *target += scale * source);
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Arithmetic, BLOCK, Block, Job};

    /// Only `run` makes one, so holding one proves that the processor has AVX.
    #[derive(Clone, Copy)]
    struct Avx;

    #[target_feature(enable = "avx")]
    pub(super) fn run(job: impl Job) {
        job.run(Avx);
    }

    #[inline(always)]
    fn registers(block: &Block) -> [__m256; 4] {
        // SAFETY: both types are 32 floats.
        unsafe { transmute::<[f32; BLOCK], [__m256; 4]>(block.0) }
    }

    impl Arithmetic for Avx {
        #[inline(always)]
        fn dot(self, a: &[Block], b: &[Block]) -> f32 {
            // SAFETY: see `Avx`.
            unsafe {
                let mut sums = _mm256_setzero_ps();
                for (a, b) in a.iter().zip(b) {
                    let (a, b) = (registers(a), registers(b));
                    let first = _mm256_add_ps(_mm256_mul_ps(a[0], b[0]), _mm256_mul_ps(a[1], b[1]));
                    let second = _mm256_add_ps(_mm256_mul_ps(a[2], b[2]), _mm256_mul_ps(a[3], b[3]));
                    sums = _mm256_add_ps(sums, _mm256_add_ps(first, second));
                }
                let four = _mm_add_ps(_mm256_castps256_ps128(sums), _mm256_extractf128_ps::<1>(sums));
                let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
                _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
            }
        }

        #[inline(always)]
        fn add_scaled(self, target: &mut [Block], scale: f32, source: &[Block]) {
            // SAFETY: see `Avx` and `registers`.
            unsafe {
                let scale = _mm256_set1_ps(scale);
                for (target, source) in target.iter_mut().zip(source) {
                    let (old, source) = (registers(target), registers(source));
                    target.0 = transmute::<[__m256; 4], [f32; BLOCK]>([
                        _mm256_add_ps(old[0], _mm256_mul_ps(scale, source[0])),
                        _mm256_add_ps(old[1], _mm256_mul_ps(scale, source[1])),
                        _mm256_add_ps(old[2], _mm256_mul_ps(scale, source[2])),
                        _mm256_add_ps(old[3], _mm256_mul_ps(scale, source[3])),
                    ]);
                }
            }
        }
    }
}

/// Vectors of one length, a multiple of [`BLOCK`].
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Matrix {
    blocks: Vec<Block>,
    width: usize,
}

impl Matrix {
    pub(super) fn from_fn(rows: usize, dimensions: usize, mut value: impl FnMut() -> f32) -> Self {
        let width = dimensions / BLOCK;
        Self { blocks: (0..rows * width).map(|_| Block(std::array::from_fn(|_| value()))).collect(), width }
    }

    pub(super) fn from_values(values: &[f32], dimensions: usize) -> Self {
        Self { blocks: values.as_chunks().0.iter().copied().map(Block).collect(), width: dimensions / BLOCK }
    }

    pub(super) fn values(&self) -> Vec<f32> {
        self.blocks.iter().flat_map(|block| block.0).collect()
    }

    #[inline(always)]
    pub(super) fn row(&self, row: u32) -> &[Block] {
        &self.blocks[row as usize * self.width..][..self.width]
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, row: u32) -> &mut [Block] {
        &mut self.blocks[row as usize * self.width..][..self.width]
    }
}
