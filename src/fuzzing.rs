//! Ways into the private parsers for the targets in `fuzz/`. Compiled only by `cargo fuzz`.

#![allow(missing_docs)]

use shakmaty::Position;

use crate::input::{Format, Options, source::Records};
use crate::uci::command::Command;

fn read(bytes: &[u8], format: Option<Format>) {
    let options = Options {
        format,
        encoding: encoding_rs::UTF_8,
        progress: indicatif::ProgressBar::hidden(),
    };
    for record in
        Records::new("fuzz", Ok(Box::new(std::io::Cursor::new(bytes.to_vec()))), &options).take(100)
    {
        if let Ok(play) = record.parse().content {
            let fen = crate::position::write_fen(&play.position);
            let again = crate::parse_fen(&fen).expect("a written FEN reads back");
            assert_eq!(crate::position::write_fen(&again), fen);
            crate::notation::san_line(&play.position, &play.moves);
            thread_local!(static SOLVER: crate::Solver = crate::Solver::with_hash(1).unwrap());
            if let Ok(Some(solution)) = SOLVER.with(|solver| solver.solve(&play.position, 1)) {
                assert!(crate::notation::after(&play.position, solution.keys()[0]).is_checkmate());
            }
        }
    }
}

pub fn epd(bytes: &[u8]) {
    read(bytes, Some(Format::Epd));
}

/// Recognition, and then whichever reader it chooses.
pub fn any_format(bytes: &[u8]) {
    read(bytes, None);
}

pub fn uci(bytes: &[u8]) {
    if let Some(Command::Go(go)) =
        Command::parse(&String::from_utf8_lossy(bytes), bytes.len() % 2 == 0)
    {
        go.time_for(shakmaty::Color::White);
    }
}

pub fn weights(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(mut profile) = crate::Profile::from_toml(&text) {
        profile.set(text.lines().last().unwrap_or("").trim_start_matches('#')).ok();
        let printed = profile.to_toml();
        assert_eq!(crate::Profile::from_toml(&printed).expect("it loads").to_toml(), printed);
    }
}
