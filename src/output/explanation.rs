//! How does an explanation look at a terminal?

use unicode_width::UnicodeWidthStr;

use super::printable;
use crate::explain::{Explanation, Fate, ScoredCandidate, number};

/// In a list, a candidate has this many of its features under it.
const FEATURES_IN_LIST: usize = 3;

/// The verdict if there is one, and otherwise the `top` candidates and all that are returned.
pub(crate) fn explanation_text(explanation: &Explanation, top: usize) -> String {
    let Explanation { id, language, method, scored, candidates, verdict, .. } = explanation;
    let name = if id.is_empty() { String::new() } else { format!("{id}: ") };
    let mut lines = vec![format!("{name}{language}, {scored} candidates scored by {method}"), String::new()];
    let shown: Vec<&ScoredCandidate> = match verdict {
        Some(verdict) => {
            lines.extend([verdict.why.clone(), verdict.advice.clone(), String::new()]);
            verdict.candidate.iter().collect()
        }
        None => candidates.iter().filter(|one| one.rank <= top || one.fate == Fate::Returned).collect(),
    };
    let width = shown.iter().map(|candidate| candidate.text.width()).max().unwrap_or(0);
    for ScoredCandidate { text, score, rank, count, fate, dropped_for, features } in &shown {
        let (padding, times) = (" ".repeat(width - text.width()), if *count == 1 { "time" } else { "times" });
        let fate = match (fate, dropped_for) {
            (Fate::Returned, _) => "returned".into(),
            (Fate::Duplicate, Some(rival)) => format!("dropped for {rival}"),
            (Fate::Duplicate, None) => "dropped as a near repeat".into(),
            (Fate::BelowThreshold, _) => "under the threshold".into(),
            (Fate::NotInDictionary, _) => "not a dictionary term".into(),
            _ => "ranked too low".into(),
        };
        lines.push(format!("{rank:>3}  {text}{padding}  {}  {fate}; occurs {count} {times}", number(*score)));
        let features = features.iter().take(if verdict.is_some() { usize::MAX } else { FEATURES_IN_LIST });
        lines.extend(features.map(|one| format!("       {:+.2}  {}: {}", one.effect, one.meaning, one.shown)));
    }
    if shown.iter().any(|candidate| !candidate.features.is_empty()) {
        lines.push(String::new());
        lines.push("Under a candidate stand the features that raised (+) or lowered (-) its score most.".into());
        lines.push(
            "The first estimate is a quick score, from count, place and words, that picks the candidates.".into(),
        );
    }
    let lines: Vec<String> = lines.iter().map(|line| printable(line)).collect();
    lines.join("\n").trim_end().to_owned() + "\n"
}
