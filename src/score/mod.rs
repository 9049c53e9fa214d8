//! How do candidates rank when nobody has labelled anything?

mod words;

pub(crate) use words::{mean_rank, text_rank, tfidf};
