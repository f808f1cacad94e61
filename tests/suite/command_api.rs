//! The typed commands, as a program that embeds krasa uses them.

use std::sync::Mutex;

use krasa::command::{Command, Context, Improve, Notice, Observer, Similar, Solve};
use krasa::input::{Input, Source};
use krasa::report::{Format, Writer};
use krasa::{Error, GameOutcome, OptionError, Remedy};
use serde_json::{Value, json};

use crate::support::{MORPHY, in_project, run};

fn text(text: &str) -> Input {
    Input::new([Source::Text(text.into())]).unwrap()
}

fn samples() -> Input {
    Input::new([Source::File(in_project("samples/problems.epd").into())]).unwrap()
}

fn command(name: &str, options: Value) -> Result<Command, Error> {
    let mut command = Command::from_options(name, serde_json::from_value(options).unwrap())?;
    command.prepare(&samples().into(), &())?;
    Ok(command)
}

#[test]
fn a_command_from_json_writes_what_its_flags_do() {
    let options = json!({ "command": "rank", "top": 3, "weights": "problemist", "one_key": true });
    let command: Command = serde_json::from_value(options).unwrap();
    let mut output = Vec::new();
    let writer = Writer::new(Format::Pgn);
    let tally = command.write(&samples().into(), &writer, &mut output, &Context::default());
    assert_eq!(tally.unwrap().selected, 3);

    let path = in_project("samples/problems.epd");
    let printed = run(&[
        "rank",
        &path,
        "--top=3",
        "--weights=problemist",
        "--one-key",
        "--format=pgn",
    ]);
    assert_eq!(String::from_utf8(output).unwrap(), printed.out);
}

#[test]
fn options_are_read_as_a_form_sends_them() {
    let options = json!({
        "max-mate": ["4"], "time": "inf", "outcome": "mated,missed", "player": "Tal", "top": null,
        "played": false, "motif": [],
    });
    let Ok(Command::Mine(mine)) = command("mine", options) else {
        panic!("it is refused");
    };
    assert_eq!(mine.common.max_mate, 4);
    assert_eq!(mine.common.time, f64::INFINITY);
    assert_eq!(
        mine.filters.outcome,
        [GameOutcome::Mated, GameOutcome::Missed]
    );
    assert_eq!(mine.filters.player, ["Tal"]);
    assert_eq!(mine.filters.top, None);
}

#[test]
fn a_faulty_option_is_named_without_a_flag() {
    for (options, option, message) in [
        (json!({ "top": 3 }), "top", "top: there is no such option"),
        (
            json!({ "common": {} }),
            "common",
            "common: there is no such option",
        ),
        (
            json!({ "max-mate": 128 }),
            "max_mate",
            "max_mate: 128 is not in 1..=127",
        ),
        (
            json!({ "mate": -1 }),
            "mate",
            "mate: `-1` is not a whole number of 0 or more",
        ),
        (
            json!({ "mate": [1, 2] }),
            "mate",
            "mate: it takes only one value",
        ),
        (json!({ "twin": true }), "twin", "twin: it needs a value"),
        (
            json!({ "tree": "yes" }),
            "tree",
            "tree: it must be true or false",
        ),
        (
            json!({ "shard": "3/2" }),
            "shard",
            "shard: write it as I/N, with I from 1 to N",
        ),
        (
            json!({ "first": true, "tree": true }),
            "first",
            "first cannot be used with tree",
        ),
    ] {
        let Err(Error::Option(error)) = command("solve", options) else {
            panic!("{option} is not refused");
        };
        assert_eq!((error.option(), &*error.to_string()), (option, message));
    }
    let conflict = command("solve", json!({ "mate": 2, "stipulation": "h#2" }));
    assert_eq!(
        conflict.unwrap_err(),
        OptionError::Conflict("mate", "stipulation").into()
    );
    let printed = run(&["solve", MORPHY, "--max-mate=128"]);
    assert_eq!(printed.err, "error: --max-mate: 128 is not in 1..=127\n");
}

#[derive(Default)]
struct Notices(Mutex<Vec<Notice>>);

impl Observer for Notices {
    fn notice(&self, notice: &Notice) {
        self.0.lock().unwrap().push(notice.clone());
    }
}

#[test]
fn a_notice_has_its_remedy_as_a_value() {
    let latin1 = b"kbK5/pp6/1P6/8/8/8/8/R7 w - - dm 2; id \"Caf\xe9\";";
    let input = Input::new([Source::Bytes("a.epd".into(), latin1[..].into())]).unwrap();
    let notices = Notices::default();
    Solve::default()
        .run(&input, &Context::new(&notices))
        .unwrap();
    let notices = notices.0.into_inner().unwrap();
    assert_eq!(notices.len(), 1);
    assert_eq!(notices[0].remedy(), Some(Remedy::NameEncoding));
    assert_eq!(
        notices[0].to_string(),
        "a.epd:1: some letters cannot be decoded"
    );
}

#[test]
fn improve_and_similar_have_results_of_their_own() {
    let context = Context::default();
    let mut improve = Improve::default();
    improve.search.candidates = Some(3000);
    let cooked = text("kbK5/pp6/1P6/4Q3/8/8/8/R7 w - - dm 2; bm Ra6;");
    let improvement = &improve.run(&cooked, &context).unwrap().items[0];
    assert!(improvement.original().answer.solution.keys.len() > 1);
    assert_eq!(improvement.suggestions()[0].answer.solution.keys.len(), 1);

    let mirrored = text("5Kbk/6pp/6P1/8/8/8/8/7R w - -");
    let results = Similar::default()
        .run(&mirrored, &samples(), &context)
        .unwrap();
    assert_eq!(
        results.items[0].forerunners()[0].reason,
        "the same position, mirrored"
    );
}
