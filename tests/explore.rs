//! The server behind `wavemeet explore`: what it serves, whom it refuses, and its limits.
#![cfg(feature = "explore")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_wavemeet");

struct Server {
    process: Child,
    port: u16,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Reply {
    fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Server {
    fn start() -> Self {
        let mut process =
            Command::new(BINARY).arg("explore").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = address.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/').parse().unwrap();
        Self { process, port }
    }

    fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\n", self.port)
    }

    fn send(&self, action: &str, headers: &str, body: &str) -> Reply {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let length = body.len();
        let request =
            format!("{action} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head: head.into(), body: body.into() }
    }

    fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &self.host(), "")
    }

    fn ask(&self, request: &Value) -> Reply {
        self.send("POST /ask", &self.host(), &request.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn small_lock() -> Value {
    json!({"id": 7, "puzzle": "lock", "start": "00", "goal": "22"})
}

#[test]
fn serves_each_file_of_the_page_under_a_strict_policy_and_no_other() {
    let server = Server::start();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/bin/wavemeet/explore/page")).unwrap() {
        let file = file.unwrap();
        let path = format!("/{}", file.file_name().to_str().unwrap().trim_end_matches("index.html"));
        let reply = server.get(&path);
        assert_eq!(reply.body, std::fs::read_to_string(file.path()).unwrap(), "{path}");
        assert!(reply.head.contains("content-security-policy: default-src 'none'; script-src 'self';"), "{path}");
    }
    assert_eq!(server.get("/Cargo.toml").status, 404);
    assert_eq!(server.get("/ask").status, 405);
}

#[test]
fn answers_a_request_with_its_id() {
    let answer = Server::start().ask(&small_lock()).json();
    assert_eq!((&answer["id"], &answer["distance"]), (&json!(7), &json!(4)));
}

#[test]
fn admits_only_its_own_host() {
    let server = Server::start();
    let status = |host: String| server.send("GET /", &format!("Host: {host}\r\n"), "").status;
    assert_eq!(status(format!("localhost:{}", server.port)), 200);
    assert_eq!(status(format!("other.example:{}", server.port)), 403);
    assert_eq!(status(format!("localhost.example:{}", server.port)), 403);
    assert_eq!(status("127.0.0.1".into()), 403);
    assert_eq!(server.send("GET /", "", "").status, 403);
}

#[test]
fn admits_only_its_own_origin() {
    let server = Server::start();
    let status = |origin: &str| {
        server.send("POST /ask", &format!("{}Origin: {origin}\r\n", server.host()), &small_lock().to_string()).status
    };
    assert_eq!(status(&format!("http://127.0.0.1:{}", server.port)), 200);
    for origin in ["http://other.example", "http://127.0.0.1", "null"] {
        assert_eq!(status(origin), 403, "{origin}");
    }
}

#[test]
fn neither_reads_nor_writes_a_file_that_a_request_names() {
    let (server, folder) = (Server::start(), tempfile::tempdir().unwrap());
    let (list, image) = (folder.path().join("list.txt"), folder.path().join("map.png"));
    std::fs::write(&list, "hot\n").unwrap();
    let ladder = |list: Value| server.ask(&json!({"puzzle": "words", "start": "hit", "goal": "hot", "list": list}));
    assert_eq!(ladder(json!(["hot"])).json()["status"], "found");
    assert_eq!(ladder(json!(list)).json()["status"], "error");
    let drawing = json!({"puzzle": "grid", "map": [".."], "start": "0,0", "goal": "0,1", "image": image});
    assert_eq!(server.ask(&drawing).json()["status"], "error");
    assert!(!image.exists());
}

#[test]
fn refuses_a_request_that_is_malformed_or_too_long() {
    let server = Server::start();
    let malformed = server.send("POST /ask", &server.host(), "{\"puzzle\":");
    assert_eq!((malformed.status, &malformed.json()["status"]), (400, &json!("error")));
    let request = small_lock().to_string();
    let padded = |length| request.clone() + &" ".repeat(length - request.len());
    assert_eq!(server.send("POST /ask", &server.host(), &padded(1 << 20)).status, 200);
    assert_eq!(server.send("POST /ask", &server.host(), &padded((1 << 20) + 1)).status, 413);
}

#[test]
fn refuses_an_answer_that_is_too_long() {
    let all_paths = json!({"puzzle": "lock", "start": "0000", "goal": "5555", "all": true, "limit": 1_000_000_000});
    let reply = Server::start().ask(&all_paths);
    assert_eq!(reply.status, 422);
    assert!(reply.body.contains("8 MiB"), "{}", reply.body);
}

#[test]
fn a_request_cannot_raise_its_limits() {
    let server = Server::start();
    let huge = json!({"puzzle": "lock", "start": "0".repeat(16), "census": true, "method": "bfs", "timeout": 1e6, "max_memory": "1T"});
    let answer = server.ask(&huge).json();
    assert!(answer["reason"] == "time" || answer["reason"] == "memory", "{answer}");

    // The engine refuses so many threads, so an answer shows that it was never asked for them.
    let mut crowded = small_lock();
    crowded["threads"] = json!(5000);
    assert_eq!(server.ask(&crowded).json()["status"], "found");
}

#[test]
fn requests_beyond_the_running_searches_wait_their_turn() {
    let server = Server::start();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert_eq!(server.ask(&small_lock()).json()["distance"], 4));
        }
    });
}

#[test]
fn says_when_its_port_is_taken() {
    let server = Server::start();
    let second = Command::new(BINARY).args(["explore", "--port", &server.port.to_string()]).output().unwrap();
    assert_eq!(second.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&second.stderr).contains(&format!("cannot listen on port {}", server.port)));
}
