//! The protocol of the dark chess tournaments, as their client speaks it.

use crate::support::Folder;

fn answers(commands: &str) -> Vec<String> {
    let out = Folder::new().feed(&["banqi", "mgtp"], commands).out;
    out.lines().map(str::to_owned).collect()
}

/// The command that sets up these men, with these counts of those that are face down.
fn init_board(men: &[(&str, &str)], counts: &str) -> String {
    let mut cells = Vec::new();
    for rank in (1..=8).rev() {
        for file in 'a'..='d' {
            let square = format!("{file}{rank}");
            let man = men.iter().find(|(at, _)| *at == square);
            cells.push(man.map_or("-", |(_, letter)| letter));
        }
    }
    format!("18 init_board {} {counts}\n", cells.join(" "))
}

const NONE_HIDDEN: &str = "0 0 0 0 0 0 0 0 0 0 0 0 0 0";

#[test]
fn mgtp_plays_on_the_upright_board() {
    let board = format!("K - - - g{}{}", " -".repeat(27), " 0".repeat(14));
    let commands = format!(
        "1 name\n7 reset_board\n9 num_moves_to_draw 180\n11 flip a1 K\n11 flip b1 p\n11 flip d8 K\n10 move a1 b1\n17 showboard\n\
         18 init_board {board}\n16 time_left red 5000\n12 genmove red\n3 known_command flip\n20 dance\n5 quit\n"
    );
    let expected = "=1 krasa\n=7\n=9\n=11\n=11\n?11 no K can be face down on d8\n?10 illegal move a1 b1\n\
        =17 XXXXXXXX/XXXXXXXX/sXXXXXXX/GXXXXXXX r A2E2R2H2C2S5g1a2e2r2h2c2s4 0 2\n=18\n=16\n=12 a8 a7\n=3 true\n?20 unknown command\n=5\n";
    assert_eq!(
        Folder::new().feed(&["banqi", "mgtp"], commands).out,
        expected
    );
}

#[test]
fn commands_go_by_the_clients_names_and_numbers() {
    let commands = "15 time_setting 900000\n40 time_setting 900000\n1\n14 read\n5 dance\n2 name\n";
    let expected = [
        "=15",
        "=40",
        "=1 krasa",
        "=14",
        "?5 unknown command",
        "=2 krasa",
    ];
    assert_eq!(answers(commands), expected);
}

#[test]
fn a_refused_command_changes_nothing() {
    let board = init_board(&[("a8", "K"), ("d1", "g")], NONE_HIDDEN);
    for step in ["a8 a7", "d1 d2"] {
        let refused = "10 move b2 b3\n11 flip a1 K\n12 genmove green\n";
        let rest = format!("10 move {step}\n17 showboard\n");
        let disturbed = answers(&format!("{board}{refused}{rest}"));
        assert!(disturbed[1..4].iter().all(|answer| answer.starts_with('?')));
        assert_eq!(disturbed[4], "=10");
        assert_eq!(disturbed[4..], answers(&format!("{board}{rest}"))[1..]);
    }
}

#[test]
fn the_counts_of_init_board_come_in_either_order() {
    let hidden = format!("18 init_board{}", " X".repeat(32));
    let start = answers("17 showboard\n");
    for counts in ["1 1 2 2 2 2 2 2 2 2 2 2 5 5", "1 2 2 2 2 2 5 1 2 2 2 2 2 5"] {
        let shown = answers(&format!("{hidden} {counts}\n17 showboard\n"));
        assert_eq!(shown[1].split(' ').nth(3), start[0].split(' ').nth(3));
    }
    // The second count is Black's general in one order, and Red's advisor in the other.
    let men = [("a8", "R"), ("d1", "r"), ("b4", "X")];
    let board = init_board(&men, "0 1 0 0 0 0 0 0 0 0 0 0 0 0");
    for (man, mark) in [("k", '='), ("G", '='), ("p", '?')] {
        let answer = &answers(&format!("{board}11 flip b4 {man}\n"))[1];
        assert!(answer.starts_with(mark), "{man}: {answer}");
    }
}

#[test]
fn no_man_is_given_away_to_a_draw_that_was_never_stated() {
    // Both men walk to and fro, and Red's step to b5 would be captured.
    let board = init_board(&[("b4", "G"), ("b6", "k")], NONE_HIDDEN);
    let round = "10 move b4 b3\n10 move b6 b7\n10 move b3 b4\n10 move b7 b6\n";
    for (rules, rounds) in [("", 10), ("", 15), ("", 45), ("9 num_moves_to_draw 8\n", 3)] {
        let moves = round.repeat(rounds);
        let commands = format!("{rules}{board}{moves}16 time_left red 5000\n12 genmove red\n");
        let answer = answers(&commands).pop().unwrap();
        assert!(answer.starts_with("=12 b4 "), "{answer}");
        assert_ne!(answer, "=12 b4 b5", "after {rounds} rounds");
    }
}
