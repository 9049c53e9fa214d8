//! Which phrases does a document itself mark as names?

use std::ops::Range;

use super::phrases::may_be_in_term;
use crate::analysis::english::{self, is_acronym};
use crate::analysis::{Analysis, Kind, Tag};
use crate::document::Language;
use crate::text::is_han;

const MAX_NAME_TOKENS: usize = 12;
/// A longer quotation is speech more often than a name.
const MAX_QUOTED_TOKENS: usize = 4;
const MEETINGS: [&str; 8] = ["大会", "会议", "峰会", "论坛", "博览会", "研讨会", "年会", "展览会"];
const ENGLISH_MEETINGS: [&str; 6] = ["Conference", "Symposium", "Workshop", "Summit", "Congress", "Forum"];
/// What stands between a bracket and a short name, longest first.
const SHORT_FOR: [&str; 9] =
    ["以下简称为", "以下简称", "下文简称", "英文简称", "简称为", "缩写为", "简称", "下称", "又称"];

/// A name, with the bytes of the short form that the document gives it.
pub(super) struct Name {
    pub(super) tokens: Range<usize>,
    pub(super) alias: Option<Range<usize>>,
}

/// `count` tells how often the document has the phrase that some tokens make.
pub(super) fn names(analysis: &Analysis, count: impl Fn(Range<usize>) -> u32) -> Vec<Name> {
    let reader = Reader(analysis);
    let plain = |tokens| Name { tokens, alias: None };
    let found = (0..analysis.tokens.len()).filter_map(|position| match reader.word(position) {
        "《" => reader.enclosed(position, "》", MAX_NAME_TOKENS).map(plain),
        "“" => reader.quoted(position, "”").map(plain),
        "「" => reader.quoted(position, "」").map(plain),
        "\"" => reader.quoted(position, "\"").map(plain),
        "(" => reader.definition(position, &count),
        word if ENGLISH_MEETINGS.contains(&word) => reader.english_meeting(position).map(plain),
        word if word.ends_with(['会', '议', '坛']) => reader.meeting(position).map(plain),
        _ => None,
    });
    found.collect()
}

struct Reader<'a>(&'a Analysis);

impl<'a> Reader<'a> {
    /// Empty past either end of the document.
    fn word(&self, position: usize) -> &'a str {
        if position < self.0.tokens.len() { self.text(position..position + 1) } else { "" }
    }

    fn text(&self, tokens: Range<usize>) -> &'a str {
        &self.0.text.cased[self.0.bytes(tokens)]
    }

    fn kind(&self, position: usize) -> Kind {
        self.0.tokens.get(position).map_or(Kind::Break, |token| token.kind)
    }

    /// The words from an opening mark to `close`, if no other punctuation stands between.
    fn enclosed(&self, open: usize, close: &str, most: usize) -> Option<Range<usize>> {
        let end = (open + 1..=open + 1 + most).find(|&position| self.kind(position) == Kind::Break)?;
        let has_content = (open + 1..end).any(|position| self.kind(position) == Kind::Content);
        (self.word(end) == close
            && has_content
            && self.is_unbroken(open + 1..end)
            && self.text(open + 1..end).chars().nth(1).is_some())
        .then_some(open + 1..end)
    }

    fn is_unbroken(&self, tokens: Range<usize>) -> bool {
        !self.text(tokens).contains('\n')
    }

    fn quoted(&self, open: usize, close: &str) -> Option<Range<usize>> {
        let tokens = self.enclosed(open, close, MAX_QUOTED_TOKENS)?;
        let is_speech =
            self.word(open.wrapping_sub(1)) == ":" || tokens.clone().any(|at| self.kind(at) == Kind::Function);
        let is_padded = self.0.tokens[open].end < self.0.tokens[tokens.start].start;
        let is_alias =
            SHORT_FOR.iter().any(|marker| self.0.text.cased[..self.0.tokens[open].start as usize].ends_with(marker));
        (!is_speech && !is_padded && !is_alias).then_some(tokens)
    }

    /// Where the run of words that ends at `end` starts.
    fn run_start(&self, end: usize, belongs: impl Fn(usize) -> bool) -> usize {
        let reaches =
            |position: usize| belongs(position) && (position + 1 == end || !self.0.tokens[position + 1].is_detached);
        let run = (end.saturating_sub(MAX_NAME_TOKENS)..end).rev().take_while(|&position| reaches(position));
        run.last().unwrap_or(end)
    }

    /// 世界智能制造大会, without the number or the year of one sitting.
    fn meeting(&self, last: usize) -> Option<Range<usize>> {
        let kind = MEETINGS.iter().find(|kind| self.word(last).ends_with(*kind))?;
        let is_lead_in = |word: &str| {
            word.ends_with(['届', '次'])
                || ["参加", "出席", "召开", "举办", "举行", "主办", "承办", "亮相", "主持"].contains(&word)
        };
        let start = self.run_start(last + 1, |position| {
            let is_time = matches!(self.0.tokens[position].tag, Tag::Time | Tag::Adverb);
            self.kind(position) == Kind::Content && !is_time && !is_lead_in(self.word(position))
        });
        (start <= last && self.text(start..last + 1).len() >= kind.len() + "世界机器".len()).then_some(start..last + 1)
    }

    /// International Conference on Machine Learning
    fn english_meeting(&self, kind: usize) -> Option<Range<usize>> {
        let is_capitalised = |position| {
            self.kind(position) == Kind::Content && self.word(position).starts_with(|c: char| c.is_ascii_uppercase())
        };
        let mut end = kind + 1;
        if self.word(end) == "on" {
            let subject =
                (end + 1..end + MAX_NAME_TOKENS).take_while(|&at| is_capitalised(at) || self.word(at) == "and");
            end = subject.filter(|&position| is_capitalised(position)).last().map_or(end, |last| last + 1);
        }
        let start = self.run_start(kind + 1, is_capitalised);
        (end - start >= 3 && self.is_unbroken(start..end)).then_some(start..end)
    }

    /// "X（简称Y）", "X (ABC)" and "X（A Better Case, ABC）".
    fn definition(&self, open: usize, count: impl Fn(Range<usize>) -> u32) -> Option<Name> {
        let close = (open + 2..open + 2 + 2 * MAX_NAME_TOKENS).find(|&position| self.word(position) == ")")?;
        let inside = self.text(open + 1..close);
        let introduced = SHORT_FOR.iter().find_map(|marker| inside.split_once(marker)).map(|(_, short)| short);
        let short = introduced
            .or(inside.rsplit([',', ';']).next())?
            .trim_matches([' ', ':', '“', '”', '"', '「', '」', '《', '》']);
        let is_word = short.chars().nth(1).is_some() && short.chars().all(|c| c.is_alphanumeric() || c == '-');
        // Several digits make a model number or a grant's.
        let is_initials = short.is_ascii() && is_acronym(short) && short.bytes().filter(u8::is_ascii_digit).count() < 2;
        if !is_word || (introduced.is_none() && !is_initials) || inside.contains('\n') {
            return None;
        }
        let tokens = self.enclosed_before(open).or_else(|| self.long_form(open, short, introduced.is_some(), count))?;
        let start = self.0.tokens[open + 1].start as usize + inside.rfind(short)?;
        Some(Name { tokens, alias: Some(start..start + short.len()) })
    }

    fn enclosed_before(&self, end: usize) -> Option<Range<usize>> {
        let close = end.checked_sub(1).filter(|&close| matches!(self.word(close), "》" | "”" | "」"))?;
        let open = (close.saturating_sub(MAX_NAME_TOKENS + 1)..close).rfind(|&at| self.kind(at) == Kind::Break)?;
        self.enclosed(open, self.word(close), MAX_NAME_TOKENS)
    }

    /// The words before a bracket that `short` stands for.
    fn long_form(
        &self,
        end: usize,
        short: &str,
        is_certain: bool,
        count: impl Fn(Range<usize>) -> u32,
    ) -> Option<Range<usize>> {
        let unpunctuated = self.run_start(end, |position| self.kind(position) != Kind::Break)..end;
        if unpunctuated.is_empty() {
            return None;
        }
        if !self.word(end - 1).contains(is_han) {
            if !is_acronym(short) {
                return None;
            }
            let spells = |&start: &usize| {
                english::spells(english::singular(short), (start..end).map(|position| self.word(position)))
            };
            return unpunctuated.into_iter().find(spells).map(|start| start..end);
        }
        let first = self.run_start(end, |position| may_be_in_term(&self.0.tokens[position], Language::Chinese));
        let starts = (first..end).filter(|&start| {
            self.kind(start) == Kind::Content
                && !matches!(self.0.tokens[start].tag, Tag::Preposition | Tag::Conjunction)
        });
        if short.contains(is_han) {
            let abridges = |&start: &usize| is_subsequence(short, self.text(start..end));
            let shortest = unpunctuated.clone().rev().find(abridges).unwrap_or(end);
            // 中国信息通信研究院 is longer than the words that 信通院 takes its characters from.
            let is_noun =
                |position: usize| position >= shortest || self.0.tokens[position].tag as u8 >= Tag::VerbalNoun as u8;
            let start = self.run_start(end, |at| is_noun(at) && (at >= first || at >= shortest));
            return (start < end && self.text(start..end) != short).then_some(start..end);
        }
        // A letter stands for a word, which has about two characters.
        let letters = short.bytes().filter(u8::is_ascii_uppercase).count();
        let characters = |start: usize| self.text(start..end).chars().count();
        let fitting =
            starts.filter(|&start| is_certain || ((3 * letters / 2).max(3)..=3 * letters).contains(&characters(start)));
        let start = fitting
            .min_by_key(|&start| (count(start..end) < 2, characters(start).abs_diff(2 * letters), characters(start)))?;
        Some(start..end)
    }
}

fn is_subsequence(short: &str, long: &str) -> bool {
    let mut rest = long.chars();
    short.chars().all(|character| rest.any(|other| other == character))
}
