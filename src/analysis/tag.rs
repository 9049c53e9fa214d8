//! Which parts of speech are told apart?

/// A part of speech, in either language. Stored models depend on the numbers, so add only at the end.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Tag {
    #[default]
    Punctuation,
    Particle,
    Preposition,
    Conjunction,
    /// Determiners too.
    Pronoun,
    Adverb,
    /// English auxiliary verbs.
    Auxiliary,
    Number,
    Measure,
    Locative,
    Time,
    Verb,
    /// An English verb in -ing or -ed, which can stand in a noun phrase.
    Participle,
    Adjective,
    /// A Chinese word that only modifies, such as 非线性.
    Modifier,
    Affix,
    Idiom,
    VerbalNoun,
    Noun,
    /// A Chinese fixed expression or abbreviation.
    Expression,
    /// A word in another script than the document's.
    Foreign,
    ProperNoun,
    Place,
    Organisation,
    Person,
    /// A dictionary term made into one word.
    Term,
}
