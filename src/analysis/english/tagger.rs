//! Which part of speech does each English word have?

use std::sync::LazyLock;

use super::perceptron::{Class, Perceptron, Profile, REACH};
use super::words::Role;
use crate::analysis::{Kind, Tag};

static MODEL: LazyLock<Perceptron> =
    LazyLock::new(|| Perceptron::read(include_bytes!("../../../models/english-tagger.model")));

/// Past participles that end in neither -ed nor -ing, and often modify a noun.
const IRREGULAR_PARTICIPLES: [&str; 12] = [
    "bound", "broken", "built", "chosen", "driven", "frozen", "hidden", "known", "lost", "spoken", "stolen", "written",
];

/// More than the model's own scores ever differ by.
const CERTAINTY: i16 = 1000;

/// All that tagging needs to know of one spelling.
pub(super) struct Clues {
    profile: Profile,
    /// Its tag where the model takes it for a verb.
    as_verb: Tag,
}

impl Clues {
    pub(super) fn new(word: &str, folded: &str, role: Role, kind: Kind) -> Self {
        let is_participle = folded.len() > 4 && (folded.ends_with("ing") || folded.ends_with("ed"));
        let as_verb =
            if is_participle || IRREGULAR_PARTICIPLES.contains(&folded) { Tag::Participle } else { Tag::Verb };
        let mut profile = MODEL.profile(word);
        for &class in possible_classes(word, role, kind) {
            profile[REACH][class as usize] += CERTAINTY;
        }
        Self { profile, as_verb }
    }
}

/// What the spelling settles. The treebank is small, has little technical text, and cuts words at their hyphens.
fn possible_classes(word: &str, role: Role, kind: Kind) -> &'static [Class] {
    use Class::*;
    if role == Role::Function {
        &[]
    } else if matches!(kind, Kind::Break | Kind::Joiner) {
        &[Punct]
    } else if kind == Kind::Number {
        &[Num]
    } else if word.contains('-') {
        &[Noun, Propn, Adj]
    } else {
        &[Noun, Propn, Adj, Verb, Aux, Adv, Adp, Sconj, Num]
    }
}

/// The tags of a sentence's words. `clues_at` gives `None` past its end.
pub(super) fn tags<'a>(clues_at: impl Fn(usize) -> Option<&'a Clues> + Copy) -> impl Iterator<Item = Tag> {
    let classes = MODEL.classes(move |index| clues_at(index).map(|clues| &clues.profile));
    classes.enumerate().map(move |(index, class)| match class {
        Class::Punct => Tag::Punctuation,
        Class::Noun => Tag::Noun,
        Class::Propn => Tag::ProperNoun,
        Class::Adj => Tag::Adjective,
        Class::Verb => clues_at(index).map_or(Tag::Verb, |clues| clues.as_verb),
        Class::Aux => Tag::Auxiliary,
        Class::Adv => Tag::Adverb,
        Class::Adp => Tag::Preposition,
        Class::Det | Class::Pron => Tag::Pronoun,
        Class::Cconj | Class::Sconj => Tag::Conjunction,
        Class::Part | Class::Intj => Tag::Particle,
        Class::Num => Tag::Number,
        Class::X => Tag::Foreign,
    })
}
