//! How does the page show what went wrong, and what the forest goes by?

use super::html::{Section, open_and_folded, table, text};
use super::plot::bar;
use crate::evaluate::report::{FeatureShare, MarkedDocument, Miss, MissedLabel, Piece, Recurring, Report};
use crate::explain::number;

/// The rest are folded away.
const OPEN_FEATURES: usize = 12;
const OPEN_DOCUMENTS: usize = 3;
const OPEN_LABELS: usize = 6;

/// The class's name, and what to do about it.
fn describe(miss: Miss) -> (&'static str, &'static str) {
    match miss {
        Miss::Absent => ("absent from the text", "Keywords come from the text, so no setting finds these."),
        Miss::Segmentation => (
            "lost in segmentation",
            "The text is cut into words in other places. Add the terms to a dictionary (<code>--dict</code>).",
        ),
        Miss::NotCandidate => {
            ("not a candidate", "In the text, but passed over or stopped. A dictionary term is always a candidate.")
        }
        Miss::RankedLow => {
            ("ranked too low", "Others scored better. Train on more labelled documents, or raise <code>-k</code>.")
        }
        Miss::Duplicate => (
            "removed as a duplicate",
            "Good enough, but inside or around another keyword. <code>--dedup off</code> keeps both.",
        ),
        Miss::OtherSpelling => (
            "returned in another spelling",
            "Found as the document writes it. For English, <code>--stem</code> counts other inflections as right.",
        ),
    }
}

fn chip(class: &str, content: &str) -> String {
    format!("<bdi class=\"chip {class}\">{content}</bdi> ")
}

pub(super) fn misses(report: &Report) -> Section {
    let errors = &report.errors;
    let most = errors.misses.iter().map(|class| class.count).fold(errors.found, usize::max) as f64;
    let figures = |count: usize, colour| {
        let share = 100.0 * count as f64 / errors.labels.max(1) as f64;
        vec![bar(count as f64, most, colour), count.to_string(), format!("{share:.1}%")]
    };
    let mut rows = vec![[vec!["<b>found</b>".into()], figures(errors.found, 0), vec![String::new()]].concat()];
    for class in errors.misses.iter().filter(|class| class.count > 0 || class.class != Miss::OtherSpelling) {
        let (name, advice) = describe(class.class);
        let example = |id, label| format!("<span title=\"in {}\">{}</span>", text(id), chip("", &text(label)));
        let examples = class.examples.iter().map(|one| example(&one.id, &one.label)).collect();
        let name = format!("<b>{name}</b><br><small>{advice}</small>");
        rows.push([vec![name], figures(class.count, 1), vec![examples]].concat());
    }
    let finding = match errors.misses.iter().filter(|class| class.count > 0).max_by_key(|class| class.count) {
        Some(class) => format!(
            "The largest class of misses is “{}”, with {:.1}% of the labels.",
            describe(class.class).0,
            class.share
        ),
        None => "No label is missed.".into(),
    };
    let body = format!(
        "<p class=\"finding\">{finding}</p><p>Each label is counted at the step that lost it. (Recall is a mean over \
         documents, so it differs a little from the share found.) For any one label, \
         <code>keyforest explain FILE --id ID --term LABEL</code> says more.</p>{}",
        table(&["Labels that are", "", "#Count", "#Share", "For example"], rows)
    );
    Section { id: "misses", name: "Misses", question: "Why are labels missed?", body }
}

pub(super) fn recurring(report: &Report) -> Section {
    let row = |one: &Recurring| {
        let cells = [format!("<bdi>{}</bdi>", text(&one.text)), format!("{} of {}", one.errors, one.documents)];
        cells.into_iter().chain(one.class.map(|class| describe(class).0.to_owned())).collect()
    };
    let body = format!(
        "<p>Counts are of documents. A label that is often lost before it is scored belongs in a dictionary. A keyword \
         that is always wrong belongs in a file for <code>--stopwords</code>, which also stops every keyword that \
         starts or ends with it.</p><div class=\"pair\"><div><h3>Most often missed</h3>{}</div><div><h3>Most often wrong</h3>{}</div></div>",
        table(&["Label", "#Missed", "Mostly"], report.errors.most_missed.iter().map(row)),
        table(&["Keyword", "#Wrong"], report.errors.most_wrong.iter().map(row)),
    );
    Section { id: "recurring", name: "Recurring errors", question: "Which keywords go wrong most often?", body }
}

pub(super) fn worst(report: &Report) -> Option<Section> {
    let documents = &report.worst_documents;
    let body = format!(
        "<p>Read these for faults in the labels as well as in the model. The marks are <mark class=\"right\">a right \
         keyword</mark>, <mark class=\"wrong\">a wrong keyword</mark> and <mark class=\"missed\">a missed \
         label</mark>.</p>{}",
        open_and_folded(documents, OPEN_DOCUMENTS, |some| some.iter().map(marked_document).collect())
    );
    let question = "Which documents went worst?";
    (!documents.is_empty()).then_some(Section { id: "worst", name: "Worst documents", question, body })
}

fn marked_document(document: &MarkedDocument) -> String {
    let mut keywords = String::new();
    for keyword in &document.keywords {
        let (class, sign) = if keyword.is_right { ("right", '✓') } else { ("wrong", '✗') };
        keywords += &chip(class, &format!("{sign} {} <small>{}</small>", text(&keyword.text), number(keyword.score)));
    }
    let list = |labels: &[MissedLabel]| {
        format!("<ul>{}</ul>", labels.iter().map(|label| format!("<li>{}</li>", text(&label.why))).collect::<String>())
    };
    let missed = open_and_folded(&document.missed, OPEN_LABELS, list);
    let or_none = |html: String| if html.is_empty() { "none".into() } else { html };
    format!(
        "<article><p class=\"aside\"><bdi>{}</bdi> · F1 {:.1}</p><h3 dir=\"auto\">{}</h3><p dir=\"auto\">{}{}</p>\
         <dl><dt>Returned</dt><dd>{}</dd><dt>Missed</dt><dd>{}</dd></dl></article>\n",
        text(&document.id),
        document.f1,
        marked(&document.title),
        marked(&document.text),
        if document.is_cut { " …" } else { "" },
        or_none(keywords),
        or_none(missed),
    )
}

fn marked(pieces: &[Piece]) -> String {
    let mark = |Piece { text: raw, marks }: &Piece| {
        let all = [(marks.right, "right"), (marks.wrong, "wrong"), (marks.missed, "missed")];
        let classes: Vec<&str> = all.into_iter().filter_map(|(is_set, class)| is_set.then_some(class)).collect();
        if classes.is_empty() {
            text(raw)
        } else {
            format!("<mark class=\"{}\">{}</mark>", classes.join(" "), text(raw))
        }
    };
    pieces.iter().map(mark).collect()
}

pub(super) fn importance(report: &Report) -> Option<Section> {
    let (features, groups) = (&report.importance.features, &report.importance.groups);
    let (top_feature, top_group) = (features.first()?, groups.first()?);
    let row = |name: String, share: f64, most: f64| vec![name, bar(share, most, 0), format!("{share:.1}%")];
    let group_rows =
        groups.iter().filter(|one| one.share > 0.0).map(|one| row(one.group.into(), one.share, top_group.share));
    let feature_row = |one: &FeatureShare| {
        row(format!("{} <small>{}, {}</small>", text(one.meaning), one.name, one.group), one.share, top_feature.share)
    };
    let body = format!(
        "<p>Each feature's share of all that moved the scores of each document's best candidates, up or down. Features \
         that say the same thing share the credit. The first estimate is a quick score, from count, place and words, \
         that picks the candidates.</p><div class=\"pair uneven\"><div>{}</div><div>{}</div></div>",
        table(&["Group", "", "#Share"], group_rows),
        open_and_folded(features, OPEN_FEATURES, |some| table(
            &["Feature", "", "#Share"],
            some.iter().map(feature_row)
        )),
    );
    Some(Section { id: "features", name: "Features", question: "What does the forest go by?", body })
}
