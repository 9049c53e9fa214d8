//! How is a term's fate said in words, and what can be done about it?

use std::ops::Range;

use super::diagnosis::listed_name;
use super::effects::number;
use super::{Diagnosis, Fate, Ranking, ScoredCandidate, Verdict};
use crate::analysis::{Analysis, Kind};
use crate::dictionary::{Dictionary, Matcher};
use crate::error::Result;
use crate::options::{Method, Options};
use crate::text::fold;

/// Selection takes time in the square of k, so the least k for a candidate is only looked for down to this rank.
const DEEPEST_TRIAL: usize = 200;

pub(super) fn verdict(ranking: &Ranking<'_>, term: &str) -> Result<Verdict> {
    let Diagnosis { fate, place, tokens, obstacle } = Diagnosis::of(ranking, term);
    let analysis = &ranking.workspace.analysis;
    let spell = |bytes: Range<usize>| {
        let mut text = String::new();
        // The line break after the title has no spelling.
        if !analysis.text.folded[bytes.clone()].trim().is_empty() {
            analysis.text.spell(ranking.document, bytes, &mut text);
        }
        text
    };
    let words = tokens.clone().map(|at| spell(analysis.bytes(at..at + 1))).filter(|word| !word.is_empty());
    let mut verdict = Verdict {
        term: term.to_owned(),
        kind: fate,
        why: String::new(),
        advice: String::new(),
        words: words.collect(),
        obstacle: obstacle.map(spell),
        candidate: place.map(|place| ranking.describe(place)),
    };
    (verdict.why, verdict.advice) = match place.zip(verdict.candidate.as_ref()) {
        Some((place, candidate)) => {
            (why_scored(ranking, &verdict, candidate), advise_scored(ranking, place, candidate)?)
        }
        None => (why_unscored(ranking, &verdict, tokens), advise_unscored(ranking, &verdict)?),
    };
    Ok(verdict)
}

fn why_scored(ranking: &Ranking<'_>, verdict: &Verdict, candidate: &ScoredCandidate) -> String {
    let term = verdict.term.trim();
    let spelling = if candidate.text == term { String::new() } else { format!(", written \"{}\",", candidate.text) };
    let (rank, score) = (ordinal(candidate.rank), number(candidate.score));
    let standing = format!("\"{term}\"{spelling} ranks {rank} of {} with a score of {score}", ranking.order.len());
    match (verdict.kind, &candidate.dropped_for) {
        (Fate::Returned, _) => format!("{standing}, and is returned."),
        (Fate::NotInDictionary, _) => format!("{standing}, but only dictionary terms were asked for."),
        (Fate::BelowThreshold, _) => format!("{standing}, which is under the threshold."),
        (Fate::Duplicate, Some(rival)) => format!("{standing}, but is dropped for \"{rival}\", which it overlaps."),
        (Fate::Duplicate, None) => format!("{standing}, but is dropped as a near repeat of a better keyword."),
        _ => format!("{standing}, and the list is full after {}.", ranking.chosen.len()),
    }
}

fn advise_scored(ranking: &Ranking<'_>, place: usize, candidate: &ScoredCandidate) -> Result<String> {
    let teach = match ranking.extractor.options().method {
        Method::Forest => "train on documents that have it as a keyword",
        _ => "try the forest, which can learn from your keywords",
    };
    Ok(match candidate.fate {
        Fate::Returned => "Nothing needs doing; to keep it out, list it in a file for --stopwords.".into(),
        Fate::NotInDictionary => "Add it to a dictionary, or leave out --only-dict.".into(),
        Fate::BelowThreshold => format!("Lower --threshold to under its score, or {teach}."),
        Fate::Duplicate => format!("Use --dedup off -k {} to get both, or {teach}.", candidate.rank),
        _ => match least_k(ranking, place, candidate.rank)? {
            Some(k) => format!("Use -k {k}, or {teach}."),
            None => format!("Use -k {} with --dedup off, or {teach}.", candidate.rank),
        },
    })
}

/// Duplicates above a candidate take no room, and a longer list may drop it as one, so selection is tried again.
fn least_k(ranking: &Ranking<'_>, place: usize, rank: usize) -> Result<Option<usize>> {
    let Some(model) = ranking.model.filter(|_| rank <= DEEPEST_TRIAL) else { return Ok(None) };
    let longer = ranking.extractor.with_options(Options { k: Some(rank), ..ranking.extractor.options().clone() })?;
    Ok(longer.choose(model, ranking.workspace).iter().position(|&chosen| chosen == place).map(|index| index + 1))
}

fn why_unscored(ranking: &Ranking<'_>, verdict: &Verdict, tokens: Range<usize>) -> String {
    let (term, words) = (verdict.term.trim(), verdict.words.join(" | "));
    let obstacle = verdict.obstacle.as_deref().unwrap_or_default();
    let has_mark = ranking.workspace.analysis.tokens[tokens].iter().any(|token| token.kind == Kind::Break);
    let reason = match verdict.kind {
        Fate::Absent => "is not in the title or the text".into(),
        Fate::Split if fold(&verdict.words.concat()).replace(' ', "") == fold(term).replace(' ', "") => {
            format!("is read as several words ({words}), and this method ranks single words")
        }
        Fate::Split => format!("is lost when the text is cut into words, which here are: {words}"),
        Fate::Stopped => format!("is stopped by the stop entry \"{obstacle}\", which no keyword starts or ends with"),
        Fate::FunctionWord => format!("starts or ends with the function word \"{obstacle}\", so is not a candidate"),
        Fate::InsideTerm => format!("would split the dictionary term \"{obstacle}\", so is not a candidate"),
        Fate::NotShortlisted => {
            format!("was proposed, but is not among the {} candidates that were kept to be scored", ranking.order.len())
        }
        _ if has_mark => format!("holds punctuation or a symbol ({words}), so is not a candidate"),
        _ => format!(
            "is in the document ({words}), but is not a candidate: the method passes over phrases of its length or \
             parts of speech, and rare ones late in a long text"
        ),
    };
    format!("\"{term}\" {reason}.")
}

fn advise_unscored(ranking: &Ranking<'_>, verdict: &Verdict) -> Result<String> {
    let is_listed = listed_name(ranking.extractor.matcher(), &fold(&verdict.term)).is_some();
    Ok(match verdict.kind {
        Fate::Absent => {
            "Keywords come from the document: if it says this in other words, list those as an alias of the term in a \
             dictionary (keyforest dict add --alias)."
        }
        Fate::Stopped => "Take that entry out of the stop words.",
        Fate::Split if is_listed || !would_match(ranking, &verdict.term)? => {
            "A dictionary entry does not help, since it would cut through likelier words; ask for the whole words."
        }
        _ if is_listed => "It is in a dictionary already, so try another --method.",
        _ => "Add it to a dictionary (keyforest dict add) and pass that with --dict, which makes it a candidate.",
    }
    .into())
}

fn would_match(ranking: &Ranking<'_>, term: &str) -> Result<bool> {
    let mut analysis = Analysis::default();
    analysis.load(ranking.document, ranking.extractor.options().lang);
    analysis.segment(&Matcher::new(&Dictionary::from_terms([term]))?);
    Ok(!analysis.terms.is_empty())
}

fn ordinal(number: usize) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}
