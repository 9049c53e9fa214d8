//! `keyforest info`: what is in a model?

use std::path::PathBuf;

use clap::Args;

use super::console;
use super::inputs::refuse_overwrite;
use crate::document::Language;
use crate::error::Result;
use crate::model::{Model, ModelInfo};

#[derive(Args)]
pub(crate) struct InfoArgs {
    /// A model file [default: the built-in model]
    model: Option<PathBuf>,
    /// Which built-in model
    #[arg(long, default_value = "zh", conflicts_with = "model")]
    lang: Language,
    /// Write JSON
    #[arg(long)]
    json: bool,
    /// Also write the model's word vectors, as word2vec binary (.bin), text (.vec, .txt) or finalfusion (.fifu)
    #[arg(long, value_name = "FILE")]
    export_vectors: Option<PathBuf>,
}

impl InfoArgs {
    pub(crate) fn run(self) -> Result<()> {
        let model = self.model.as_ref().map_or_else(|| Model::builtin(self.lang), Model::load)?;
        if let Some(path) = &self.export_vectors {
            refuse_overwrite(path, &self.model)?;
            model.export_vectors(path)?;
        }
        let info = model.info();
        match self.json {
            true => console::print(console::json(&info)),
            false => console::print(training_lines(&info) + &content_lines(&info)),
        }
    }
}

fn lines<'a>(rows: impl IntoIterator<Item = (&'a str, String)>) -> String {
    rows.into_iter()
        .filter(|(_, value)| !value.is_empty())
        .map(|(name, value)| format!("{name:<12}{value}\n"))
        .collect()
}

fn when(count: usize, text: String) -> String {
    if count > 0 { text } else { String::new() }
}

/// What training was given.
pub(super) fn training_lines(info: &ModelInfo) -> String {
    let given = &info.training;
    let share = |count: usize| 100.0 * count as f64 / given.labels as f64;
    let (in_text, in_candidates) = (share(given.labels_in_text), share(given.labels_in_candidates));
    lines([
        ("language", info.language.to_string()),
        ("preset", info.preset.to_string()),
        ("documents", format!("{} labelled, {} unlabelled", given.labelled, given.unlabelled)),
        ("repeats", format!("{} counted once, {} near repeats kept in one fold", given.repeats, given.near_repeats)),
        ("left out", when(given.other_language, format!("{} not in {}", given.other_language, info.language))),
        (
            "keywords",
            when(
                given.labels,
                format!("{}: {in_text:.1}% occur in the text, {in_candidates:.1}% are candidates", given.labels),
            ),
        ),
        ("base", when(given.base_labelled, format!("a model of {} labelled documents", given.base_labelled))),
    ])
}

fn content_lines(info: &ModelInfo) -> String {
    let given = &info.training;
    let forest = format!("{} trees over {} features", info.trees, info.features.len());
    let topics =
        info.topics.iter().enumerate().map(|(topic, words)| format!("topic {:<6}{}\n", topic + 1, words.join(" ")));
    let main = lines([
        ("sources", given.sources.join(", ")),
        ("trained by", format!("keyforest {}, seed {}, file format {}", given.version, given.seed, info.format)),
        ("forest", if info.trees > 0 { forest } else { "none: for the label-free methods only".into() }),
        ("features", info.features.join(" ")),
        ("statistics", format!("{} words, {} phrases", info.words, info.phrases)),
        ("dictionary", when(info.dictionary_entries, format!("{} entries", info.dictionary_entries))),
        ("vectors", when(info.vectors, format!("{} words, {} dimensions", info.vectors, info.dimensions))),
    ]);
    main + &topics.collect::<String>()
}
