//! An engine's process, with which lines of text are exchanged without ever waiting for long.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::Duration;

/// A longer line is taken in pieces, so that an engine cannot fill the memory.
const MAX_LINE_BYTES: u64 = 1 << 16;
const MAX_WAITING_LINES: usize = 1024;
/// Debian installs its engines here, which is not on every user's `PATH`.
const DEBIAN_GAMES: &str = "/usr/games";

/// A running engine. It is killed when this is dropped.
pub struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
}

impl Process {
    /// Starts a program, with a thread each for its input and its output. Either pipe can block.
    pub fn start(program: &Path) -> io::Result<Process> {
        let mut child = match spawn(program) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                spawn(&Path::new(DEBIAN_GAMES).join(program))?
            }
            result => result?,
        };
        let stdin = child.stdin.take().expect("its input is piped");
        let stdout = child.stdout.take().expect("its output is piped");
        let (input, to_write) = mpsc::channel();
        let (has_read, output) = mpsc::sync_channel(MAX_WAITING_LINES);
        let process = Process {
            child,
            input,
            output,
        };
        std::thread::Builder::new().spawn(move || write_lines(stdin, &to_write))?;
        std::thread::Builder::new().spawn(move || read_lines(stdout, &has_read))?;
        Ok(process)
    }

    /// Sends a line. If the engine has ended, the next `receive` says so.
    pub fn send(&self, line: &str) {
        self.input.send(format!("{line}\n")).ok();
    }

    /// The next line of its output.
    pub fn receive(&self, timeout: Duration) -> Result<String, RecvTimeoutError> {
        self.output.recv_timeout(timeout)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn spawn(program: &Path) -> io::Result<Child> {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped());
    command.stderr(Stdio::null());
    // Ctrl-C must reach krasa alone, which still needs the engine to finish its output.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.spawn()
}

fn write_lines(mut stdin: ChildStdin, lines: &Receiver<String>) -> io::Result<()> {
    for line in lines {
        stdin.write_all(line.as_bytes())?;
    }
    Ok(())
}

/// Passes on each line until the output ends, or nobody listens any more.
fn read_lines(stdout: ChildStdout, lines: &SyncSender<String>) -> io::Result<()> {
    let mut reader = BufReader::new(stdout);
    loop {
        let mut bytes = Vec::new();
        let length = (&mut reader)
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut bytes)?;
        let line = String::from_utf8_lossy(&bytes).trim().to_owned();
        if length == 0 || lines.send(line).is_err() {
            return Ok(());
        }
    }
}
