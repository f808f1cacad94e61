//! Ways into the private parsers for the targets in `fuzz/`. Compiled only by `cargo fuzz`.

#![allow(missing_docs)]

use shakmaty::Position;

use crate::command::{Context, Solve};
use crate::input::yaml::Yaml;
use crate::input::{Input, InputFormat, ReadOptions, Records, Source};
use crate::report::{Format, Writer};
use crate::task::{notation, position};
use crate::uci::command::Command;

/// Reads up to 100 records. It panics if a position does not survive being written and read again,
/// or if a mate in one that the solver finds is no mate.
fn read(bytes: &[u8], format: Option<InputFormat>) {
    let reading = ReadOptions {
        format,
        ..ReadOptions::default()
    };
    for record in Records::new("fuzz", std::io::Cursor::new(bytes.to_vec()), &reading).take(100) {
        let Ok(content) = record.parse(&reading).content else {
            continue;
        };
        for part in [content.first]
            .into_iter()
            .chain(content.twins.into_iter().flat_map(|twin| twin.part))
        {
            let fen = position::write_fen(&part.position);
            let again = crate::task::parse_fen(&fen).expect("a written FEN reads back");
            assert_eq!(position::write_fen(&again), fen);
            notation::san_line(&part.position, &part.moves);
            thread_local!(static SOLVER: crate::solver::Solver = crate::solver::Solver::with_hash(1).unwrap());
            if let Ok(Some(solution)) = SOLVER.with(|solver| solver.solve(&part.position, 1)) {
                assert!(notation::after(&part.position, solution.keys()[0]).is_checkmate());
            }
        }
    }
}

pub fn epd(bytes: &[u8]) {
    read(bytes, Some(InputFormat::Epd));
}

pub fn popeye(bytes: &[u8]) {
    read(bytes, Some(InputFormat::Popeye));
}

pub fn olive(bytes: &[u8]) {
    read(bytes, Some(InputFormat::Olive));
}

/// Solves whatever is recognised, and writes it in each format that is read back or typeset. It
/// panics if a document of the Olive file is not YAML.
pub fn writers(bytes: &[u8]) {
    let input = Input::new([Source::Bytes("fuzz".into(), bytes.into())]).expect("it is in memory");
    let mut solve = Solve::default();
    solve.common.time = 0.002;
    let Ok(results) = solve.run(&input, &Context::default()) else {
        return;
    };
    for format in [
        Format::Json,
        Format::Csv,
        Format::Epd,
        Format::Pgn,
        Format::Svg,
        Format::Latex,
    ] {
        Writer::new(format).render(&results);
    }
    let collection = Writer::new(Format::Olive).render(&results);
    for document in collection.split("\n---\n") {
        let is_comment = document.lines().all(|line| line.starts_with('#'));
        assert!(is_comment || Yaml::parse(document).is_ok(), "{document}");
    }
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

/// Loads the bytes as a weights file, with its last line as an override. It panics if the profile
/// does not survive being printed and loaded again.
pub fn weights(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(mut profile) = crate::scoring::Profile::from_toml(&text) {
        profile
            .set(text.lines().last().unwrap_or("").trim_start_matches('#'))
            .ok();
        let printed = profile.to_toml();
        assert_eq!(
            crate::scoring::Profile::from_toml(&printed)
                .expect("it loads")
                .to_toml(),
            printed
        );
    }
}
