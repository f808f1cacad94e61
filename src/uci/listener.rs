//! This thread reads commands; another carries out each `go` in turn.

use std::io::{self, BufRead, Write};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use krasa::Error;
use krasa::player::{Game, Player};
use krasa::shakmaty::Position;

use super::command::Command;
use super::control::Control;
use super::go::Request;
use super::options::Options;
use super::output::Output;

/// Far more than the longest possible game takes.
const MAX_LINE: usize = 1 << 20;
/// How long a search that is not waiting for `stop` may go on after `quit`, and after the end of input.
/// A script that pipes in all its commands at once still gets its answer.
const GRACE_AT_QUIT: Duration = Duration::from_millis(300);
const GRACE_AT_END: Duration = Duration::from_secs(2);

/// Speaks UCI until `quit` or the end of the input.
pub fn serve(input: impl BufRead, output: impl Write + Send + 'static) -> Result<(), Error> {
    let output = Output::new(output);
    let options = Options::new()?;
    let (requests, queue) = mpsc::channel::<Request>();
    // Nothing is sent on this channel. It closes when the search thread has ended.
    let (alive, has_ended) = mpsc::channel::<()>();
    let search_output = output.clone();
    let search_thread = std::thread::Builder::new()
        .stack_size(Player::STACK_SIZE)
        .spawn(move || {
            answer_requests(queue, &search_output);
            drop(alive);
        })?;
    let mut listener = Listener {
        output,
        options,
        game: Some(Game::default()),
        requests,
        running: Vec::new(),
    };
    let grace = listener.listen(input);
    drop(listener.requests);
    for control in listener.running.iter().filter(|control| control.is_held()) {
        control.stop();
    }
    has_ended.recv_timeout(grace).ok();
    for control in &listener.running {
        control.stop();
    }
    search_thread
        .join()
        .map_err(|_| io::Error::other("the search failed").into())
}

/// Carries out each `go` in turn, with a new player for each game.
fn answer_requests(queue: mpsc::Receiver<Request>, output: &Output) {
    let mut player = Player::default();
    let mut game_number = 0;
    for request in queue {
        if request.options.game_number != game_number {
            game_number = request.options.game_number;
            player = Player::default();
        }
        request.answer(&mut player, output);
    }
}

struct Listener {
    output: Output,
    options: Options,
    /// `None` after a position that could not be read.
    game: Option<Game>,
    requests: mpsc::Sender<Request>,
    /// The searches that have been asked for and may not have answered yet.
    running: Vec<Arc<Control>>,
}

impl Listener {
    /// Executes commands until `quit` or the end of the input. It returns how long unfinished
    /// searches may go on.
    fn listen(&mut self, input: impl BufRead) -> Duration {
        let mut line = Vec::new();
        // Either line end closes a command, as does the end of the input.
        for byte in input.bytes().map_while(Result::ok).chain([b'\n']) {
            if !b"\r\n".contains(&byte) {
                if line.len() <= MAX_LINE {
                    line.push(byte);
                }
                continue;
            }
            let line = std::mem::take(&mut line);
            if line.len() > MAX_LINE {
                self.output
                    .info_string("a line of more than 1 MiB was ignored");
                continue;
            }
            match Command::parse(&String::from_utf8_lossy(&line), self.options.chess960) {
                Some(Command::Quit) => return GRACE_AT_QUIT,
                Some(command) => self.execute(command),
                None => {}
            }
        }
        GRACE_AT_END
    }

    /// Carries out a command. A failure is reported as an `info string`.
    fn execute(&mut self, command: Command) {
        // The search drops its handle when it has answered.
        self.running
            .retain(|control| Arc::strong_count(control) > 1);
        let result = match command {
            Command::Uci => {
                let identity = format!(
                    "id name krasa {}\nid author the krasa developers",
                    env!("CARGO_PKG_VERSION")
                );
                self.output
                    .send(&format!("{identity}\n{}uciok", Options::declarations()));
                Ok(())
            }
            Command::IsReady => {
                self.output.send("readyok");
                Ok(())
            }
            Command::SetOption { name, value } => self.options.set(&name, &value),
            Command::NewGame => self.options.begin_game(),
            Command::Position { game, warnings } => {
                self.game = game.as_ref().ok().cloned();
                warnings
                    .iter()
                    .for_each(|warning| self.output.info_string(warning));
                game.map(drop)
                    .map_err(|cause| format!("bad position: {cause}"))
            }
            Command::Go(go) => {
                self.running
                    .iter()
                    .filter(|control| control.is_open_ended())
                    .for_each(|control| control.stop());
                let time = self
                    .game
                    .as_ref()
                    .and_then(|game| go.time_for(game.position().turn()));
                let control = Arc::new(Control::new(&go, time));
                self.running.push(control.clone());
                let game = self.game.clone();
                let options = self.options.clone();
                let request = Request {
                    game,
                    options,
                    go,
                    control,
                    received: Instant::now(),
                };
                self.requests
                    .send(request)
                    .map_err(|_| "the search has failed".into())
            }
            Command::Stop | Command::Quit => {
                self.running.iter().for_each(|control| control.stop());
                Ok(())
            }
            Command::PonderHit => {
                self.running.iter().for_each(Control::ponder_hit);
                Ok(())
            }
        };
        if let Err(cause) = result {
            self.output.info_string(&cause);
        }
    }
}
