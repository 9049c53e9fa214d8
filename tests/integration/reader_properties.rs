//! Seeded random files: what is written is read back, and no damage makes a reader panic.

use fastrand::Rng;
use keyforest::input::{ReadOptions, documents};
use keyforest::{Document, Result};

use crate::harness::{Sandbox, project_file};

const PIECES: [&str; 20] = [
    "边缘", "计算", "a", "OPC UA", ",", ";", "\t", "|", "\"", "\"\"", "\n", "\\", "{", "]", "<p>", "&", "😀", " ", "'",
    "NaN",
];

/// Some are long, so that records straddle the readers' buffers.
fn random_documents(rng: &mut Rng) -> Vec<Document> {
    let text = |rng: &mut Rng| {
        let pieces = if rng.u8(..40) == 0 { 30_000 } else { rng.usize(..12) };
        format!("文{}字", (0..pieces).map(|_| PIECES[rng.usize(..PIECES.len())]).collect::<String>())
    };
    let document = |n: usize| {
        let keywords =
            ["OPC UA", "网关", "1,3-丁二烯"].into_iter().filter(|_| rng.bool()).chain(["预警"]).collect::<Vec<_>>();
        Document { id: format!("d{n}"), ..Document::new(text(rng), text(rng)).with_keywords(keywords) }
    };
    (0..25).map(document).collect()
}

fn read(sandbox: &Sandbox, name: &str, content: &[u8]) -> Result<Vec<Document>> {
    sandbox.write(name, content);
    let results: Vec<_> = documents(&[sandbox.path(name)], &ReadOptions::default()).collect();
    results.into_iter().collect()
}

fn encoded(text: &str, rng: &mut Rng) -> Vec<u8> {
    match rng.u8(..4) {
        0 => text.into(),
        1 => format!("\u{FEFF}{text}").into(),
        2 => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

fn holds_for_random_documents(name: &str, write: impl Fn(&[Document], &mut Rng) -> String) {
    let sandbox = Sandbox::new();
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let documents = random_documents(&mut rng);
        let bytes = encoded(&write(&documents, &mut rng), &mut rng);
        assert!(read(&sandbox, name, &bytes).unwrap() == documents, "seed {seed}");
    }
}

#[test]
fn what_the_csv_crate_writes_is_read_back() {
    holds_for_random_documents("a.csv", |documents, rng| {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(rng.choice(*b",;\t|").unwrap())
            .terminator(rng.choice([csv::Terminator::CRLF, csv::Terminator::Any(b'\n')]).unwrap())
            .quote_style(rng.choice([csv::QuoteStyle::Always, csv::QuoteStyle::Necessary]).unwrap())
            .from_writer(Vec::new());
        let separator = rng.choice([";", "；", ", ", "，", "、", " | ", ";;"]).unwrap();
        writer.write_record(["id", "标题", "Content", "关键词"]).unwrap();
        for Document { id, title, text, keywords } in documents {
            writer.write_record([id, title, text, &keywords.join(separator)]).unwrap();
        }
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    });
}

#[test]
fn json_is_read_back_in_any_layout() {
    holds_for_random_documents("a.json", |documents, rng| {
        let each =
            |write: fn(&Document) -> serde_json::Result<String>| documents.iter().map(move |d| write(d).unwrap());
        match rng.u8(..4) {
            0 => serde_json::to_string(documents).unwrap(),
            1 => serde_json::to_string_pretty(documents).unwrap(),
            2 => each(serde_json::to_string_pretty).collect(),
            _ => {
                each(serde_json::to_string).collect::<Vec<_>>().join(rng.choice(["\n", "\r\n", "\r", "\n \n"]).unwrap())
            }
        }
    });
}

#[test]
fn xml_is_read_back() {
    holds_for_random_documents("a.xml", |documents, _| {
        let article = |Document { id, title, text, keywords }: &Document| {
            let (title, text) = (html_escape::encode_text(title), html_escape::encode_safe(text));
            let keywords = keywords.join("</keyword><keyword>");
            format!(
                "<doc id='{id}'><title>{title}</title><text>{text}</text><keywords><keyword>{keywords}</keyword></keywords></doc>"
            )
        };
        format!("<docs>{}</docs>", documents.iter().map(article).collect::<String>())
    });
}

#[test]
fn damaged_files_give_documents_or_an_error_that_names_the_file() {
    let sandbox = Sandbox::new();
    let mut rng = Rng::with_seed(1);
    let mut samples: Vec<_> =
        std::fs::read_dir(project_file("tests/files")).unwrap().map(|e| e.unwrap().path()).collect();
    samples.push(project_file("tests/files/articles-xml/1.xml").into());
    samples.sort();
    let mut errors = 0;
    for sample in samples.iter().filter(|sample| sample.is_file()) {
        let original = std::fs::read(sample).unwrap();
        for _ in 0..200 {
            let mut bytes = original.clone();
            for _ in 0..rng.usize(1..5) {
                let at = rng.usize(..bytes.len());
                match rng.u8(..8) {
                    0 => bytes.truncate(at + 1),
                    1..4 => bytes[at] = rng.u8(..),
                    _ => drop(bytes.splice(at..at, PIECES[rng.usize(..PIECES.len())].bytes())),
                }
            }
            let own = sample.file_name().unwrap().to_str().unwrap();
            let name = rng.choice([own, own, own, "other.html", "other.md", "other.csv", "other.json"]).unwrap();
            if let Err(error) = read(&sandbox, name, &bytes) {
                assert!(error.to_string().contains(name), "{error}");
                errors += 1;
            }
        }
    }
    assert!(errors > 100);
}
