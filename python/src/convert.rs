//! How do Python's strings and options become the library's?

use clap::ValueEnum;
use keyforest::{Document, Method, Options};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyString};
use pythonize::depythonize;

use crate::error::{OptionsError, exception};

/// A copy with the same code points in the same places, so that offsets index the original.
pub(crate) fn text(string: &Bound<'_, PyString>) -> PyResult<String> {
    // Borrowing would leave a UTF-8 copy inside every string of the caller's, for as long as it lives.
    if let Ok(bytes) = string.encode_utf8()
        && let Ok(text) = simdutf8::basic::from_utf8(bytes.as_bytes())
    {
        return Ok(text.to_owned());
    }
    // Half a surrogate pair has no UTF-8, and becomes one replacement character.
    let bytes = string.call_method1("encode", ("utf-32-le", "surrogatepass"))?.cast_into::<PyBytes>()?;
    let code_points = bytes.as_bytes().as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes));
    Ok(code_points.map(|code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
}

pub(crate) fn document(title: &Bound<'_, PyString>, body: &Bound<'_, PyString>) -> PyResult<Document> {
    Ok(Document::new(text(title)?, text(body)?))
}

/// Keyword arguments as options, so that each option of the library is one of the package.
/// A parameter must be one that their method reads, or one of `other_methods`.
pub(crate) fn options(given: &Bound<'_, PyDict>, other_methods: &[Method]) -> PyResult<Options> {
    let options = deserialize(given)?;
    options.check_parameters_are_used(&[other_methods, &[options.method]].concat()).map_err(exception)?;
    Ok(options)
}

fn deserialize(given: &Bound<'_, PyDict>) -> PyResult<Options> {
    depythonize(given.as_any()).or_else(|error| {
        // serde does not say whose value it could not take.
        for (name, value) in given {
            if let Err(error) = depythonize::<Options>([(&name, &value)].into_py_dict(given.py())?.as_any()) {
                return Err(OptionsError::new_err(format!("{name}={value:?}: {error}")));
            }
        }
        Err(OptionsError::new_err(error.to_string()))
    })
}

/// One of the values that the command line takes for this option.
pub(crate) fn choice<T: ValueEnum>(option: &str, name: &str) -> PyResult<T> {
    T::from_str(name, true).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names: Vec<String> = values.map(|value| value.get_name().to_owned()).collect();
        OptionsError::new_err(format!("{option} must be one of {}, not `{name}`", names.join(", ")))
    })
}
