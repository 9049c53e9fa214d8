//! `keyforest serve`, through a plain HTTP client that can also misbehave.

mod api;
mod editing;
mod guards;
mod reloading;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::harness::Sandbox;

const PATIENCE: Duration = Duration::from_secs(60);

fn article() -> Value {
    json!({
        "id": "a1",
        "title": "边缘计算走进轴承车间",
        "text": "边缘计算网关就地分析振动数据。蓝鲸七号控制器接入了数字孪生平台，数字孪生让预测性维护覆盖整条产线。",
    })
}

struct Server {
    child: Child,
    log: BufReader<ChildStderr>,
    port: u16,
    /// The one that it printed.
    token: Option<String>,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    fn start(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        Self::spawn(Self::command(sandbox, arguments))
    }

    fn command(sandbox: &Sandbox, arguments: &[&str]) -> Command {
        let mut command = sandbox.command(&[&["serve", "--port", "0", "--threads", "2"], arguments].concat());
        command.env_remove("KEYFOREST_TOKEN");
        command
    }

    fn spawn(mut command: Command) -> Self {
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut server = Self { log: BufReader::new(child.stderr.take().unwrap()), child, port: 0, token: None };
        let greeting = server.wait_for_line("listening on");
        let url = greeting.split_whitespace().nth(2).unwrap();
        let (port, fragment) = url.rsplit_once(':').unwrap().1.split_once('/').unwrap();
        (server.port, server.token) = (port.parse().unwrap(), fragment.strip_prefix("#token=").map(String::from));
        server
    }

    fn wait_for_line(&mut self, words: &str) -> String {
        let mut lines = (&mut self.log).lines().map(Result::unwrap).inspect(|line| eprintln!("{line}"));
        lines.find(|line| line.contains(words)).expect("the server ended")
    }

    /// Sends the head of a request, and leaves its body to the caller.
    fn begin(&self, route: &str, headers: &[&str]) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let host = format!("Host: 127.0.0.1:{}", self.port);
        let host = (!headers.iter().any(|header| header.starts_with("Host:"))).then_some(host.as_str());
        let headers: Vec<&str> = headers.iter().copied().chain(host).collect();
        stream.write_all(format!("{route} HTTP/1.1\r\n{}\r\n\r\n", headers.join("\r\n")).as_bytes()).unwrap();
        stream
    }

    fn send(&self, route: &str, headers: &[&str], body: impl AsRef<[u8]>) -> Reply {
        let length = format!("Content-Length: {}", body.as_ref().len());
        let mut stream = self.begin(route, &[headers, &[&length]].concat());
        stream.write_all(body.as_ref()).unwrap();
        Reply::read(&stream)
    }

    #[track_caller]
    fn get(&self, path: &str) -> Value {
        self.send(&format!("GET {path}"), &[], "").json()
    }

    fn post(&self, path: &str, body: &Value) -> Reply {
        self.send(&format!("POST {path}"), &[], body.to_string())
    }

    /// The dictionary terms that it finds in [`article`], sorted.
    fn terms(&self) -> Vec<String> {
        let result = self.post("/v1/extract?only_dict&k=50", &article()).json();
        let keywords = result["keywords"].as_array().unwrap().iter();
        let mut terms: Vec<String> = keywords.map(|keyword| keyword["text"].as_str().unwrap().into()).collect();
        terms.sort();
        terms
    }
}

impl Drop for Server {
    /// Without warning, as a crash would.
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Reply {
    fn read(stream: &TcpStream) -> Self {
        Self::try_read(stream).expect("no whole reply")
    }

    fn try_read(stream: &TcpStream) -> Option<Self> {
        let (mut reader, mut head) = (BufReader::new(stream), String::new());
        while !head.ends_with("\r\n\r\n") {
            reader.read_line(&mut head).ok().filter(|&bytes| bytes > 0)?;
        }
        let mut body = vec![0; head.lines().find_map(|line| line.strip_prefix("content-length: "))?.parse().ok()?];
        reader.read_exact(&mut body).ok()?;
        Some(Self { status: head[9..12].parse().ok()?, head, body: String::from_utf8(body).ok()? })
    }

    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    fn fails(&self, status: u16, code: &str, cause: &str) {
        let error = &serde_json::from_str::<Value>(&self.body).unwrap()["error"];
        assert_eq!((self.status, error["code"].as_str()), (status, Some(code)), "{}", self.body);
        assert!(error["message"].as_str().unwrap().contains(cause), "no {cause:?} in {error}");
    }
}

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never came to hold");
        std::thread::sleep(Duration::from_millis(20));
    }
}
