//! Programs that were written against release 2 still give what the command line prints.

#![allow(deprecated)]

use krasa::{Error, Fate, Format, Goal, Input, Job, Profile, Request, Source, Writer};

use crate::support::{in_project, run};

const PROBLEMS: &str = "samples/problems.epd";
const GAMES: &str = "samples/games.pgn";

fn open(path: &str) -> Input {
    Input::new([Source::File(in_project(path).into())]).unwrap()
}

#[test]
fn a_request_writes_what_the_command_prints() {
    let known = format!("--in={}", in_project(PROBLEMS));
    for (command, path, flags) in [
        ("solve", PROBLEMS, "--tree --duplex --format=pgn"),
        ("solve", PROBLEMS, "--unsound --mate=3"),
        ("solve", PROBLEMS, "--first --shard=2/3 --format=json"),
        ("score", PROBLEMS, "--duplex --format=html"),
        ("rank", PROBLEMS, "--top=4 --variety=1 --weights=tactics"),
        ("mine", GAMES, "--outcome=mated --format=csv"),
        ("mine", GAMES, "--whole --top=1 --format=json"),
        ("improve", PROBLEMS, "--candidates=200 --shard=1/12"),
        ("similar", PROBLEMS, "--top=1"),
        (
            "compose",
            PROBLEMS,
            "--candidates=20000 --max-men=7 --format=pgn",
        ),
    ] {
        let mut flags: Vec<String> = flags.split(' ').map(str::to_owned).collect();
        flags.extend((command == "similar").then(|| known.clone()));
        let mut request = Request::parse(command, &flags).unwrap();
        request.writer.styled = false;
        let mut output = Vec::new();
        request.write(&open(path), &mut output, &()).unwrap();

        let path = in_project(path);
        let mut words = vec![command];
        words.extend((command != "compose").then_some(&*path));
        words.extend(flags.iter().map(String::as_str));
        assert!(!output.is_empty(), "{words:?}");
        assert_eq!(
            String::from_utf8(output).unwrap(),
            run(&words).out,
            "{words:?}"
        );
    }
}

#[test]
fn outcomes_keep_their_fields_and_can_be_changed_and_written() {
    let job = Job::new(Goal::Mine, Profile::load("classic").unwrap());
    let (mut best, tally) = job.rank(&open(GAMES), &()).unwrap();
    assert_eq!(best.len(), tally.solved);
    assert!(
        best.iter()
            .any(|outcome| outcome.game.as_ref().unwrap().fate == Some(Fate::Mated))
    );
    let written = Writer::new(Format::Json).write(&best, job.goal, &job.profile);
    assert_eq!(
        written,
        run(&["mine", &in_project(GAMES), "--top=99", "--format=json"]).out
    );

    best[0].from.id = "renamed".into();
    let written = Writer::new(Format::Json).write(&best, job.goal, &job.profile);
    assert!(written.starts_with(r#"{"id":"renamed","#), "{written}");
}

#[test]
fn a_sink_ends_a_run_with_its_own_error() {
    #[derive(Debug, PartialEq)]
    enum Own {
        Enough,
        Krasa(Error),
    }
    impl From<Error> for Own {
        fn from(error: Error) -> Own {
            Own::Krasa(error)
        }
    }
    let job = Job::new(Goal::Keys, Profile::load("classic").unwrap());
    let result = job.run(
        &open(PROBLEMS),
        &(),
        |outcome| outcome.keys,
        |_| Err(Own::Enough),
    );
    assert_eq!(result.unwrap_err(), Own::Enough);
}
