//! The behaviour of the library and of the real binary.

mod dictionary_edits;
mod dictionary_files;
mod harness;
