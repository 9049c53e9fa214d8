//! Which exception does each error become?

use std::io::ErrorKind;

use keyforest::Error;
use pyo3::prelude::*;

pyo3::import_exception!(keyforest._errors, KeyforestError);
pyo3::import_exception!(keyforest._errors, FileError);
pyo3::import_exception!(keyforest._errors, MissingFileError);
pyo3::import_exception!(keyforest._errors, InputError);
pyo3::import_exception!(keyforest._errors, DictionaryError);
pyo3::import_exception!(keyforest._errors, ModelError);
pyo3::import_exception!(keyforest._errors, TrainingError);
pyo3::import_exception!(keyforest._errors, OptionsError);

pub(crate) fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Io { path, source } => {
            let parts = (source.raw_os_error(), source.to_string(), path.into_os_string());
            if source.kind() == ErrorKind::NotFound {
                MissingFileError::new_err(parts)
            } else {
                FileError::new_err(parts)
            }
        }
        Error::Input { .. } => InputError::new_err(message),
        Error::Dictionary { .. } => DictionaryError::new_err(message),
        Error::Model { .. } => ModelError::new_err(message),
        Error::Training(_) => TrainingError::new_err(message),
        Error::Options(_) => OptionsError::new_err(message),
        _ => KeyforestError::new_err(message),
    }
}
