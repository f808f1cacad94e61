//! Transcripts of the UCI engine.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::support::{BINARY, Folder, MORPHY, WORKED, assert_has};

struct Engine {
    child: Child,
    lines: Receiver<String>,
    folder: Folder,
}

impl Engine {
    fn new() -> Engine {
        let folder = Folder::new();
        let mut child = Command::new(BINARY)
            .current_dir(folder.path(""))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            output
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });
        Engine {
            child,
            lines,
            folder,
        }
    }

    /// Sends commands, and returns all up to the line that starts with `end`.
    fn ask(&mut self, commands: &str, end: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut said = String::new();
        loop {
            let line = self
                .lines
                .recv_timeout(Duration::from_secs(120))
                .expect(&said);
            said += &format!("{line}\n");
            if line.starts_with(end) {
                return said;
            }
        }
    }

    fn go(&mut self, fen: &str, limits: &str) -> String {
        self.ask(&format!("position fen {fen}\ngo {limits}"), "bestmove")
    }

    fn set(&mut self, name: &str, value: &str) -> String {
        self.ask(
            &format!("setoption name {name} value {value}\nisready"),
            "readyok",
        )
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // The end of input quits.
        drop(self.child.stdin.take());
        assert!(self.child.wait().unwrap().success() || std::thread::panicking());
    }
}

#[test]
fn it_declares_its_options() {
    let said = Engine::new().ask("uci", "uciok");
    for name in [
        "Hash",
        "Threads",
        "MultiPV",
        "UCI_Chess960",
        "Weights",
        "MateLength",
        "Coach",
        "ReportFile",
    ] {
        assert_has(&said, &format!("option name {name} type "));
    }
}

#[test]
fn the_coach_follows_a_wrong_move_and_a_take_back() {
    let mut engine = Engine::new();
    let main_line = "info string beauty: 58.57\ninfo string e1e8 | d8e8 | h6f6 | g8g7 | f6g7\n";
    let start = engine.go(WORKED, "depth 2");
    assert!(start.starts_with(main_line), "{start}");
    assert_has(&start, "and 1987 more lines");
    assert_has(&engine.folder.read("eval.txt"), "Beauty: 58.57");
    let wrong = engine.go(&format!("{WORKED} moves a2a3"), "depth 2");
    assert_has(
        &wrong,
        "info string INCORRECT MOVE, RESTART THE POSITION.\ninfo string e1e8 | d8e8",
    );
    assert!(!wrong.contains("bestmove 0000"));
    assert_has(
        &engine.go(&format!("{WORKED} moves e1e8"), "depth 2"),
        "bestmove d8e8",
    );
    let later = engine.go(&format!("{WORKED} moves e1e8 d8e8 h6f6"), "depth 2");
    assert_eq!(
        later.matches(" | g8g7 | ").count(),
        later.matches("info string e1e8").count()
    );
    assert_has(
        &engine.go(
            &format!("{WORKED} moves e1e8 d8e8 h6f6 g8g7 f6g7"),
            "depth 2",
        ),
        "bestmove 0000",
    );
}

#[test]
fn the_coach_explains_the_solution_and_the_line_that_is_played() {
    let mut engine = Engine::new();
    let start = engine.go(WORKED, "depth 2");
    assert_has(
        &start,
        "info string solution: 1.Re8 Qxe8 2.Qf6+ Rg7 3.Qxg7#\n",
    );
    let pin = "info string 1.Re8 (+10.00): White's rook on e8 pins the rook on g8";
    assert_has(&start, pin);

    let other_defence = engine.go(&format!("{WORKED} moves e1e8 d8f6"), "depth 2");
    assert_has(&other_defence, "info string solution: 1.Re8 Qf6+ 2.Qxf6#\n");
    assert_has(&other_defence, "info string 1...Qf6+ (");
    assert!(!other_defence.contains(pin), "{other_defence}");
}

#[test]
fn the_coach_refutes_the_first_wrong_move() {
    let mut engine = Engine::new();
    engine.set("MateLength", "2");
    for (moves, remark) in [
        (
            "a1a5",
            "1.Ra5? fails to 1...a6!, which leaves no mate in 1\n",
        ),
        ("a1a5 b8c7 a5a4", "1.Ra5? fails to 1...a6!"),
        (
            "a1a6 b8c7 a6a5",
            "2.Ra5? is not mate, and was the last move",
        ),
    ] {
        let said = engine.go(&format!("{MORPHY} moves {moves}"), "depth 2");
        assert_has(&said, &format!("info string {remark}"));
        assert_has(&said, "info string solution: 1.Ra6");
    }
    let said = engine.go("7k/8/6K1/8/8/8/8/5Q2 w - - moves f1f7", "depth 2");
    assert_has(&said, "info string 1.Qf7? is stalemate");
}

#[test]
fn a_search_for_a_longer_mate_does_not_deny_a_shorter_one() {
    let mut engine = Engine::new();
    let longer_mate = "8/8/8/8/8/2k5/8/K2RR3 w - -";
    engine.set("MateLength", "2");
    let longer = engine.go(longer_mate, "mate 7");
    assert_has(&longer, "score mate ");
    assert!(!longer.contains("NO POSSIBLE"), "{longer}");
    assert_has(&engine.go(longer_mate, "depth 1"), "NO POSSIBLE MATE-IN-2");
}

#[test]
fn the_coach_says_once_that_there_is_no_mate() {
    let (mut engine, denial) = (
        Engine::new(),
        "info string NO POSSIBLE MATE-IN-2 DETECTED IN THIS POSITION.",
    );
    engine.set("matelength", "2");
    assert_has(&engine.go(WORKED, "depth 1"), denial);
    assert!(
        !engine
            .go(&format!("{WORKED} moves a2a3"), "depth 1")
            .contains(denial)
    );
    engine.set("COACH", "False");
    assert!(!engine.go(MORPHY, "depth 1").contains("info string"));
}

#[test]
fn play_goes_on_without_a_report_or_with_bad_weights() {
    let mut engine = Engine::new();
    engine.set("ReportFile", "no/such/folder/eval.txt");
    assert_has(&engine.go(WORKED, "depth 1"), "cannot write the report");
    engine.set("ReportFile", "");
    let weights = engine.folder.path("my  weights.toml");
    let mut score_with = |toml: &str| {
        std::fs::write(&weights, toml).unwrap();
        engine.ask(
            "setoption name Weights value my  weights.toml\nucinewgame\nisready",
            "readyok",
        ) + &*engine.go(WORKED, "depth 1")
    };
    assert_has(&score_with("[sacrifice]\npoints = 6"), "beauty: 1.00");
    let broken = score_with("[forks]");
    assert_has(&broken, "weights.toml:1: there is no motif");
    assert_has(&broken, "beauty: 1.00");
    std::fs::write(&weights, "").unwrap();
    assert_has(
        &(engine.ask("ucinewgame\nisready", "readyok") + &*engine.go(WORKED, "depth 1")),
        "beauty: 0.00",
    );
    assert!(!engine.folder.path("eval.txt").exists());
    assert_has(
        &engine.set("PieceSquares", "gone.toml"),
        "cannot read gone.toml",
    );
}

#[test]
fn go_mate() {
    let mut engine = Engine::new();
    assert_has(&engine.go(WORKED, "mate 5"), "score mate 3 ");
    assert_has(
        &engine.go(WORKED, "mate"),
        "pv e1e8 d8e8 h6f6 g8g7 f6g7\nbestmove e1e8",
    );
    assert_has(
        &engine.go("8/8/3K1p1p/2N2pbr/2B1k2p/2P2p1P/2P2P2/8 b - -", "mate 2"),
        "score mate -2 ",
    );
    assert_has(
        &engine.go(
            "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ",
            "mate 7",
        ),
        "score mate 7 ",
    );
    assert_has(&engine.go(WORKED, "mate 2"), "there is no mate in 2");
    for limit in ["movetime 30", "nodes 5000"] {
        assert_has(
            &engine.ask(
                &format!("position startpos\ngo mate 30 {limit}"),
                "bestmove",
            ),
            "a limit ended",
        );
    }
    engine.set("MultiPV", "5");
    let keys = engine.go(
        "6k1/pp3ppp/4b3/2p5/2n1P3/1Pq2P2/P3BQ1P/1K5R b - -",
        "mate 1",
    );
    assert_eq!(keys.matches("score mate 1 ").count(), 3);
}

#[test]
fn go_mate_keeps_to_searchmoves() {
    let mut engine = Engine::new();
    engine.set("Coach", "false");
    for defence in ["b7a6", "b8c7"] {
        let said = engine.go(
            &format!("{MORPHY} moves a1a6"),
            &format!("mate 2 searchmoves {defence}"),
        );
        assert!(
            said.contains("score mate -1 ") && !said.contains("there is no"),
            "{said}"
        );
        assert_has(&said, &format!("bestmove {defence}"));
    }
    assert_has(
        &engine.go(MORPHY, "mate 2 searchmoves a1a5"),
        "there is no mate in 2",
    );
}

#[test]
fn the_attacker_plays_what_the_coach_has_proved() {
    assert_has(&Engine::new().go(WORKED, "nodes 1"), "bestmove e1e8");
}

#[cfg(unix)]
#[test]
fn the_report_goes_through_a_link_and_replaces_no_socket() {
    let mut engine = Engine::new();
    std::fs::write(engine.folder.path("target.txt"), "old").unwrap();
    std::os::unix::fs::symlink("target.txt", engine.folder.path("eval.txt")).unwrap();
    engine.go(WORKED, "depth 1");
    assert_has(&engine.folder.read("target.txt"), "Beauty: 58.57");
    let _socket = std::os::unix::net::UnixListener::bind(engine.folder.path("socket")).unwrap();
    engine.set("ReportFile", "socket");
    assert_has(&engine.go(WORKED, "depth 1"), "it is not a regular file");
}

#[test]
fn of_equal_mates_it_plays_the_most_beautiful() {
    let mut engine = Engine::new();
    for (weight, best) in [("to.rook", "f7f8r"), ("to.queen", "f7f8q")] {
        std::fs::write(
            engine.folder.path("w.toml"),
            format!("[promotion]\n{weight} = 1"),
        )
        .unwrap();
        engine.set("Weights", "w.toml");
        assert_has(
            &engine.go("7k/5P2/6K1/8/8/8/8/8 w", "movetime 5000"),
            &format!("bestmove {best}"),
        );
    }
}

#[test]
fn it_waits_for_stop_and_ponderhit() {
    let mut engine = Engine::new();
    for (go, release) in [("infinite", "stop"), ("ponder movetime 10", "ponderhit")] {
        engine.ask(
            &format!("stop\nposition fen {MORPHY}\ngo {go}"),
            "info depth",
        );
        assert!(
            engine
                .lines
                .recv_timeout(Duration::from_millis(200))
                .is_err()
        );
        assert_eq!(engine.ask("isready", "readyok"), "readyok\n");
        assert_has(&engine.ask(release, "bestmove"), "bestmove a1a6");
    }
    engine.ask("stop\nposition startpos\ngo infinite", "info depth 3");
    assert!(!engine.ask("isready", "readyok").contains("bestmove"));
    engine.ask("stop", "bestmove");
}

#[test]
fn the_playing_search() {
    let mut engine = Engine::new();
    let said = engine.ask("go depth 5\r", "bestmove");
    let nodes = said
        .rsplit(" nodes ")
        .next()
        .unwrap()
        .split(' ')
        .next()
        .unwrap();
    assert!(
        said.contains("info depth 5 ") && nodes.parse::<u32>().unwrap() < 100_000,
        "{said}"
    );
    assert_has(
        &engine.ask("go depth 2 searchmoves h2h3", "bestmove"),
        "bestmove h2h3",
    );
    assert_has(
        &engine.go("4k3/8/8/3q4/4N3/8/8/4K3 w", "wtime 900 btime -5 nodes 9000"),
        "bestmove e4f6",
    );
    let lost = "7k/8/8/8/8/8/q7/6NK w - - 0 1 moves g1f3 h8g8 f3g1 g8h8";
    assert_has(
        engine.go(lost, "depth 3").lines().nth_back(1).unwrap(),
        "score cp 0 ",
    );
    assert_has(
        engine
            .go("7k/8/8/8/8/8/q7/6NK w - - 99 80", "depth 3")
            .lines()
            .nth_back(1)
            .unwrap(),
        "score cp 0 ",
    );
    engine.set("UCI_Chess960", "true");
    assert_has(
        &engine.go("2rkr3/2p1p3/8/8/8/8/8/RK6 w A", "mate 1"),
        "bestmove b1a1",
    );
}

#[test]
fn nonsense_is_survived() {
    let mut engine = Engine::new();
    assert_eq!(
        engine
            .ask("xyzzy\n\nsetoption\nfoo isready", "readyok")
            .lines()
            .last(),
        Some("readyok")
    );
    assert_has(
        &engine.ask(&format!("{}\nisready", "x".repeat(2 << 20)), "readyok"),
        "was ignored",
    );
    assert_has(&engine.set("Hash", "-1"), "Hash must be 1 to");
    let bad = engine.go("8/8/8/8/8/8/8/8 w", "depth 1");
    assert!(
        bad.contains("info string bad position: ") && bad.ends_with("bestmove 0000\n"),
        "{bad}"
    );
    assert_has(
        &engine.go(&format!("{MORPHY} moves e2e4"), "depth 1"),
        "illegal move `e2e4`",
    );
    assert_has(
        &engine.go("k7/2Q5/1K6/8/8/8/8/8 b", "depth 1"),
        "bestmove 0000",
    );
    assert!(
        !engine
            .ask(
                "position startpos\ngo movetime 0 nodes 0 depth 0",
                "bestmove"
            )
            .contains("0000")
    );
}

#[test]
fn a_line_comes_before_any_long_search_and_a_quick_stop_gets_a_sound_move() {
    let mut engine = Engine::new();
    // Taking on f7 or d7 wins a pawn at depth 1.
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR w KQkq - 2 3";
    let said = engine.ask(
        &format!("position fen {fen}\ngo infinite\nstop"),
        "bestmove",
    );
    assert!(
        said.starts_with("info depth 1 ") && said.contains("info depth 2 "),
        "{said}"
    );
    assert!(
        !["h5f7", "h5e5", "h5h7"]
            .iter()
            .any(|blunder| said.contains(&format!("bestmove {blunder}")))
    );
}

#[test]
fn multipv_gives_every_line_asked_for() {
    let mut engine = Engine::new();
    engine.ask("setoption name MultiPV value 3\nisready", "readyok");
    for go in ["depth 3", "mate 2"] {
        let said = engine.go(MORPHY, go);
        assert_has(&said, "multipv 1 score mate 2 ");
        assert_has(&said, "multipv 3 ");
    }
    for go in ["mate 1", "depth 4"] {
        assert_has(
            &engine.go("kbK5/pp6/RP6/8/8/8/8/8 b", go),
            "multipv 3 score mate -1 ",
        );
    }
}

#[test]
fn bare_carriage_returns_null_moves_and_castling() {
    let mut engine = Engine::new();
    let said = engine.ask(
        "position startpos moves e2e4 0000 f1c4 0000 d1h5 0000\rgo mate 1\risready",
        "bestmove",
    );
    assert_has(&said, "score mate 1 ");
    let castles = "8/8/8/8/8/8/R7/R3K1k1 w A -";
    assert_has(
        &engine.go(castles, "mate 1 searchmoves e1c1"),
        "bestmove e1c1",
    );
    engine.ask("setoption name UCI_Chess960 value true\nisready", "readyok");
    assert_has(
        &engine.go(castles, "mate 1 searchmoves e1a1"),
        "bestmove e1a1",
    );
}

#[test]
fn on_the_clock_no_mate_is_claimed_that_a_draw_would_stop() {
    let (mut engine, clocks) = (Engine::new(), "wtime 9000 btime 9000");
    let late = |plies: u32| format!("7k/8/5K2/8/8/8/8/R7 w - - {plies} 90");
    assert_has(&engine.go(&late(97), clocks), "score mate 2 ");
    assert!(!engine.go(&late(98), clocks).contains("score mate"));
    assert_has(&engine.go(&late(98), "movetime 500"), "score mate 2 ");
    // After the only key, the reply would repeat a position for the third time.
    let repeated = "6k1/8/6K1/8/8/8/8/R7 w - - 0 1 moves g6f6 g8h8 f6g6 h8g8 g6f6 g8h8";
    assert!(!engine.go(repeated, clocks).contains("bestmove f6g6"));
    assert_has(
        &engine.go(repeated, "mate 2 searchmoves f6g6"),
        "score mate 2 ",
    );
}
