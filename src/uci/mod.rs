//! The UCI engine. This thread reads commands; another carries out each `go` in turn.

mod coach;
pub(crate) mod command;
mod control;
mod mates;
mod options;
mod play;
mod voice;

use std::io::{self, BufRead, Read, Write};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use command::{Command, Game};
use control::Control;
use options::Options;
use play::{Player, Request};
use voice::Voice;

/// Far more than the longest possible game takes.
const MAX_LINE: u64 = 1 << 20;
/// How long a search that is not waiting for `stop` may go on after `quit`, and after the end of input.
/// A script that pipes in all its commands at once still gets its answer.
const GRACE_AT_QUIT: Duration = Duration::from_millis(300);
const GRACE_AT_END: Duration = Duration::from_secs(2);

pub fn serve(input: impl BufRead, output: impl Write + Send + 'static) -> io::Result<()> {
    let voice = Voice::new(output);
    let options = Options::new().map_err(io::Error::other)?;
    let (requests, queue) = mpsc::channel::<Request>();
    let (finished, finish) = mpsc::channel::<()>();
    let mut player = Player::new(voice.clone());
    let thinker =
        std::thread::Builder::new().stack_size(crate::solver::STACK_SIZE).spawn(move || {
            queue.into_iter().for_each(|request| player.answer(&request));
            drop(finished);
        })?;
    let mut listener =
        Listener { voice, options, game: Some(Game::default()), requests, running: Vec::new() };
    let grace = listener.listen(input);
    let Listener { requests, running, .. } = listener;
    drop(requests);
    running.iter().filter(|control| control.is_held()).for_each(|control| control.stop());
    finish.recv_timeout(grace).ok();
    running.iter().for_each(|control| control.stop());
    thinker.join().map_err(|_| io::Error::other("the search failed"))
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
    fn listen(&mut self, mut input: impl BufRead) -> Duration {
        loop {
            let mut line = Vec::new();
            match input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line) {
                Ok(0) | Err(_) => return GRACE_AT_END,
                Ok(length) if length as u64 == MAX_LINE => {
                    input.skip_until(b'\n').ok();
                    self.voice.note("a line of more than 1 MiB was ignored");
                }
                Ok(_) => {
                    match Command::parse(&String::from_utf8_lossy(&line), self.options.chess960) {
                        Some(Command::Quit) => return GRACE_AT_QUIT,
                        Some(command) => self.obey(command),
                        None => {}
                    }
                }
            }
        }
    }

    fn obey(&mut self, command: Command) {
        // The search drops its handle when it has answered.
        self.running.retain(|control| Arc::strong_count(control) > 1);
        let outcome = match command {
            Command::Uci => {
                let identity = format!(
                    "id name krasa {}\nid author the krasa developers",
                    env!("CARGO_PKG_VERSION")
                );
                self.voice.say(&format!("{identity}\n{}uciok", Options::declarations()));
                Ok(())
            }
            Command::IsReady => {
                self.voice.say("readyok");
                Ok(())
            }
            Command::SetOption { name, value } => self.options.set(&name, &value),
            Command::NewGame => self.options.begin_game(),
            Command::Position(game) => {
                self.game = game.as_ref().ok().cloned();
                game.iter()
                    .flat_map(|game| &game.warnings)
                    .for_each(|warning| self.voice.note(warning));
                game.map(drop).map_err(|cause| format!("bad position: {cause}"))
            }
            Command::Go(go) => {
                self.running
                    .iter()
                    .filter(|control| control.is_open_ended())
                    .for_each(|control| control.stop());
                let time = self.game.as_ref().and_then(|game| go.time_for(game.turn()));
                let control = Arc::new(Control::new(&go, time));
                self.running.push(control.clone());
                let (game, options) = (self.game.clone(), self.options.clone());
                let request = Request { game, options, go, control, received: Instant::now() };
                self.requests.send(request).map_err(|_| "the search has failed".into())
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
