//! This thread reads commands; another carries out each `go` in turn.

use std::io::{self, BufRead, Write};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use krasa::Error;
use krasa::player::{Game, Player};
use krasa::shakmaty::Position;

use super::command::Command;
use super::control::Control;
use super::options::Options;
use super::play::Request;
use super::voice::Voice;

/// Far more than the longest possible game takes.
const MAX_LINE: usize = 1 << 20;
/// How long a search that is not waiting for `stop` may go on after `quit`, and after the end of input.
/// A script that pipes in all its commands at once still gets its answer.
const GRACE_AT_QUIT: Duration = Duration::from_millis(300);
const GRACE_AT_END: Duration = Duration::from_secs(2);

pub fn serve(input: impl BufRead, output: impl Write + Send + 'static) -> Result<(), Error> {
    let voice = Voice::new(output);
    let options = Options::new()?;
    let (requests, queue) = mpsc::channel::<Request>();
    let (finished, finish) = mpsc::channel::<()>();
    let (mut player, mut game_number, speaker) = (Player::default(), 0, voice.clone());
    let thinker = std::thread::Builder::new()
        .stack_size(Player::STACK_SIZE)
        .spawn(move || {
            for request in queue {
                if std::mem::replace(&mut game_number, request.options.game_number) != game_number {
                    player = Player::default();
                }
                request.answer(&mut player, &speaker);
            }
            drop(finished);
        })?;
    let mut listener = Listener {
        voice,
        options,
        game: Some(Game::default()),
        requests,
        running: Vec::new(),
    };
    let grace = listener.listen(input);
    let Listener {
        requests, running, ..
    } = listener;
    drop(requests);
    running
        .iter()
        .filter(|control| control.is_held())
        .for_each(|control| control.stop());
    finish.recv_timeout(grace).ok();
    running.iter().for_each(|control| control.stop());
    thinker
        .join()
        .map_err(|_| io::Error::other("the search failed").into())
}

struct Listener {
    voice: Voice,
    options: Options,
    /// `None` after a position that could not be read.
    game: Option<Game>,
    requests: mpsc::Sender<Request>,
    running: Vec<Arc<Control>>,
}

impl Listener {
    /// Returns how long unfinished searches may go on.
    fn listen(&mut self, input: impl BufRead) -> Duration {
        let mut line = Vec::new();
        // Either line end closes a command, as does the end of the input.
        for byte in input.bytes().map_while(Result::ok).chain([b'\n']) {
            if !b"\r\n".contains(&byte) {
                line.extend((line.len() <= MAX_LINE).then_some(byte));
                continue;
            }
            let line = std::mem::take(&mut line);
            if line.len() > MAX_LINE {
                self.voice.note("a line of more than 1 MiB was ignored");
                continue;
            }
            match Command::parse(&String::from_utf8_lossy(&line), self.options.chess960) {
                Some(Command::Quit) => return GRACE_AT_QUIT,
                Some(command) => self.obey(command),
                None => {}
            }
        }
        GRACE_AT_END
    }

    fn obey(&mut self, command: Command) {
        // The search drops its handle when it has answered.
        self.running
            .retain(|control| Arc::strong_count(control) > 1);
        let outcome = match command {
            Command::Uci => {
                let identity = format!(
                    "id name krasa {}\nid author the krasa developers",
                    env!("CARGO_PKG_VERSION")
                );
                self.voice
                    .say(&format!("{identity}\n{}uciok", Options::declarations()));
                Ok(())
            }
            Command::IsReady => {
                self.voice.say("readyok");
                Ok(())
            }
            Command::SetOption { name, value } => self.options.set(&name, &value),
            Command::NewGame => self.options.begin_game(),
            Command::Position(game, warnings) => {
                self.game = game.as_ref().ok().cloned();
                warnings.iter().for_each(|warning| self.voice.note(warning));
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
                let (game, options) = (self.game.clone(), self.options.clone());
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
        if let Err(cause) = outcome {
            self.voice.note(&cause);
        }
    }
}
