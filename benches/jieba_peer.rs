//! The fastest peer: jieba-rs's own extractors, with HMM on, from JSON Lines to JSON Lines.
//!
//! Usage: `jieba-peer tfidf|textrank FILE`

use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

use jieba_rs::{Jieba, KeywordExtract, KeywordExtractConfig, TextRank, TfIdf};
use serde::Deserialize;

#[derive(Deserialize)]
struct Article {
    title: String,
    text: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, method, path] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: jieba-peer tfidf|textrank FILE".into());
    };
    let config = KeywordExtractConfig::builder().use_hmm(true).build();
    let extractor: Box<dyn KeywordExtract> = if method == "textrank" {
        Box::new(TextRank::new(5, config))
    } else {
        let mut tfidf = TfIdf::default();
        *tfidf.config_mut() = config;
        Box::new(tfidf)
    };
    let (jieba, mut output) = (Jieba::new(), BufWriter::new(io::stdout().lock()));
    for line in BufReader::new(File::open(path)?).lines() {
        let Article { title, text } = serde_json::from_str(&line?)?;
        let keywords = extractor.extract_keywords(&jieba, &format!("{title}\n{text}"), 5, Vec::new());
        serde_json::to_writer(&mut output, &keywords.iter().map(|found| &found.keyword).collect::<Vec<_>>())?;
        writeln!(output)?;
    }
    Ok(output.flush()?)
}
