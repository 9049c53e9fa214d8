//! How are single words ranked on jieba's terms: with its tags, and with an IDF table of the user's own?

use super::{Extractor, Workspace, keyword};
use crate::analysis::{Analysis, Kind, Tag, Token, Unknown, chinese};
use crate::candidates::Candidate;
use crate::dictionary::{IdfTable, Matcher};
use crate::document::{Document, Keyword, Language};
use crate::error::{Error, Result};
use crate::options::Method;
use crate::score;

/// What [`Extractor::extract_words`] ranks, and by what.
#[derive(Debug, Clone, Copy, Default)]
pub struct WordOptions<'a> {
    /// If there are any, only words with these tags of jieba's are ranked. A dictionary term has the tag that it is
    /// listed with, or else `n`. A word of an English document has `n`, `nz`, `v`, `a`, `d` or `m`, and also `eng`.
    pub tags: &'a [String],
    /// Ranks dictionary terms whatever their tags.
    pub all_terms: bool,
    /// Takes the place of the model's IDF in TF-IDF.
    pub idf: Option<&'a IdfTable>,
}

impl Extractor {
    /// The document's best single words, each with its tag in jieba's notation. The method must be TF-IDF or TextRank.
    pub fn extract_words(&self, document: &Document, words: WordOptions<'_>) -> Result<Vec<(Keyword, String)>> {
        let (method, matcher) = (self.options.method, self.matcher());
        if !matches!(method, Method::Tfidf | Method::Textrank) {
            return Err(Error::Options(format!("{method} does not rank tagged words; use tfidf or textrank")));
        }
        Workspace::with(|workspace| {
            let Some(model) = self.load(document, workspace)? else { return Ok(Vec::new()) };
            workspace.analysis.segment(matcher, Unknown::Guessed);
            workspace.analysis.merge_terms(matcher);
            let tags = words.restrict(&mut workspace.analysis, matcher);
            workspace.candidates.propose_words(&workspace.analysis);
            workspace.candidates.locate();
            workspace.scores.clear();
            match words.idf.filter(|_| method == Method::Tfidf) {
                Some(table) => score_by_table(workspace, table),
                None => workspace.score_without_labels(model, &self.options)?,
            }
            let tagged = |place: usize| {
                let word = workspace.analysis.tokens[workspace.candidates.list[place].start as usize].word;
                let keyword = keyword::build(document, workspace, place, matcher, self.options.spans);
                (keyword, tags[word as usize].clone().unwrap_or_default())
            };
            Ok(self.choose(model, workspace).into_iter().map(tagged).collect())
        })
    }
}

impl WordOptions<'_> {
    /// Makes the words with the wanted tags the only content words, and gives each one's tag.
    fn restrict(&self, analysis: &mut Analysis, matcher: &Matcher) -> Vec<Option<String>> {
        let mut tags = word_tags(analysis, matcher);
        let is_wanted = |tag: &str| self.tags.iter().any(|wanted| wanted == tag);
        let takes_all = analysis.language == Language::English && is_wanted("eng");
        for token in analysis.tokens.iter_mut().filter(|token| !self.tags.is_empty() && is_open(token)) {
            let tag = tags[token.word as usize].get_or_insert_default();
            if takes_all && !is_wanted(tag) {
                *tag = "eng".into();
            }
            (token.kind, token.tag) = match token.tag {
                Tag::Term if self.all_terms || is_wanted(tag) => (Kind::Content, Tag::Term),
                _ if is_wanted(tag) => (Kind::Content, Tag::Noun),
                other => (Kind::Function, other),
            };
        }
        analysis.terms.retain(|hit| analysis.tokens[hit.tokens.start as usize].kind == Kind::Content);
        tags
    }
}

fn score_by_table(workspace: &mut Workspace, table: &IdfTable) {
    let Workspace { analysis, candidates, scores, .. } = workspace;
    let idf = |word: &Candidate| table.get(&analysis.text.folded[analysis.bytes(word.tokens())]);
    scores.extend(candidates.list.iter().map(|word| score::tfidf(analysis, word, idf(word))));
}

/// Each word's tag, where it could be a keyword. Terms nested in others are no words, and are dropped.
fn word_tags(analysis: &mut Analysis, matcher: &Matcher) -> Vec<Option<String>> {
    let mut tags = vec![None; analysis.words.len()];
    analysis.terms.retain(|hit| {
        let token = analysis.tokens[hit.tokens.start as usize];
        let is_word = token.tag == Tag::Term && (token.start..token.end) == hit.bytes;
        if is_word {
            tags[token.word as usize] = Some(matcher.tag(hit.entry).unwrap_or("n").to_owned());
        }
        is_word
    });
    for token in analysis.tokens.iter().filter(|token| is_open(token)) {
        tags[token.word as usize].get_or_insert_with(|| match analysis.language {
            Language::Chinese => chinese::jieba_tag(analysis.key_text(&analysis.words[token.word as usize])).into(),
            Language::English => english_tag(token.tag).into(),
        });
    }
    tags
}

/// Punctuation, function words and stop entries are never keywords, whatever their tags.
fn is_open(token: &Token) -> bool {
    matches!(token.kind, Kind::Content | Kind::Number)
}

fn english_tag(tag: Tag) -> &'static str {
    match tag {
        Tag::Noun | Tag::VerbalNoun => "n",
        Tag::ProperNoun => "nz",
        Tag::Verb | Tag::Participle => "v",
        Tag::Adjective => "a",
        Tag::Adverb => "d",
        Tag::Number => "m",
        _ => "x",
    }
}
