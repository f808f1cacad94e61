//! Files as people have them, and files that krasa writes.

use std::io::Write;

use crate::support::{Folder, MORPHY, WORKED, assert_has, in_project, json, run};

const PUZZLE: &str = "p1,3r2k1/5ppp/8/8/8/8/8/RR4K1 b - - 0 1,d8d2 b1b8 d2d8 b8d8,1500,75,90,10,mate brandNewTheme,https://example.org/g,";
pub const LEGAL: &str =
    "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0";
pub const OLIVE: &str = "---\nauthors:\n  - Morphy, Paul\nalgebraic:\n  white: [Kc8, Ra1, Pb6]\n  black: [Ka8, Bb8, Pa7, Pb7]\n\
                     stipulation: \"#2\"\nsolution: |\n  1.Ra5? Bc7!\n  1.Ra1-a6 ! zugzwang.\n    1...Bb8-e5\n      2.Ra6*a7 #\n";

#[test]
fn epd() {
    let text = format!(
        "My problems\r\n\r\n# a comment\r\n{MORPHY} dm 2; c0 \"round 3; queen sacrifice\";\r\n9/8/8/8/8/8/8/8 w\r\n{MORPHY} 0 1\r\n{MORPHY} bm #-2;"
    );
    let outcome = json(&["solve", "-"], text);
    assert_eq!(
        outcome.column("status"),
        ["mate", "error", "mate", "skipped"]
    );
    assert_eq!(
        outcome.column("id"),
        ["stdin:4", "stdin:5", "stdin:6", "stdin:7"]
    );
    assert_eq!(outcome.rows()[0]["meta"]["c0"], "round 3; queen sacrifice");
    assert_has(
        &outcome.err,
        "4 records: 2 solved, 0 with no mate, 1 skipped, 0 unknown, 1 failed",
    );
}

#[test]
fn lichess_csv() {
    let header =
        "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";
    let original = format!("{header}\n{}\n", PUZZLE);
    let clean = json(&["score", "-"], &original);
    assert_eq!(clean.column("keys"), [r#"["a1a8","b1b8"]"#]);
    assert_eq!(clean.rows()[0]["main_line"][0], "b1b8");
    assert_eq!(clean.rows()[0]["meta"]["Themes"], "mate brandNewTheme");
    assert_eq!(json(&["score", "-"], PUZZLE).out, clean.out);
    assert_eq!(
        json(
            &["score", "-"],
            format!("\u{feff}{}", original.replace(',', ";"))
        )
        .out,
        clean.out
    );
    assert_eq!(
        json(&["score", "-"], PUZZLE.replace(" d2d8 b8d8", "")).column("status"),
        ["skipped"]
    );
}

#[test]
fn compressed_input() {
    let text = format!("{MORPHY}\n").repeat(50);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    let gzip = gzip.finish().unwrap();
    let plain = json(&["solve", "-"], &text).out;
    assert_eq!(json(&["solve", "-"], &gzip).out, plain);
    assert_eq!(
        json(
            &["solve", "-"],
            zstd::encode_all(text.as_bytes(), 1).unwrap()
        )
        .out,
        plain
    );
    assert_has(
        &json(&["solve", "-"], &gzip[..gzip.len() - 12]).err,
        "cannot be read",
    );
}

#[test]
fn awkward_pgn_loses_and_invents_no_game() {
    let game =
        |tags: &str, moves: &str| format!("[Event \"?\"]\n\n{tags}[Result \"*\"]\n\n{moves}\n\n");
    let games = [
        game(
            "[White \"\"Quoted\"\"]\n",
            &LEGAL.replace(
                "3. Bc4",
                "{ [%clk 0:01:00]\n\n[Not \"a tag\"] }\n\n3. Bc4 (3. d4 (3. c3) exd4)",
            ),
        ),
        game("", "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 Z0 5. Nxe5 -- *"),
        game("", "1. e4 e5 2. Ke3 *"),
        game("", "1. e4 e5 2. Cf3 *"),
        game("[Variant \"Atomic\"]\n", LEGAL),
        game("", "1. e4 { cut off"),
        game(
            "[Variant \"Chess960\"]\n[FEN \"6k1/5pp1/7p/8/8/8/8/1RK5 w B - 0 1\"]\n",
            "1. O-O-O *",
        ),
        game("", LEGAL),
    ];
    let outcome = json(&["mine", "-"], games.concat().replace('\n', "\r\n"));
    assert_eq!(outcome.column("game"), ["1", "8"]);
    assert_eq!(outcome.rows()[0]["meta"]["White"], "\"Quoted\"");
    for message in [
        "game 3: 2.Ke3 is illegal",
        "game 4: `Cf3`, at move 2, has a letter whose language is unclear; name it, as in --input-letters",
        "game 5: Atomic",
        "game 6: ",
        "8 games: 2 mates found, 1 skipped, 0 unknown, 3 failed",
    ] {
        assert_has(&outcome.err, message);
    }
    assert_has(&json(&["rank", "-"], &games[7]).err, "mine it");
}

#[test]
fn files_joined_by_cat_keep_their_games() {
    let game = format!("[Event \"a\"]\n\n{LEGAL}");
    assert_eq!(
        json(&["mine", "-"], game.repeat(3)).column("game"),
        ["1", "2", "3"]
    );
}

#[test]
fn stipulations_as_people_write_them() {
    for (tag, mate) in [
        ("Stipulation \"3#\"", "3"),
        ("Stipulation \"Mate in 3 moves\"", "3"),
        ("Event \"Checkmate in 3\"", "3"),
        ("Event \"Best mate in 2020\"", "2"),
        ("Event \"Helpmate in 2\"", "null"),
    ] {
        assert_eq!(
            json(&["solve", "-"], format!("[{tag}]\n[FEN \"{MORPHY}\"]\n\n*")).column("mate"),
            [mate],
            "{tag}"
        );
    }
    assert_eq!(
        json(&["solve", "-"], format!("{MORPHY} #3 # by Morphy")).column("mate"),
        ["3"]
    );
    assert_eq!(
        json(
            &["solve", "-"],
            format!("note,fen,mate\n\"two\nlines\",{MORPHY},3.0")
        )
        .column("mate"),
        ["3"]
    );
}

#[test]
fn latin_1_names_the_flag() {
    let bytes = [&b"[White \"R\xe9ti\"]\n\n"[..], LEGAL.as_bytes()].concat();
    assert_has(&json(&["mine", "-"], &bytes).err, "--encoding");
    assert_eq!(
        json(&["mine", "-", "--encoding=latin1"], &bytes).rows()[0]["meta"]["White"],
        "Réti"
    );
}

#[test]
fn olive() {
    let bomb: String = (1..9)
        .map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9)))
        .collect();
    let entries = [
        OLIVE.to_owned(),
        OLIVE.replace("#2", "h#2"),
        OLIVE.replace("Ra1,", "Ga1,"),
        format!("{OLIVE}twins:\n  b: Move a1 a2\n"),
        OLIVE.replace("[Kc8", "[[Kc8"),
        format!("{OLIVE}a0: &a0 x\n{bomb}"),
        format!("{OLIVE}deep: {}{}\n", "[".repeat(100), "]".repeat(100)),
    ];
    let outcome = json(&["score", "-"], entries.concat());
    assert_eq!(
        outcome.column("status"),
        [
            "mate", "solved", "skipped", "mate", "error", "error", "error"
        ]
    );
    assert_eq!(outcome.column("main_line")[0], r#"["a1a6","b8e5","a6a7"]"#);
    assert_eq!(outcome.rows()[0]["meta"]["authors"], "Morphy, Paul");
}

#[test]
fn an_oversized_record_spoils_only_itself() {
    let outcome = json(
        &["solve", "-"],
        format!(
            "{MORPHY}\n{MORPHY} c0 \"{}\";\n{MORPHY}\n",
            "x".repeat(5 << 20)
        ),
    );
    assert_eq!(outcome.column("status"), ["mate", "error", "mate"]);
    assert_has(&outcome.err, "limit of 4 MiB");
}

#[test]
fn own_output_reads_back_to_the_same_scores() {
    let problems = in_project("samples/problems.epd");
    let original = json(&["score", &problems], "");
    for format in ["epd", "pgn", "json", "csv"] {
        let again = json(
            &["score", "-"],
            Folder::new()
                .run(&["score", &problems, "--format", format])
                .out,
        );
        for field in ["id", "fen", "mate", "score", "main_line"] {
            assert_eq!(
                again.column(field),
                original.column(field),
                "{field} in {format}"
            );
        }
    }
}

#[test]
fn epd_claims_only_what_was_proved() {
    let denied = run(&["solve", WORKED, "--mate=2", "--format=epd"]).out;
    assert!(!denied.contains(" dm "), "{denied}");
    assert_eq!(json(&["solve", "-"], denied).column("status"), ["no-mate"]);
    let first = run(&["solve", WORKED, "--first", "--format=epd"]).out;
    assert_has(&first, "krasa_complete false;");
}

#[test]
fn names_stay_text() {
    for name in ["=SUM(A1)", "</script><b>", "a\"}]\\", "x; id \"y\""] {
        let input =
            serde_json::json!({ "id": name, "fen": MORPHY, "meta": { "White": name } }).to_string();
        let write = |format| {
            Folder::new()
                .feed(&["score", "-", "--format", format], &input)
                .out
        };
        for format in ["epd", "pgn"] {
            let again = json(&["solve", "-"], write(format));
            assert_eq!(
                (again.column("id"), &again.rows()[0]["meta"]["White"]),
                (vec![name.into()], &name.into())
            );
        }
        let table = write("csv");
        let row = csv::Reader::from_reader(table.as_bytes())
            .records()
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(
            row[0],
            format!("{}{name}", if name.starts_with('=') { "'" } else { "" })
        );
        assert!(!write("html").contains("<b>") && !write("svg").contains("<b>"));
    }
}

#[test]
fn other_stipulations_are_not_solved_as_directmates() {
    for (stipulation, read) in [
        ("h#2", "h#2"),
        ("H#2", "h#2"),
        ("ser-h#2", "ser-h#2"),
        ("ser-r#2", "null"),
        ("h=2", "h=2"),
        ("h# 2", "h#2"),
    ] {
        for text in [
            format!("{MORPHY} {stipulation}"),
            format!("fen,stipulation\n{MORPHY},{stipulation}"),
        ] {
            assert_eq!(
                json(&["solve", "-"], &text).column("stipulation"),
                [read],
                "{text}"
            );
        }
    }
    for other in ["Elo=1500", "bm O-O# Qh7#;"] {
        assert_eq!(
            json(&["solve", "-"], format!("{MORPHY} {other}")).column("status"),
            ["mate"]
        );
    }
}

#[test]
fn a_word_that_is_no_move_is_named() {
    assert_has(
        &json(&["mine", "-"], LEGAL.replace("Bxd1", "♝")).err,
        "`♝`, at move 5, is not a move",
    );
    let annotated = LEGAL.replace("Bxd1", "5...Bxd1??+- $4 N");
    assert_eq!(json(&["mine", "-"], annotated).column("mate"), ["2"]);
}

#[test]
fn pgn_without_event_tags_keeps_its_games_apart() {
    for rest in ["\n\n", "\n{mate in two}\n", " 1. Ra6 1-0\n"] {
        let problems = format!("[FEN \"{MORPHY}\"]{rest}").repeat(2);
        assert_eq!(
            json(&["solve", "-"], problems).column("status"),
            ["mate", "mate"],
            "{rest}"
        );
    }
    for games in [
        format!("1. e4 1-0\n{{Legal's mate}} {LEGAL}"),
        format!("1. e4 1-0\n{}", LEGAL.replace('.', "")),
        format!("[White \"a\"]\n1. e4 {{cut off\n[White \"b\"]\n{LEGAL}"),
    ] {
        assert_eq!(
            json(&["mine", "-"], &games).column("game"),
            ["2"],
            "{games}"
        );
    }
    assert_eq!(
        json(&["mine", "-"], format!("1. e4 1-0 {LEGAL}")).column("game"),
        ["2"]
    );
}

#[test]
fn csv_rows_are_neither_lost_nor_invented() {
    for table in [
        format!("mate,fen\n#2,{MORPHY}\n# a comment\n#2,{MORPHY}"),
        format!("#,fen\n1,{MORPHY}\n2,{MORPHY}"),
        format!("fen,pgn\n{MORPHY},\"[Round \"\"1\"\"]\n[FEN \"\"{MORPHY}\"\"]\"\n{MORPHY},x"),
        format!("fen,note\n{MORPHY},\"a stray quote\n{MORPHY},x"),
    ] {
        assert_eq!(
            json(&["solve", "-"], &table).column("status"),
            ["mate", "mate"],
            "{table}"
        );
    }
}

#[test]
fn a_column_added_to_own_csv_is_kept() {
    let table = Folder::new()
        .feed(&["score", "-", "--format=csv"], format!("{MORPHY} c0 a;"))
        .out;
    let (header, row) = table.split_once('\n').unwrap();
    let again = json(&["solve", "-"], format!("stars,{header}\n5,{row}"));
    assert_eq!(
        again.rows()[0]["meta"],
        serde_json::json!({ "c0": "a", "stars": "5" })
    );
    for (header, row) in [
        (format!("battery,{header}"), format!("2.5,{row}")),
        (format!("{header},battery"), row.replace('\n', ",2.5\n")),
        (
            header.replace(",link,", ",link,battery,"),
            row.replace(",a,,", ",a,,2.5,"),
        ),
    ] {
        let again = json(&["solve", "-"], format!("{header}\n{row}"));
        assert_eq!(
            again.rows()[0]["meta"],
            serde_json::json!({ "c0": "a", "battery": "2.5" }),
            "{header}"
        );
    }
}

#[test]
fn fields_survive_being_written() {
    let table = format!("id,fen,автор,номер,date\n\x1b[0m=1\x1b],{MORPHY},Morphy,No. 7,1 May 1859");
    let write = |format| {
        Folder::new()
            .feed(&["score", "-", "--format", format], &table)
            .out
    };
    for format in ["epd", "pgn"] {
        let fields = json(&["solve", "-"], write(format)).rows()[0]["meta"].to_string();
        assert!(
            fields.contains("\"Morphy\"") && fields.contains("\"No. 7\""),
            "{fields}"
        );
    }
    assert_has(&write("csv"), &format!("\n [0m=1 ],{MORPHY}"));
    assert_has(&write("csv"), ",1859,");
}

#[test]
fn a_tag_that_is_repeated_after_thousands_starts_the_next_game() {
    let tags: String = (0..40_000).map(|n| format!("[T{n} \"\"]\n")).collect();
    let problem = format!("{tags}[FEN \"{MORPHY}\"]\n");
    let outcome = json(&["solve", "-"], format!("{problem}[FEN \"{WORKED}\"]\n"));
    assert_eq!(outcome.column("mate"), ["2", "3"]);
}

#[test]
fn no_output_holds_a_character_that_commands_a_display() {
    let commands = [
        '\0', '\x07', '\r', '\x1b', '\x7f', '\u{9b}', '\u{202e}', '\u{2067}',
    ];
    let name: String = commands.iter().flat_map(|&c| ['x', c]).collect();
    let input = serde_json::json!({
        "id": name, "fen": MORPHY, "meta": { "White": name, "authors": name, &name: "v" }
    });
    for format in [
        "text", "json", "csv", "epd", "pgn", "html", "svg", "latex", "olv",
    ] {
        let arguments = ["score", "-", "--fields", "--format", format];
        let outcome = Folder::new().feed(&arguments, input.to_string());
        assert_eq!(outcome.code, 0, "{format}");
        assert!(
            !(outcome.out + &*outcome.err).contains(commands),
            "{format}"
        );
    }
    assert_eq!(
        json(&["solve", "-"], input.to_string()).column("id"),
        [name]
    );
}

#[test]
fn only_an_id_that_is_a_place_loses_its_folders() {
    for (id, shared) in [
        ("/r/puzzles 3/1999", "/r/puzzles 3/1999"),
        ("/home/anna/best.epd:12", "best.epd:12"),
        ("C:\\games\\club.pgn:3 ply 40", "club.pgn:3 ply 40"),
    ] {
        let input = serde_json::json!({ "id": id, "fen": MORPHY }).to_string();
        for format in ["epd", "pgn"] {
            let written = Folder::new().feed(&["solve", "-", "--format", format], &input);
            assert_eq!(json(&["solve", "-"], written.out).column("id"), [shared]);
        }
    }
}
