//! English text is read as its writer meant it, and every command works on it.

use keyforest::{Dictionary, Document, Extractor, Keyword, Options};

use crate::harness::Sandbox;

const ARTICLE: &str = "A hidden Markov model (HMM) can flag worn bearings early. We fitted HMMs to vibration signals \
                       from forty wind turbines. The HMM found most faults, and each wind turbine ran longer.";

/// Every candidate that has a score, with its spans.
fn all_keywords(text: &str) -> Vec<Keyword> {
    let options = Options { k: Some(1000), spans: true, dedup: Some(keyforest::Dedup::Off), ..Options::default() };
    Extractor::new(None, &Dictionary::default(), options).unwrap().extract(&Document::new("", text)).unwrap()
}

fn all_texts(text: &str) -> Vec<String> {
    all_keywords(text).into_iter().map(|keyword| keyword.text).collect()
}

/// The places in `text` that the keyword covers.
fn occurrences(text: &str, keyword: &str) -> Vec<String> {
    let keywords = all_keywords(text);
    let found = keywords.iter().find(|found| found.text == keyword);
    let spans = &found.unwrap_or_else(|| panic!("no {keyword:?} in {:?}", all_texts(text))).spans;
    spans.iter().map(|span| text.chars().take(span.end).skip(span.start).collect()).collect()
}

fn extracted(sandbox: &Sandbox, arguments: &[&str]) -> Vec<String> {
    let records = sandbox.run(&[&["extract"], arguments].concat()).succeeds().records();
    records[0]["keywords"].as_array().unwrap().iter().map(|keyword| keyword["text"].as_str().unwrap().into()).collect()
}

#[test]
fn the_built_in_model_finds_an_articles_subjects() {
    let found = extracted(&Sandbox::new(), &["--text", ARTICLE]);
    assert!(
        ["hidden Markov model", "wind turbines"].iter().all(|subject| found.iter().any(|k| k == subject)),
        "{found:?}"
    );
}

#[test]
fn an_acronym_and_its_long_form_are_one_keyword_given_in_full() {
    assert_eq!(occurrences(ARTICLE, "hidden Markov model"), ["hidden Markov model", "HMM", "HMMs", "HMM"]);
    assert!(!all_texts(ARTICLE).iter().any(|text| text == "HMM" || text == "HMMs"));
}

#[test]
fn an_acronym_means_nothing_outside_the_document_that_defines_it() {
    let text = "The HMM is small. We like this HMM.";
    let before = all_keywords(text);
    all_keywords(ARTICLE);
    assert_eq!(all_keywords(text), before);
}

#[test]
fn inflections_hyphens_and_accents_do_not_split_a_keyword() {
    for forms in [
        ["sparse matrices", "sparse matrix", "sparse matrices"],
        ["multi-agent systems", "multiagent system", "multi-agent systems"],
        ["Poincaré maps", "Poincare map", "Poincaré maps"],
    ] {
        let text = format!("We study {}. One such {} is small. They like {}.", forms[0], forms[1], forms[2]);
        assert_eq!(occurrences(&text, forms[0]), forms);
    }
}

#[test]
fn candidates_are_noun_phrases_within_a_sentence() {
    let found = all_texts("The router quickly drops packets. Operators want quality of service and Newton's method.");
    for wanted in ["router", "packets", "quality of service", "Newton's method"] {
        assert!(found.iter().any(|text| text == wanted), "no {wanted:?} in {found:?}");
    }
    for unwanted in ["The", "quickly", "want", "."] {
        assert!(!found.iter().any(|text| text.contains(unwanted)), "{unwanted:?} in {found:?}");
    }
}

#[test]
fn a_function_word_in_capitals_is_a_name_unless_all_is_in_capitals() {
    assert_eq!(occurrences("We sell IT services, and it services nothing.", "IT services"), ["IT services"]);
    assert!(!all_texts("THE BANK SAYS IT IS SOLVENT").iter().any(|text| text.contains("IT")));
}

#[test]
fn text_copied_from_a_pdf_reads_as_it_was_printed() {
    for (copied, printed) in [
        ("wireless communica-\ntion", "wireless communication"),
        ("wireless communica\u{2010}\r\ntion", "wireless communication"),
        ("wireless communica\u{AD}\ntion", "wireless communication"),
        ("wireless\ncommunication", "wireless communication"),
        ("high-\nperformance routers", "high-performance routers"),
        ("the Navier-\nStokes equations", "Navier-Stokes equations"),
        ("traf\u{FB01}c lights", "traf\u{FB01}c lights"),
    ] {
        let text = format!("This short report is all about {copied} in cities.");
        assert_eq!(occurrences(&text, printed), [copied.trim_start_matches("the ")]);
    }
}

#[test]
fn a_hyphen_at_a_line_end_follows_the_spelling_elsewhere() {
    assert_eq!(occurrences("We run a data-\ncentre. The data-centre is hot.", "data-centre").len(), 2);
    assert_eq!(occurrences("We buy a high-\nway. The highway is long.", "highway").len(), 2);
    assert_eq!(occurrences("We buy a super- computer. The supercomputer is hot.", "supercomputer").len(), 2);
    assert!(all_texts("We offer short-\nand long-term loans.").iter().all(|text| !text.contains("and")));
}

#[test]
fn a_dictionary_term_matches_its_other_number_and_hyphenation() {
    let sandbox = Sandbox::new();
    sandbox.write("terms.txt", "lithium-ion battery\ncharging stations\nWindows\nnew\n");
    let text = "The news is that lithium ion batteries sit by the window of a charging station.";
    let mut found = extracted(&sandbox, &["--text", text, "--dict", "terms.txt", "--only-dict"]);
    found.sort();
    assert_eq!(found, ["charging station", "lithium ion batteries"]);
}

#[test]
fn a_stop_entry_stops_its_plural_too() {
    let sandbox = Sandbox::new();
    sandbox.write("stop.txt", "turbine\n");
    let found = extracted(&sandbox, &["--text", ARTICLE, "--stopwords", "stop.txt", "-k", "50"]);
    assert!(found.len() > 3 && found.iter().all(|text| !text.contains("turbine")), "{found:?}");
}

#[test]
fn each_document_gets_its_own_language_unless_one_is_given() {
    let sandbox = Sandbox::new();
    sandbox.write("mixed.txt", format!("{ARTICLE}\n一家注塑厂部署了边缘计算网关。边缘计算使故障预警提前了两小时。\n"));
    let run = |options: &[&str]| {
        sandbox.run(&[&["extract", "mixed.txt", "--input-format", "lines"], options].concat()).succeeds().records()
    };
    let (own, english, chinese) = (run(&[]), run(&["--lang", "en"]), run(&["--lang", "zh"]));
    assert!(own[0] == english[0] && own[0] != chinese[0]);
    assert!(own[1] == chinese[1] && own[1] != english[1]);
}

#[test]
fn a_model_learns_english_labels_in_any_inflection_and_knows_its_language() {
    let sandbox = Sandbox::new();
    let mut random = fastrand::Rng::with_seed(3);
    let nouns = ["pump", "valve", "boiler", "sensor", "filter", "gasket", "piston", "rotor", "nozzle", "cable"];
    let mut record = |number: usize| {
        let mut nouns = nouns;
        random.shuffle(&mut nouns);
        let [a, b, c, d, ..] = nouns;
        let text = format!("Order {number} covers the {a} and the {b}. We replaced some faulty {c} {d}s.");
        format!("{}\n", serde_json::json!({"text": text, "keywords": [format!("Faulty {c} {d}")]}))
    };
    sandbox.write("labelled.jsonl", (0..80).map(&mut record).collect::<String>());
    sandbox.run(&["train", "labelled.jsonl", "--base", "none", "-o", "own.model"]).succeeds();
    let text = "Order 99 covers the rotor and the pump. We replaced some faulty cable valves.";
    assert_eq!(extracted(&sandbox, &["--model", "own.model", "--text", text])[0], "faulty cable valves");
    let chinese = sandbox.run(&["extract", "--model", "own.model", "--text", "工厂部署了边缘计算网关。"]).succeeds();
    assert!(chinese.stderr.contains("the model is for English"), "{}", chinese.stderr);
}
