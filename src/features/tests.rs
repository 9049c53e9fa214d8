use std::f32::consts::LN_2;

use super::*;
use crate::analysis::Tag;
use crate::extract::Workspace;
use crate::text::Key;
use crate::{Dictionary, Document, Extractor, Options, TrainOptions, train};

/// The title has 2 tokens and the body 13, with a line break between them:
/// `网关 连接 北京 设备 。 | 设备 需要 网关 。 | 工厂 购买 设备 。`, whose quarters start at tokens 0, 4, 7 and 10.
#[test]
fn the_papers_features_have_the_values_worked_out_by_hand() {
    let folder = tempfile::tempdir().unwrap();
    let vectors = folder.path().join("small.vec");
    std::fs::write(&vectors, "3 2\n网关 4 0\n设备 0 2\n北京 -1 1\n").unwrap();
    // Of four documents, one has 网关, two have 设备 and none has 北京.
    let corpus = ["网关和设备", "设备和苹果", "苹果和香蕉", "香蕉和葡萄"].map(|text| Document::new("", text));
    let dictionary = Dictionary::from_terms(["设备"]);
    let options = TrainOptions { preset: Preset::Classic, vectors: Some(vectors), dictionary, ..Default::default() };
    let labelled = corpus.map(|document| document.with_keywords(["苹果"]));
    let extractor =
        Extractor::new(Some(train(&labelled, &options).unwrap()), &Dictionary::default(), Options::default());
    let mut workspace = Workspace::default();
    let document = Document::new("网关故障", "网关连接北京设备。设备需要网关。工厂购买设备。");
    extractor.unwrap().score(&document, &mut workspace).unwrap();

    let tag = |tag: Tag| f32::from(tag as u8);
    let expected = [
        ("count", [3.0, 3.0, 1.0]),
        ("head_count", [1.0, 1.0, 1.0]),
        ("tail_count", [0.0, 1.0, 0.0]),
        ("tfidf", [3.0 / 16.0 * LN_2, 3.0 / 16.0 * (4.0f32 / 3.0).ln(), 1.0 / 16.0 * 2.0 * LN_2]),
        ("characters", [2.0; 3]),
        ("title_length", [2.0; 3]),
        ("document_length", [15.0; 3]),
        ("in_title", [1.0, 0.0, 0.0]),
        ("in_head", [1.0; 3]),
        ("in_tail", [0.0, 1.0, 0.0]),
        ("in_first_sentence", [1.0; 3]),
        ("in_last_sentence", [0.0, 1.0, 0.0]),
        ("in_middle", [1.0, 1.0, 0.0]),
        ("first_position", [0.0, 6.0 / 16.0, 5.0 / 16.0]),
        ("first_sentence", [0.0, 1.0, 1.0]),
        ("tag", [tag(Tag::Noun), tag(Tag::Term), tag(Tag::Place)]),
        ("entity", [0.0, 0.0, 3.0]),
        ("in_dictionary", [0.0, 1.0, 0.0]),
        // The exact solution for the edges 故障–网关–连接–北京–设备–网关 and 工厂–购买–设备.
        ("textrank", [1.435, 1.417, 0.962]),
        // The document's vector is the mean by count and IDF: (1.6013, 0.7190).
        ("vector_cosine", [0.9123, 0.4096, -0.3554]),
        ("vector_distance", [2.5042, 2.0506, 2.6164]),
    ];
    let names: Vec<_> = Preset::Classic.columns().iter().map(|column| column.name).collect();
    assert_eq!(names, expected.map(|(name, _)| name));
    for (index, word) in ["网关", "设备", "北京"].into_iter().enumerate() {
        let place = workspace.candidates.place_of(Key::of(word)).unwrap();
        let row = &workspace.features.rows().cells[place * names.len()..];
        for (found, (name, values)) in row.iter().zip(expected) {
            let tolerance = if name == "textrank" { 0.02 } else { 1e-3 };
            assert!((found - values[index]).abs() < tolerance, "{name} of {word} is {found}, not {}", values[index]);
        }
    }
}
