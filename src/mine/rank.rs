//! Which of the counted phrases are proposed, and in what order?

use memchr::memmem;

use super::MineOptions;
use super::phrases::Side;
use super::tally::{Tallies, Tally};
use crate::analysis::{Tag, chinese, key_text_of};
use crate::dictionary::{Dictionary, Entry, Status};
use crate::document::Language;
use crate::text::{Key, KeySet, fold, is_han};

pub(super) fn best(tallies: Tallies, options: &MineOptions) -> Dictionary {
    let worded = tallies.phrases.into_iter().filter(|(_, tally)| tally.wording.is_some());
    let mut ranked: Vec<(f32, Key, Tally)> = worded.map(|(key, tally)| (promise(&tally), key, tally)).collect();
    ranked.sort_unstable_by(|a, b| b.2.labels.cmp(&a.2.labels).then(b.0.total_cmp(&a.0)).then(a.1.cmp(&b.1)));

    let mut taken = Taken::default();
    options.known.entries().iter().for_each(|entry| taken.add(entry));
    let proposals = ranked.into_iter().filter_map(|(_, _, tally)| propose(tally, &mut taken));
    proposals.take(options.top).collect()
}

/// What is known or proposed already.
#[derive(Default)]
struct Taken {
    identities: KeySet,
    /// The accepted terms, folded, one on each line.
    terms: String,
}

impl Taken {
    fn add(&mut self, entry: &Entry) {
        self.identities.extend(entry.spellings().map(identity));
        if entry.status == Status::Accepted {
            self.terms.extend([fold(&entry.term).as_str(), "\n"]);
        }
    }

    fn has(&self, spelling: &str) -> bool {
        self.identities.contains(&identity(spelling))
    }

    /// As 敏感网络, if it only ever follows 时间, and 时间敏感网络 is a term.
    fn has_whole_of(&self, tally: &Tally, folded: &str) -> bool {
        let is_bound = tally.sides.iter().any(|side| side.open == 0 && side.neighbours.count_ones() == 1);
        is_bound
            && tally.namings + tally.labels == 0
            && memmem::find(self.terms.as_bytes(), folded.as_bytes()).is_some()
    }
}

/// The same for a term's inflections. Stemming leaves Chinese as it is.
fn identity(spelling: &str) -> Key {
    let language = if spelling.is_ascii() { Language::English } else { Language::Chinese };
    Key::of(&key_text_of(spelling, language))
}

fn propose(mut tally: Tally, taken: &mut Taken) -> Option<Entry> {
    let wording = tally.wording.take()?;
    let alias = wording.alias.filter(|alias| !taken.has(alias));
    let folded = fold(&wording.term);
    // A word that the segmenter knows is worth listing for the sake of an alias, unless it is too short to have one.
    let is_new = tally.labels > 0
        || (alias.is_some() && folded.chars().count() > 3)
        || !(folded.contains(is_han) && chinese::is_general_word(&folded));
    if !is_new || taken.has(&wording.term) || taken.has_whole_of(&tally, &folded) {
        return None;
    }
    let entry = Entry { count: Some(tally.count.into()), example: Some(wording.example), ..Entry::new(wording.term) };
    entry.with_aliases(alias).tidy().ok().inspect(|entry| taken.add(entry))
}

/// How likely a phrase is to be a term, in log odds up to a constant. The weights are rounded from a logistic
/// regression on the authors' keywords in the Fudan train file.
fn promise(tally: &Tally) -> f32 {
    let (count, documents) = (tally.count.max(1) as f32, tally.documents as f32);
    let prominence = 2.5 * (tally.titles as f32).ln_1p() + 0.6 * f32::from(tally.namings > 0);
    let burstiness = 0.8 * (tally.bursts + 0.5).ln() + 0.8 * (count / documents).max(1.0).ln();
    let cohesion = 0.3 * (tally.cohesion / count + 0.02).ln();
    let variety: f32 = tally.sides.iter().map(|side| freedom(*side, count)).sum();
    prominence + burstiness + cohesion + variety - awkwardness(tally)
}

/// Zero where a phrase stands free on this side, and far below where it is the part of one longer phrase.
fn freedom(side: Side, count: f32) -> f32 {
    let open = side.open as f32;
    let (different, most) = (open + side.neighbours.count_ones() as f32, count.min(open + u32::BITS as f32));
    0.85 * ((different + 0.5) / (most + 1.0)).ln() + 0.25 * ((open + 0.5) / (count + 1.0)).ln()
}

/// What a phrase's own words say against it.
fn awkwardness(tally: &Tally) -> f32 {
    use Tag::*;
    let frames = |tag| matches!(tag, Adverb | Time | Locative | Preposition | Conjunction | Pronoun | Particle);
    let ([first, last], term) = (tally.tags, tally.wording.as_ref().map_or("", |wording| &wording.term));
    let faults = [
        (0.7, tally.generic[0]),
        (0.4, tally.generic[1]),
        (0.5, frames(first) || first == Place),
        (1.5, frames(last) || last == Adjective),
        (0.4, tally.words > 2),
        (0.8, term.chars().count() <= 3),
        (0.6, term.chars().count() <= 2),
    ];
    faults.iter().filter(|(_, applies)| *applies).map(|(weight, _)| weight).sum()
}
