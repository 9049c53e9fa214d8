//! `explain` agrees with `extract`, names the step where a term was lost, and gives advice that works.

use clap::ValueEnum;
use keyforest::{Dedup, Dictionary, Document, Extractor, Fate, Method, Options, Verdict};

use crate::harness::Sandbox;

const CHINESE: &str = "边缘计算把算力放到工厂现场。工业互联网平台通过边缘计算网关采集设备数据，数据采集之后，平台用机器学习模型\
    预测设备故障。中华人民共和国的工厂正在部署边缘计算，工业互联网因此降低了网络时延。";
const ENGLISH: &str = "Smart grids balance supply and demand. A smart grid uses neural networks to forecast the load, \
    and the neural networks learn from meter readings. Load forecasting keeps the smart grid stable.";

fn chinese() -> Document {
    Document::new("工业互联网中的边缘计算", CHINESE)
}

fn english() -> Document {
    Document::new("Neural networks for the smart grid", ENGLISH)
}

fn extractor(dictionary: &Dictionary, options: Options) -> Extractor {
    Extractor::new(None, dictionary, options).unwrap()
}

fn verdict(extractor: &Extractor, document: &Document, term: &str) -> Verdict {
    extractor.explain(document, Some(term)).unwrap().verdict.unwrap()
}

fn keywords(extractor: &Extractor, document: &Document) -> Vec<String> {
    extractor.extract(document).unwrap().into_iter().map(|keyword| keyword.text).collect()
}

#[test]
fn what_is_explained_as_returned_is_what_extract_returns() {
    let mut compared = 0;
    for &method in Method::value_variants() {
        for (document, dedup) in [(chinese(), Dedup::Best), (chinese(), Dedup::Longer), (english(), Dedup::Off)] {
            let options = Options { method, dedup: Some(dedup), ..Options::default() };
            let extractor = extractor(&Dictionary::default(), options);
            let Ok(explanation) = extractor.explain(&document, None) else {
                assert!(extractor.extract(&document).is_err(), "{method} extracts, so it must explain");
                continue;
            };
            let returned = explanation.candidates.iter().filter(|candidate| candidate.fate == Fate::Returned);
            assert_eq!(returned.map(|one| one.text.clone()).collect::<Vec<_>>(), keywords(&extractor, &document));
            for candidate in explanation.candidates.iter().take(12) {
                let verdict = verdict(&extractor, &document, &candidate.text);
                assert_eq!((verdict.kind, verdict.candidate.unwrap().rank), (candidate.fate, candidate.rank));
                assert_eq!(candidate.features.is_empty(), method != Method::Forest);
                assert_eq!(candidate.dropped_for.is_some(), candidate.fate == Fate::Duplicate);
            }
            compared += 1;
        }
    }
    assert!(compared >= 9);
}

#[test]
fn a_lost_term_is_traced_to_the_step_that_lost_it() {
    let mut dictionary = Dictionary::from_terms(["机器学习模型", "meter readings"]);
    dictionary.merge(&Dictionary::from_stopwords(["故障", "demand"]));
    let extractor = extractor(&dictionary, Options::default());
    for (document, term, kind, obstacle) in [
        (chinese(), "区块链", Fate::Absent, None),
        (chinese(), "华人", Fate::Split, None),
        (chinese(), "设备故障", Fate::Stopped, Some("故障")),
        (chinese(), "的工厂", Fate::FunctionWord, Some("的")),
        (chinese(), "机器学习", Fate::InsideTerm, Some("机器学习模型")),
        (chinese(), "现场。工业", Fate::NotCandidate, None),
        (english(), "art", Fate::Absent, None),
        (english(), "Demand", Fate::Stopped, Some("demand")),
        (english(), "the load", Fate::FunctionWord, Some("the")),
        (english(), "meter", Fate::InsideTerm, Some("meter readings")),
    ] {
        let verdict = verdict(&extractor, &document, term);
        assert_eq!((verdict.kind, verdict.obstacle.as_deref()), (kind, obstacle), "{}", verdict.why);
    }
}

#[test]
fn a_term_is_found_in_any_script_case_or_inflection() {
    let extractor = Extractor::default();
    for (document, term, written) in
        [(chinese(), " 邊緣計算", "边缘计算"), (english(), "NEURAL network", "neural networks")]
    {
        assert_eq!(verdict(&extractor, &document, term).candidate.unwrap().text, written);
    }
}

#[test]
fn a_phrase_that_a_word_method_splits_is_scored_once_it_is_in_a_dictionary() {
    let options = Options { method: Method::Tfidf, ..Options::default() };
    let before = verdict(&extractor(&Dictionary::default(), options.clone()), &chinese(), "边缘计算");
    assert_eq!((before.kind, before.words), (Fate::Split, vec!["边缘".to_owned(), "计算".to_owned()]));
    assert!(before.advice.starts_with("Add \"边缘计算\" to a dictionary"));
    assert!(
        verdict(&extractor(&Dictionary::from_terms(["边缘计算"]), options), &chinese(), "边缘计算").candidate.is_some()
    );
}

#[test]
fn the_entry_that_is_advised_has_the_documents_inflection() {
    let options = Options { method: Method::Tfidf, ..Options::default() };
    let before = verdict(&extractor(&Dictionary::default(), options.clone()), &english(), "meter reading");
    assert!(before.why.contains("ranks single words") && before.advice.starts_with("Add \"meter readings\""));
    let listed = extractor(&Dictionary::from_terms(["meter readings"]), options);
    assert!(verdict(&listed, &english(), "meter reading").candidate.is_some());
}

#[test]
fn a_dictionary_is_not_advised_where_it_would_not_help() {
    let advice = verdict(&Extractor::default(), &chinese(), "华人").advice;
    assert!(advice.contains("does not help"), "{advice}");
    let listed = extractor(&Dictionary::from_terms(["华人"]), Options::default());
    assert_eq!(verdict(&listed, &chinese(), "华人").kind, Fate::Split);
}

#[test]
fn the_options_that_are_advised_return_the_term() {
    let (document, mut fates) = (chinese(), Vec::new());
    // A short list leaves candidates ranked too low, and a long one reaches the duplicates.
    for limit in [2, 20] {
        let extractor = extractor(&Dictionary::default(), Options { k: Some(limit), ..Options::default() });
        let candidates = extractor.explain(&document, None).unwrap().candidates;
        for candidate in candidates.iter().filter(|candidate| candidate.fate != Fate::Returned) {
            fates.push(candidate.fate);
            let advice = verdict(&extractor, &document, &candidate.text).advice;
            let k = advice.split("-k ").nth(1).and_then(|rest| rest.split([' ', ',']).next()?.parse().ok());
            let dedup = advice.contains("--dedup off").then_some(Dedup::Off);
            let advised =
                extractor.with_options(Options { k: k.or(Some(limit)), dedup, ..Options::default() }).unwrap();
            assert!(keywords(&advised, &document).contains(&candidate.text), "{advice}");
        }
    }
    assert!(fates.contains(&Fate::Duplicate) && fates.contains(&Fate::RankedLow));
}

#[test]
fn the_threshold_and_the_dictionary_filter_are_named() {
    let kind = |options| verdict(&extractor(&Dictionary::from_terms(["网关"]), options), &chinese(), "边缘计算").kind;
    assert_eq!(kind(Options { threshold: Some(1.0), ..Options::default() }), Fate::BelowThreshold);
    assert_eq!(kind(Options { only_dict: true, ..Options::default() }), Fate::NotInDictionary);
}

#[test]
fn a_document_without_letters_does_not_show_the_last_ones_candidates() {
    let extractor = Extractor::default();
    extractor.explain(&chinese(), None).unwrap();
    let explanation = extractor.explain(&Document::new("", "12 + 34"), Some("边缘计算")).unwrap();
    assert_eq!((explanation.scored, explanation.verdict.unwrap().kind), (0, Fate::Absent));
}

#[test]
fn any_piece_of_any_text_gets_a_verdict() {
    let pieces = [
        "边缘", "計算", "的", "华人", "，", "\n", " ", "AI", "grids", "-", "&amp;", "<b>", "５Ｇ", "\u{200B}", "é",
        "😀",
    ];
    let (mut random, extractor) =
        (fastrand::Rng::with_seed(3), extractor(&Dictionary::from_terms(["边缘计算", "AI"]), Options::default()));
    for _ in 0..400 {
        let mut text = |most| (0..random.usize(..most)).map(|_| random.choice(pieces).unwrap()).collect::<String>();
        let (document, term) = (Document::new(text(4), text(30)), text(4));
        match extractor.explain(&document, Some(&term)) {
            Ok(explanation) => assert!(explanation.verdict.is_some_and(|verdict| verdict.why.contains(term.trim()))),
            Err(error) => assert!(error.to_string().contains("the term is empty"), "{error}"),
        }
    }
}

#[test]
fn the_command_explains_the_document_that_is_asked_for() {
    let sandbox = Sandbox::new();
    let line = |id: &str, document| serde_json::to_string(&Document { id: id.into(), ..document }).unwrap() + "\n";
    sandbox.write("two.jsonl", line("zh\u{1B}[2J", chinese()) + &line("en", english()));
    let first = sandbox.run(&["explain", "two.jsonl"]).succeeds();
    assert!(first.stdout.contains("边缘计算") && first.stdout.contains("returned") && !first.stdout.contains('\u{1B}'));
    assert!(first.stderr.contains("first of 2 documents"));
    let second = sandbox.run(&["explain", "two.jsonl", "--id", "en", "--term", "turbine", "--json"]).succeeds();
    let json: serde_json::Value = serde_json::from_str(&second.stdout).unwrap();
    assert_eq!((&json["language"], &json["verdict"]["kind"]), (&"en".into(), &"absent".into()));
    sandbox.run(&["explain", "two.jsonl", "--id", "fr"]).fails_with("no document has the id \"fr\"");
    sandbox.run(&["explain", "--text", CHINESE, "--term", " "]).fails_with("the term is empty");
}
