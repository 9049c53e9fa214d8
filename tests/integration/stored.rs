//! What earlier releases stored still opens, and means the same.

use keyforest::dictionary::Status;
use keyforest::{Dictionary, Document, Extractor, Method, Model, Options, input};
use serde::Deserialize;

use crate::harness::project_file;

#[derive(Deserialize)]
struct Recorded {
    model: String,
    method: Method,
    document: Document,
    keywords: Vec<(String, f32)>,
}

fn stored(name: &str) -> String {
    project_file(&format!("tests/stored/{name}"))
}

#[test]
fn stored_models_give_their_recorded_keywords() {
    for line in include_str!("../stored/keywords.jsonl").lines() {
        let Recorded { model, method, document, keywords } = serde_json::from_str(line).unwrap();
        let options = Options { method, ..Options::default() };
        let extractor = Extractor::new(Some(Model::load(stored(&model)).unwrap()), &Dictionary::default(), options);
        let found = extractor.unwrap().extract(&document).unwrap();
        assert_eq!(found.len(), keywords.len());
        for (keyword, (text, score)) in found.iter().zip(keywords) {
            assert!(keyword.text == text && (keyword.score - score).abs() < 2e-3, "{model}, {method}: {found:?}");
        }
    }
}

#[test]
fn a_stored_dictionary_opens_whole() {
    let dictionary = Dictionary::read(stored("terms.txt")).unwrap();
    let entries: Vec<_> = dictionary.entries().iter().map(|entry| (entry.term.as_str(), entry.status)).collect();
    let statuses = [Status::Accepted, Status::Accepted, Status::Rejected, Status::Stop];
    assert_eq!(entries, ["OPC UA", "工业物联网", "注塑车间", "记者"].into_iter().zip(statuses).collect::<Vec<_>>());
    let fields = "工业物联网\talias=IIoT\ttag=nz\tcount=3\texample=接入工业物联网的传感器越来越多\n";
    assert!(dictionary.to_text().unwrap().contains(fields));
}

#[test]
fn stored_labels_open_whole() {
    let documents = input::read_all(&[stored("labels.jsonl").into()], &Default::default()).unwrap().documents;
    let labels: Vec<_> = documents.iter().map(|document| (document.id.as_str(), document.keywords.join("|"))).collect();
    assert_eq!(labels, [("n1", "边缘计算|预测性维护".into()), ("n2", "数字孪生|5G专网".into())]);
    assert!(documents[1].title.starts_with("矿山") && documents[1].text.ends_with("上路。"));
}
