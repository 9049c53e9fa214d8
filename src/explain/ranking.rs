//! What became of each candidate that was scored?

use std::ops::Range;

use super::{Fate, ScoredCandidate, effects};
use crate::analysis::Unknown;
use crate::document::{Document, Keyword};
use crate::error::Result;
use crate::extract::{Extractor, Workspace, keyword};
use crate::model::Model;
use crate::options::Method;
use crate::select::Forms;

/// One document after the pipeline. Fates are read off the real selection, so they cannot disagree with it.
pub(crate) struct Ranking<'a> {
    pub(super) extractor: &'a Extractor,
    pub(crate) document: &'a Document,
    pub(crate) workspace: &'a Workspace,
    /// A document without a letter needs no model, and has no candidates.
    pub(super) model: Option<&'a Model>,
    /// The candidates' places, best first.
    pub(crate) order: Vec<usize>,
    pub(crate) chosen: Vec<usize>,
    /// For each candidate, from 1.
    pub(crate) ranks: Vec<usize>,
    is_chosen: Vec<bool>,
    /// The rank at which the list of keywords became full.
    last_rank: usize,
}

impl<'a> Ranking<'a> {
    pub(crate) fn of(extractor: &'a Extractor, document: &'a Document, workspace: &'a mut Workspace) -> Result<Self> {
        let model = extractor.score(document, workspace)?;
        if model.is_none() {
            // The buffers still hold the candidates of another document.
            workspace.analysis.segment(extractor.matcher(), Unknown::Spelled);
            workspace.candidates = Default::default();
            workspace.scores.clear();
        }
        let workspace = &*workspace;
        let chosen = model.map(|model| extractor.choose(model, workspace)).unwrap_or_default();
        let mut order: Vec<usize> = (0..workspace.scores.len()).collect();
        order.sort_by(|&a, &b| workspace.scores[b].total_cmp(&workspace.scores[a]));
        let (mut ranks, mut is_chosen) = (vec![0; order.len()], vec![false; order.len()]);
        order.iter().enumerate().for_each(|(index, &place)| ranks[place] = index + 1);
        chosen.iter().for_each(|&place| is_chosen[place] = true);
        let is_full = extractor.options().limit() == Some(chosen.len());
        let last_rank = chosen.iter().map(|&place| ranks[place]).max().filter(|_| is_full).unwrap_or(usize::MAX);
        Ok(Self { extractor, document, workspace, model, order, chosen, ranks, is_chosen, last_rank })
    }

    pub(super) fn fate(&self, place: usize) -> Fate {
        let options = self.extractor.options();
        if self.is_chosen[place] {
            Fate::Returned
        } else if options.only_dict && self.workspace.candidates.list[place].term.is_none() {
            Fate::NotInDictionary
        } else if options.threshold.is_some_and(|least| self.workspace.scores[place] < least) {
            Fate::BelowThreshold
        } else if self.ranks[place] < self.last_rank {
            Fate::Duplicate
        } else {
            Fate::RankedLow
        }
    }

    pub(super) fn describe(&self, place: usize) -> ScoredCandidate {
        let fate = self.fate(place);
        ScoredCandidate {
            text: self.text(place),
            score: self.workspace.scores[place],
            rank: self.ranks[place],
            count: self.workspace.candidates.list[place].count as usize,
            fate,
            dropped_for: (fate == Fate::Duplicate).then(|| self.rival(place)).flatten().map(|rival| self.text(rival)),
            features: self.moves(place).map(|moves| effects::strongest(&moves)).unwrap_or_default(),
        }
    }

    /// What each feature did to a candidate's score, if the forest gave it.
    pub(crate) fn moves(&self, place: usize) -> Option<effects::Moves<'a>> {
        let contents = self.model.filter(|_| self.extractor.options().method == Method::Forest)?.contents();
        let rows = self.workspace.features.rows();
        let values = &rows.cells[place * rows.width..][..rows.width];
        let effects = contents.forest.as_ref()?.contributions(values);
        Some(effects::Moves { columns: contents.preset.columns(), values, effects })
    }

    /// What `extract` returns.
    pub(crate) fn keywords(&self) -> Vec<Keyword> {
        self.model.map(|model| self.extractor.keywords(self.document, model, self.workspace)).unwrap_or_default()
    }

    /// Where in the clean text a candidate stands.
    pub(crate) fn places(&self, place: usize) -> Vec<Range<usize>> {
        let Workspace { analysis, candidates, .. } = self.workspace;
        candidates.occurrences(&candidates.list[place]).iter().map(|occurrence| occurrence.bytes(analysis)).collect()
    }

    fn text(&self, place: usize) -> String {
        keyword::build(self.document, self.workspace, place, self.extractor.matcher(), false).text
    }

    /// The best keyword that holds the candidate, or lies inside it.
    fn rival(&self, place: usize) -> Option<usize> {
        let Workspace { analysis, candidates, .. } = self.workspace;
        let forms_at = |place: usize| Forms::of(analysis, candidates, &candidates.list[place]);
        let own = forms_at(place);
        self.chosen.iter().copied().find(|&other| {
            let other = forms_at(other);
            own.lies_inside(&other) || other.lies_inside(&own)
        })
    }
}
