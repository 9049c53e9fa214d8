//! How does an evaluation become one page that needs no other file, no network and no script?

mod errors;
mod html;
mod plot;
mod scores;

use html::{Section, counted, text};

use crate::error::{Error, Result};
use crate::evaluate::Evaluation;
use crate::evaluate::report::Report;

/// The page for an evaluation that was made with [`EvaluateOptions::report`](crate::EvaluateOptions::report).
/// `subject` says what was measured on what, in plain text.
pub fn report_page(evaluation: &Evaluation, subject: &str) -> Result<String> {
    let missing = || Error::Options("the evaluation has no report; ask for one in its options".into());
    let report = evaluation.report.as_ref().ok_or_else(missing)?;
    let sections = [
        Some(scores::methods(report, evaluation.k)),
        Some(errors::misses(report)),
        scores::learning(report),
        scores::dictionaries(report),
        Some(errors::recurring(report)),
        errors::worst(report),
        Some(scores::coverage(report)),
        errors::importance(report),
    ];
    let (mut contents, mut main) = (String::new(), String::new());
    for Section { id, name, question, body } in sections.into_iter().flatten() {
        contents += &format!("<a href=\"#{id}\">{name}</a>");
        main += &format!("<section id=\"{id}\"><h2>{question}</h2>\n{body}</section>\n");
    }
    let (subject, style, summary) = (text(subject), include_str!("style.css"), summary(evaluation, report));
    Ok(format!(
        r#"<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Keyword evaluation: {subject}</title>
<style>{style}</style></head>
<body><header><h1>Keyword evaluation</h1><p class="subject">{subject}</p>{summary}</header>
<nav>{contents}</nav>
<main>{main}</main>
<footer>Made by keyforest {}. <code>--json</code> gives the same figures as JSON.</footer></body></html>
"#,
        env!("CARGO_PKG_VERSION")
    ))
}

fn summary(evaluation: &Evaluation, report: &Report) -> String {
    let Evaluation { documents, unlabelled, k, folds, .. } = evaluation;
    let mut html = format!(
        "<p>The keywords of the <b>{}</b> method, {}, against {} of {}.",
        report.method,
        k.map_or("all that pass the threshold".into(), |k| format!("up to {k} a document")),
        counted(report.errors.labels, "label"),
        counted(documents - unlabelled, "document"),
    );
    html.extend(folds.map(|folds| format!(" Each of {folds} folds was judged with a model trained on the others.")));
    html.extend((*unlabelled > 0).then(|| format!(" Left out for having no labels: {unlabelled}.")));
    html += "</p>";
    if let Some(warning) = evaluation.warning() {
        html += &format!("<p class=\"warning\"><b>Warning:</b> {}.</p>", text(&warning));
    }
    html += "<div class=\"tiles\">";
    for (name, estimate, meaning) in [
        ("F1", report.scores.f1, "precision and recall in one figure"),
        ("Precision", report.scores.precision, "how many of the keywords are labels"),
        ("Recall", report.scores.recall, "how many of the labels are found"),
    ] {
        let figure = html::with_interval(estimate);
        html += &format!("<div><h3>{name}</h3><p class=\"figure\">{figure}</p><p>{meaning}</p></div>");
    }
    html + "</div><p class=\"aside\">Figures are percentages, as means over the documents. Brackets and shaded bands are \
        95% confidence intervals: other documents of this kind would probably give a figure in that range. Only a \
        keyword that matches a label counts as right, and people label the same text differently, so no method comes \
        near 100.</p>"
}
