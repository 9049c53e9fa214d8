//! What does an English word's spelling alone say of it?
//!
//! Stemming a word and looking up its clues for the tagger is most of the work of reading English. Most of a
//! document's words have stood in earlier ones, so each thread keeps what it has worked out.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;

use super::tagger::Clues;
use super::tokens::Piece;
use super::words::{self, Role};
use super::{acronyms, key_text};
use crate::analysis::{Analysis, Class, Kind};
use crate::text::{Key, KeyMap, Text};

/// With more than this, about 6 MB, all is forgotten before the next document.
const MOST_SPELLINGS: usize = 30_000;
const MOST_KEY_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Spellings {
    pub(super) list: Vec<Spelling>,
    index: KeyMap<u32>,
    /// Seeded at random, so that no document can be written to collide with another's words.
    hasher: RandomState,
    key_texts: String,
    /// How many documents have been read.
    reading: u64,
}

/// A word exactly as it is written.
pub(super) struct Spelling {
    pub(super) clues: Clues,
    pub(super) kind: Kind,
    /// A function word in capitals, which among ordinary words is a name: "IT", "US", "WHO".
    pub(super) may_be_name: bool,
    is_generic: bool,
    key_text: Range<u32>,
    /// Its number among the words of the last document that had it, and which reading that was.
    pub(super) word: u32,
    reading: u64,
}

impl Spellings {
    /// For each piece, the place of its spelling in `list`. The words are added to `analysis`.
    pub(super) fn read(&mut self, text: &Text, pieces: &[Piece], analysis: &mut Analysis) -> Vec<u32> {
        if self.list.len() > MOST_SPELLINGS || self.key_texts.len() > MOST_KEY_BYTES {
            *self = Self::default();
        }
        self.reading += 1;
        let long_forms = acronyms::long_forms(&text.cased, pieces);
        let place_of = |piece: &Piece| {
            let written = piece.of(&text.cased);
            let place = *self.index.entry(Key(self.hasher.hash_one(written))).or_insert_with(|| {
                self.list.push(Spelling::new(written, piece.of(&text.folded), &mut self.key_texts));
                self.list.len() as u32 - 1
            });
            let spelling = &mut self.list[place as usize];
            if std::mem::replace(&mut spelling.reading, self.reading) != self.reading {
                // An acronym takes the key of its long form, which makes them one keyword, also inside longer phrases.
                let long_form = long_forms.get(acronyms::singular(written));
                let long_key = long_form.map(|bytes| key_text(&text.folded[bytes.clone()]));
                let own_key = &self.key_texts[spelling.key_text.start as usize..spelling.key_text.end as usize];
                let class = Class { kind: spelling.kind, is_generic: spelling.is_generic, ..Class::default() };
                spelling.word = analysis.intern(long_key.as_deref().unwrap_or(own_key), |_| class);
            }
            place
        };
        pieces.iter().map(place_of).collect()
    }
}

impl Spelling {
    #[cold]
    fn new(written: &str, folded: &str, key_texts: &mut String) -> Self {
        let role = words::role(folded);
        let (kind, start) = (kind(folded, role), key_texts.len() as u32);
        match kind {
            Kind::Break => key_texts.push_str(folded),
            _ => words::push_key_text(folded, key_texts),
        }
        Self {
            clues: Clues::new(written, folded, role, kind),
            kind,
            may_be_name: kind == Kind::Function && acronyms::is_acronym(written) && !written.contains('\''),
            is_generic: role == Role::Generic,
            key_text: start..key_texts.len() as u32,
            word: 0,
            reading: 0,
        }
    }
}

fn kind(folded: &str, role: Role) -> Kind {
    match role {
        _ if matches!(folded, "/" | "'s") => Kind::Joiner,
        Role::Function | Role::Stop => Kind::Function,
        _ if folded.contains(char::is_alphabetic) => Kind::Content,
        _ if folded.contains(char::is_numeric) => Kind::Number,
        _ => Kind::Break,
    }
}
