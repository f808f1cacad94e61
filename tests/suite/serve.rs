//! The workbench's server, as a client sees it. `tests/page` drives its page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::{self, BINARY, MORPHY, assert_has, in_project};

struct Server(Child, String);

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

impl Server {
    fn start() -> Server {
        Server::with_flags(&[])
    }

    fn with_flags(flags: &[&str]) -> Server {
        let mut child = Command::new(BINARY)
            .args(["serve", "--port=0", "--no-open"])
            .args(flags)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let greeting = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Server(child, greeting.split('/').nth(2).unwrap().to_owned())
    }

    fn send(&self, path: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.1).unwrap();
        write!(
            stream,
            "POST /api/{path} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n\r\n{body}"
        )
        .unwrap();
        stream
    }

    fn begin(&self, path: &str, body: &Value) -> TcpStream {
        self.send(
            path,
            &format!(
                "Host: {}\r\nContent-Length: {}",
                self.1,
                body.to_string().len()
            ),
            &body.to_string(),
        )
    }

    fn post(&self, path: &str, body: Value) -> (u16, String) {
        answer(self.begin(path, &body))
    }
}

fn answer(mut stream: TcpStream) -> (u16, String) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    (
        text[9..12].parse().unwrap(),
        text.split_once("\r\n\r\n").unwrap().1.to_owned(),
    )
}

#[test]
fn a_request_gives_the_commands_json() {
    let fields = json!({ "input": MORPHY, "mate": 3, "weights": "tactics", "set": ["sacrifice.points=1"], "max_lines": 99999 });
    let printed = support::json(
        &[
            "score",
            MORPHY,
            "--mate=3",
            "--weights=tactics",
            "--set=sacrifice.points=1",
        ],
        "",
    );
    assert_eq!(Server::start().post("score", fields), (200, printed.out));
}

#[test]
fn no_text_of_a_request_is_taken_for_a_path() {
    let (server, path) = (Server::start(), in_project("samples/problems.epd"));
    assert!(
        !server
            .post("solve", json!({ "input": path }))
            .1
            .contains("rook offer")
    );
    for (name, value) in [
        ("weights", json!(in_project("weights/classic.toml"))),
        ("weights", json!(true)),
        ("weights", json!("own")),
        ("output", json!("written.json")),
        ("known", json!(path)),
        (
            "set",
            json!("mine.script=weights/scripts/kill-box-mate.rhai"),
        ),
        ("set", json!("mine.script=1")),
        ("hash", json!(100000)),
    ] {
        let (status, cause) = server.post("score", json!({ "input": MORPHY, name: value }));
        assert_eq!(status, 400, "{name}");
        assert_has(&cause, &format!("the field `{name}`"));
    }
    assert_has(
        &server
            .post("solve", json!({ "input": MORPHY, "mate": 0 }))
            .1,
        "0 is not in 1..=127",
    );
}

#[test]
fn a_foreign_host_or_origin_and_a_huge_body_are_refused() {
    let server = Server::start();
    for (headers, status) in [
        ("Host: example.org".into(), 403),
        (
            format!("Host: {}\r\nOrigin: http://example.org", server.1),
            403,
        ),
        (format!("Host: {}\r\nOrigin: null", server.1), 403),
        (
            format!("Host: {}\r\nContent-Length: 100000000", server.1),
            413,
        ),
        (format!("Host: {0}\r\nOrigin: http://{0}", server.1), 200),
    ] {
        assert_eq!(
            answer(server.send("choices", &headers, "")).0,
            status,
            "{headers}"
        );
    }
}

#[test]
fn searches_are_limited_and_end_with_their_clients() {
    let (server, quick) = (Server::start(), json!({ "input": MORPHY }));
    let endless = json!({ "input": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", "mate": 30, "time": "inf" });
    let mut clients = [(); 4].map(|()| server.begin("watch/solve", &endless));
    clients
        .iter_mut()
        .for_each(|client| client.read_exact(&mut [0; 12]).unwrap());
    assert_eq!(server.post("solve", quick.clone()).0, 429);
    drop(clients);
    assert!((0..10).any(|_| server.post("solve", quick.clone()).0 == 200));
}

#[test]
fn a_busy_port_is_named() {
    let server = Server::start();
    let second = support::run(&[
        "serve",
        "--no-open",
        "--port",
        server.1.split(':').nth(1).unwrap(),
    ]);
    assert_eq!(second.code, 2);
    assert_has(&second.err, "it is busy");
}

#[test]
fn a_game_ends_by_repetition_and_the_engine_takes_a_mate() {
    let server = Server::start();
    let turn = |moves: &str, level: Option<u8>| {
        server
            .post(
                "game",
                json!({ "moves": moves.split(' ').collect::<Vec<_>>(), "level": level }),
            )
            .1
    };
    assert_has(
        &turn("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8", None),
        r#""reason":"repetition""#,
    );
    assert_has(&turn("f2f3 e7e5 g2g4", Some(1)), r#""result":"0-1""#);
    assert_has(&turn("e2e5", None), "illegal move `e2e5`");
}

#[test]
fn the_engine_is_that_of_the_command_line_alone() {
    let server = Server::with_flags(&["--engine-nodes=5000"]);
    let input = "5rk1/pp4pp/4p3/2R3Q1/3n4/2q4r/P1P2PPP/5RK1 b - - bm Qg3;";
    let request = json!({ "input": input, "weights": "brilliancy" });
    assert_has(
        &server.post("score", request.clone()).1,
        r#""engine_nodes":5000"#,
    );
    for (field, value) in [
        ("engine", json!("true")),
        ("engine_nodes", json!(1000)),
        ("engine_option", json!(["Hash=1"])),
    ] {
        let mut request = request.clone();
        request[field] = value;
        let (status, body) = server.post("score", request);
        assert_eq!(status, 400);
        assert_has(&body, field);
    }
}

impl Server {
    /// The last event of a job that only the page asks for.
    fn job(&self, name: &str, body: Value) -> Value {
        let events = self.post(&format!("watch/{name}"), body).1;
        let last = events.lines().rfind(|line| line.starts_with('{'));
        last.unwrap().parse().unwrap()
    }

    /// The output of such a job, which is JSON.
    fn output(&self, name: &str, body: Value) -> Value {
        let last = self.job(name, body);
        let output = last["output"].as_str();
        output.unwrap_or_else(|| panic!("{last}")).parse().unwrap()
    }
}

#[test]
fn the_setting_of_a_record_states_the_same_problem() {
    let server = Server::start();
    let popeye = |rest: &str| {
        format!("BeginProblem\nAuthor Ann\nPieces White Kb6 Rh1 Black Ka8\n{rest}\nEndProblem\n")
    };
    for input in [
        popeye("Stipulation h#1\nTwin Move h1 g1\nTwin Continued Move g1 f1 Stipulation #1"),
        popeye("Stipulation h#1\nOption SetPlay Duplex\nRemark 2 solutions"),
        popeye("Stipulation h#1\nZeroPosition Move h1 g1\nTwin Move h1 f1"),
        popeye("Stipulation h#2\nOption WhiteToPlay"),
        format!("{MORPHY} dm 2; bm Ra5; id \"a wrong key\";"),
        "8/8/8/8/8/8/7R/k3K2R w - - dm 1;".into(),
        "k7/8/1K6/3pP3/8/8/8/7R w - d6 dm 2;".into(),
        "7r/8/8/8/8/1k6/8/K7 b - - dm 1;".into(),
    ] {
        let read = server.output("read", json!({ "input": input, "format": "page" }));
        let line = json!({ "setting": read["problems"][0]["setting"] }).to_string();
        let answers = [&input, &line].map(|input| {
            let mut answer: Value = server
                .post("solve", json!({ "input": input }))
                .1
                .parse()
                .unwrap();
            // A setting leaves out the fields that only restate the problem.
            answer["meta"] = answer["meta"]["authors"].take();
            answer["id"].take();
            for twin in answer["twins"].as_array_mut().into_iter().flatten() {
                twin["id"].take();
            }
            answer
        });
        assert!(answers[0]["fen"].is_string(), "{input}");
        assert_eq!(answers[0], answers[1], "{input}");
    }
}

#[test]
fn a_script_in_a_request_has_the_same_sandbox() {
    let server = Server::start();
    let last_event =
        |script: &str| server.job("script", json!({ "input": MORPHY, "script": script }));
    let finds = last_event(r#"fn on_problem(problem) { #{ points: 1, text: "here" } }"#);
    assert_has(finds["output"].as_str().unwrap(), r#""found":1"#);
    let path = in_project("weights/scripts/kill-box-mate");
    for script in [
        format!(
            "fn on_problem(problem) {{ import {path:?} as other; #{{ points: 1, text: \"here\" }} }}"
        ),
        r#"fn on_problem(problem) { loop {} }"#.into(),
    ] {
        let last = last_event(&script);
        let has_run = last["output"]
            .as_str()
            .is_some_and(|output| output.contains(r#""tried":1"#));
        assert!(!has_run, "{last}");
    }
    assert_has(
        &last_event("fn on_line(line) {")["error"].to_string(),
        "your-script:1",
    );
    assert_eq!(server.post("script", json!({ "input": MORPHY })).0, 404);
}

#[test]
fn a_fit_reads_no_file_of_weights() {
    let weights = in_project("weights/classic.toml");
    let request = json!({ "input": MORPHY, "label": "c1", "weights": weights });
    assert_eq!(Server::start().job("fit", request)["option"], "weights");
}
