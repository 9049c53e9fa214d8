//! Which features moved a score most, and how do their values read?

use super::FeatureEffect;
use crate::features::{Description, NEVER, UNRIVALLED};

const MOST_FEATURES: usize = 6;

/// In the order of [`crate::analysis::Tag`], whose numbers stored models fix.
const TAGS: &str = "punctuation,particle,preposition,conjunction,pronoun,adverb,auxiliary verb,number,measure word,\
    word of place,word of time,verb,participle,adjective,modifier,affix,idiom,verbal noun,noun,fixed expression,\
    foreign word,proper noun,place name,organisation,person's name,dictionary term";
const ENTITIES: &str = "none,other name,organisation,place,person";

/// For each column, a candidate's value and what that did to its score.
pub(crate) struct Moves<'a> {
    pub(crate) columns: &'static [Description],
    pub(crate) values: &'a [f32],
    pub(crate) effects: Vec<f32>,
}

pub(super) fn strongest(moves: &Moves<'_>) -> Vec<FeatureEffect> {
    let mut indexes: Vec<usize> = (0..moves.effects.len()).filter(|&index| moves.effects[index] != 0.0).collect();
    indexes.sort_by(|&a, &b| moves.effects[b].abs().total_cmp(&moves.effects[a].abs()));
    let effect = |index: usize| {
        let (column, value) = (&moves.columns[index], moves.values[index]);
        let Description { name, group, meaning } = *column;
        FeatureEffect { name, group, meaning, value, shown: show(column, value), effect: moves.effects[index] }
    };
    indexes.into_iter().take(MOST_FEATURES).map(effect).collect()
}

/// A column's kind is told by the way it is named and described, so a new column needs no entry here.
fn show(column: &Description, value: f32) -> String {
    let named = |names: &str| names.split(',').nth(value as usize).map(str::to_owned);
    let words = match column.name {
        "entity" => named(ENTITIES),
        _ if column.meaning.starts_with("the part of speech") => named(TAGS),
        _ if column.meaning.starts_with("whether") && (value == 0.0 || value == 1.0) => named("no,yes"),
        "promise_rank" => Some(number(value + 1.0)),
        "longer_lead" | "shorter_lead" if value == UNRIVALLED => Some("there is none".into()),
        "body_offset" | "second_position" if value == NEVER => Some("there is none".into()),
        // A lift is the logarithm of a ratio.
        name if name.ends_with("_lift") => Some(format!("{} times the usual", number(value.exp()))),
        _ => None,
    };
    words.unwrap_or_else(|| number(value))
}

/// Whole numbers as they are, and others with two decimals or, if they are small, two significant digits.
pub(crate) fn number(value: f32) -> String {
    let decimals = if value.fract() == 0.0 { 0.0 } else { (1.0 - value.abs().log10().floor()).clamp(2.0, 6.0) };
    format!("{:.*}", decimals as usize, value + 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Tag;

    #[test]
    fn tags_are_named_in_their_stored_order() {
        let name = |tag: Tag| TAGS.split(',').nth(tag as usize);
        assert_eq!([Tag::Verb, Tag::Noun, Tag::Term].map(name), [Some("verb"), Some("noun"), Some("dictionary term")]);
    }
}
