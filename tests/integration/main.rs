//! The behaviour of the library and of the real binary.

mod harness;
