//! How are vectors multiplied and added quickly, with the same bits on every processor?
//!
//! Both implementations round after every product and add in one order, so a model does not depend on which ran.

const BLOCK: usize = 32;
/// The dimensions that can be trained. Code is compiled for each, so that a vector stays in registers.
pub(super) const NARROW: usize = BLOCK;
pub(super) const WIDE: usize = 3 * BLOCK;

/// A piece of a vector, on cache lines of its own.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(C, align(64))]
pub(super) struct Block(pub(super) [f32; BLOCK]);

pub(super) trait Arithmetic: Copy {
    fn dot(self, a: &[Block], b: &[Block]) -> f32;
    /// `target += scale · source`
    fn add_scaled(self, target: &mut Block, scale: f32, source: &Block);
}

/// A job that can run on any [`Arithmetic`]. Mark `run` and its hot callees `#[inline(always)]`: only inlined code
/// is compiled for the wider instructions.
pub(super) trait Job {
    fn run<const BLOCKS: usize>(self, arithmetic: impl Arithmetic);
}

/// Runs `job`, whose vectors are `NARROW` or `WIDE`, on the widest instructions that this processor has.
pub(super) fn run_fastest(dimensions: usize, job: impl Job) {
    match dimensions {
        NARROW => dispatch::<{ NARROW / BLOCK }>(job),
        _ => dispatch::<{ WIDE / BLOCK }>(job),
    }
}

fn dispatch<const BLOCKS: usize>(job: impl Job) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx") {
        // SAFETY: the processor has AVX.
        return unsafe { avx::run::<BLOCKS>(job) };
    }
    job.run::<BLOCKS>(Portable);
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
    fn add_scaled(self, target: &mut Block, scale: f32, source: &Block) {
        target.0.iter_mut().zip(source.0).for_each(|(target, source)| *target += scale * source);
    }
}

#[cfg(target_arch = "x86_64")]
mod avx {
    use std::arch::x86_64::*;
    use std::ptr;

    use super::{Arithmetic, Block, Job};

    /// Only `run` makes one, so holding one proves that the processor has AVX.
    #[derive(Clone, Copy)]
    struct Avx;

    #[target_feature(enable = "avx")]
    pub(super) fn run<const BLOCKS: usize>(job: impl Job) {
        job.run::<BLOCKS>(Avx);
    }

    #[inline(always)]
    fn registers(block: &Block) -> &[__m256; 4] {
        // SAFETY: both types are 32 floats, and a block is aligned more strictly.
        unsafe { &*ptr::from_ref(block).cast() }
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
        fn add_scaled(self, target: &mut Block, scale: f32, source: &Block) {
            // SAFETY: see `Avx` and `registers`.
            unsafe {
                let scale = _mm256_set1_ps(scale);
                let (target, source) = (&mut *ptr::from_mut(target).cast::<[__m256; 4]>(), registers(source));
                target[0] = _mm256_add_ps(target[0], _mm256_mul_ps(scale, source[0]));
                target[1] = _mm256_add_ps(target[1], _mm256_mul_ps(scale, source[1]));
                target[2] = _mm256_add_ps(target[2], _mm256_mul_ps(scale, source[2]));
                target[3] = _mm256_add_ps(target[3], _mm256_mul_ps(scale, source[3]));
            }
        }
    }
}

/// Vectors of one length, end to end.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Matrix(Vec<Block>);

impl Matrix {
    pub(super) fn from_fn(rows: usize, dimensions: usize, mut value: impl FnMut() -> f32) -> Self {
        Self((0..rows * dimensions / BLOCK).map(|_| Block(std::array::from_fn(|_| value()))).collect())
    }

    pub(super) fn from_values(values: &[f32]) -> Self {
        Self(values.as_chunks().0.iter().copied().map(Block).collect())
    }

    pub(super) fn values(&self) -> Vec<f32> {
        self.0.iter().flat_map(|block| block.0).collect()
    }

    #[inline(always)]
    pub(super) fn rows<const BLOCKS: usize>(&self) -> &[[Block; BLOCKS]] {
        self.0.as_chunks().0
    }

    #[inline(always)]
    pub(super) fn rows_mut<const BLOCKS: usize>(&mut self) -> &mut [[Block; BLOCKS]] {
        self.0.as_chunks_mut().0
    }
}
