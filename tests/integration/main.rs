//! The behaviour of the library and of the real binary.

mod completions;
mod dictionary_edits;
mod dictionary_files;
mod dictionary_matching;
mod dictionary_mining;
mod dirty_text;
mod english;
mod explain;
mod extract_command;
mod faults;
mod formats;
mod harness;
mod methods;
mod model_files;
mod reader_properties;
mod report;
#[cfg(feature = "server")]
mod service;
mod stored;
mod tables;
mod training;
mod vectors;
