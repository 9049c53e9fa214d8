//! How do vectors look in a model file?

use finalfusion::embeddings::Embeddings;
use finalfusion::norms::NdNorms;
use finalfusion::storage::NdArray;
use finalfusion::vocab::SimpleVocab;
use serde::{Deserialize, Serialize};

use super::Vectors;
use super::arithmetic::{Matrix, NARROW, WIDE};
use super::infer::Predictor;
use crate::text::{Key, KeyMap};

/// Numbers lie between 2⁻⁴⁰ and 127 · 2⁴⁰, so that sums of their squares stay finite.
const EXPONENTS: std::ops::RangeInclusive<i8> = -40..=40;

/// Every `Vectors` is built from this, so a new one equals itself saved and loaded.
#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    pub(super) words: Vec<String>,
    pub(super) dimensions: usize,
    pub(super) inputs: Rounded,
    /// The output vectors and the words' counts.
    pub(super) predictor: Option<(Rounded, Vec<u32>)>,
}

/// Rows of one byte a number. A row's scale is a power of two, so rounding a second time changes nothing.
#[derive(Serialize, Deserialize)]
pub(super) struct Rounded {
    exponents: Vec<i8>,
    numbers: Vec<i8>,
}

fn power_of_two(exponent: i8) -> f32 {
    f32::from_bits(((i32::from(exponent) + 127) as u32) << 23)
}

impl Rounded {
    pub(super) fn new(values: &[f32], dimensions: usize) -> Self {
        let mut rounded = Self { exponents: Vec::new(), numbers: Vec::with_capacity(values.len()) };
        for row in values.chunks_exact(dimensions) {
            let largest = row.iter().fold(0.0, |largest, value| value.abs().max(largest));
            let fits = |&exponent: &i8| largest <= 127.0 * power_of_two(exponent);
            let exponent = EXPONENTS.into_iter().find(fits).unwrap_or(*EXPONENTS.end());
            rounded.exponents.push(exponent);
            rounded.numbers.extend(row.iter().map(|value| (value / power_of_two(exponent)).round() as i8));
        }
        rounded
    }

    fn values(&self, rows: usize, dimensions: usize) -> Result<Vec<f32>, &'static str> {
        if self.exponents.len() != rows
            || rows.checked_mul(dimensions) != Some(self.numbers.len())
            || !self.exponents.iter().all(|exponent| EXPONENTS.contains(exponent))
        {
            return Err("the vectors do not match their words");
        }
        let mut values = Vec::with_capacity(self.numbers.len());
        for (row, &exponent) in self.numbers.chunks_exact(dimensions).zip(&self.exponents) {
            values.extend(row.iter().map(|&number| f32::from(number) * power_of_two(exponent)));
        }
        Ok(values)
    }
}

/// Hands rows to finalfusion. `words` has no repeats, and one row of `values` and one norm for each.
pub(super) fn embeddings(words: Vec<String>, values: Vec<f32>, norms: Vec<f32>) -> Embeddings<SimpleVocab, NdArray> {
    // finalfusion has its own version of ndarray, whose array type is only reachable through its norms.
    let shape = (words.len(), values.len() / words.len());
    let matrix = (*NdNorms::new(values)).clone().into_shape(shape).expect("a row for each word");
    Embeddings::new(None, SimpleVocab::new(words), NdArray::new(matrix), NdNorms::new(norms))
}

impl TryFrom<Stored> for Vectors {
    type Error = &'static str;

    fn try_from(Stored { words, dimensions, inputs, predictor }: Stored) -> Result<Self, Self::Error> {
        let rows: KeyMap<u32> = words.iter().map(|word| Key::of(word)).zip(0..).collect();
        if words.is_empty() || dimensions == 0 || rows.len() != words.len() {
            return Err("the vectors are empty or repeat a word");
        }
        let predictor = match predictor {
            Some((outputs, counts)) => {
                if ![NARROW, WIDE].contains(&dimensions) || counts.len() != words.len() || counts.contains(&0) {
                    return Err("the document vectors do not match their words");
                }
                Some(Predictor::new(Matrix::from_values(&outputs.values(rows.len(), dimensions)?), counts))
            }
            None => None,
        };
        let values = inputs.values(rows.len(), dimensions)?;
        Ok(Self { embeddings: embeddings(words, values, vec![1.0; rows.len()]), rows, predictor })
    }
}

impl From<Vectors> for Stored {
    fn from(vectors: Vectors) -> Self {
        let dimensions = vectors.dimensions();
        Self {
            words: vectors.words().to_vec(),
            dimensions,
            inputs: Rounded::new(vectors.values(), dimensions),
            predictor: vectors
                .predictor
                .map(|predictor| (Rounded::new(&predictor.outputs.values(), dimensions), predictor.counts)),
        }
    }
}
