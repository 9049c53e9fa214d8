//! Word vectors go out to other tools, and come in from them.

use keyforest::{Dictionary, Document, Extractor, Model, Options};

use crate::harness::{Sandbox, project_file};

/// Each word of a model with its vector, by way of the text format.
fn exported(sandbox: &Sandbox, model: &str) -> Vec<(String, Vec<f32>)> {
    sandbox.run(&["info", model, "--export-vectors", "out.vec"]).succeeds();
    let entry = |line: &str| {
        let (word, values) = line.split_once(' ').unwrap();
        (word.to_owned(), values.split_whitespace().map(|value| value.parse().unwrap()).collect())
    };
    sandbox.read("out.vec").lines().skip(1).map(entry).collect()
}

fn cosine(a: &[f32], b: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

#[test]
fn exported_vectors_train_another_model_in_each_format() {
    let (sandbox, articles) = (Sandbox::new(), project_file("examples/articles.jsonl"));
    sandbox.run(&["train", "--corpus", &articles, "--topics", "0", "-o", "first.model"]).succeeds();
    let first = exported(&sandbox, "first.model");
    assert!(first.len() > 20);
    for name in ["words.vec", "words.txt", "words.bin", "words.fifu"] {
        sandbox.run(&["info", "first.model", "--export-vectors", name]).succeeds();
        sandbox.run(&["train", "--corpus", &articles, "--topics", "0", "--vectors", name, "-o", "m"]).succeeds();
        let second = exported(&sandbox, "m");
        assert_eq!(first.len(), second.len(), "{name}");
        assert!(first.iter().zip(&second).all(|(a, b)| a.0 == b.0 && cosine(&a.1, &b.1) > 0.999), "{name}");
    }
    sandbox.run(&["info", "first.model", "--export-vectors", "words.csv"]).fails_with("end the name with .vec");
}

#[test]
fn pretrained_english_words_are_found_in_any_inflection() {
    let sandbox = Sandbox::new();
    sandbox.write("glove.txt", "Batteries 1 0\norchards 0 1\n");
    sandbox.write("corpus.txt", "The battery is in the orchard.");
    sandbox.run(&["train", "--corpus", "corpus.txt", "--vectors", "glove.txt", "-o", "m"]).succeeds();
    let model = Model::load(sandbox.path("m")).unwrap();
    let extractor = Extractor::new(
        Some(model),
        &Dictionary::default(),
        Options { method: keyforest::Method::Tfidf, ..Options::default() },
    )
    .unwrap();
    let vector = |text: &str| extractor.document_vector(&Document::new("", text)).unwrap();
    assert!(cosine(&vector("We sold one battery.").unwrap(), &[1.0, 0.0]) > 0.999);
    assert_eq!(vector("And so on."), None);
}

#[test]
fn a_file_that_holds_no_vectors_is_refused_by_name() {
    let (sandbox, articles) = (Sandbox::new(), project_file("examples/articles.jsonl"));
    sandbox.write("notes.txt", "buy milk\n");
    let run = sandbox.run(&["train", &articles, "--vectors", "notes.txt", "-o", "m"]);
    run.fails_with("notes.txt").fails_with("word2vec, text, fastText or finalfusion");
}

#[test]
fn a_classic_model_puts_a_document_nearer_its_own_words_than_anothers() {
    let (sandbox, articles) = (Sandbox::new(), project_file("examples/articles.jsonl"));
    sandbox.run(&["train", &articles, "--preset", "classic", "-o", "m"]).succeeds();
    let model = Model::load(sandbox.path("m")).unwrap();
    let extractor = Extractor::new(Some(model), &Dictionary::default(), Options::default()).unwrap();
    let words = exported(&sandbox, "m");
    let closeness = |text: &str, word: &str| {
        let document = extractor.document_vector(&Document::new("", text)).unwrap().unwrap();
        cosine(&document, &words.iter().find(|entry| entry.0 == word).unwrap().1)
    };
    let (inspection, upkeep) = ("机器视觉在产线检测图像的缺陷。", "风电机组的齿轮箱和轴承需要维护。");
    assert!(closeness(inspection, "视觉") > closeness(upkeep, "视觉"));
    assert!(closeness(upkeep, "机组") > closeness(inspection, "机组"));
}
