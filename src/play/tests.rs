//! Seeded checks of the reader of solutions and of the tester of studies, against plain ways to get
//! the same answers.

use shakmaty::{Board, CastlingMode, Chess, Color, Move, Position, Role, Setup};

use super::{VariationKind, study};
use crate::engine::{Analyser, Score};
use crate::rng::Rng;
use crate::solver::Solver;
use crate::task::{Aim, MoveReader, WrittenPlay, notation};

/// Up to so many random moves from a position.
fn random_line(start: &Chess, plies: usize, rng: &mut Rng) -> Vec<Move> {
    let mut position = start.clone();
    let mut line = Vec::new();
    while line.len() < plies && !position.is_game_over() {
        let moves = position.legal_moves();
        let played = moves[rng.below(moves.len())];
        position.play_unchecked(played);
        line.push(played);
    }
    line
}

#[test]
fn variations_are_read_back_as_they_were_written() {
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let start = Chess::default();
        let main_line = random_line(&start, 30, &mut rng);
        let mut text = String::new();
        let mut expected = Vec::new();
        for (index, (position, played)) in notation::replay(&start, &main_line).enumerate() {
            text += &notation::san_line(&position, &[played]);
            let aside = random_line(&position, 1 + rng.below(6), &mut rng);
            if rng.one_in(4) && aside[0] != played {
                text += &format!(" ({})", notation::san_line(&position, &aside));
                expected.push((index, [&main_line[..index], &aside].concat()));
            }
            text += [" ", "\n", " {a remark} ", "! "][rng.below(4)];
        }
        let read = WrittenPlay::read(&start, &text, MoveReader::default());
        let variations = read.variations.into_iter();
        let variations: Vec<_> = variations.map(|read| (read.branch, read.moves)).collect();
        assert_eq!(
            (read.main_line, variations),
            (main_line, expected),
            "{text}"
        );
    }
}

/// A legal position of king and pawn against king, with White to move.
fn random_pawn_ending(rng: &mut Rng) -> Chess {
    loop {
        let mut board = Board::empty();
        for piece in [
            Color::White.king(),
            Color::Black.king(),
            Role::Pawn.of(Color::White),
        ] {
            board.set_piece_at(rng.choose_square(!board.occupied()).unwrap(), piece);
        }
        let setup = Setup {
            board,
            ..Setup::empty()
        };
        if let Ok(position) = setup.position(CastlingMode::Standard) {
            return position;
        }
    }
}

#[test]
fn a_study_has_the_flaws_that_the_tables_show_move_by_move() {
    let mut rng = Rng::new(2);
    let analyser = Analyser::new(Solver::new(), None);
    let mut flaws = 0;
    for _ in 0..300 {
        let start = random_pawn_ending(&mut rng);
        let line = random_line(&start, 5, &mut rng);
        if line.len() < 2 {
            continue;
        }
        // Whether White still wins after these moves, the last of which is his.
        let wins = |moves: &[Move]| {
            let score = analyser.probe(&notation::end_of(&start, moves)).unwrap();
            matches!(score.map(Score::before), Some(Score::Mate(1..)))
        };
        let written = WrittenPlay::of_line(line.clone());
        let play = study::test(&start, Aim::Win, &written, &analyser)
            .unwrap()
            .unwrap();
        let context = notation::san_line(&start, &line);
        let always_wins = (1..=line.len())
            .step_by(2)
            .all(|plies| wins(&line[..plies]));
        let bust = play.variation(VariationKind::Bust);
        assert_eq!(bust.is_none(), always_wins, "{start:?} {context}");
        for flaw in &play.variations {
            assert!(flaw.is_proved);
            if flaw.kind != VariationKind::Bust {
                assert_ne!(flaw.moves[flaw.branch], line[flaw.branch]);
                assert!(wins(&flaw.moves[..=flaw.branch]), "{start:?} {context}");
                flaws += 1;
            }
        }
    }
    assert!(flaws > 100);
}
