//! What does each character stand for in normalised text?

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use ferrous_opencc::OpenCC;
use ferrous_opencc::config::BuiltinConfig;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Folded {
    Same,
    Invisible,
    Space,
    LineBreak,
    /// More than one character: see [`expand`].
    Several,
    One(char),
}

pub(crate) fn is_han(character: char) -> bool {
    matches!(character, '\u{4E00}'..='\u{9FFF}' | '\u{3400}'..='\u{4DBF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{323AF}')
}

/// Filled in as characters are met, since working out all of them would slow every start. Zero is "not yet".
static KNOWN: [AtomicU32; 0x1_0000] = [const { AtomicU32::new(0) }; 0x1_0000];
const SAME: u32 = 1;

/// True only if the character is known to stay as it is: the quick test for long runs of plain text.
#[inline]
pub(super) fn is_known_plain(code: u16) -> bool {
    KNOWN[usize::from(code)].load(Ordering::Relaxed) == SAME
}

#[inline]
pub(super) fn fold(character: char) -> Folded {
    let Some(slot) = KNOWN.get(character as usize) else { return work_out(character) };
    match slot.load(Ordering::Relaxed) {
        0 => {
            let folded = work_out(character);
            let code = match folded {
                Folded::Same => SAME,
                Folded::Invisible => 2,
                Folded::Space => 3,
                Folded::LineBreak => 4,
                Folded::Several => 5,
                Folded::One(other) => other.into(),
            };
            slot.store(code, Ordering::Relaxed);
            folded
        }
        SAME => Folded::Same,
        2 => Folded::Invisible,
        3 => Folded::Space,
        4 => Folded::LineBreak,
        5 => Folded::Several,
        code => char::from_u32(code).map_or(Folded::Same, Folded::One),
    }
}

/// The compatibility decomposition, in lower case outside ASCII.
pub(super) fn expand(character: char) -> impl Iterator<Item = char> {
    character.nfkd().flat_map(|part| part.to_lowercase().map(move |lower| if part.is_ascii() { part } else { lower }))
}

#[cold]
fn work_out(character: char) -> Folded {
    use GeneralCategory::{Control, Format, ModifierSymbol, OtherSymbol};
    match character {
        '\n' | '\r' | '\u{B}' | '\u{C}' | '\u{85}' | '\u{2028}' | '\u{2029}' => return Folded::LineBreak,
        // Variation selectors, the grapheme joiner, and fillers that draw nothing.
        '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}' | '\u{34F}' | '\u{180B}'..='\u{180F}' => {
            return Folded::Invisible;
        }
        '\u{115F}' | '\u{1160}' | '\u{3164}' | '\u{FFA0}' | '\u{17B4}' | '\u{17B5}' => return Folded::Invisible,
        '\u{2010}'..='\u{2013}' | '\u{2212}' => return Folded::One('-'),
        '\u{2022}' | '\u{2027}' | '\u{30FB}' | '\u{FF65}' | '\u{2219}' | '\u{22C5}' => return Folded::One('·'),
        '\u{2019}' => return Folded::One('\''),
        // An emoji that Unicode counts as a letter.
        'ℹ' => return Folded::One('|'),
        // List bullets and fractions would turn into digits and join the next word.
        '\u{2460}'..='\u{24FF}' | '\u{3220}'..='\u{32BF}' | '¼'..='¾' | '…' => return Folded::Same,
        _ if character.is_whitespace() => return Folded::Space,
        _ => {}
    }
    match character.general_category() {
        Control | Format => return Folded::Invisible,
        // Text copied from a PDF has radicals in place of the characters that look the same.
        OtherSymbol if matches!(character, '\u{2E80}'..='\u{2FDF}') => {}
        // ™ and its like would turn into letters.
        OtherSymbol | ModifierSymbol if !matches!(character, '\u{FF00}'..='\u{FF5E}') => return Folded::Same,
        _ => {}
    }
    let mut parts = expand(character);
    match (parts.next().map(simplified), parts.next()) {
        (Some(' '), _) | (None, _) => Folded::Same,
        (Some(only), None) if only == character => Folded::Same,
        (Some(only), None) => Folded::One(only),
        (Some(_), Some(_)) => Folded::Several,
    }
}

/// One character at a time, so that a term folds in the same way alone and in any sentence.
fn simplified(character: char) -> char {
    static CONVERTER: LazyLock<OpenCC> =
        LazyLock::new(|| OpenCC::from_config(BuiltinConfig::T2s).expect("the conversion table is built in"));
    if !is_han(character) {
        return character;
    }
    // Taiwan and Hong Kong write these forms, which the general table leaves alone.
    match character {
        '妳' => '你',
        '裡' => '里',
        '牠' => '它',
        _ => CONVERTER.convert(character.encode_utf8(&mut [0; 4])).chars().next().unwrap_or(character),
    }
}
