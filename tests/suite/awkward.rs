//! What is forgiven in input, a case for each kind.

use std::io::Write;

use crate::formats::{LEGAL, OLIVE};
use crate::support::{MORPHY, assert_has, json, run};

#[test]
fn a_game_reads_the_same_however_it_is_written() {
    let respelt = |pairs: &[(&str, &str)]| {
        pairs
            .iter()
            .fold(LEGAL.to_owned(), |text, (old, new)| text.replace(old, new))
    };
    for moves in [
        LEGAL.replace(' ', "\u{a0}"),
        LEGAL.replace(' ', "\u{b}"),
        respelt(&[
            ("Nf3", "Ng1-f3"),
            ("Bxd1", "Bg4*d1"),
            ("e4", "e2e4"),
            ("Nxe5", "Nf3:e5"),
        ]),
        respelt(&[("N", "♘"), ("B", "♝"), ("K", "♚")]),
        respelt(&[("N", "S"), ("B", "L")]),
        respelt(&[("Bxd1", "Bxd1+-"), ("Bxf7+", "Bxf7++"), ("1-0", "1–0")]),
        respelt(&[("Bxd1", "Bxd1±"), ("1-0", "1:0")]),
    ] {
        let outcome = json(&["mine", "-"], format!("[Event \"x\"]\n\n{moves}\n"));
        assert_eq!(
            (outcome.column("ply"), outcome.column("outcome")),
            (vec!["10".into()], vec!["mated".into()]),
            "{moves}"
        );
    }
    let french = respelt(&[("N", "C"), ("B", "F"), ("K", "R")]);
    assert_has(&json(&["mine", "-"], &french).err, "--input-letters");
    assert_eq!(
        json(&["mine", "-", "--input-letters=french"], &french).column("ply"),
        ["10"]
    );
    for result in ["1/2", "½-½"] {
        let drawn = format!(
            "[Result \"1/2-1/2\"]\n\n{}",
            LEGAL.replace("Bxf7+ Ke7 7. Nd5# 1-0", &format!("Kxd1 {result}"))
        );
        assert_eq!(
            json(&["mine", "-"], drawn).column("outcome"),
            ["missed"],
            "{result}"
        );
    }
}

#[test]
fn a_game_cut_off_in_a_tag_spoils_only_itself() {
    let outcome = json(
        &["mine", "-"],
        format!("[Event \"a\"]\n[Site \"b\n[Event \"c\"]\n\n{LEGAL}"),
    );
    assert_eq!(
        (&outcome.rows()[0]["meta"]["Event"], outcome.code),
        (&"c".into(), 1)
    );
}

#[test]
fn chess960_needs_no_variant_tag_and_warnings_need_no_mate() {
    let shuffled = json(
        &["mine", "-"],
        "[FEN \"1k6/8/8/8/8/8/8/1K5R w K - 0 1\"]\n\n1. O-O Ka7 *",
    );
    assert_eq!(
        (shuffled.code, shuffled.err.contains("warning")),
        (0, false),
        "{}",
        shuffled.err
    );
    assert_has(
        &json(
            &["mine", "-"],
            "[FEN \"1k6/8/8/8/8/8/8/1K6 w q - 0 1\"]\n\n1. Ka1 *",
        )
        .err,
        "castling rights were dropped",
    );
}

#[test]
fn a_problem_reads_the_same_however_it_is_written() {
    for text in [
        format!("[fen \"{MORPHY}\"]\n\n1. Ra6 ba6 2. b7#"),
        format!("[Event Club]\n[FEN \"{MORPHY}\"]\n\n1. Ra1-a6 b7*a6 2. b7# *"),
        format!("[Event \"two\nlines\"]\n[FEN \"{MORPHY}\"]\n\n1.Ta6 bxa6 *"),
        format!("Morphy's\n{MORPHY}\n1.Ra6 bxa6\n"),
        format!("{MORPHY} 0 31|Morphy's|1. Ra6 bxa6"),
        format!(" Fen , MAIN LINE\n{MORPHY},1.ra6 bxa6"),
        OLIVE
            .replace("Bb8-e5", "b7*a6")
            .replace("Ra6*a7", "b6-b7")
            .replace("Ra5?", "Ra1*a7 + ?"),
    ] {
        let outcome = json(&["score", "-", "--set=main-line.capture=-1"], &text);
        assert_eq!(
            (outcome.column("main_line"), &*outcome.err),
            (vec![r#"["a1a6","b7a6","b6b7"]"#.into()], ""),
            "{text}"
        );
    }
    let promotion = json(
        &["solve", "-"],
        "[FEN \"7k/P5pp/8/8/8/8/8/K7 w - - 0 1\"]\n\n1. a8Q# 1-0",
    );
    assert_eq!(
        (promotion.column("keys"), &*promotion.err),
        (vec![r#"["a7a8q","a7a8r"]"#.into()], "")
    );
    let table = format!("Puzzle Id,fen,Moves\nx,{MORPHY},2");
    assert_eq!(json(&["solve", "-"], table).column("id"), ["x"]);
}

#[test]
fn a_bad_move_in_a_solution_only_warns() {
    for text in [
        format!("{MORPHY} pv Ra6 Qh1;"),
        format!("[FEN \"{MORPHY}\"]\n\n1. Ra6 Qh1 *"),
    ] {
        let outcome = json(&["score", "-"], text);
        assert_eq!(
            (outcome.column("status"), outcome.code),
            (vec!["mate".into()], 0)
        );
        assert_has(&outcome.err, "Qh1");
    }
}

#[test]
fn castling_and_en_passant_follow_the_codex() {
    let castles = |text: &str| json(&["solve", "-", "--mate=1"], text).out.contains("e1c1");
    let board = "8/8/8/8/8/8/R7/R3K1k1";
    let olive = "algebraic:\n  white: [Ke1, Ra1, Ra2]\n  black: [Kg1]\nstipulation: \"#1\"\n";
    assert!(
        castles(board) && castles(&format!("{board} w")) && !castles(&format!("{board} w - -"))
    );
    assert!(
        castles(&format!("{olive}options: [MaxTime 5]"))
            && !castles(&format!("{olive}options: [NoCastling a1]"))
    );
    let passing =
        "algebraic:\n  white: [Kc7, Pa5]\n  black: [Ka7, Ra8, Pa6, Pb5]\nstipulation: \"#1\"\n";
    assert_eq!(json(&["solve", "-"], passing).column("status"), ["no-mate"]);
    assert_eq!(
        json(
            &["solve", "-"],
            format!("{passing}options: [EnPassant b7b6b5]")
        )
        .column("keys"),
        [r#"["a5b6"]"#]
    );
    assert_has(
        &json(&["solve", "-"], format!("{passing}solution: 1.a5*b6 ep. #")).err,
        "retro argument",
    );
}

#[test]
fn an_olive_source_becomes_a_credit() {
    let source = "source:\n  name: Clipper\n  date: {year: 1856}\n  issue: 06\naward:\n  distinction: 2nd Prize\n";
    let outcome = crate::support::Folder::new().feed(&["solve", "-"], format!("{OLIVE}{source}"));
    assert_has(&outcome.out, "Morphy, Paul, Clipper, 1856, 2nd Prize");
    assert_eq!(
        json(&["solve", "-"], format!("{OLIVE}{source}")).rows()[0]["meta"]["source-issue"],
        "06"
    );
}

#[test]
fn epd_operands_keep_their_types() {
    let written = run(&[
        "solve",
        &format!("{MORPHY} dm 3; am Ra2 Ra3; ce -5; noop; c1 \"7\";"),
        "--format=epd",
    ])
    .out;
    assert_has(&written, " dm 2; krasa_mate 3; ");
    assert_has(&written, " am Ra2 Ra3; ce -5; noop; c1 \"7\";");
    assert_eq!(json(&["solve", "-"], written).column("mate"), ["3"]);
}

#[test]
fn an_archive_with_a_long_window_opens() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(29).unwrap();
    encoder
        .write_all(MORPHY.as_bytes())
        .and_then(|()| encoder.flush())
        .unwrap();
    assert_eq!(
        json(&["solve", "-"], encoder.finish().unwrap()).column("status"),
        ["mate"]
    );
}
