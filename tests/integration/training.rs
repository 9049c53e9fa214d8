//! Training learns what it is shown, says what it was given, and repeats.

use keyforest::{Base, Dictionary, Document, EvaluateOptions, Extractor, Keyword, Model, Options, TrainOptions};

use crate::harness::{Sandbox, articles, project_file};

const NOUNS: &str = "锅炉 阀门 活塞 转子 轴承 小麦 果园 土壤 化肥 种子 电缆 芯片 港口 铁路 钢材 水泥 疫苗 药品 棉花 玻璃 \
                     塑料 橡胶 木材 煤炭 石油 电池 雷达 卫星 桥梁 隧道";

/// Documents whose keywords no label-free method would choose: the two nouns that come once, after 注意.
fn notices(count: usize, seed: u64) -> Vec<Document> {
    let (mut nouns, mut random) = (NOUNS.split_whitespace().collect::<Vec<_>>(), fastrand::Rng::with_seed(seed));
    let notice = |_| {
        random.shuffle(&mut nouns);
        let [a, b, c, d, e, f, g, h, ..] = nouns[..] else { unreachable!() };
        let text = format!("{a}和{b}都在这里。{b}、{c}、{d}也在。{a}的{c}和{d}的{g}。注意{e}，注意{f}。还有{g}与{h}。");
        Document::new(format!("{a}与{b}"), text).with_keywords([e, f])
    };
    (0..count).map(notice).collect()
}

fn extractor(model: Option<Model>, options: Options) -> Extractor {
    Extractor::new(model, &Dictionary::default(), options).unwrap()
}

fn f1(model: Option<Model>, documents: &[Document]) -> f64 {
    let extractor = extractor(model, Options { k: Some(2), ..Options::default() });
    keyforest::evaluate(&extractor, documents, &EvaluateOptions::default()).unwrap().methods[0].figures.f1
}

fn save(sandbox: &Sandbox, name: &str, documents: &[Document]) {
    sandbox
        .write(name, documents.iter().map(|document| format!("{}\n", serde_json::json!(document))).collect::<String>());
}

#[test]
fn a_few_dozen_documents_teach_a_habit_that_the_built_in_model_lacks() {
    let unseen = notices(40, 2);
    assert!(f1(None, &unseen) < 30.0);
    for base in [Base::None, Base::Auto] {
        let model =
            keyforest::train(&notices(48, 1), &TrainOptions { base: base.clone(), ..Default::default() }).unwrap();
        assert_eq!(model.info().training.base_labelled > 0, matches!(base, Base::Auto));
        let figure = f1(Some(Model::from_bytes(&model.to_bytes()).unwrap()), &unseen);
        assert!(figure > 85.0, "{figure} with {base:?}");
    }
}

#[test]
fn documents_that_the_base_was_trained_on_are_not_learned_twice() {
    let documents = notices(30, 1);
    let on = |base, count| keyforest::train(&documents[..count], &TrainOptions { base, ..Default::default() });
    let base = Base::Model(on(Base::None, 20).unwrap());
    let training = on(base.clone(), 30).unwrap().info().training;
    assert_eq!((training.base_labelled, training.labelled, training.repeats), (20, 10, 20));
    assert!(on(base, 20).unwrap_err().to_string().contains("use --base none"));
}

#[test]
fn a_small_file_gets_more_of_a_say_when_files_are_balanced() {
    let sandbox = Sandbox::new();
    let by_title =
        |document: Document| Document { keywords: document.title.split('与').map(String::from).collect(), ..document };
    save(&sandbox, "large.jsonl", &notices(80, 1).into_iter().map(by_title).collect::<Vec<_>>());
    save(&sandbox, "small.jsonl", &notices(20, 2));
    // The sum of the scores of the words that the small file's habit chooses.
    let say = |options: &[&str]| {
        sandbox
            .run(&[&["train", "large.jsonl", "small.jsonl", "--base", "none", "-o", "m"], options].concat())
            .succeeds();
        let extractor = extractor(Model::load(sandbox.path("m")).ok(), Options { k: Some(20), ..Options::default() });
        let of = |document: &Document| {
            let keywords = extractor.extract(document).unwrap().into_iter();
            keywords
                .filter(|keyword| document.keywords.contains(&keyword.text))
                .map(|keyword| keyword.score)
                .sum::<f32>()
        };
        notices(20, 3).iter().map(of).sum::<f32>()
    };
    assert!(say(&["--balance"]) > 1.3 * say(&[]));
    let uneven = TrainOptions { weights: vec![1.0], ..Default::default() };
    assert!(keyforest::train(&notices(2, 1), &uneven).unwrap_err().to_string().contains("for each document"));
}

#[test]
fn a_seed_gives_the_same_bytes_on_one_thread_and_on_two() {
    let (sandbox, articles) = (Sandbox::new(), project_file("examples/articles.jsonl"));
    for options in [&["--base", "none", "--topics", "3"][..], &["--preset", "classic"], &[]] {
        let trained = |threads, seed| {
            let arguments = ["train", &articles, "-o", "a.model", "--threads", threads, "--seed", seed];
            sandbox.run(&[&arguments, options].concat()).succeeds();
            std::fs::read(sandbox.path("a.model")).unwrap()
        };
        assert!(trained("1", "7") == trained("2", "7"), "{options:?}");
    }
}

#[test]
fn a_document_gets_the_same_result_alone_and_in_a_batch() {
    let (extractor, mut documents) = (Extractor::default(), articles());
    documents
        .insert(3, Document::new("Edge computing", "Edge computing moves analysis from the cloud to the factory."));
    documents.insert(5, Document::default());
    // A new thread has new buffers.
    let alone = |document| std::thread::scope(|scope| scope.spawn(|| extractor.extract(document)).join().unwrap());
    let alone: Vec<_> = documents.iter().map(|document| alone(document).unwrap()).collect();
    assert_eq!(extractor.extract_many(&documents).unwrap(), alone);
}

#[test]
fn the_top_k_starts_the_next_and_a_threshold_cuts_the_same_list() {
    for document in articles() {
        let top =
            |k, threshold| extractor(None, Options { k, threshold, ..Options::default() }).extract(&document).unwrap();
        let all = top(Some(12), None);
        assert!(
            all.len() == 12 && all.is_sorted_by(|a, b| a.score >= b.score) && all[0].score < 1.0 && all[11].score > 0.0
        );
        (1..12).for_each(|k| assert_eq!(top(Some(k), None), all[..k]));
        let likely: Vec<Keyword> = all.iter().filter(|keyword| keyword.score >= all[6].score).cloned().collect();
        assert_eq!(top(None, Some(all[6].score)), likely);
    }
}

#[test]
fn train_reports_what_it_was_given_and_evaluate_knows_it_again() {
    let (sandbox, mut documents) = (Sandbox::new(), notices(10, 1));
    documents.iter_mut().for_each(|document| document.keywords.extend(["不在文中的词".into(), "都在".into()]));
    documents.push(documents[0].clone());
    save(&sandbox, "notices.jsonl", &documents);
    let report = sandbox.run(&["train", "notices.jsonl", "--base", "none", "-o", "a.model"]).succeeds().stderr;
    for part in ["10 labelled", "1 counted once", "40: 75.0% occur in the text, 50.0% are candidates"] {
        assert!(report.contains(part), "{report}");
    }
    let warning = sandbox.run(&["evaluate", "notices.jsonl", "--model", "a.model"]).succeeds().stderr;
    assert!(warning.contains("11 of the 11 documents were in the model's training data"), "{warning}");
}

#[test]
fn where_nothing_can_be_learned_train_says_why_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let relabelled = |keywords: &[&str]| {
        notices(5, 1).into_iter().map(|document| document.with_keywords(keywords.iter().copied())).collect::<Vec<_>>()
    };
    for (documents, cause) in [
        (Vec::new(), "no documents"),
        (relabelled(&[]), "has keywords"),
        (relabelled(&["不在文中的词"]), "no keyword is among"),
    ] {
        save(&sandbox, "a.jsonl", &documents);
        sandbox.run(&["train", "a.jsonl", "-o", "a.model"]).fails_with(cause);
        assert!(!sandbox.path("a.model").exists());
    }
}

#[test]
fn cross_validation_keeps_near_repeats_out_of_each_others_training() {
    let mut documents = articles();
    let reprint = |article: Document| Document { text: format!("{}（转载）", article.text), ..article };
    documents.extend(articles().into_iter().map(reprint));
    let options = TrainOptions { base: Base::None, ..Default::default() };
    // With a fold for each document, one reprint or another would have to train the model that is tested on its original.
    let folded =
        |folds| keyforest::cross_validate(&documents, folds, &options, &Options::default(), &Default::default());
    assert!(folded(13).unwrap_err().to_string().contains("12"));
    assert_eq!(folded(3).unwrap().seen_in_training, 0);
}

#[test]
fn evaluate_gives_each_documents_precision_recall_and_f1_as_means() {
    let sandbox = Sandbox::new();
    sandbox.write("terms.txt", "锅炉\nOPC UA\n");
    let documents = [
        Document::new("", "这里的锅炉都通过OPC UA上报数据。").with_keywords(["锅炉", "ｏｐｃ  ua", "数据", "缺席"]),
        Document::new("", "锅炉旁边是阀门。").with_keywords(["阀门"]),
    ];
    save(&sandbox, "a.jsonl", &documents);
    let run = sandbox.run(&["evaluate", "a.jsonl", "--dict", "terms.txt", "--only-dict", "--json"]).succeeds();
    let figures = &serde_json::from_str::<serde_json::Value>(&run.stdout).unwrap()["methods"][0];
    // Two hits of five places and four labels, then none.
    for (name, value) in [("precision", 20.0), ("recall", 25.0), ("f1", 200.0 / 9.0)] {
        assert!((figures[name].as_f64().unwrap() - value).abs() < 0.01, "{figures}");
    }
}
