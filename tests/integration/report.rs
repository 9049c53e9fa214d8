//! The report's figures agree with plain evaluation and with `explain`, and its page keeps users' text as text.

use keyforest::{Dictionary, Document, EvaluateOptions, Extractor, Method, Options, evaluate};
use serde_json::{Value, json};

use crate::harness::Sandbox;

const TERMS: &str = "边缘计算 工业互联网 数字孪生 机器学习 故障诊断 数控机床 传感器 区块链 供应链 机器人 知识图谱 云平台 \
    深度学习 能源管理 质量检测 网络安全";
const FILLERS: &str =
    "企业 车间 成本 效率 工人 设备 市场 订单 政府 园区 方案 专家 项目 产量 利润 客户 团队 城市 会议 学校";

/// Articles that share no sentence, each labelled with the two terms that it is about and with one that it lacks.
fn articles(count: usize) -> Vec<Document> {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut terms, fillers): (Vec<_>, Vec<_>) = (TERMS.split(' ').collect(), FILLERS.split(' ').collect());
    let article = |number: usize| {
        random.shuffle(&mut terms);
        let mut word = || *random.choice(&fillers).unwrap();
        let text: String =
            (0..6).map(|turn| format!("{}和{}的{}需要{}。", word(), word(), word(), terms[turn % 3])).collect();
        let document = Document::new(format!("{}与{}", terms[0], terms[1]), text);
        Document { id: format!("a{number}"), ..document.with_keywords([terms[0], terms[1], terms[3]]) }
    };
    (0..count).map(article).collect()
}

fn sandbox_with(documents: &[Document]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in.jsonl", documents.iter().map(|document| format!("{}\n", json!(document))).collect::<String>());
    sandbox
}

fn figures(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    let run = sandbox.run(&[&["evaluate", "in.jsonl", "--json"], arguments].concat()).succeeds();
    serde_json::from_str(&run.stdout).unwrap()
}

fn report(extractor: &Extractor, documents: &[Document]) -> Value {
    let options = EvaluateOptions { report: true, ..EvaluateOptions::default() };
    json!(evaluate(extractor, documents, &options).unwrap().report)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[track_caller]
fn assert_close(a: &Value, b: &Value) {
    assert!((a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-6, "{a} is not {b}");
}

#[test]
fn each_point_of_a_curve_is_what_evaluate_gives_for_that_k() {
    let documents = articles(12);
    let options = Options { dedup: Some(keyforest::Dedup::Longer), ..Options::default() };
    let extractor = Extractor::default().with_options(options.clone()).unwrap();
    let report = report(&extractor, &documents);
    assert!(list(&report["curves"]).len() >= 5);
    for curve in list(&report["curves"]) {
        for k in [1, 3, 10] {
            let method = serde_json::from_value(curve["method"].clone()).unwrap();
            let extractor = extractor.with_options(Options { method, k: Some(k), ..options.clone() }).unwrap();
            let plain = json!(evaluate(&extractor, &documents, &EvaluateOptions::default()).unwrap().methods[0]);
            ["precision", "recall", "f1"]
                .iter()
                .for_each(|&at| assert_close(&curve["points"][k - 1][at]["mean"], &plain[at]));
        }
    }
    for part in ["features", "groups"] {
        let total: f64 = list(&report["importance"][part]).iter().map(|one| one["share"].as_f64().unwrap()).sum();
        assert_close(&json!(total), &json!(100));
    }
}

#[test]
fn every_label_is_counted_once_at_the_step_that_lost_it() {
    let text = "机器人，机器人，机器人，机器人。机床，机床，机床。中华人民共和国的工厂。";
    let labels = ["机器人", "機器人", "区块链", "华人", "的", "工厂", "工厂 ", ""];
    let options = Options { method: Method::Tfidf, k: Some(1), ..Options::default() };
    let extractor = Extractor::new(None, &Dictionary::default(), options).unwrap();
    let report = report(&extractor, &[Document::new("工厂", text).with_keywords(labels)]);
    let examples =
        |class: &Value| (class["class"].clone(), class["count"].clone(), class["examples"][0]["label"].clone());
    assert_eq!(
        json!(list(&report["misses"]).iter().map(examples).collect::<Vec<_>>()),
        json!([
            ["absent", 1, "区块链"],
            ["segmentation", 1, "华人"],
            ["not_candidate", 1, "的"],
            ["ranked_low", 1, "工厂"],
            ["duplicate", 0, null],
            ["other_spelling", 1, "機器人"]
        ])
    );
    assert_eq!((&report["labels"], &report["found"]), (&json!(6), &json!(1)));
    // One word covers both spellings of 机器人, and the title adds 工厂.
    let [with_title, without] = [0, 1].map(|curve| &report["coverage"]["curves"][curve]["points"][0]["coverage"]);
    assert_close(with_title, &json!(50));
    assert_close(without, &json!(100.0 / 3.0));
    let pieces = list(&report["worst_documents"][0]["text"]);
    assert_eq!(pieces.iter().map(|piece| piece["text"].as_str().unwrap()).collect::<String>(), text);
    assert!(pieces.contains(&json!({"text": "华人", "right": false, "wrong": false, "missed": true})));
    assert_eq!((&pieces[0]["text"], &pieces[0]["right"]), (&json!("机器人"), &json!(true)));
}

#[test]
fn recurring_errors_are_counted_in_documents() {
    let document = |text, label| Document::new("", text).with_keywords([label]);
    let documents = [document("机床", "车间"), document("机床，机床", "车间"), document("机床。", "机床")];
    let report = report(&Extractor::default(), &documents);
    assert_eq!(report["most_missed"], json!([{"text": "车间", "errors": 2, "documents": 2, "class": "absent"}]));
    assert_eq!(report["most_wrong"], json!([{"text": "机床", "errors": 2, "documents": 3}]));
}

#[test]
fn the_scores_without_dictionaries_are_those_of_a_run_without_them() {
    let sandbox = sandbox_with(&articles(12));
    sandbox.write("terms.txt", TERMS.replace(' ', "\n"));
    let (with, without) = (figures(&sandbox, &["--dict", "terms.txt", "--report", "r.html"]), figures(&sandbox, &[]));
    for method in 0..2 {
        let effect = &with["report"]["dictionaries"][method];
        assert_close(&effect["with"]["f1"]["mean"], &with["methods"][method]["f1"]);
        assert_close(&effect["without"]["f1"]["mean"], &without["methods"][method]["f1"]);
    }
    assert!(with["report"]["dictionaries"][1]["f1_gain"]["low"].as_f64().unwrap() > 0.0);
    assert!(sandbox.read("r.html").contains("Do the dictionaries help?"));
}

#[test]
fn a_cross_validation_has_a_learning_curve_that_ends_at_its_own_score() {
    let sandbox = sandbox_with(&articles(24));
    let arguments = |threads| ["--folds", "2", "--base", "none", "--report", "r.json", "--threads", threads];
    let all = figures(&sandbox, &arguments("1"));
    assert_eq!(all, serde_json::from_str::<Value>(&sandbox.read("r.json")).unwrap());
    let points = list(&all["report"]["learning"]["points"]);
    assert_eq!(json!(points.iter().map(|point| &point["documents"]).collect::<Vec<_>>()), json!([3, 6, 12]));
    assert_close(&points[2]["f1"]["mean"], &all["methods"][0]["f1"]);
    assert_eq!(all, figures(&sandbox, &arguments("3")));
}

#[test]
fn users_text_stays_text_and_the_page_needs_nothing_else() {
    let hostile = "\"'><script>alert(1)</script><img src=x onerror=alert(1)>&lt;\u{202E}\u{1B}";
    let document = Document::new(format!("{hostile}机床"), format!("工厂{hostile}")).with_keywords([hostile, "<svg>"]);
    let sandbox = sandbox_with(&[Document { id: hostile.into(), ..document }]);
    sandbox.run(&["evaluate", "in.jsonl", "--report", "r.html"]).succeeds();
    let page = sandbox.read("r.html");
    assert!(page.contains("&quot;&#x27;&gt;&lt;script&gt;alert(1)") && page.contains("&amp;lt;"));
    for forbidden in ["<script", "<img", "<svg>", "\"'>", "\u{202E}", "\u{1B}", "://", "url(", "NaN"] {
        assert!(!page.contains(forbidden), "{forbidden:?} is in the page");
    }
    assert_eq!(page.matches("<figure>").count(), 4);
}

#[test]
fn a_report_never_replaces_an_input_or_the_predictions() {
    let sandbox = sandbox_with(&articles(2));
    let before = sandbox.read("in.jsonl");
    sandbox.run(&["evaluate", "in.jsonl", "--report", "in.jsonl"]).fails_with("also an input");
    sandbox.run(&["evaluate", "in.jsonl", "--report", "out", "--predictions", "./out"]).fails_with("the same file");
    assert_eq!(sandbox.read("in.jsonl"), before);
}

#[test]
fn a_document_in_the_other_language_is_counted_once_however_often_it_is_scored() {
    let model = keyforest::Model::builtin(keyforest::Language::Chinese).unwrap();
    let extractor = Extractor::new(Some(model), &Dictionary::default(), Options::default()).unwrap();
    report(&extractor, &[Document::new("Smart grids", "A smart grid is stable.").with_keywords(["smart grid"])]);
    assert!(extractor.notice().unwrap().contains("on 1 document in English"));
}

#[test]
fn no_method_is_left_out_of_the_curves() {
    let sandbox = sandbox_with(&articles(12));
    sandbox.run(&["train", "in.jsonl", "--base", "none", "--topics", "2", "-o", "m"]).succeeds();
    let all = figures(&sandbox, &["--model", "m", "--report", "r.html"]);
    assert_eq!(list(&all["report"]["curves"]).len(), <Method as clap::ValueEnum>::value_variants().len());
    assert!(sandbox.read("r.html").contains("12 of the 12 documents were in the model"));
}
