//! What is stored, and how is it checked?

mod builtin;
mod file;
mod summary;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
pub use summary::{ModelInfo, TrainingSummary};

use crate::dictionary::Dictionary;
use crate::document::Language;
use crate::error::{Error, ModelFault, Result};
use crate::features::Knowledge;
use crate::forest::Forest;
use crate::options::Preset;
use crate::statistics::{Lexicon, Statistics};
use crate::topics::Topics;
use crate::vectors::Vectors;

/// All that extraction needs to know of one language. Clones share their data.
#[derive(Clone)]
pub struct Model(Arc<Loaded>);

struct Loaded {
    contents: Contents,
    lexicon: Lexicon,
}

/// What a model file holds: numbers and terms, never sentences. Any change here is a new format number.
#[derive(Serialize, Deserialize)]
pub(crate) struct Contents {
    pub(crate) language: Language,
    pub(crate) preset: Preset,
    pub(crate) summary: TrainingSummary,
    /// Of the labelled documents, sorted, so that evaluation can tell when it is given one.
    pub(crate) fingerprints: Vec<u64>,
    pub(crate) dictionary: Dictionary,
    pub(crate) statistics: Statistics,
    pub(crate) vectors: Option<Arc<Vectors>>,
    pub(crate) topics: Option<Topics>,
    /// The names of the columns that the forest's branches count through.
    pub(crate) columns: Vec<String>,
    pub(crate) forest: Option<Forest>,
}

impl Model {
    /// Reads a model file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::decode(&file::read(path)?, &path.display().to_string())
    }

    /// Writes the model to one file, atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        crate::atomic::write(path.as_ref(), &self.to_bytes())
    }

    /// Reads the bytes of a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::decode(bytes, "model")
    }

    /// The bytes of the model's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::encode(self.contents())
    }

    /// The language of the documents that it was trained on.
    pub fn language(&self) -> Language {
        self.contents().language
    }

    /// Writes its word vectors as word2vec binary (`.bin`), text (`.vec`, `.txt`) or finalfusion (`.fifu`).
    pub fn export_vectors(&self, path: impl AsRef<Path>) -> Result<()> {
        let missing =
            || Error::Options("the model has no word vectors: it had too little text to learn them from".into());
        self.contents().vectors.as_ref().ok_or_else(missing)?.export(path.as_ref())
    }

    fn decode(bytes: &[u8], place: &str) -> Result<Self> {
        file::decode(bytes).and_then(Self::new).map_err(|fault| Error::Model { place: place.into(), fault })
    }

    /// Checks the contents, and points the forest at this release's columns.
    pub(crate) fn new(mut contents: Contents) -> Result<Self, ModelFault> {
        let corrupt = |what: &str| ModelFault::Corrupt(what.into());
        let columns = contents.preset.columns();
        let place = |name: &String| {
            let place = columns.iter().position(|column| column.name == name);
            place.ok_or_else(|| corrupt(&format!("it uses the feature `{name}`, which this keyforest does not have")))
        };
        let places = contents.columns.iter().map(place).collect::<Result<Vec<_>, _>>()?;
        if let Some(forest) = contents.forest.take() {
            contents.forest = Some(forest.with_columns(&places).ok_or_else(|| corrupt("a tree is broken"))?);
        }
        contents.columns = columns.iter().map(|column| column.name.into()).collect();
        if !contents.statistics.is_well_formed() {
            return Err(corrupt("its statistics are uneven"));
        }
        Ok(Self(Arc::new(Loaded { lexicon: contents.statistics.lexicon(), contents })))
    }

    pub(crate) fn contents(&self) -> &Contents {
        &self.0.contents
    }

    pub(crate) fn knowledge(&self) -> Knowledge<'_> {
        let Loaded { contents, lexicon } = &*self.0;
        Knowledge { preset: contents.preset, lexicon, vectors: contents.vectors.as_deref() }
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Contents { language, preset, .. } = self.contents();
        formatter.debug_struct("Model").field("language", language).field("preset", preset).finish_non_exhaustive()
    }
}
