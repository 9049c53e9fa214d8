//! Which words, tags and sentences does a document have?

mod tag;

pub(crate) use tag::Tag;
