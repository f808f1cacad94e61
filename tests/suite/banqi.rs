//! Dark chess: its rules and tables against slow, obvious ones, and its commands.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::AtomicBool;

use krasa::banqi::{
    Cell, Colour, Deal, End, Ending, Engine, Game, Position, SearchParams, Values, Verdict,
};
use krasa::solver::TableBuilder;

use crate::generate::Positions;
use crate::support::{Folder, assert_has, run};

fn naive_moves(position: &Position) -> BTreeSet<String> {
    let (cells, mut moves) = (position.cells(), BTreeSet::new());
    let name = |square: usize| format!("{}{}", &"abcdefgh"[square % 8..][..1], square / 8);
    let rank = |letter: char| "GAERHCS".find(letter.to_ascii_uppercase()).unwrap();
    for (from, to) in (0..32).flat_map(|from| (0..32).map(move |to| (from, to))) {
        let stride = if from / 8 == to / 8 { 1 } else { 8 };
        let between: Vec<usize> = (usize::min(from, to)..from.max(to))
            .step_by(stride)
            .skip(1)
            .collect();
        let is_legal = match (cells[from], cells[to]) {
            (Cell::FaceDown, _) => from == to,
            _ if from / 8 != to / 8 && from % 8 != to % 8 => false,
            (Cell::FaceUp(man), _) if Some(man.colour()) != position.turn() => false,
            (Cell::FaceUp(_), Cell::Empty) => between.is_empty(),
            (Cell::FaceUp(man), Cell::FaceUp(prey)) if man.colour() != prey.colour() => {
                match (rank(man.letter()), rank(prey.letter())) {
                    (5, _) => {
                        between
                            .iter()
                            .filter(|&&square| cells[square] != Cell::Empty)
                            .count()
                            == 1
                    }
                    (0, 6) => false,
                    (6, 0) => between.is_empty(),
                    (hunter, prey) => hunter <= prey && between.is_empty(),
                }
            }
            _ => false,
        };
        moves.extend(is_legal.then(|| [name(from), name(to)].concat()));
    }
    moves
}

#[test]
fn moves_equal_those_of_a_naive_generator() {
    let (mut chance, mut jumps) = (Positions(7), 0);
    for seed in 0..30 {
        let mut game = Game::default();
        let deal = Deal::new(game.position(), seed);
        while game.end().is_none() {
            let (position, moves) = (*game.position(), game.position().moves());
            assert_eq!(
                BTreeSet::from_iter(moves.iter().map(ToString::to_string)),
                naive_moves(&position),
                "{position}"
            );
            assert_eq!(
                position.to_string().parse::<Position>().unwrap().moves(),
                moves
            );
            let played = moves[chance.below(moves.len() as u32) as usize];
            jumps += usize::from(
                ![0, 1, 8].contains(&played.squares()[0].abs_diff(played.squares()[1])),
            );
            deal.play(&mut game, played).unwrap();
        }
    }
    assert!(jumps > 20, "{jumps}");
}

#[test]
fn a_bad_position_is_told_its_cause() {
    for (position, cause) in [
        ("G7/8/8 r -", "3 ranks"),
        ("G8/8/8/s7 r -", "rank 3 has 9 squares"),
        ("K7/8/8/s7 r -", "`K` on rank 3"),
        ("GG6/8/8/s7 r -", "2 red generals"),
        ("GX6/8/8/s7 r G1", "2 red generals"),
        ("GX6/8/8/s7 r -", "1 face down, and the pool 0"),
        ("G7/8/8/s7 w -", "r, b or -"),
        ("G7/8/8/s7 - -", "once a man has been flipped"),
        ("G7/8/8/s7 r - x", "the clock"),
        ("G7/8/8/s7", "a turn and a pool"),
        ("GXX5/8/8/s7 r A2", "with 2 face down"),
        ("GAAE4/8/8/ss6 r -", "has 6"),
    ] {
        let outcome = run(&["banqi", "probe", position]);
        assert_eq!(outcome.code, 2);
        assert_has(&outcome.err, cause);
    }
}

#[test]
fn the_draw_rules_end_a_game() {
    let play = |game: &mut Game, moves: &str| {
        moves
            .split(' ')
            .for_each(|word| game.play(word.parse().unwrap(), None).unwrap())
    };
    let mut game = Game::new("G7/8/8/7s r - 30".parse().unwrap());
    play(&mut game, "a3b3 h0g0 b3a3 g0h0 a3b3 h0g0 b3a3");
    assert_eq!(game.end(), None);
    let mut other = game.clone();
    play(&mut game, "g0h0");
    play(&mut other, "g0g1 a3a2 g1g2");
    assert_eq!(
        (game.end(), other.end()),
        (Some(End::Repetition), Some(End::Quiet))
    );
}

/// The last of the men is face down, if one is.
fn ending(chance: &mut Positions, men: &str, has_hidden: bool) -> Position {
    let mut cells = ['1'; 32];
    for (index, man) in men.char_indices() {
        let square = std::iter::repeat_with(|| (chance.below(4) + 8 * chance.below(3)) as usize)
            .find(|&square| cells[square] == '1')
            .unwrap();
        cells[square] = if has_hidden && index == men.len() - 1 {
            'X'
        } else {
            man
        };
    }
    let (rows, pool) = (
        cells.chunks(8).map(String::from_iter).collect::<Vec<_>>(),
        if has_hidden {
            &men[men.len() - 1..]
        } else {
            "-"
        },
    );
    format!(
        "{} {} {pool}",
        rows.join("/"),
        ["r", "b"][chance.below(2) as usize]
    )
    .parse()
    .unwrap()
}

/// The plies to the end, if that can be forced within `plies`.
fn forward(
    position: &Position,
    plies: u32,
    known: &mut HashMap<(String, u32), Option<u32>>,
) -> Option<u32> {
    let key = (position.to_string().split(' ').take(3).collect(), plies);
    if position.moves().is_empty() || plies == 0 {
        return position.moves().is_empty().then_some(0);
    } else if let Some(&length) = known.get(&key) {
        return length;
    }
    let lengths: Vec<_> = position
        .moves()
        .into_iter()
        .map(|played| forward(&position.after(played, None).unwrap(), plies - 1, known))
        .collect();
    let win = lengths
        .iter()
        .flatten()
        .filter(|&length| length % 2 == 0)
        .min()
        .copied();
    let length = win
        .or_else(|| {
            lengths
                .into_iter()
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .max()
        })
        .map(|length| length + 1);
    known.insert(key, length);
    length
}

fn verdict(position: &Position) -> Verdict {
    Verdict::of(position, &TableBuilder::new(&AtomicBool::new(false))).unwrap()
}

#[test]
fn the_tables_agree_with_a_forward_search() {
    let (mut chance, mut decided) = (Positions(8), 0);
    for men in [
        "Ss", "Gs", "AA", "ACh", "hhA", "Ggs", "CCa", "csG", "CEec", "gCSa",
    ] {
        for round in 0..12 {
            let (position, plies) = (
                ending(&mut chance, men, round % 2 == 0),
                if men.len() < 4 { 8 } else { 6 },
            );
            let verdict = verdict(&position);
            assert_eq!(
                verdict.plies.filter(|&length| length <= plies),
                forward(&position, plies, &mut HashMap::new()),
                "{position}"
            );
            let end = verdict
                .line
                .iter()
                .fold(position, |at, &played| at.after(played, None).unwrap());
            if let Some(length) = verdict.plies {
                assert!(end.moves().is_empty() && verdict.line.len() == length as usize);
                assert_eq!(
                    verdict.result,
                    if length % 2 == 1 {
                        Ordering::Greater
                    } else {
                        Ordering::Less
                    }
                );
                decided += usize::from((3..=plies).contains(&length));
            }
        }
    }
    assert!(decided > 15, "{decided}");
}

#[test]
fn sets_that_capture_alike_share_a_table() {
    let names: Vec<String> = Ending::up_to(2).iter().map(ToString::to_string).collect();
    // Two face-up enemies: equals, a superior, two cannons, and a cannon with and without a hunter.
    assert_eq!(
        names.iter().filter(|name| !name.contains('(')).count(),
        5,
        "{names:?}"
    );
}

#[test]
fn a_won_ending_is_converted_before_the_draw_rule_takes_it() {
    let (mut chance, mut order, mut hurried) = (Positions(9), SearchParams::default(), 0);
    let mut engine = Engine::new(Values::default());
    order.depth = Some(1);
    for _ in 0..30 {
        let position = ending(&mut chance, "AEhh", false);
        let Some(plies) = verdict(&position).plies else {
            continue;
        };
        let mut game = Game::new(position);
        game.quiet_plies = 26;
        while game.end().is_none() {
            game.play(
                engine.choose(&game, &order, &mut |_| {}).unwrap().line[0],
                None,
            )
            .unwrap();
        }
        assert_eq!(game.end(), Some(End::Won(Colour::Red)), "{position}");
        hurried += usize::from(plies > 26);
    }
    assert!(hurried > 0);
}

#[test]
fn the_engine_beats_a_shallow_one() {
    let (mut engine, mut order, mut wins) =
        (Engine::new(Values::default()), SearchParams::default(), 0);
    order.shuns_tables = true;
    for seed in 0..4 {
        let (mut game, mut is_deep) = (Game::default(), seed % 2 == 0);
        let (deal, mut shallow) = (
            Deal::new(game.position(), seed),
            Engine::new(Values::default()),
        );
        while game.end().is_none() {
            order.depth = Some(if is_deep { 7 } else { 1 });
            let played = if is_deep { &mut engine } else { &mut shallow }
                .choose(&game, &order, &mut |_| {})
                .unwrap()
                .line[0];
            deal.play(&mut game, played).unwrap();
            is_deep = !is_deep;
        }
        wins += usize::from(!is_deep && matches!(game.end(), Some(End::Won(_))));
    }
    assert!(wins >= 3, "{wins}");
}

#[test]
fn probe_gives_json() {
    let row = &run(&[
        "banqi",
        "probe",
        "Ga6/8/8/8",
        "r",
        "-",
        "0",
        "1",
        "--format=json",
    ])
    .rows()[0];
    assert_eq!(
        [&row["result"], &row["plies"], &row["line"]].map(ToString::to_string),
        ["\"win\"", "1", "[\"a3b3\"]"]
    );
    let row = &run(&["banqi", "probe", "C7/8/8/7s b -", "--format=json"]).rows()[0];
    assert!(row["result"] == "draw" && row["plies"].is_null());
}

#[test]
fn uci_answers_and_names_what_is_wrong() {
    let commands = "uci\nisready\nposition fen G1a5/8/8/8 b - 0 1 moves c3b3\ngo nodes 500\n\
        position fen G7/8/8/7s r - moves a3c3\ngo movetime 10\nposition startpos\ngo infinite\nstop\nquit\n";
    let out = Folder::new().feed(&["banqi", "uci"], commands).out;
    for part in [
        "uciok",
        "readyok",
        "illegal move a3c3: a man moves one step",
    ] {
        assert_has(&out, part);
    }
    let moves: Vec<&str> = out
        .lines()
        .filter_map(|line| line.strip_prefix("bestmove "))
        .collect();
    assert!(
        moves[..2] == ["a3b3", "(none)"] && moves[2][..2] == moves[2][2..],
        "{out}"
    );
}

#[test]
fn the_tail_of_an_overlong_line_is_no_command() {
    let input = format!("{} isready\nuci\n", " ".repeat(1 << 20));
    for protocol in ["uci", "mgtp"] {
        let out = Folder::new().feed(&["banqi", protocol], &input).out;
        assert_has(out.lines().next().unwrap(), "more than 1 MiB");
        assert!(!out.contains("readyok"), "{out}");
    }
}

#[test]
fn uci_plays_on_past_its_limit_of_quiet_plies() {
    let input = "position fen 8/8/3A1g2/8 r - 52 27\ngo depth 4\n";
    let out = Folder::new().feed(&["banqi", "uci"], input).out;
    assert_has(&out, "bestmove");
    assert!(!out.contains("bestmove d1e1"), "{out}");
}

#[test]
fn a_game_at_the_terminal_ends() {
    let out = Folder::new()
        .feed(
            &[
                "banqi",
                "play",
                "--position",
                "GX6/8/8/8 r a1",
                "--movetime=20",
                "--chinese",
            ],
            "h0\nA3 a2\nback\nb3\nquit\n",
        )
        .out;
    for part in [
        "帥",
        "h0 is empty",
        "You play a3a2",
        "krasa flips b3: the black advisor",
        "You flip b3",
    ] {
        assert_has(&out, part);
    }
    assert_has(
        &Folder::new()
            .feed(&["banqi", "play", "--position", "Ga6/8/8/8 r -"], "a3b3\n")
            .out,
        "You win as red.",
    );
}
