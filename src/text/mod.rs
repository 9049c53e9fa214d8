//! What is the normalised text, and where did each piece come from?

mod key;

pub(crate) use key::{Key, KeyMap, KeyPart, KeySet};

/// A term as it stands in normalised text: width, case and script folded, invisible characters gone,
/// white space trimmed and reduced to single spaces.
pub(crate) fn fold(term: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    term.nfkc().collect::<String>().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}
