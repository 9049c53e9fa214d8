//! Which words, tags and sentences does a document have?

pub(crate) mod chinese;
pub(crate) mod english;
mod tag;
mod terms;

use std::ops::Range;

pub(crate) use tag::Tag;
pub(crate) use terms::TermHit;

use crate::dictionary::Matcher;
use crate::document::{Document, Language};
use crate::text::{Key, KeyMap, KeyPart, Text};

/// A document as a run of tokens, each an occurrence of one of its distinct words.
#[derive(Default)]
pub(crate) struct Analysis {
    pub(crate) text: Text,
    pub(crate) language: Language,
    pub(crate) unknown: Unknown,
    /// The title's tokens, then the body's. Punctuation is among them, and spaces between Latin words are not.
    pub(crate) tokens: Vec<Token>,
    pub(crate) words: Vec<Word>,
    pub(crate) title_tokens: usize,
    /// Occurrences of dictionary terms, nested ones too, in order of their start.
    pub(crate) terms: Vec<TermHit>,
    /// The words' key texts, end to end.
    key_texts: String,
    index: KeyMap<u32>,
    has_long_dictionary: bool,
    term_buffers: terms::Buffers,
    spellings: english::Spellings,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Token {
    /// Bytes of the clean text.
    pub(crate) start: u32,
    pub(crate) end: u32,
    pub(crate) word: u32,
    pub(crate) sentence: u32,
    pub(crate) tag: Tag,
    pub(crate) kind: Kind,
    /// No phrase holds both this token and the one before.
    pub(crate) is_detached: bool,
    /// A dictionary term holds both this token and the one before.
    pub(crate) continues_term: bool,
}

/// Where in a keyword a token may stand.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Nowhere: punctuation and symbols.
    #[default]
    Break,
    /// Inside: a hyphen, a slash or a middle dot.
    Joiner,
    /// Inside: a function word or a stop entry.
    Function,
    /// Anywhere, beside a content word.
    Number,
    Content,
}

#[derive(Debug, Clone)]
pub(crate) struct Word {
    pub(crate) key: KeyPart,
    key_text: Range<u32>,
    pub(crate) count: u32,
    /// The token where it first stands.
    pub(crate) first: u32,
    pub(crate) characters: u16,
    /// As it was first met; in English, a noun if it mostly is one.
    pub(crate) tag: Tag,
    pub(crate) kind: Kind,
    /// It frames a topic more often than it names one.
    pub(crate) is_generic: bool,
}

/// What becomes of Chinese words that the segmenter's dictionary lacks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Unknown {
    /// Its hidden Markov model guesses them, for the methods that rank single words.
    #[default]
    Guessed,
    /// They stay single characters. Phrases can join those, but could not undo a wrong guess.
    Spelled,
}

/// What a language says of a word that is new to the document.
#[derive(Debug, Clone, Copy, Default)]
struct Class {
    tag: Tag,
    kind: Kind,
    is_generic: bool,
}

impl Analysis {
    /// Normalises the document and settles its language, which decides the dictionary for [`Self::segment`].
    pub(crate) fn load(&mut self, document: &Document, language: Option<Language>) {
        self.text.load(&document.title, &document.text);
        self.language = language.unwrap_or_else(|| self.text.language());
    }

    /// Finds the words and the terms of the loaded text.
    pub(crate) fn segment(&mut self, matcher: &Matcher, unknown: Unknown) {
        self.unknown = unknown;
        self.tokens.clear();
        self.words.clear();
        self.terms.clear();
        self.key_texts.clear();
        // Clearing takes time in proportion to the capacity, which one huge document would leave behind.
        self.index.clear();
        self.index.shrink_to(self.text.folded.len().max(4096));
        let text = std::mem::take(&mut self.text);
        match self.language {
            Language::Chinese => chinese::segment(&text, self),
            Language::English => english::segment(&text, self),
        }
        terms::reconcile(&text, matcher, self);
        self.text = text;
        self.count_words();
    }

    /// The word with this key text, which `classify` describes if it is new.
    #[inline]
    fn intern(&mut self, key_text: &str, classify: impl FnOnce(Key) -> Class) -> u32 {
        let key = KeyPart::of(key_text);
        *self.index.entry(key.key).or_insert_with(|| {
            let Class { tag, kind, is_generic } = classify(key.key);
            let start = self.key_texts.len() as u32;
            self.key_texts.push_str(key_text);
            let characters = key_text.chars().count().min(u16::MAX.into()) as u16;
            let key_text = start..self.key_texts.len() as u32;
            self.words.push(Word { key, key_text, count: 0, first: 0, characters, tag, kind, is_generic });
            self.words.len() as u32 - 1
        })
    }

    /// A token of `word`, tagged as the word is.
    #[inline]
    fn token_of(&self, word: u32, bytes: Range<usize>, sentence: u32) -> Token {
        let Word { tag, kind, .. } = self.words[word as usize];
        Token { start: bytes.start as u32, end: bytes.end as u32, word, sentence, tag, kind, ..Token::default() }
    }

    fn count_words(&mut self) {
        self.words.iter_mut().for_each(|word| word.count = 0);
        for (position, token) in self.tokens.iter().enumerate().rev() {
            let word = &mut self.words[token.word as usize];
            word.count += 1;
            word.first = position as u32;
        }
        // The line break that ends the title belongs to neither field.
        self.title_tokens = self.tokens.partition_point(|token| (token.end as usize) < self.text.body);
    }

    pub(crate) fn word_at(&self, position: usize) -> &Word {
        &self.words[self.tokens[position].word as usize]
    }

    /// The word as statistics know it: folded and, in English, stemmed.
    pub(crate) fn key_text(&self, word: &Word) -> &str {
        &self.key_texts[word.key_text.start as usize..word.key_text.end as usize]
    }

    /// The key texts of a run of tokens, with a space wherever the clean text has one.
    pub(crate) fn phrase_key_text(&self, tokens: Range<usize>) -> String {
        let mut text = String::new();
        for position in tokens.clone() {
            if position > tokens.start && self.tokens[position - 1].end < self.tokens[position].start {
                text.push(' ');
            }
            text.push_str(self.key_text(self.word_at(position)));
        }
        text
    }

    pub(crate) fn phrase_key(&self, tokens: Range<usize>) -> Key {
        tokens.fold(Key::default(), |key, position| key.then(self.word_at(position).key))
    }

    /// The bytes of the clean text that a run of tokens covers.
    pub(crate) fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start as usize..self.tokens[tokens.end - 1].end as usize
    }
}

/// The key text of a phrase that stands alone, such as a label or a dictionary term.
pub(crate) fn key_text_of(phrase: &str, language: Language) -> String {
    let folded = crate::text::fold(phrase);
    match language {
        Language::Chinese => folded,
        Language::English => english::key_text(&folded),
    }
}

/// The words of a built-in list: any number to a line, after comment lines.
fn listed_words(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.lines().filter(|line| !line.starts_with("# ")).flat_map(str::split_whitespace)
}
