//! Which documents went worst, and where in them do the labels and the keywords stand?

use std::ops::Range;

use serde::Serialize;

use super::Sample;
use super::errors::{Judgement, Miss};
use crate::document::{Document, Field};
use crate::error::Result;
use crate::explain::{Ranking, verdict};
use crate::extract::{Extractor, Workspace};

const MOST_DOCUMENTS: usize = 8;
const EXCERPT_CHARACTERS: usize = 600;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct MarkedDocument {
    pub(crate) id: String,
    pub(crate) f1: f64,
    pub(crate) title: Vec<Piece>,
    /// Its opening.
    pub(crate) text: Vec<Piece>,
    pub(crate) is_cut: bool,
    pub(crate) keywords: Vec<MarkedKeyword>,
    pub(crate) missed: Vec<MissedLabel>,
}

/// A stretch of the original, and what lies over it. A missed label often overlaps a wrong keyword.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct Piece {
    pub(crate) text: String,
    #[serde(flatten)]
    pub(crate) marks: Marks,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub(crate) struct Marks {
    pub(crate) right: bool,
    pub(crate) wrong: bool,
    pub(crate) missed: bool,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct MarkedKeyword {
    pub(crate) text: String,
    pub(crate) score: f32,
    pub(crate) is_right: bool,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct MissedLabel {
    pub(crate) text: String,
    pub(crate) class: Miss,
    pub(crate) why: String,
}

/// The worst so far, worst first.
#[derive(Default)]
pub(super) struct Tally(Vec<Entry>);

struct Entry {
    index: usize,
    f1: f64,
    /// Of equally bad documents, those that have more missed labels in their text have more to teach.
    findable: usize,
    marked: Option<MarkedDocument>,
}

impl Tally {
    pub(super) fn consider(&mut self, sample: &Sample<'_>, index: usize, f1: f64, judgement: &Judgement) {
        let is_faultless =
            judgement.labels.iter().all(|label| label.miss.is_none()) && !judgement.outcome.hits.contains(&false);
        if is_faultless || self.0.iter().any(|entry| sample.groups[entry.index] == sample.groups[index]) {
            return;
        }
        let findable = judgement.labels.iter().filter(|label| label.miss.is_some_and(|miss| miss != Miss::Absent));
        self.0.push(Entry { index, f1, findable: findable.count(), marked: None });
        self.0.sort_by(|a, b| a.f1.total_cmp(&b.f1).then(b.findable.cmp(&a.findable)));
        self.0.truncate(MOST_DOCUMENTS);
    }

    /// Marks up the newcomers while the extractor that judged them is at hand.
    pub(super) fn mark_up(&mut self, sample: &Sample<'_>, extractor: &Extractor) -> Result<()> {
        for entry in self.0.iter_mut().filter(|entry| entry.marked.is_none()) {
            entry.marked = Some(Workspace::with(|workspace| {
                let ranking = Ranking::of(extractor, &sample.documents[entry.index], workspace)?;
                mark_up(&ranking, &Judgement::of(&ranking, sample.matching()), entry.f1)
            })?);
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Vec<MarkedDocument> {
        self.0.into_iter().filter_map(|entry| entry.marked).collect()
    }
}

fn mark_up(ranking: &Ranking<'_>, judgement: &Judgement, f1: f64) -> Result<MarkedDocument> {
    let document = ranking.document;
    let mut excerpts = [Field::Title, Field::Text].map(|field| Excerpt::of(document, field));
    let mut paint = |places: Vec<Range<usize>>, mark: &dyn Fn(&mut Marks)| {
        for (field, bytes) in places.into_iter().map(|bytes| ranking.workspace.analysis.text.origin(bytes)) {
            excerpts[field as usize].marks.iter_mut().take(bytes.end).skip(bytes.start).for_each(mark);
        }
    };
    let (mut keywords, mut missed) = (Vec::new(), Vec::new());
    for ((keyword, &is_right), &place) in judgement.keywords.iter().zip(&judgement.outcome.hits).zip(&ranking.chosen) {
        paint(ranking.places(place), &|marks| if is_right { marks.right = true } else { marks.wrong = true });
        keywords.push(MarkedKeyword { text: keyword.text.clone(), score: keyword.score, is_right });
    }
    for (label, class) in judgement.labels.iter().filter_map(|label| Some((label, label.miss?))) {
        paint(label.diagnosis.places(ranking, &label.text), &|marks| marks.missed = true);
        missed.push(MissedLabel { text: label.text.clone(), class, why: verdict(ranking, &label.text)?.why });
    }
    let is_cut = excerpts[1].text.len() < document.text.len();
    let [title, text] = excerpts.map(Excerpt::pieces);
    Ok(MarkedDocument { id: document.id.clone(), f1, title, text, is_cut, keywords, missed })
}

struct Excerpt<'a> {
    text: &'a str,
    /// For each byte.
    marks: Vec<Marks>,
}

impl<'a> Excerpt<'a> {
    fn of(document: &'a Document, field: Field) -> Self {
        let whole = document.field(field);
        let end = whole.char_indices().nth(EXCERPT_CHARACTERS).map_or(whole.len(), |(end, _)| end);
        Self { text: &whole[..end], marks: vec![Marks::default(); end] }
    }

    fn pieces(self) -> Vec<Piece> {
        let mut pieces = Vec::<Piece>::new();
        for (start, character) in self.text.char_indices() {
            match pieces.last_mut() {
                Some(piece) if piece.marks == self.marks[start] => piece.text.push(character),
                _ => pieces.push(Piece { text: character.into(), marks: self.marks[start] }),
            }
        }
        pieces
    }
}
