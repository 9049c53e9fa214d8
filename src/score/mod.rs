//! How do candidates rank when nobody has labelled anything?

mod clusters;
mod lda;
mod phrases;
mod weighted;
mod words;

pub(crate) use lda::DocumentTopics;
pub(crate) use phrases::{phrase_topic_rank, topic_rank};
pub(crate) use weighted::weighted_text_rank;
pub(crate) use words::{mean_rank, text_rank, tfidf};
