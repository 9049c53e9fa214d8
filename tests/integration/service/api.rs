//! What the API answers.

use std::io::Write;

use keyforest::Options;
use serde_json::{Value, json};

use super::{Reply, Server, article, eventually};
use crate::harness::Sandbox;

#[test]
fn results_are_the_command_lines_in_every_shape() {
    let sandbox = Sandbox::new();
    let english = json!({"id": "a2", "text": "Edge gateways analyse sensor data. Sensor data feeds a digital twin."});
    let lines = format!("{}\n{english}\n", article());
    sandbox.write("in.jsonl", &lines);
    let expected = sandbox.run(&["extract", "in.jsonl", "-k", "3", "--spans", "--method", "tfidf"]).succeeds();
    let (records, server) = (expected.records(), Server::start(&sandbox, &["--method", "tfidf"]));
    assert_eq!(records[0]["keywords"].as_array().unwrap().len(), 3);

    assert_eq!(server.send("POST /v1/extract?k=3&spans", &[], &lines).body, expected.stdout);
    assert_eq!(server.post("/v1/extract?k=3&spans=true", &json!([article(), english])).json(), json!(records));
    let batch = json!({"documents": [article()], "options": {"k": 3, "spans": true}});
    assert_eq!(server.post("/v1/extract", &batch).json(), json!([records[0]]));
    let flat = json!({"id": "a1", "标题": article()["title"], "content": article()["text"], "author": "x", "k": 3, "spans": true});
    assert_eq!(server.post("/v1/extract", &flat).json(), records[0]);
    assert_eq!(server.post("/v1/extract", &json!([])).json(), json!([]));

    let weighted = sandbox.run(&["extract", "in.jsonl", "--method", "weighted-textrank", "--weights", "0,0,1"]);
    let reply = server.send("POST /v1/extract?method=weighted-textrank&weights=0,0,1", &[], &lines);
    assert_eq!(reply.body, weighted.succeeds().stdout);
}

#[test]
fn errors_are_json_that_names_the_cause() {
    let server = Server::start(&Sandbox::new(), &[]);
    let extract = |query: &str, body: &str| server.send(&format!("POST /v1/extract{query}"), &[], body);
    extract("", r#"{"text": "a"#).fails(400, "bad_json", "column 11");
    extract("", "").fails(400, "bad_request", "empty");
    extract("", r#"[{"text": "a"}, {"size": 3}]"#).fails(400, "bad_document", "request:2");
    extract("", r#"{"data": [{"text": "a"}, {"text": "b"}]}"#).fails(400, "bad_request", "`documents`");
    extract("", r#"{"text": "a", "k": "many"}"#).fails(400, "bad_options", "`k`");
    extract("", r#"{"documents": [], "top": 3}"#).fails(400, "bad_options", "`top`");
    extract("", r#"{"text": "a", "options": {"dict": "terms.txt"}}"#).fails(400, "bad_options", "`dict`");
    extract("?method=best", r#""a""#).fails(400, "bad_options", "tfidf");
    extract("?k=0", r#""a""#).fails(400, "bad_options", "at least 1");
    extract("?weights=0,0,1", r#""a""#).fails(400, "bad_options", "weighted-textrank");
    server.send("POST /v1/extract", &[], b"\"\xB1\xDF\xD4\xB5\"").fails(400, "bad_request", "UTF-8");
    server.send("GET /v1/extract", &[], "").fails(405, "bad_method", "GET /v1/extract");
    server.send("GET /v2", &[], "").fails(404, "not_found", "openapi.json");
    server.send("GET /v1/labels", &[], "").fails(404, "not_enabled", "--labels");
}

#[test]
fn no_damage_to_a_body_fails_the_server() {
    let server = Server::start(&Sandbox::new(), &[]);
    let whole = json!({"documents": [article(), "x"], "options": {"k": 2}, "term": "边缘"}).to_string().into_bytes();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let (mut body, at) = (whole.clone(), random.usize(..whole.len() - 8));
        body.splice(at..at + random.usize(..8), random.choice(*b"{}[]\",:\\0 "));
        let reply = server.send("POST /v1/extract", &[], &body);
        assert!(matches!(reply.status, 200 | 400), "{}: {}", String::from_utf8_lossy(&body), reply.body);
        serde_json::from_str::<Value>(&reply.body).unwrap();
    }
}

#[test]
fn explain_and_model_say_what_the_library_says() {
    let server = Server::start(&Sandbox::new(), &[]);
    let document = serde_json::from_value(article()).unwrap();
    let expected = keyforest::Extractor::default().explain(&document, Some("数字孪生")).unwrap();
    let mut request = article();
    request["term"] = "数字孪生".into();
    assert_eq!(server.post("/v1/explain", &request).body, serde_json::to_string(&expected).unwrap());
    server.post("/v1/explain", &json!([article(), article()])).fails(400, "bad_request", "one document");
    let info = keyforest::Model::builtin(keyforest::Language::English).unwrap().info();
    assert_eq!(server.get("/v1/model")["models"]["en"], json!(info));
}

#[test]
fn the_description_has_every_option_and_only_routes_that_exist() {
    let server = Server::start(&Sandbox::new(), &[]);
    let description = server.get("/v1/openapi.json");
    let options = description["components"]["schemas"]["Options"]["properties"].as_object().unwrap();
    assert!(options.keys().eq(json!(Options::default()).as_object().unwrap().keys()));
    assert_eq!(options["k"]["type"][0], "integer");
    for (path, methods) in description["paths"].as_object().unwrap() {
        for method in methods.as_object().unwrap().keys() {
            let reply = server.send(&format!("{} {path}", method.to_uppercase()), &[], "");
            assert!(!reply.body.contains("nothing answers"), "{}", reply.body);
        }
    }
}

#[test]
fn bodies_and_batches_past_the_limits_are_refused() {
    let server = Server::start(&Sandbox::new(), &["--max-body", "1", "--max-batch", "2"]);
    // The answer does not wait for the body, yet reaches a client that sends all before it reads.
    Reply::read(&server.begin("POST /v1/extract", &["Content-Length: 1048577"])).fails(413, "body_too_large", "1 MB");
    server.send("POST /v1/extract", &[], vec![b' '; 20 << 20]).fails(413, "body_too_large", "--max-body");
    let mut chunked = server.begin("POST /v1/extract", &["Transfer-Encoding: chunked"]);
    chunked.write_all(format!("80000\r\n{}\r\n", " ".repeat(0x80000)).repeat(3).as_bytes()).unwrap();
    Reply::read(&chunked).fails(413, "body_too_large", "1 MB");
    server.post("/v1/extract", &json!(["a", "b", "c"])).fails(413, "batch_too_large", "2 documents");
    server.send("POST /v1/extract", &[], "\"a\"\n\"b\"\n\"c\"").fails(413, "batch_too_large", "2 documents");
    assert_eq!(server.post("/v1/extract", &json!(["a", "b"])).json()[1]["id"], "request:2");
}

#[test]
fn a_full_server_refuses_at_once_and_recovers() {
    let server = Server::start(&Sandbox::new(), &["--max-requests", "2"]);
    let large = server.begin("POST /v1/extract", &["Content-Length: 2000000"]);
    eventually(|| server.get("/v1/health")["requests"] == 2);
    let refusal = server.post("/v1/extract", &article());
    refusal.fails(503, "busy", "2 requests");
    assert!(refusal.head.contains("retry-after: 1"));
    drop(large);
    eventually(|| server.post("/v1/extract", &article()).status == 200);
}

#[test]
#[cfg(unix)]
fn a_request_in_flight_is_answered_before_the_server_stops() {
    let mut server = Server::start(&Sandbox::new(), &[]);
    let body = article().to_string();
    let mut in_flight = server.begin("POST /v1/extract", &[&format!("Content-Length: {}", body.len())]);
    let idle = server.begin("GET /v1/health", &[]);
    Reply::read(&idle).json();
    eventually(|| server.get("/v1/health")["requests"] == 1);
    std::process::Command::new("sh").args(["-c", &format!("kill {}", server.child.id())]).status().unwrap();
    server.wait_for_line("stopping");
    in_flight.write_all(body.as_bytes()).unwrap();
    assert_eq!(Reply::read(&in_flight).json()["id"], "a1");
    assert!(server.child.wait().unwrap().success());
}
