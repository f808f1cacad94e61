//! Any record, written in any format that krasa reads, comes back as it was, or the writer warns.

use krasa::shakmaty::{Chess, Color, Position, Role, Square, san::San};
use serde_json::{Value, json};

use crate::generate::{Positions, fen};
use crate::support::{Folder, MORPHY, Outcome, assert_has};

const FORMATS: [&str; 5] = ["json", "csv", "epd", "pgn", "olv"];
const STIPULATIONS: [&str; 10] = [
    "#1", "#2", "#2", "=1", "h#1", "h#1.5", "s#1", "r#1", "ser-#2", "ser-h#2",
];
const TEXTS: [&str; 10] = [
    "Loyd, Samuel",
    "Dluhoš; 李",
    "say \"no\"",
    "back\\slash",
    "=SUM(A1)",
    "[a] {b} %c #d",
    "007",
    "null",
    "a: b",
    "two\nlines",
];
const FIELD_NAMES: [&str; 5] = ["c0", "Rating", "source", "автор", "first seen"];
/// What a record asks of each part, and what becomes of it.
const PART_FIELDS: [&str; 12] = [
    "twin",
    "duplex",
    "zero_position",
    "fen",
    "stipulation",
    "status",
    "keys",
    "solutions",
    "set_play",
    "asks_set_play",
    "faults",
    "wrong_keys",
];

/// Makes up records. Each has the id `r` and its number, perhaps with an awkward text.
struct Records {
    random: Positions,
    count: usize,
}

impl Records {
    fn one_in(&mut self, odds: u32) -> bool {
        self.random.below(odds) == 0
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.below(items.len() as u32) as usize].clone()
    }

    fn position(&mut self) -> Chess {
        let is_quiet = |position: &Chess| !position.is_check() && !position.is_game_over();
        self.random.find(is_quiet).unwrap()
    }

    fn id(&mut self) -> String {
        self.count += 1;
        if self.one_in(4) {
            let text = self.pick(&TEXTS[..9]);
            format!("r{} {text}", self.count)
        } else {
            format!("r{}", self.count)
        }
    }

    fn twins(&mut self, position: &Chess) -> Vec<String> {
        let board = position.board();
        let men = Vec::from_iter(board.occupied() & !board.kings());
        let is_inner = |square: &Square| (Square::A2..Square::A8).contains(square);
        let free: Vec<Square> = (!board.occupied()).into_iter().filter(is_inner).collect();
        let mut twins = Vec::new();
        for _ in 0..self.pick(&[0, 0, 1, 2, 3]) {
            let changes = [
                format!("Move {} {}", self.pick(&men), self.pick(&free)),
                format!("Remove {}", self.pick(&men)),
                format!("Add Black S{}", self.pick(&free)),
                format!("Stipulation {}", self.pick(&STIPULATIONS)),
                "Mirror a1<-->h1".into(),
                "PolishType".into(),
                "Substitute R B".into(),
            ];
            let start = if self.one_in(4) { "Continued " } else { "" };
            twins.push(format!("{start}{}", self.pick(&changes)));
        }
        twins
    }

    fn options(&mut self) -> Vec<&'static str> {
        let options = ["SetPlay", "WhiteToPlay", "Duplex", "NoCastling a1h8"];
        options.into_iter().filter(|_| self.one_in(5)).collect()
    }

    /// A position with all its rights, its own keys, and fields of any name.
    fn in_json(&mut self) -> String {
        let position = self.position();
        let mut fields = serde_json::Map::new();
        for name in FIELD_NAMES {
            if self.one_in(3) {
                fields.insert(name.into(), self.pick(&TEXTS).into());
            }
        }
        let mut fen = fen(&position);
        if !self.one_in(8) {
            fen = fen.rsplitn(3, ' ').last().unwrap().into();
        }
        let mut record = json!({ "id": self.id(), "fen": fen, "meta": fields });
        record["stipulation"] = self.pick(&STIPULATIONS).into();
        record["intended"] = self.pick(&[None, None, Some(2), Some(3)]).into();
        if self.one_in(2) {
            let key = self.pick(&position.legal_moves());
            record["own_keys"] = json!([key.to_uci(position.castles().mode()).to_string()]);
        }
        format!("{record}\n")
    }

    fn in_olive(&mut self) -> String {
        let position = self.position();
        let (white, black) = (men(&position, Color::White), men(&position, Color::Black));
        let mut entry = json!({ "id": self.id(), "algebraic": { "white": white, "black": black } });
        entry["stipulation"] = self.pick(&STIPULATIONS).into();
        entry["options"] = self.options().into();
        entry["authors"] = json!([self.pick(&TEXTS)]);
        for (label, twin) in ('b'..).zip(self.twins(&position)) {
            entry["twins"][label.to_string()] = twin.into();
        }
        if self.one_in(3) {
            entry["intended-solutions"] = "2".into();
        }
        if self.one_in(3) {
            let key = San::from_move(&position, self.pick(&position.legal_moves()));
            entry["solution"] = format!("1.{key} !").into();
        }
        format!("--- {entry}\n")
    }

    fn in_popeye(&mut self) -> String {
        let position = self.position();
        let white = men(&position, Color::White).join(" ");
        let black = men(&position, Color::Black).join(" ");
        let mut text = format!("BeginProblem\nTitle {}\n", self.id());
        text += &format!("Pieces White {white} Black {black}\n");
        text += &format!("Stipulation {}\n", self.pick(&STIPULATIONS));
        text += &format!("Option NoBoard {}\n", self.options().join(" "));
        if self.one_in(3) {
            text += "Remark 2 solutions\n";
        }
        let twins = self.twins(&position);
        for (index, twin) in twins.iter().enumerate() {
            let is_zero = index == 0 && twins.len() > 1 && self.one_in(3);
            let command = if is_zero { "ZeroPosition" } else { "Twin" };
            text += &format!("{command} {twin}\n");
        }
        text + "EndProblem\n"
    }
}

fn men(position: &Chess, side: Color) -> Vec<String> {
    let name = |square: Square| match position.board().role_at(square).unwrap() {
        Role::Knight => format!("S{square}"),
        role => format!("{}{square}", role.upper_char()),
    };
    position
        .board()
        .by_color(side)
        .into_iter()
        .map(name)
        .collect()
}

fn run(command: &str, input: &str, format: &str) -> Outcome {
    let mut arguments = vec![command, "-", "--no-tables", "--fields", "--format", format];
    arguments.extend((command == "score").then_some("--weights=problemist"));
    Folder::new().feed(&arguments, input)
}

/// A record that leaves the number open intends all the solutions that it has.
fn intended_count(part: &Value) -> usize {
    match part["solutions"].as_array() {
        Some(solutions) if part["any_count"] == true => solutions.len().max(1),
        _ => part["intended"].as_u64().unwrap_or(1) as usize,
    }
}

/// What tells one problem from another.
fn essence(row: &Value) -> Vec<Value> {
    let twins = row["twins"].as_array().into_iter().flatten();
    let of_part = |part: &Value| {
        let mut values = Vec::from(PART_FIELDS.map(|field| json!([field, part[field]])));
        // A change may name its stipulation otherwise, or not at all where it is the diagram's.
        let change = part["change"].as_str().unwrap_or("");
        values.push(change.split("stipulation").next().unwrap().trim().into());
        values.push(intended_count(part).into());
        Value::from(values)
    };
    std::iter::once(row).chain(twins).map(of_part).collect()
}

/// The first thing that a record has lost. It may gain keys, and fields that hold krasa's answer.
fn loss(before: &Value, after: &Value) -> Option<String> {
    let has_own_id = before["id"].as_str().unwrap().starts_with('r');
    let mut pairs = vec![(essence(before).into(), essence(after).into())];
    pairs.extend(has_own_id.then(|| (before["id"].clone(), after["id"].clone())));
    if before["own_keys"].is_array() {
        pairs.push((before["own_keys"].clone(), after["own_keys"].clone()));
    }
    for (name, value) in before["meta"].as_object().into_iter().flatten() {
        // These only state the problem, which each format does in its own way.
        if ![
            "id",
            "stipulation",
            "options",
            "twins",
            "intended-solutions",
        ]
        .contains(&&**name)
        {
            pairs.push((value.clone(), after["meta"][name].clone()));
        }
    }
    let (old, new): (Value, Value) = pairs.into_iter().find(|(old, new)| old != new)?;
    Some(format!("{old}\nbecame\n{new}"))
}

/// Writes the records together, and again alone those that do not come back, to hear the warning.
fn check(make: fn(&mut Records) -> String, seed: u64) {
    let count = std::env::var("KRASA_RECORDS").map_or(60, |count| count.parse().unwrap());
    let mut generator = Records {
        random: Positions(seed),
        count: 0,
    };
    let is_read = |record: &String| run("solve", record, "json").rows()[0]["fen"].is_string();
    let records = std::iter::repeat_with(|| make(&mut generator));
    let records: Vec<String> = records.filter(is_read).take(count).collect();
    let before = run("solve", &records.concat(), "json").rows();
    assert_eq!(before.len(), count);
    for (command, format) in ["solve", "score"]
        .into_iter()
        .flat_map(|c| FORMATS.map(|f| (c, f)))
    {
        let written = run(command, &records.concat(), format).out;
        let after = run("solve", &written, "json").rows();
        assert_eq!(after.len(), count, "{command} as {format}");
        let mut whole = 0;
        for ((record, before), after) in records.iter().zip(&before).zip(&after) {
            let Some(loss) = loss(before, after) else {
                whole += 1;
                continue;
            };
            let alone = run(command, record, format);
            assert!(
                format != "json" && alone.err.contains("this format leaves out"),
                "{command} as {format}:\n{record}\n{}\n{loss}",
                alone.out
            );
        }
        assert!(2 * whole > count, "{command} as {format}: {whole} whole");
    }
}

#[test]
fn positions_with_keys_and_fields_come_back() {
    check(Records::in_json, 1);
}

#[test]
fn olive_entries_come_back() {
    check(Records::in_olive, 2);
}

#[test]
fn popeye_problems_come_back() {
    check(Records::in_popeye, 3);
}

/// The records that come back from a text that `solve` wrote with these options.
fn through(format: &str, input: &str, options: &[&str]) -> Vec<Value> {
    let arguments = [&["solve", "-", "--format", format], options].concat();
    run("solve", &Folder::new().feed(&arguments, input).out, "json").rows()
}

#[test]
fn the_intended_number_of_solutions_comes_back() {
    for format in FORMATS {
        let helpmate = "4B3/3r1N2/4k3/3n1N2/4K3/8/8/8 h#2";
        let row = &through(format, helpmate, &["--solutions=2"])[0];
        assert_eq!(
            (&row["sound"], &row["intended"]),
            (&json!(true), &json!(2)),
            "{format}"
        );
    }
}

#[test]
fn a_wrong_key_comes_back_with_its_fault() {
    for format in FORMATS {
        let row = &through(format, &format!("{MORPHY} dm 2; bm Ra4;"), &["--unsound"])[0];
        assert_eq!(row["faults"], json!(["wrong-key"]), "{format}");
        assert_eq!(row["wrong_keys"]["a1a4"][0], "a7a6", "{format}");
    }
}

#[test]
fn twins_and_set_play_come_back_as_one_record() {
    let input = "beg pie whi kb6 rh1 bla ka8 pe5 sti h#1 opt set twin move h1 g1 end";
    for format in FORMATS {
        let rows = through(format, &format!("{input}\n{input}"), &[]);
        assert_eq!(rows.len(), 2, "{format}");
        assert_eq!(rows[1]["set_play"], json!(["h1h8"]), "{format}");
        assert_eq!(rows[1]["twins"][0]["set_play"], json!(["g1g8"]), "{format}");
    }
}

#[test]
fn a_part_that_is_missing_from_a_file_is_noticed() {
    let arguments = [
        "solve",
        MORPHY,
        "--twin=move a1 a2",
        "--twin=move a1 a3",
        "--format=epd",
    ];
    let written = Folder::new().run(&arguments).out;
    let two_lines: String = written.split_inclusive('\n').take(2).collect();
    assert_has(
        &run("solve", &two_lines, "json").err,
        "only 2 of the 3 parts",
    );
}

#[test]
fn a_damaged_cell_of_stored_fields_is_noticed() {
    let table = run("solve", MORPHY, "csv").out;
    assert!(!run("solve", &table, "json").err.contains("warning"));
    let damaged = run("solve", &table.replace(",{},", ",nice,"), "json");
    assert_has(&damaged.err, "its `meta` cell is not as krasa wrote it");
    assert_eq!(damaged.column("status"), ["mate"]);
}

#[test]
fn a_field_whose_name_has_two_lines_comes_back_from_csv() {
    let input = json!({ "fen": MORPHY, "meta": { "first\nseen": "1856" } }).to_string();
    let row = &through("csv", &input, &["--fields"])[0];
    assert_eq!(row["meta"]["first\nseen"], "1856");
}
