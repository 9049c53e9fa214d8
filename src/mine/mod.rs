//! Which terms do some documents use that no dictionary lists yet?

mod patterns;
mod phrases;
mod rank;
mod tally;

use rayon::prelude::*;

use self::phrases::Sighting;
use self::tally::Tallies;
use crate::analysis::{Analysis, Unknown};
use crate::dictionary::{Dictionary, Matcher, Status};
use crate::document::{Document, Language};
use crate::error::Result;
use crate::progress::Progress;
use crate::text::Text;

/// Documents are analysed in parallel, in batches of about this size.
const BATCH_BYTES: usize = 2 << 20;
const BATCH_DOCUMENTS: usize = 4096;

/// What [`mine`] proposes.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct MineOptions {
    /// The most terms to propose.
    pub top: usize,
    /// The fewest occurrences of a term that only statistics speak for.
    pub min_count: u32,
    /// What has been accepted, rejected or stopped already, and is not proposed again.
    pub known: Dictionary,
    /// Whether to propose the documents' keywords too, ahead of the rest. Otherwise they are not read.
    pub from_keywords: bool,
    /// The language of all the documents, if it is not to be told for each.
    pub language: Option<Language>,
    /// Told how many documents have been read.
    pub progress: Progress,
}

impl Default for MineOptions {
    fn default() -> Self {
        let (known, progress) = Default::default();
        Self { top: 200, min_count: 3, known, from_keywords: false, language: None, progress }
    }
}

/// Proposes terms, best first, each with its count, an example and any aliases that the documents define.
///
/// The documents are read once, and memory does not grow with their number. The first `Err` among them ends the work.
///
/// ```
/// use keyforest::{Document, MineOptions, mine};
///
/// let documents = [Document::new("", "车间部署了时间敏感网络（TSN），时延明显下降。")];
/// let proposals = mine(documents.map(Ok), &MineOptions::default())?;
/// assert_eq!(proposals.entries()[0].term, "时间敏感网络");
/// assert_eq!(proposals.entries()[0].aliases, ["TSN"]);
/// # Ok::<(), keyforest::Error>(())
/// ```
pub fn mine(documents: impl IntoIterator<Item = Result<Document>>, options: &MineOptions) -> Result<Dictionary> {
    // Terms stay in pieces, so that their fragments are seen to be fragments.
    let stops = options.known.entries().iter().filter(|entry| entry.status == Status::Stop);
    let matcher = Matcher::new(&stops.cloned().collect())?;
    let mut tallies = Tallies::new(options.min_count, options.top);
    let mut documents = documents.into_iter().fuse();
    let mut done = 0;
    loop {
        let batch = next_batch(&mut documents)?;
        if batch.is_empty() {
            return Ok(rank::best(tallies, options));
        }
        let survey = |analysis: &mut Analysis, document| Survey::of(document, analysis, &matcher, options);
        let surveys: Vec<Survey> = batch.par_iter().map_init(Analysis::default, survey).collect();
        batch.iter().zip(&surveys).for_each(|(document, survey)| tallies.add(document, survey));
        done += batch.len();
        options.progress.step("mining", done, 0)?;
    }
}

fn next_batch(documents: &mut impl Iterator<Item = Result<Document>>) -> Result<Vec<Document>> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while bytes < BATCH_BYTES && batch.len() < BATCH_DOCUMENTS {
        let Some(document) = documents.next().transpose()? else { break };
        bytes += document.title.len() + document.text.len();
        batch.push(document);
    }
    Ok(batch)
}

/// What one document says of its phrases.
struct Survey {
    text: Text,
    sightings: Vec<Sighting>,
}

impl Survey {
    fn of(document: &Document, analysis: &mut Analysis, matcher: &Matcher, options: &MineOptions) -> Self {
        analysis.load(document, options.language);
        analysis.segment(matcher, Unknown::Guessed);
        let labels = if options.from_keywords { document.keywords.as_slice() } else { &[] };
        let sightings = phrases::sightings(analysis, labels);
        Self { text: std::mem::take(&mut analysis.text), sightings }
    }
}
