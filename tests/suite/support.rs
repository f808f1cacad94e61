//! Runs the binary in a folder of its own.

use std::path::{Path, PathBuf};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_krasa");
pub const WORKED: &str = "rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w - - 0 1";
pub const LOVE_CHASE: &str = "5N1k/5Ppp/8/8/2Q3p1/8/8/b6K";
pub const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";

pub fn in_project(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(path)
        .to_str()
        .unwrap()
        .to_owned()
}

pub struct Folder(tempfile::TempDir);

pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Folder {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// If the folder has a `cache`, endgame tables go below that.
    pub fn feed(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
        let mut command = assert_cmd::Command::new(BINARY);
        command
            .current_dir(&self.0)
            .env_remove("CLICOLOR_FORCE")
            .args(arguments);
        if self.path("cache").exists() {
            command.env("KRASA_CACHE", self.path("cache/tables"));
        }
        let output = command.write_stdin(input.as_ref()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.feed(arguments, "")
    }
}

impl Outcome {
    pub fn rows(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).expect(line))
            .collect()
    }

    /// One field of every row, as text.
    pub fn column(&self, field: &str) -> Vec<String> {
        let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
        self.rows().iter().map(|row| text(&row[field])).collect()
    }
}

pub fn run(arguments: &[&str]) -> Outcome {
    Folder::new().run(arguments)
}

/// A command with JSON output and this standard input.
pub fn json(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    Folder::new().feed(&[arguments, &["--format", "json"]].concat(), input)
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
