//! Which models are inside the binary?

use std::sync::OnceLock;

use super::Model;
use crate::document::Language;
use crate::error::{Error, Result};

#[cfg(feature = "builtin-models")]
const FILES: [&[u8]; 2] = [include_bytes!("../../models/zh.model"), include_bytes!("../../models/en.model")];
#[cfg(not(feature = "builtin-models"))]
const FILES: [&[u8]; 2] = [&[], &[]];

impl Model {
    /// The model that comes with keyforest for this language. It is unpacked on first use.
    pub fn builtin(language: Language) -> Result<Self> {
        static MODELS: [OnceLock<Result<Model, String>>; 2] = [const { OnceLock::new() }; 2];
        let unpack = || match FILES[language as usize] {
            [] => Err(format!("this build has no {language} model inside; train one, and give it with --model")),
            bytes => Self::decode(bytes, "the built-in model").map_err(|error| error.to_string()),
        };
        MODELS[language as usize].get_or_init(unpack).clone().map_err(Error::Options)
    }

    /// Whether this build has the built-in models.
    pub(crate) fn has_builtin(language: Language) -> bool {
        !FILES[language as usize].is_empty()
    }
}
