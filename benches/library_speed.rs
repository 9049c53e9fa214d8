//! Times the library on documents that are already in memory, and prints the seconds as JSON.
//!
//! Usage: `library-speed FILE`

use std::error::Error;
use std::time::Instant;

use keyforest::{Extractor, input};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: library-speed FILE")?;
    let documents = input::read_all(&[path.into()], &Default::default())?.documents;
    let extractor = Extractor::default();
    // The first document loads the model.
    extractor.extract(documents.first().ok_or("the file has no documents")?)?;
    let start = Instant::now();
    documents.iter().try_for_each(|document| extractor.extract(document).map(drop))?;
    let (one_by_one, start) = (start.elapsed().as_secs_f64(), Instant::now());
    extractor.extract_many(&documents)?;
    println!("{}", serde_json::json!({"extract": one_by_one, "extract_many": start.elapsed().as_secs_f64()}));
    Ok(())
}
