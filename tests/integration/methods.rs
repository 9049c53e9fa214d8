//! The methods that need no labels work in both languages, as their papers describe them.

use std::collections::BTreeSet;

use keyforest::{Dictionary, Document, Extractor, Method, Options, TrainOptions, train};
use serde_json::Value;

use crate::harness::Sandbox;

const METHODS: [&str; 6] = ["tfidf", "textrank", "weighted-textrank", "lda", "topicrank", "phrase-topic-rank"];

/// Two subjects with no word in common, and a sentence with three gaps for their words.
struct Language {
    subjects: [[&'static str; 5]; 2],
    sentence: &'static str,
    article: &'static str,
    /// What the article is about, as a word and as a phrase.
    answers: [&'static str; 2],
}

const ENGLISH: Language = Language {
    subjects: [["pump", "boiler", "gasket", "piston", "rotor"], ["wheat", "orchard", "cattle", "soil", "tractor"]],
    sentence: "The _ and the _ are near the _. ",
    article: "The boiler pump is in the cellar. A boiler pump has a gasket and a rotor. We sold the boiler pump with \
              its piston. The rotor of the boiler is by the tractor.",
    answers: ["boiler", "boiler pump"],
};
const CHINESE: Language = Language {
    subjects: [["锅炉", "阀门", "活塞", "转子", "轴承"], ["小麦", "果园", "土壤", "化肥", "种子"]],
    sentence: "这些_和_都在_的旁边。",
    article: "锅炉阀门在地下室。锅炉阀门和活塞、轴承都在这里。我们把锅炉阀门与转子卖了。锅炉的轴承在果园。",
    answers: ["锅炉", "锅炉阀门"],
};

impl Language {
    /// Forty documents, on each subject in turn.
    fn corpus(&self) -> Vec<Document> {
        let mut random = fastrand::Rng::with_seed(4);
        let mut text = |subject: [&str; 5]| {
            let gaps = self.sentence.repeat(20);
            gaps.split_inclusive('_').map(|part| part.replace('_', subject[random.usize(..5)])).collect::<String>()
        };
        (0..40).map(|number| Document::new("", text(self.subjects[number % 2]))).collect()
    }

    /// A folder with `corpus.jsonl`, and `own.model` trained on it.
    fn trained(&self, options: &[&str]) -> Sandbox {
        let sandbox = Sandbox::new();
        let lines = self.corpus().into_iter().map(|document| serde_json::json!({"text": document.text}).to_string());
        sandbox.write("corpus.jsonl", lines.collect::<Vec<_>>().join("\n"));
        sandbox.run(&[&["train", "--corpus", "corpus.jsonl", "-o", "own.model"], options].concat()).succeeds();
        sandbox
    }
}

fn ranked(document: &Document, options: Options) -> Vec<(String, f32)> {
    let extractor = Extractor::new(None, &Dictionary::default(), Options { k: Some(100), ..options }).unwrap();
    extractor.extract(document).unwrap().into_iter().map(|keyword| (keyword.text, keyword.score)).collect()
}

fn info(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.run(&["info", "own.model", "--json"]).succeeds().stdout).unwrap()
}

fn texts(sandbox: &Sandbox, text: &str, options: &[&str]) -> Vec<String> {
    let run = sandbox.run(&[&["extract", "--model", "own.model", "--text", text], options].concat()).succeeds();
    let keywords = run.records()[0]["keywords"].as_array().unwrap().clone();
    keywords.iter().map(|keyword| keyword["text"].as_str().unwrap().into()).collect()
}

#[test]
fn a_corpus_alone_serves_every_label_free_method_in_both_languages() {
    for language in [ENGLISH, CHINESE] {
        let sandbox = language.trained(&[]);
        let info = info(&sandbox);
        assert!(info["words"].as_u64() >= Some(10) && info["vectors"].as_u64() >= Some(10), "{info}");
        for method in METHODS {
            let found = texts(&sandbox, language.article, &["--method", method]);
            let ranks_phrases = method.contains("topic");
            assert!(
                found.iter().any(|text| text == language.answers[usize::from(ranks_phrases)]),
                "{method}: {found:?}"
            );
        }
        sandbox.run(&["extract", "--model", "own.model", "--text", language.article]).fails_with("`keyforest train`");
    }
}

#[test]
fn info_shows_the_topics_and_lda_prefers_the_words_of_the_documents_own() {
    for language in [ENGLISH, CHINESE] {
        let sandbox = language.trained(&["--topics", "2"]);
        let shown = sandbox.run(&["info", "own.model"]).succeeds().stdout;
        let topics: Vec<&str> = shown.lines().filter(|line| line.starts_with("topic ")).collect();
        let leaders = |topic: &str| topic.split_whitespace().skip(2).take(7).map(String::from).collect::<BTreeSet<_>>();
        let topic_of = |word: &str| topics.iter().position(|topic| leaders(topic).contains(word)).unwrap();
        let [machines, farms] = language.subjects;
        assert_eq!(topics.len(), 2, "{shown}");
        assert_eq!(topic_of(machines[0]), topic_of(machines[1]), "{shown}");
        assert_ne!(topic_of(machines[0]), topic_of(farms[0]), "{shown}");

        for (own, other) in [(machines, farms), (farms, machines)] {
            let text = format!("{}, {}, {}", other[0], format!("{}, ", own[0]).repeat(40), own[1]);
            let found = texts(&sandbox, &text, &["--method", "lda"]);
            assert_eq!(found.last().unwrap(), other[0], "{found:?}");
        }
    }
}

#[test]
fn a_documents_topics_do_not_depend_on_the_documents_before_it() {
    let options = TrainOptions { corpus: ENGLISH.corpus(), topics: Some(4), ..TrainOptions::default() };
    let (model, article) = (train(&[], &options).unwrap(), Document::new("", ENGLISH.article));
    for method in [Method::Lda, Method::PhraseTopicRank] {
        let extraction = Options { method, ..Options::default() };
        let extractor = Extractor::new(Some(model.clone()), &Dictionary::default(), extraction).unwrap();
        let alone = extractor.extract(&article).unwrap();
        extractor.extract(&options.corpus[1]).unwrap();
        assert!(!alone.is_empty() && extractor.extract(&article).unwrap() == alone);
    }
}

#[test]
fn a_method_without_its_topics_names_the_command_that_learns_them() {
    let sandbox = ENGLISH.trained(&["--topics", "0"]);
    for method in ["lda", "phrase-topic-rank"] {
        let run = sandbox.run(&["extract", "--model", "own.model", "--method", method, "--text", ENGLISH.article]);
        run.fails_with("the one for English has none").fails_with("keyforest train --corpus");
    }
}

#[test]
fn a_model_says_when_it_is_given_the_other_language() {
    let sandbox = CHINESE.trained(&["--topics", "0"]);
    let extract = ["extract", "--model", "own.model", "--method", "tfidf", "--text", ENGLISH.article];
    let run = sandbox.run(&extract).succeeds();
    assert!(run.stderr.contains("the model is for Chinese") && run.stdout.contains("boiler"), "{}", run.stderr);
    sandbox.run(&[&extract[..], &["--lang", "en"]].concat()).fails_with("the model is for Chinese, not English");
}

#[test]
fn weighted_textrank_solves_the_papers_equation() {
    // The pump is joined to each of the others, and the boiler to the rotor. Only the boiler is in the title.
    let document = Document::new("The boiler", "A pump in a boiler by a rotor. A pump by a gasket. It is a gasket.");
    let (words, counts) = (["pump", "boiler", "rotor", "gasket"], [2.0, 2.0, 1.0, 2.0]);
    let neighbours: [&[usize]; 4] = [&[1, 2, 3], &[0, 2], &[0, 1], &[0]];
    let (weights, title_weight, damping) = ([0.2, 0.5, 0.3], 10.0, 0.7);
    let appeals = [[1.0; 4], [1.0, title_weight, 1.0, 1.0], counts];
    let share = |from: usize, to: usize| -> f32 {
        let part = |way: &[f32; 4]| way[to] / neighbours[from].iter().map(|&other| way[other]).sum::<f32>();
        appeals.iter().zip(weights).map(|(way, weight)| weight * part(way)).sum()
    };
    let expected = (0..100).fold([1.0; 4], |ranks, _| {
        let inflow = |to: usize| neighbours[to].iter().map(|&from| ranks[from] * share(from, to)).sum::<f32>();
        std::array::from_fn(|word| 1.0 - damping + damping * inflow(word))
    });

    let (weights, title_weight, damping) = (Some(weights), Some(title_weight), Some(damping));
    let options = Options { method: Method::WeightedTextrank, weights, title_weight, damping, ..Options::default() };
    let found = ranked(&document, options);
    assert_eq!(found.len(), words.len(), "{found:?}");
    for (text, score) in &found {
        let word = words.iter().position(|word| word == text).unwrap();
        assert!((score - expected[word]).abs() < 0.03, "{found:?} against {expected:?}");
    }
}

#[test]
fn topicrank_returns_one_phrase_for_each_cluster_of_similar_ones() {
    let found = |text: &str, overlap| {
        let options = Options { method: Method::Topicrank, overlap, ..Options::default() };
        ranked(&Document::new("", text), options).into_iter().map(|(text, _)| text).collect::<BTreeSet<_>>()
    };
    let text = "The steam pump is by the water pump. The orchard is behind the water pump.";
    assert_eq!(found(text, None), ["orchard", "steam pump"].map(String::from).into());
    assert_eq!(found(text, Some(0.5)), ["orchard", "steam pump", "water pump"].map(String::from).into());
    let often = format!("{text} It is a water pump.");
    assert_eq!(found(&often, None), ["orchard", "water pump"].map(String::from).into());
}

#[test]
fn phrase_topic_rank_drops_single_words_that_are_too_rare() {
    let sandbox = ENGLISH.trained(&["--topics", "2"]);
    let found = |least| {
        let found =
            texts(&sandbox, ENGLISH.article, &["--method", "phrase-topic-rank", "--min-word-count", least, "-k", "9"]);
        ["boiler pump", "rotor", "gasket"].map(|wanted| found.iter().any(|text| text == wanted))
    };
    assert_eq!([found("1"), found("2"), found("3")], [[true; 3], [true, true, false], [true, false, false]]);
}

#[test]
fn a_parameter_is_refused_if_it_is_out_of_range_or_its_method_is_not_used() {
    let run = |options: &[&str]| Sandbox::new().run(&[&["extract", "--text", ENGLISH.article], options].concat());
    run(&["--weights", "1,0,0"]).fails_with("applies only to --method weighted-textrank");
    run(&["--method", "weighted-textrank", "--weights", "0,0,0"]).fails_with("not all 0");
    run(&["--method", "topicrank", "--damping", "1"]).fails_with("less than 1");
}

/// Joining or comparing every pair of these phrases would take gigabytes.
#[test]
fn one_endless_sentence_of_similar_phrases_is_ranked() {
    let sandbox = ENGLISH.trained(&["--topics", "2"]);
    sandbox.write("long.txt", (0..50_000).map(|number| format!("the x{number} pump and ")).collect::<String>());
    for method in METHODS {
        let run = sandbox.run(&["extract", "long.txt", "--model", "own.model", "--method", method]).succeeds();
        assert!(run.stdout.contains("pump"), "{method}: {}", run.stdout);
    }
}
