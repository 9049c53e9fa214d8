//! When are two phrases the same?

use std::hash::{BuildHasherDefault, Hasher};

const BASE: u64 = 0x9E37_79B9_7F4A_7C15;

/// A hash of folded text, blind to spaces and to where the words were cut. It is never stored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(pub(crate) u64);

/// A word's key, in the form that can be appended to another.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct KeyPart {
    pub(crate) key: Key,
    shift: u64,
}

impl Key {
    pub(crate) fn of(folded: &str) -> Self {
        KeyPart::of(folded).key
    }

    #[inline]
    pub(crate) fn then_character(self, character: char) -> Self {
        if character == ' ' { self } else { self.then(KeyPart { key: Self(u64::from(character) + 1), shift: BASE }) }
    }

    /// The key of this text followed by `part`'s.
    pub(crate) fn then(self, part: KeyPart) -> Self {
        Self(self.0.wrapping_mul(part.shift).wrapping_add(part.key.0))
    }
}

impl KeyPart {
    #[inline]
    pub(crate) fn of(folded: &str) -> Self {
        // Most Chinese words have one or two characters, and telling which by a branch would often guess wrong.
        if let ([a @ 0xE0..0xF0, b, c, ..], [.., x @ 0xE0..0xF0, y, z], 3 | 6) =
            (folded.as_bytes(), folded.as_bytes(), folded.len())
        {
            let code =
                |a: &u8, b: &u8, c: &u8| u64::from(a & 0x0F) << 12 | u64::from(b & 0x3F) << 6 | u64::from(c & 0x3F);
            let lead = BASE * u64::from(folded.len() == 6);
            let key = Key((code(a, b, c) + 1).wrapping_mul(lead).wrapping_add(code(x, y, z) + 1));
            return Self { key, shift: BASE.wrapping_mul(lead | 1) };
        }
        folded.chars().filter(|&character| character != ' ').fold(Self { key: Key(0), shift: 1 }, |part, character| {
            Self { key: part.key.then_character(character), shift: part.shift.wrapping_mul(BASE) }
        })
    }
}

pub(crate) type KeyMap<V> = hashbrown::HashMap<Key, V, BuildHasherDefault<KeyHasher>>;
pub(crate) type KeySet = hashbrown::HashSet<Key, BuildHasherDefault<KeyHasher>>;

/// Spreads a key over all its bits; a key is a hash already.
#[derive(Default)]
pub(crate) struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, value: u64) {
        let product = u128::from(self.0 ^ value) * 0xD6E8_FEB8_6659_FD93;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
