//! Which English words carry no subject, and which spellings are one word?

use std::sync::LazyLock;

use unicode_normalization::char::is_combining_mark;

use super::stem::push_stem;
use crate::analysis::listed_words;

/// How much a word can say about a document's subject. Each role but the first has its list in `dicts/`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Content,
    Generic,
    Stop,
    Function,
}

static ROLES: LazyLock<foldhash::HashMap<&str, Role>> = LazyLock::new(|| {
    let lists = [
        (include_str!("../../../dicts/generic-words-en.txt"), Role::Generic),
        (include_str!("../../../dicts/stop-words-en.txt"), Role::Stop),
        (include_str!("../../../dicts/function-words-en.txt"), Role::Function),
    ];
    lists.into_iter().flat_map(|(list, role)| listed_words(list).map(move |word| (word, role))).collect()
});

pub(super) fn role(folded: &str) -> Role {
    ROLES.get(folded).copied().unwrap_or(Role::Content)
}

/// Those that are written both with and without a hyphen.
#[rustfmt::skip]
const PREFIXES: [&str; 24] = [
    "anti", "auto", "bi", "bio", "co", "cyber", "de", "e", "hyper", "inter", "intra", "macro", "meta", "micro", "multi",
    "nano", "non", "post", "pre", "pseudo", "re", "semi", "sub", "super",
];

/// Appends the text by which a word is matched: its parts' stems, without accents or the marks between them. So
/// "real-time" meets "real time" and "multi-agents" meets "multiagent", wherever the phrase is cut.
pub(super) fn push_key_text(folded: &str, out: &mut String) {
    if folded.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return push_stem(singular(folded), out);
    }
    let plain = folded.strip_suffix("'s").unwrap_or(folded).replace(is_combining_mark, "");
    // A stem depends on the length of its word, so a prefix has to be joined on first.
    let plain = match plain.split_once('-') {
        Some((prefix, rest)) if PREFIXES.contains(&prefix) => [prefix, rest].concat(),
        _ => plain,
    };
    for part in plain.split(['-', '/', '\'', '_']) {
        // A decimal point is part of the value.
        match part.ends_with(|last: char| last.is_ascii_digit()) {
            true => out.push_str(part),
            false => part.split('.').for_each(|part| push_stem(singular(part), out)),
        }
    }
}

/// A folded phrase in a form that its singular and its plural share, with spaces for its hyphens.
pub(crate) fn singular_text(folded: &str) -> String {
    let mut text = String::with_capacity(folded.len() + 1);
    for word in folded.split([' ', '-']).map(singular) {
        let ending = match word.as_bytes() {
            [_, _, .., b'i', b'e', b's'] => 3,
            [_, _, _, .., b'e', b's'] | [_, _, .., b'i', b'e'] => 2,
            [.., b's', b's'] => 0,
            [_, _, .., b's' | b'y'] | [_, _, _, .., b'e'] => 1,
            _ => 0,
        };
        text.extend((!text.is_empty()).then_some(' '));
        text.push_str(&word[..word.len() - ending]);
    }
    if text.is_empty() { folded.to_owned() } else { text }
}

/// Plurals that stemming would not bring to their singulars.
#[rustfmt::skip]
pub(super) const IRREGULAR_PLURALS: [(&str, &str); 34] = [
    ("analyses", "analysis"), ("appendices", "appendix"), ("automata", "automaton"), ("axes", "axis"),
    ("bacteria", "bacterium"), ("buses", "bus"), ("children", "child"), ("corpora", "corpus"), ("crises", "crisis"),
    ("criteria", "criterion"), ("diagnoses", "diagnosis"), ("equilibria", "equilibrium"), ("feet", "foot"),
    ("fungi", "fungus"), ("gases", "gas"), ("hypotheses", "hypothesis"), ("indices", "index"), ("matrices", "matrix"),
    ("maxima", "maximum"), ("men", "man"), ("mice", "mouse"), ("minima", "minimum"), ("nuclei", "nucleus"),
    ("phenomena", "phenomenon"), ("polyhedra", "polyhedron"), ("radii", "radius"), ("spectra", "spectrum"),
    ("stimuli", "stimulus"), ("teeth", "tooth"), ("thesauri", "thesaurus"), ("theses", "thesis"),
    ("vertices", "vertex"), ("viruses", "virus"), ("women", "woman"),
];

fn singular(word: &str) -> &str {
    static SINGULARS: LazyLock<foldhash::HashMap<&str, &str>> =
        LazyLock::new(|| IRREGULAR_PLURALS.into_iter().collect());
    SINGULARS.get(word).copied().unwrap_or(word)
}
