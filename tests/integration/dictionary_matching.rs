//! What a dictionary does to extraction, under every method.

use clap::ValueEnum;
use keyforest::dictionary::{Entry, Status};
use keyforest::{Dedup, Dictionary, Document, Extractor, Keyword, Method, Options, TrainOptions, train};

use crate::harness::Sandbox;

/// All the candidates of each text under each method.
fn under_every_method(dictionary: &Dictionary, only_dict: bool, check: impl Fn(&dyn Fn(&str) -> Vec<Keyword>, Method)) {
    let builtin = Extractor::new(None, dictionary, Options::default()).unwrap();
    let [chinese, english] = ["锅炉的阀门在地下室。", "The pump of the boiler is in the cellar. "].map(|sentence| {
        let corpus = (5..10).map(|times| Document::new("", sentence.repeat(times))).collect();
        let training = TrainOptions { corpus, topics: Some(2), ..TrainOptions::default() };
        let options = Options { method: Method::Lda, ..Options::default() };
        Extractor::new(Some(train(&[], &training).unwrap()), dictionary, options).unwrap()
    });
    for &method in Method::value_variants() {
        let mut options = Options::default();
        (options.method, options.only_dict, options.spans) = (method, only_dict, true);
        (options.k, options.dedup) = (Some(100), Some(Dedup::Off));
        let extract = |text: &str| {
            let extractor = match method {
                Method::Lda | Method::PhraseTopicRank if text.ends_with('。') => &chinese,
                Method::Lda | Method::PhraseTopicRank => &english,
                _ => &builtin,
            };
            extractor.with_options(options.clone()).unwrap().extract(&Document::new("", text)).unwrap()
        };
        check(&extract, method);
    }
}

fn texts(keywords: Vec<Keyword>) -> Vec<String> {
    let mut texts: Vec<_> = keywords.into_iter().map(|keyword| keyword.text).collect();
    texts.sort();
    texts
}

#[test]
fn a_term_matches_whatever_it_holds_and_is_returned_as_the_document_spells_it() {
    let same = [
        "TCP/IP",
        "C++",
        "C#",
        "A*算法",
        "5G+工业互联网",
        "冯·诺依曼",
        "1,3-丁二烯",
        "802.11",
        "ASP.NET",
        ".NET",
        "Node.js",
        "AT&T",
        "Wi-Fi 6",
        "3D",
        "of things",
        "的确良",
        "锂",
        "(R,S)码",
    ];
    let others = [
        ("opc ua", "OPC UA", "OPC UA"),
        ("NB-IoT", "ＮＢ－ＩｏＴ", "ＮＢ－ＩｏＴ"),
        ("α-淀粉酶", "Α-淀粉酶", "Α-淀粉酶"),
        ("II型糖尿病", "Ⅱ型糖尿病", "Ⅱ型糖尿病"),
        ("数字孪生", "數字孿生", "數字孿生"),
        ("邊緣計算", "边缘\u{200b}计\u{ad}算", "边缘计算"),
        ("工业4.0", "工业 4.0", "工业 4.0"),
        ("digital twin", "Digital\u{a0}Twin", "Digital Twin"),
    ];
    let cases: Vec<_> = same.iter().map(|&term| (term, term, term)).chain(others).collect();
    under_every_method(&Dictionary::from_terms(cases.iter().map(|case| case.0)), true, |extract, method| {
        for (_, written, returned) in &cases {
            let chinese = format!("这篇文章介绍了{written}的原理，以及工厂里常见的几种用法。");
            let english =
                format!("This article explains how the plant uses {written} in its daily work, and what that costs.");
            for text in [chinese, english] {
                assert!(
                    texts(extract(&text)).contains(&returned.to_string()),
                    "{method}: {text}: {:?}",
                    texts(extract(&text))
                );
            }
        }
    });
}

#[test]
fn a_term_is_not_cut_out_of_a_latin_word_or_a_seam() {
    under_every_method(
        &Dictionary::from_terms(["AI", "ar", "网关", "5G", "del", "C", "和服"]),
        true,
        |extract, method| {
            for text in [
                "工程师用Spark处理MAIL日志，硬盘有15G和5GB两种，还讨论了Gödel与C++。",
                "研究院发布了工业互联网关键技术清单，涵盖产品和服务。",
                "The MAIL server and the Spark cluster hold 15G of notes on Gödel and C++.",
            ] {
                assert_eq!(texts(extract(text)), [""; 0], "{method}: {text}");
            }
            assert_eq!(texts(extract("新的边缘网关支持5G，也能运行AI模型。")), ["5G", "AI", "网关"], "{method}");
        },
    );
}

#[test]
fn an_english_term_matches_its_plural() {
    under_every_method(&Dictionary::from_terms(["digital twin", "PLC", "AI", "can"]), true, |extract, method| {
        let found = texts(extract("Digital twins mirror the PLCs that track AIS signals and sugar canes."));
        assert_eq!(found, ["Digital twins", "PLCs"], "{method}");
    });
}

#[test]
fn an_everyday_word_of_a_long_list_is_not_cut_out_of_a_longer_word() {
    let terms = ["市场", "工业物联网"].map(String::from);
    let text = "市场经济推动了工业物联网关的销售。";
    under_every_method(&Dictionary::from_terms(&terms), true, |extract, method| {
        assert_eq!(texts(extract(text)), ["工业物联网", "市场"], "{method}");
    });
    let long = Dictionary::from_terms((0..1000).map(|number| format!("型号{number}")).chain(terms));
    under_every_method(&long, true, |extract, method| assert_eq!(texts(extract(text)), ["工业物联网"], "{method}"));
}

#[test]
fn a_nested_term_stays_a_candidate() {
    under_every_method(&Dictionary::from_terms(["工业互联网平台", "互联网"]), true, |extract, method| {
        assert_eq!(texts(extract("公司建成了工业互联网平台。")), ["互联网", "工业互联网平台"], "{method}");
    });
}

#[test]
fn aliases_are_one_keyword_and_each_mention_counts_once() {
    let dictionary = [Entry::new("工业物联网").with_aliases(["IIoT", "物联网"])].into_iter().collect();
    under_every_method(&dictionary, true, |extract, method| {
        for text in [
            "工业物联网正在普及。IIoT连接设备，IIoT也连接工人。",
            "The IIoT links machines, and the IIoT links people: 工业物联网 is what they call it.",
        ] {
            let found = extract(text);
            let summary: Vec<_> =
                found.iter().map(|it| (it.text.as_str(), it.name.as_deref(), it.spans.len())).collect();
            assert_eq!(summary, [("IIoT", Some("工业物联网"), 3)], "{method}");
        }
    });
}

#[test]
fn stop_entries_block_words_and_phrases_but_not_a_longer_term() {
    let mut dictionary = Dictionary::from_stopwords(["记者", "冷链物流", "gps", "cold chain", "reporter"]);
    dictionary.extend([Entry::new("记者协会")]);
    under_every_method(&dictionary, false, |extract, method| {
        let mut found = texts(extract("记者走访冷链物流，货车装有GPS。记者协会也来了，冷链物流很忙。"));
        found.extend(texts(extract(
            "The reporters saw the cold chain. Trucks have GPS, and a reporter likes cold chains.",
        )));
        assert!(["记者协会", "Trucks"].iter().all(|kept| found.contains(&kept.to_string())), "{method}: {found:?}");
        let blocked = ["记者", "冷链物流", "GPS", "cold chain", "cold chains", "reporter", "reporters"];
        assert!(!found.iter().any(|text| blocked.contains(&text.as_str())), "{method}: {found:?}");
    });
}

#[test]
fn being_a_term_raises_a_phrase_with_the_built_in_model() {
    let document = Document::new("水泥厂降耗", "借助窑温软测量，煤耗下降了。工人还更换了篦冷机风机和密封件。");
    let score = |terms: &[&str]| {
        let mut options = Options::default();
        (options.k, options.dedup) = (Some(100), Some(Dedup::Off));
        let keywords =
            Extractor::new(None, &Dictionary::from_terms(terms), options).unwrap().extract(&document).unwrap();
        keywords.iter().find(|keyword| keyword.text == "窑温软测量").unwrap().score
    };
    assert!(score(&["窑温软测量"]) > 1.1 * score(&[]), "{} and {}", score(&["窑温软测量"]), score(&[]));
}

#[test]
fn a_rejection_overrides_the_models_own_dictionary() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "水泥厂引入窑温软测量，并更换了篦冷机。");
    sandbox.write("own.txt", "窑温软测量\n篦冷机\n");
    sandbox.write("user.txt", Entry::new("窑温软测量").with_status(Status::Rejected).to_string());
    sandbox.run(&["train", "--corpus", "a.txt", "--dict", "own.txt", "-o", "m.model"]).succeeds();
    let extract = ["extract", "a.txt", "--model", "m.model", "--method", "tfidf", "--only-dict"];
    assert!(sandbox.run(&extract).succeeds().stdout.contains("窑温软测量"));
    let overridden = sandbox.run(&[&extract[..], &["--dict", "user.txt"]].concat()).succeeds().stdout;
    assert!(overridden.contains("篦冷机") && !overridden.contains("窑温"), "{overridden}");
}
