//! The pruned search against plain expectimax.

use super::board::Board;
use super::men::{IN_A_SET, KINDS};
use super::search::{Search, WON};
use super::{Engine, Game, SearchParams, Values};
use crate::rng::Rng;

fn random_board(rng: &mut Rng, face_up: usize, face_down: usize) -> Board {
    let mut men: Vec<usize> = (0..2 * KINDS)
        .flat_map(|man| vec![man; IN_A_SET[man % KINDS].into()])
        .collect();
    // One half of the board, so that the men meet.
    let mut squares: Vec<u8> = (0..32).filter(|square| square % 8 < 4).collect();
    rng.shuffle(&mut men);
    rng.shuffle(&mut squares);
    let mut board = Board::default();
    for index in 0..face_up + face_down {
        if index < face_up {
            board.put(men[index], squares[index]);
        } else {
            board.toggle_hidden(squares[index]);
            board.change_pool(men[index], 1);
        }
    }
    board
}

fn expectimax(search: &mut Search, board: &Board, depth: i32, ply: i32) -> i32 {
    let moves = board.moves();
    let mut best = if depth <= 0 && !moves.is_empty() {
        search.evaluate(board)
    } else {
        ply - WON
    };
    for played in moves
        .into_iter()
        .filter(|&played| depth > 0 || board.is_capture(played))
    {
        let mut after = |next: Board| -expectimax(search, &next, depth - 1, ply + 1);
        best = best.max(if played.is_flip() {
            let sum: i32 = board
                .outcomes()
                .map(|(man, count)| i32::from(count) * after(board.after_flip(played.to, man)))
                .sum();
            sum.div_euclid(board.hidden.count_ones() as i32)
        } else {
            after(board.after(played))
        });
    }
    best
}

#[test]
fn pruning_leaves_the_value_of_expectimax() {
    let mut rng = Rng::new(5);
    let params = SearchParams::default();
    let mut engine = Engine::new(Values::default());
    for round in 0..300 {
        let board = random_board(&mut rng, 1 + round % 5, round % 7 % 5);
        let depth = 1 + round as i32 % 3;
        let mut search = engine.search(&Game::default(), &params);
        search.is_selective = false;
        let expected = expectimax(&mut search, &board, depth, 0);
        // A narrow window may only give a bound, on the right side of the value.
        let edge = expected + rng.below(2001) as i32 - 1000;
        let bound = search.negamax(&board, depth, (edge - 1, edge), 0).unwrap();
        assert!(
            if expected >= edge {
                (edge..=expected).contains(&bound)
            } else {
                (expected..edge).contains(&bound)
            },
            "{board:?}"
        );
        assert_eq!(
            search
                .negamax(&board, depth, (-WON - 1, WON + 1), 0)
                .unwrap(),
            expected,
            "{board:?}"
        );
    }
}
