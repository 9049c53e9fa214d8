//! Labelling articles and reviewing terms.

use std::io::Write;

use serde_json::{Value, json};

use super::{Reply, Server, article};
use crate::harness::Sandbox;

const LABELLING: [&str; 4] = ["--articles", "articles.jsonl", "--labels", "labels.jsonl"];

/// All have the same id, and the first is there twice.
fn with_articles(count: usize) -> Sandbox {
    let topics = ["边缘计算", "数字孪生", "机器视觉", "供应链金融", "工业机器人"];
    let line = |number: usize| {
        let (topic, other) = (topics[number % 5], topics[number / 5 % 5]);
        let text = format!("第{number}家工厂试用了{topic}。{}", format!("{other}也在计划之中。").repeat(number % 3));
        format!("{}\n", json!({"id": "same", "title": format!("{topic}的应用"), "text": text}))
    };
    let sandbox = Sandbox::new();
    sandbox.write("articles.jsonl", (0..count).chain([0]).map(line).collect::<String>());
    sandbox
}

fn keys(server: &Server, list: &str) -> Vec<String> {
    let progress = server.get("/v1/labels?limit=1000");
    progress[list].as_array().unwrap().iter().map(|heading| heading["key"].as_str().unwrap().into()).collect()
}

fn open(server: &Server, key: &str) -> Value {
    server.get(&format!("/v1/labels/article?key={key}"))
}

fn label(server: &Server, key: &str, keyword: &str) -> Reply {
    server.post("/v1/labels", &json!({"key": key, "keywords": [keyword]}))
}

/// As `train` reads them.
fn saved(sandbox: &Sandbox) -> Vec<String> {
    let documents = keyforest::input::read_all(&[sandbox.path("labels.jsonl")], &Default::default()).unwrap().documents;
    documents.iter().map(|document| document.keywords.join("|")).collect()
}

#[test]
fn each_article_comes_once_and_the_least_certain_first() {
    let sandbox = with_articles(12);
    let server = Server::start(&sandbox, &LABELLING);
    let certainties: Vec<f64> =
        keys(&server, "next").iter().map(|key| open(&server, key)["certainty"].as_f64().unwrap()).collect();
    assert_eq!(certainties.len(), 12);
    assert!(certainties.is_sorted() && certainties[0] < certainties[11], "{certainties:?}");
}

#[test]
fn a_correction_replaces_its_label_only_when_asked() {
    let sandbox = with_articles(3);
    let server = Server::start(&sandbox, &LABELLING);
    let next = keys(&server, "next");
    label(&server, &next[0], "工厂").json();
    label(&server, &next[1], " OPC\nUA ").json();
    label(&server, &next[0], "工厂").json();
    label(&server, &next[0], "应用").fails(409, "labelled_already", "replace");
    assert_eq!(saved(&sandbox), ["工厂", "OPC UA"]);

    let correction =
        json!({"key": next[0], "keywords": ["应用", "a, b", "应用"], "rejected": ["工厂"], "replace": true});
    server.post("/v1/labels", &correction).json();
    assert_eq!(saved(&sandbox), ["应用|a, b", "OPC UA"]);
    assert_eq!(open(&server, &next[0])["label"], json!({"keywords": ["应用", "a, b"], "rejected": ["工厂"]}));
    label(&server, "0", "工厂").fails(404, "no_article", "key");
    label(&server, &next[2], &"长".repeat(201)).fails(400, "bad_request", "200 characters");
}

#[test]
fn killing_the_server_loses_no_confirmed_label() {
    let (sandbox, mut confirmed) = (with_articles(60), Vec::new());
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..6 {
        let server = Server::start(&sandbox, &LABELLING);
        let next = keys(&server, "next");
        for key in &next[..5] {
            label(&server, key, key).json();
            confirmed.push(key.clone());
        }
        // The kill lands in a new label, or in a correction of an old one.
        let key = if round % 2 == 0 { &next[5] } else { &confirmed[round] }.clone();
        let body = json!({"key": key, "keywords": [key], "rejected": ["工厂"], "replace": true}).to_string();
        let mut last = server.begin("POST /v1/labels", &[&format!("Content-Length: {}", body.len())]);
        last.write_all(body.as_bytes()).unwrap();
        std::thread::sleep(std::time::Duration::from_micros(random.u64(..2000)));
        drop(server);
        confirmed.extend(Reply::try_read(&last).map(|_| key));
    }
    let server = Server::start(&sandbox, &LABELLING);
    let (saved, next) = (saved(&sandbox), keys(&server, "next"));
    assert!(confirmed.iter().all(|key| saved.contains(key) && !next.contains(key)));
    assert_eq!(saved.len() + next.len(), 60);
}

#[test]
fn a_line_cut_short_anywhere_is_removed_and_others_lines_are_kept() {
    let sandbox = with_articles(3);
    let mut server = Server::start(&sandbox, &LABELLING);
    let next = keys(&server, "next");
    label(&server, &next[0], "工厂").json();
    let line = sandbox.read("labels.jsonl");
    let foreign = "\u{FEFF}{\"标题\": \"别处的文章\", \"关键词\": \"别处\", \"note\": 1}\r\n\r\n";
    for cut in 1..line.len() - 1 {
        sandbox.write("labels.jsonl", [foreign.as_bytes(), &line.as_bytes()[..cut]].concat());
        assert_eq!(server.get("/v1/labels")["labelled"], 0);
        assert_eq!(sandbox.read("labels.jsonl"), foreign);
        assert!(server.wait_for_line("labels.jsonl:3").contains("cut short"));
    }
    sandbox.write("labels.jsonl", [foreign, line.trim_end()].concat());
    label(&server, &next[1], "应用").json();
    assert_eq!(saved(&sandbox), ["别处", "工厂", "应用"]);
}

#[test]
fn two_servers_share_one_file_of_labels() {
    let sandbox = with_articles(3);
    let servers = [(); 2].map(|()| Server::start(&sandbox, &LABELLING));
    let next = keys(&servers[0], "next");
    label(&servers[0], &next[0], "一").json();
    label(&servers[1], &next[1], "二").json();
    label(&servers[1], &next[0], "三").fails(409, "labelled_already", "replace");
    servers[0].post("/v1/labels", &json!({"key": next[0], "keywords": ["四"], "replace": true})).json();
    assert_eq!(saved(&sandbox), ["四", "二"]);
}

#[test]
fn a_decision_is_saved_and_live_when_it_is_answered() {
    let sandbox = Sandbox::new();
    sandbox.write("articles.jsonl", article().to_string());
    sandbox.write("base.txt", "数字孪生\n");
    sandbox.write("terms.txt", "# ours\n");
    sandbox.write("mined.txt", "蓝鲸七号\tcount=3\n");
    let arguments = "--articles articles.jsonl --dict base.txt --terms terms.txt --proposals mined.txt";
    let server = Server::start(&sandbox, &arguments.split(' ').collect::<Vec<_>>());
    let decide = |term: &str, status: &str| server.post("/v1/dictionary", &json!({"term": term, "status": status}));
    assert_eq!(server.get("/v1/dictionary")["proposals"][0]["status"], Value::Null);

    decide("蓝鲸七号", "accepted").json();
    assert_eq!(server.terms(), ["数字孪生", "蓝鲸七号"]);
    decide("数字孪生", "rejected").json();
    assert_eq!(server.terms(), ["蓝鲸七号"]);
    decide(" ", "accepted").fails(400, "bad_request", "empty");
    assert_eq!(sandbox.read("terms.txt"), "# ours\n蓝鲸七号\n数字孪生\tstatus=rejected\n");
    assert_eq!(server.get("/v1/dictionary")["proposals"][0]["status"], "accepted");

    std::fs::remove_file(sandbox.path("base.txt")).unwrap();
    let saved_only = decide("轴承车间", "accepted").json();
    assert!(saved_only["live"] == false && sandbox.read("terms.txt").contains("轴承车间"), "{saved_only}");
}

#[test]
fn examples_come_from_different_articles_first_and_hold_the_whole_term() {
    let sandbox = Sandbox::new();
    let articles =
        json!([{"text": "Read the MAIL. AI helps. So does AI! AI helps."}, {"text": "开头。车间用AI质检。结尾"}]);
    sandbox.write("articles.json", articles.to_string());
    let server = Server::start(&sandbox, &["--articles", "articles.json", "--terms", "terms.txt"]);
    let examples = server.get("/v1/dictionary/examples?term=AI");
    assert_eq!(examples["examples"], json!(["AI helps.", "车间用AI质检。", "So does AI!"]));
}
