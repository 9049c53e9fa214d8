//! What is each column called, and what does it mean?
//!
//! Models store these names. Once released, a name keeps its meaning: a changed feature gets a new one.

/// One number about a candidate.
#[derive(Debug)]
pub(crate) struct Description {
    pub(crate) name: &'static str,
    pub(crate) group: &'static str,
    pub(crate) meaning: &'static str,
}

macro_rules! columns {
    ($($group:literal { $($name:ident: $meaning:literal,)* })*) => {
        #[derive(Debug, Clone, Copy)]
        #[allow(non_camel_case_types, reason = "the variants are the stored names")]
        pub(super) enum Column { $($($name,)*)* }

        /// The paper's columns, then the default preset's own.
        pub(crate) const COLUMNS: &[Description] =
            &[$($(Description { name: stringify!($name), group: $group, meaning: $meaning },)*)*];
    };
}

pub(super) const CLASSIC_WIDTH: usize = Column::vector_distance as usize + 1;

columns! {
    "frequency" {
        count: "how often it occurs",
        head_count: "how often it occurs in the first quarter of the text",
        tail_count: "how often it occurs in the last quarter of the text",
        tfidf: "its TF-IDF",
    }
    "length" {
        characters: "its length in characters",
        title_length: "the length of the title",
        document_length: "the length of the document",
    }
    "position" {
        in_title: "whether it is in the title",
        in_head: "whether it is in the first quarter of the text",
        in_tail: "whether it is in the last quarter of the text",
        in_first_sentence: "whether it is in the first sentence",
        in_last_sentence: "whether it is in the last sentence",
        in_middle: "whether it is in the middle half of the text",
        first_position: "how far into the document it first stands",
        first_sentence: "the number of the sentence where it first stands",
    }
    "language" {
        tag: "the part of speech of its last word",
        entity: "the kind of name it is",
        in_dictionary: "whether it is a dictionary term",
    }
    "graph" {
        textrank: "its words' TextRank",
    }
    "vector" {
        vector_cosine: "how close its meaning is to the document's, by angle",
        vector_distance: "how far its meaning is from the document's",
    }
    "frequency" {
        relative_count: "its count against the commonest candidate's",
        opening_count: "how often it occurs in the title and the opening lines",
        share_of_first_word: "how many uses of its first word it accounts for",
        share_of_last_word: "how many uses of its last word it accounts for",
        share_of_rarest_word: "how many uses of its least repeated word it accounts for",
        free_count: "how often it occurs outside its commonest longer phrase",
    }
    "length" {
        words: "its length in words",
        single_characters: "how many of its words have one character",
        first_word_length: "the length of its first word",
    }
    "position" {
        body_offset: "how many words of the text come before it",
        last_position: "how far into the document it last stands",
        spread: "how widely it is spread over the document",
    }
    "title" {
        title_words: "the share of its words that are in the title",
        title_characters: "the share of its characters that are in the title",
        title_end: "how many words of the title come after it",
        title_before: "how often the word before it in the title comes before a keyword",
    }
    "language" {
        first_tag: "the part of speech of its first word",
        odd_words: "how many numbers, function words and marks it holds",
        general_word: "whether general dictionaries have it",
    }
    "rarity" {
        least_idf: "how rare its commonest word is in the training documents",
        most_idf: "how rare its rarest word is in the training documents",
        phrase_documents: "how many training documents have it",
        first_frequency: "how common its first word is in general text",
        least_frequency: "how common its rarest word is in general text",
    }
    "boundary" {
        right_variety: "how many different words come after it",
        left_bound: "how often one and the same word comes before it",
        right_bound: "how often one and the same word comes after it",
        left_open: "how often punctuation or a function word comes before it",
        right_open: "how often punctuation or a function word comes after it",
        right_generic: "how often punctuation, a function word or a general word such as 研究 comes after it",
        listed: "how often it is an item of a list",
        glossed: "how often a bracket follows it",
    }
    "labels" {
        label_count: "how many other documents have it as a keyword",
        label_rate: "how often it is a keyword in the other documents that have it",
        phrase_lift: "how often it has been a keyword, for its place and count",
        least_word_lift: "how often its dullest word is part of a keyword",
        first_word_lift: "how often its first word starts a keyword",
        last_word_lift: "how often its last word ends a keyword",
        context_lift: "how often its neighbours stand around keywords",
        best_context: "how often the neighbours of its best occurrence stand around keywords",
        far_before_lift: "how often the words two before it stand so far before keywords",
        far_after_lift: "how often the words two after it stand so far after keywords",
        mean_character_lift: "how often its characters are parts of keywords",
        least_character_lift: "how often its dullest character is part of a keyword",
        most_character_lift: "how often its best character is part of a keyword",
        first_character_lift: "how often keywords start as it does",
        last_character_lift: "how often keywords end as it does",
        tags_lift: "how often keywords have its parts of speech",
        lengths_lift: "how often keywords have its word lengths or, in English, its capitals and hyphens",
        opening_lift: "how often keywords start between such parts of speech",
        closing_lift: "how often keywords end between such parts of speech",
        prefix_labels: "how many documents have it, less its last word, as a keyword",
        longer_labels: "how many documents have a longer candidate around it as a keyword",
        left_word_lift: "how often the words before it are parts of keywords",
        right_word_lift: "how often the words after it are parts of keywords",
    }
    "genre" {
        short_habit: "how much documents with such words favour short keywords",
        title_habit: "how much documents with such words favour keywords from the title",
        short_fit: "how well its length suits documents with such words",
        title_fit: "how well its place in or outside the title suits documents with such words",
    }
    "grammar" {
        whole_count: "how often it is a whole noun phrase",
        whole_share: "the share of its occurrences that are whole noun phrases",
        after_adjective: "how often an adjective comes before it",
        after_noun: "how often a noun comes before it",
        before_noun: "how often a noun comes after it",
        after_the: "how often \"the\" comes before it",
        after_a: "how often \"a\" comes before it",
        before_of: "how often \"of\" comes after it",
        plural: "how often it is in the plural",
    }
    "spelling" {
        capitalised: "how often it is written as a name",
        abbreviated: "how often its acronym stands for it",
    }
    "position" {
        second_position: "how many words come before its second occurrence",
        newest_word: "how many words come before all of its own have been used",
    }
    "frequency" {
        introduction_count: "how often it occurs in the first thousand words",
    }
    "rivals" {
        promise: "a quick first estimate from its count, place and words",
        promise_rank: "its rank by the first estimate",
        promise_gap: "how far it is behind the leader by the first estimate",
        promise_share: "its share of all candidates' first estimates",
        longer_lead: "its lead over the best longer candidate around it",
        shorter_lead: "its lead over the best shorter candidate inside it",
        left_rival: "how strong a candidate ends where it starts",
        left_crossing: "how strong the candidates are that lie across its start",
        right_crossing: "how strong the candidates are that lie across its end",
        word_mass: "how strong the candidates are that share its words",
        overlap_share: "its share of the first estimates of the candidates that overlap it",
    }
}
