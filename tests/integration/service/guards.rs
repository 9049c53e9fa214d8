//! Who is kept out.

use super::{Server, article, eventually};
use crate::harness::Sandbox;

const DECISION: &str = r#"{"term": "蓝鲸七号", "status": "accepted"}"#;

#[test]
fn another_web_site_can_neither_read_nor_write() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &["--terms", "terms.txt"]);
    for origin in ["https://other.example", "null", "http://127.0.0.1:1", "http://127.0.0.1"] {
        server.send("POST /v1/dictionary", &[&format!("Origin: {origin}")], DECISION).fails(403, "bad_origin", "sites");
    }
    server.send("GET /v1/dictionary", &["Sec-Fetch-Site: cross-site"], "").fails(403, "bad_origin", "sites");
    for host in ["other.example", "localhost.other.example", "127.0.0.1.other.example:80", "x@localhost", ""] {
        let headers = [format!("Host: {host}"), format!("Origin: http://{host}")];
        server.send("POST /v1/dictionary", &[&headers[0], &headers[1]], DECISION).fails(
            403,
            "bad_host",
            "--allow-host",
        );
    }
    assert_eq!(sandbox.read("terms.txt"), "");

    let page = server.send("GET /", &["Sec-Fetch-Site: cross-site"], "");
    assert!(page.status == 200 && page.head.contains("frame-ancestors 'none'"), "{}", page.head);
    for host in ["LocalHost:9000", "[::1]:9000"] {
        server
            .send("POST /v1/dictionary", &[&format!("Host: {host}"), &format!("Origin: http://{host}")], DECISION)
            .json();
    }
    assert_eq!(sandbox.read("terms.txt"), "蓝鲸七号\n");
}

#[test]
fn beyond_loopback_labels_and_terms_need_the_token() {
    for exposure in [["--host", "0.0.0.0"], ["--allow-host", "keywords.example"]] {
        let sandbox = Sandbox::new();
        let server = Server::start(&sandbox, &[&exposure[..], &["--terms", "terms.txt"]].concat());
        let right = format!("Authorization: Bearer {}", server.token.as_ref().unwrap());
        let reads = ["GET /v1/labels", "GET /v1/labels/article", "GET /v1/dictionary", "GET /v1/dictionary/examples"];
        for route in reads.into_iter().chain(["POST /v1/labels", "POST /v1/dictionary"]) {
            for wrong in ["Accept: */*", "Authorization: Bearer ", &right[..right.len() - 1], &format!("{right}0")] {
                server.send(route, &[wrong], DECISION).fails(401, "bad_token", "Bearer");
            }
        }
        assert_eq!(server.post("/v1/extract", &article()).json()["id"], "a1");
        assert_eq!(server.send("POST /v1/dictionary", &[&right], DECISION).json()["live"], true);

        std::fs::remove_file(sandbox.path("terms.txt")).unwrap();
        eventually(|| server.send("GET /v1/health", &[&right], "").body.contains("terms.txt"));
        let public = server.get("/v1/health");
        assert!(public["status"] == "stale" && !public.to_string().contains("terms.txt"), "{public}");
    }
}

#[test]
fn a_token_from_the_environment_is_required_and_never_printed() {
    let sandbox = Sandbox::new();
    let mut command = Server::command(&sandbox, &["--terms", "terms.txt", "--allow-host", "Keywords.example"]);
    command.env("KEYFOREST_TOKEN", "0123456789abcdef");
    let server = Server::spawn(command);
    assert_eq!(server.token, None);
    server.send("GET /v1/dictionary", &[], "").fails(401, "bad_token", "token");
    server.send("GET /v1/dictionary", &["Host: keywords.example", "Authorization: Bearer 0123456789abcdef"], "").json();

    let weak = Server::command(&sandbox, &[]).env("KEYFOREST_TOKEN", "").output().unwrap();
    assert!(String::from_utf8_lossy(&weak.stderr).contains("at least 16"));
}

#[test]
fn it_does_not_start_where_it_would_write_over_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("articles.jsonl", article().to_string());
    sandbox.write("notes.jsonl", "not labels");
    let serve = |arguments: &[&str]| {
        sandbox.run(&[&["serve", "--port", "0", "--articles", "articles.jsonl"], arguments].concat())
    };
    serve(&["--labels", "./articles.jsonl"]).fails_with("also an input");
    serve(&["--terms", "articles.jsonl"]).fails_with("also an input");
    serve(&["--labels", "both.jsonl", "--terms", "./both.jsonl"]).fails_with("also an input");
    serve(&["--labels", "notes.jsonl"]).fails_with("notes.jsonl:1");
    serve(&["--labels", "labels.csv"]).fails_with(".jsonl");
    serve(&["--labels", "nowhere/labels.jsonl"]).fails_with("nowhere/labels.jsonl");
    serve(&[]).fails_with("--labels");
    assert_eq!(
        (sandbox.read("articles.jsonl"), sandbox.read("notes.jsonl")),
        (article().to_string(), "not labels".into())
    );
}
