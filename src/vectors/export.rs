//! How are vectors handed to other tools?

use std::io::Cursor;
use std::path::Path;

use finalfusion::compat::text::WriteTextDims;
use finalfusion::compat::word2vec::WriteWord2Vec;
use finalfusion::io::WriteEmbeddings;

use super::Vectors;
use super::stored::embeddings;
use crate::atomic;
use crate::error::{Error, Result};

impl Vectors {
    /// Writes word2vec's binary format (`.bin`), its text format (`.vec`, `.txt`) or finalfusion's (`.fifu`).
    pub(crate) fn export(&self, path: &Path) -> Result<()> {
        // A space ends a word in two of the formats, and keys ignore spaces.
        let words: Vec<String> = self.words().iter().map(|word| word.replace(' ', "")).collect();
        let (mut values, mut norms) = (self.values().to_vec(), vec![1.0; self.len()]);
        let mut bytes = Cursor::new(Vec::new());
        let written = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("bin") => embeddings(words, values, norms).write_word2vec_binary(&mut bytes, false),
            Some("vec" | "txt") => embeddings(words, values, norms).write_text_dims(&mut bytes, false),
            Some("fifu") => {
                // Its readers expect rows of length 1, with the lengths beside them.
                for (row, norm) in values.chunks_exact_mut(self.dimensions()).zip(&mut norms) {
                    *norm = row.iter().map(|value| value * value).sum::<f32>().sqrt();
                    row.iter_mut().for_each(|value| *value /= norm.max(f32::MIN_POSITIVE));
                }
                embeddings(words, values, norms).write_embeddings(&mut bytes)
            }
            _ => {
                return Err(Error::Options(format!(
                    "{}: end the name with .vec or .txt (text), .bin (word2vec) or .fifu (finalfusion)",
                    path.display()
                )));
            }
        };
        written.map_err(std::io::Error::other).map_err(Error::io(path))?;
        atomic::write(path, bytes.get_ref())
    }
}
