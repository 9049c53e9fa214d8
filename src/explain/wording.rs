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

pub(crate) fn verdict(ranking: &Ranking<'_>, term: &str) -> Result<Verdict> {
    let diagnosis = Diagnosis::of(ranking, term);
    let Diagnosis { fate, place, ref tokens, cuts_a_word, ref obstacle } = diagnosis;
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
        obstacle: obstacle.clone().map(spell),
        candidate: place.map(|place| ranking.describe(place)),
    };
    (verdict.why, verdict.advice) = match place.zip(verdict.candidate.as_ref()) {
        Some((place, candidate)) => {
            (why_scored(ranking, &verdict, candidate), advise_scored(ranking, place, candidate)?)
        }
        None => {
            // A dictionary matches one inflection, which must be the document's.
            let entry =
                if cuts_a_word || tokens.is_empty() { term.into() } else { spell(analysis.bytes(tokens.clone())) };
            (why_unscored(ranking, &verdict, &diagnosis), advise_unscored(ranking, fate, entry.trim())?)
        }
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

fn why_unscored(ranking: &Ranking<'_>, verdict: &Verdict, diagnosis: &Diagnosis) -> String {
    let (term, words) = (verdict.term.trim(), verdict.words.join(" | "));
    let obstacle = verdict.obstacle.as_deref().unwrap_or_default();
    let has_mark =
        ranking.workspace.analysis.tokens[diagnosis.tokens.clone()].iter().any(|token| token.kind == Kind::Break);
    let reason = match verdict.kind {
        Fate::Absent => "is not in the title or the text".into(),
        Fate::Split if diagnosis.cuts_a_word => format!("is lost in segmentation: the text is read as \"{words}\""),
        Fate::Split => format!("is read as several words ({words}), and this method ranks single words"),
        Fate::Stopped => format!("is stopped by the stop entry \"{obstacle}\", which no keyword starts or ends with"),
        Fate::FunctionWord => format!("starts or ends with the function word \"{obstacle}\", so is not a candidate"),
        Fate::InsideTerm => format!("would split the dictionary term \"{obstacle}\", so is not a candidate"),
        Fate::NotShortlisted => {
            format!("was proposed, but is not among the {} candidates that were kept to be scored", ranking.order.len())
        }
        _ if has_mark => format!("holds punctuation or a symbol ({words}), so is not a candidate"),
        _ if term.chars().count() == 1 => "is a single character, so is not a candidate".into(),
        _ => format!("is read as \"{words}\", and is not a candidate for its length, parts of speech or rarity"),
    };
    format!("\"{term}\" {reason}.")
}

fn advise_unscored(ranking: &Ranking<'_>, fate: Fate, entry: &str) -> Result<String> {
    let is_listed = listed_name(ranking.extractor.matcher(), &fold(entry)).is_some();
    Ok(match fate {
        Fate::Absent => "Keywords come from the document: if it says this in other words, list those as an alias of \
                         the term in a dictionary (keyforest dict add --alias)."
            .into(),
        Fate::Stopped => "Take that entry out of the stop words.".into(),
        Fate::Split if !would_match(ranking, entry)? => {
            "A dictionary entry does not help, since it would cut through likelier words; use those words instead."
                .into()
        }
        _ if is_listed => "It is in a dictionary already, so try another --method.".into(),
        _ => format!("Add \"{entry}\" to a dictionary (keyforest dict add) for --dict, which makes it a candidate."),
    })
}

fn would_match(ranking: &Ranking<'_>, term: &str) -> Result<bool> {
    let mut analysis = Analysis::default();
    analysis.load(ranking.document, ranking.extractor.options().lang);
    analysis.segment(&Matcher::new(&Dictionary::from_terms([term]))?, ranking.workspace.analysis.unknown);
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
