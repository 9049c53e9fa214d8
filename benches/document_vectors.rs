//! Writes each document's vector as a line of JSON, for `vectors.py`.
//!
//! Usage: `document-vectors MODEL DOCUMENTS.jsonl`

use std::error::Error;

use keyforest::{Dictionary, Document, Extractor, Model, Options};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, model, path] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: document-vectors MODEL DOCUMENTS.jsonl".into());
    };
    let extractor = Extractor::new(Some(Model::load(model)?), &Dictionary::default(), Options::default())?;
    for line in std::fs::read_to_string(path)?.lines() {
        let document: Document = serde_json::from_str(line)?;
        println!("{}", serde_json::json!({"vector": extractor.document_vector(&document)?}));
    }
    Ok(())
}
