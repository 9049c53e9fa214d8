//! How does the page show scores: by method, by amount of training, by dictionary, and by number of candidates?

use super::html::{Section, folded, gain, table, with_interval};
use super::plot::{Line, Plot, bar, legend};
use crate::evaluate::report::{Curve, Estimate, Estimates, Report};

const SMALL: (f64, f64) = (320.0, 260.0);
const WIDE: (f64, f64) = (640.0, 300.0);

type Part = fn(&Estimates) -> Estimate;

const PARTS: [(&str, Part); 3] =
    [("F1", |all| all.f1), ("Precision", |all| all.precision), ("Recall", |all| all.recall)];

fn cells(name: String, scores: &Estimates) -> Vec<String> {
    [name].into_iter().chain(PARTS.map(|(_, part)| with_interval(part(scores)))).collect()
}

pub(super) fn methods(report: &Report, k: Option<usize>) -> Section {
    let lines = |part: Part| -> Vec<Line> {
        let line = |curve: &Curve| Line {
            name: curve.method.to_string(),
            colour: curve.method as usize,
            is_dashed: false,
            points: curve.points.iter().map(|point| (point.k, part(&point.scores))).collect(),
        };
        report.curves.iter().map(line).collect()
    };
    let own = &report.curves[0].points;
    let best = own.iter().rev().max_by(|a, b| a.scores.f1.mean.total_cmp(&b.scores.f1.mean)).unwrap_or(&own[0]);
    let mut body = format!(
        "<p class=\"finding\">The {} method does best at <code>-k {}</code>, with an F1 of {:.1}.</p>\
         <p>More keywords find more of the labels, and more of them are wrong. Every method but the forest works \
         without labels; those that need topics are shown if the model has them. No threshold applies here.</p>{}<div class=\"plots\">",
        report.method,
        best.k,
        best.scores.f1.mean,
        legend(&lines(PARTS[0].1))
    );
    let x_label = "keywords for a document (k)";
    body.extend(PARTS.map(|(title, part)| Plot { title, x_label, size: SMALL, lines: &lines(part) }.draw()));
    let k = k.unwrap_or(best.k).min(own.len());
    let most = report.curves.iter().map(|curve| curve.points[k - 1].scores.f1.mean).fold(0.0, f64::max);
    let row = |curve: &Curve| {
        let scores = &curve.points[k - 1].scores;
        let mut row = cells(curve.method.to_string(), scores);
        row.insert(1, bar(scores.f1.mean, most, curve.method as usize));
        row
    };
    let headings = [&format!("Method, at k = {k}"), "", "#F1", "#Precision", "#Recall"];
    body += &format!("</div>{}", table(&headings, report.curves.iter().map(row)));
    Section { id: "methods", name: "Methods", question: "Which method, and how many keywords?", body }
}

pub(super) fn learning(report: &Report) -> Option<Section> {
    let learning = report.learning.as_ref()?;
    let finding = match learning.last_gain {
        None => "There are too few labelled documents to tell.".into(),
        Some(change) => {
            let answer = match change {
                Estimate { low, .. } if low > 0.0 => "Probably. The curve is still rising",
                Estimate { high, .. } if high < 1.0 => "Probably not. The curve has stopped rising",
                _ => "These documents cannot tell",
            };
            format!("{answer}: the last doubling of the labelled documents changed F1 by {}.", gain(change))
        }
    };
    let points = learning.points.iter().map(|point| (point.documents, point.scores.f1)).collect();
    let lines = &[Line { name: "F1".into(), colour: 0, is_dashed: false, points }];
    let rows = learning.points.iter().map(|point| vec![point.documents.to_string(), with_interval(point.scores.f1)]);
    let body = format!(
        "<p class=\"finding\">{finding}</p><p>Each fold was trained again on an eighth, a quarter and a half of its \
         labelled documents, and judged on the same documents as before. A doubling usually gains no more than the \
         one before it.</p><div class=\"pair\"><div class=\"wide\">{}</div>{}</div>",
        Plot { title: "F1", x_label: "labelled documents in training", size: WIDE, lines }.draw(),
        table(&["Documents in training", "#F1"], rows)
    );
    Some(Section { id: "learning", name: "Learning curve", question: "Would more labels pay?", body })
}

pub(super) fn dictionaries(report: &Report) -> Option<Section> {
    let change = report.dictionaries.first()?.f1_gain;
    let answer = match change {
        Estimate { low, .. } if low > 0.0 => "Probably",
        Estimate { high, .. } if high < 0.0 => "They seem to do harm",
        _ => "Not clearly",
    };
    let all = report.dictionaries.iter().flat_map(|effect| [effect.with.f1.mean, effect.without.f1.mean]);
    let (most, mut rows) = (all.fold(0.0, f64::max), Vec::new());
    for effect in &report.dictionaries {
        for (word, scores, colour, change) in
            [("without", &effect.without, 7, String::new()), ("with", &effect.with, 0, gain(effect.f1_gain))]
        {
            let mut row = cells(format!("{}, {word}", effect.method), scores);
            row.insert(1, bar(scores.f1.mean, most, colour));
            row.push(change);
            rows.push(row);
        }
    }
    let body = format!(
        "<p class=\"finding\">{answer}: they change the F1 of {} by {}.</p><p>The same documents, with and without \
         what <code>--dict</code> and <code>--stopwords</code> added. A dictionary that was made from these documents' \
         own labels flatters itself. With <code>--folds</code> both sides are trained anew, so confirm a small change \
         with another <code>--seed</code>.</p>{}",
        report.method,
        gain(change),
        table(&["Method", "", "#F1", "#Precision", "#Recall", "#Change in F1"], rows)
    );
    Some(Section { id: "dictionaries", name: "Dictionaries", question: "Do the dictionaries help?", body })
}

pub(super) fn coverage(report: &Report) -> Section {
    let coverage = &report.coverage;
    let mut lines = Vec::new();
    for curve in &coverage.curves {
        let exactly = |mean| Estimate { mean, low: mean, high: mean };
        lines.push(Line {
            name: format!("{}{}", curve.method, if curve.with_title_words { " and title words" } else { "" }),
            colour: curve.method as usize,
            is_dashed: !curve.with_title_words,
            points: curve.points.iter().map(|point| (point.candidates, exactly(point.coverage))).collect(),
        });
    }
    let sizes = lines[0].points.iter().map(|(size, _)| format!("#{size}"));
    let headings: Vec<String> = ["Words kept".to_owned()].into_iter().chain(sizes).collect();
    let row = |line: &Line| {
        [line.name.clone()].into_iter().chain(line.points.iter().map(|(_, at)| format!("{:.1}", at.mean))).collect()
    };
    let body = format!(
        "<p class=\"finding\">{:.1}% of the labels occur in their document, and {:.1}% are among the candidates that \
         {} scored.</p><p>A label that is no candidate cannot be found. The curves show the share of all labels among \
         a document's best single words and dictionary terms, with and without the words of its title. \
         <code>--preset classic</code> takes 20 by TF-IDF, and the title's.</p><div class=\"wide\">{}{}</div>{}",
        coverage.in_text,
        coverage.in_own_candidates,
        report.method,
        legend(&lines),
        Plot { title: "Coverage", x_label: "words kept as candidates", size: WIDE, lines: &lines }.draw(),
        folded("The figures", &table(&headings, lines.iter().map(row)))
    );
    Section { id: "coverage", name: "Coverage", question: "How many labels do the candidates cover?", body }
}
