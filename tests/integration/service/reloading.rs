//! Files that change under a running server.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use super::{Server, article, eventually};
use crate::harness::{Sandbox, project_file};

#[test]
fn dictionaries_change_under_load_and_no_request_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("terms.txt", "蓝鲸七号\n数字孪生\n");
    let (server, is_done) = (Server::start(&sandbox, &["--dict", "terms.txt"]), AtomicBool::new(false));
    std::thread::scope(|scope| {
        let ask = || {
            while !is_done.load(Ordering::Relaxed) {
                let terms = server.terms();
                assert!(terms == ["数字孪生", "蓝鲸七号"] || terms == ["数字孪生"], "{terms:?}");
            }
        };
        let editor = scope.spawn(|| {
            for (action, count) in [("remove", 1), ("add", 2), ("remove", 1)] {
                sandbox.run(&["dict", action, "terms.txt", "蓝鲸七号"]).succeeds();
                eventually(|| server.terms().len() == count);
            }
        });
        scope.spawn(ask);
        let outcome = editor.join();
        is_done.store(true, Ordering::Relaxed);
        outcome.unwrap();
    });
    assert_eq!(server.get("/v1/health")["reloads"], 3);
}

#[test]
fn a_broken_file_leaves_the_last_good_state_and_is_reported() {
    let sandbox = Sandbox::new();
    let install = |model: &str| std::fs::copy(project_file(model), sandbox.path("my.model")).unwrap();
    install("models/zh.model");
    sandbox.write("terms.txt", "蓝鲸七号\n");
    let mut server = Server::start(&sandbox, &["--model", "my.model", "--dict", "terms.txt"]);
    let before = server.post("/v1/extract", &article()).json();
    let faults = |server: &Server| server.get("/v1/health")["faults"].to_string();

    sandbox.write("my.model", "rubbish");
    sandbox.write("terms.txt", "长".repeat(300));
    assert!(server.wait_for_line("my.model").contains("last good version"));
    eventually(|| faults(&server).contains("terms.txt:1") && faults(&server).contains("not a keyforest model"));
    assert_eq!(server.post("/v1/extract", &article()).json(), before);

    sandbox.write("terms.txt", "数字孪生\n");
    eventually(|| server.terms() == ["数字孪生"]);
    assert_eq!(server.get("/v1/health")["status"], "stale");

    install("models/en.model");
    eventually(|| server.get("/v1/health")["faults"] == json!([]));
    server.post("/v1/extract?lang=zh", &article()).fails(400, "bad_options", "the model is for English");
}
