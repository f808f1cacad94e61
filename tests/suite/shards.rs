//! A job that is cut into shards, as it is in a browser, against the same job run whole.

use krasa::command::Context;
use krasa::workbench::{EventQueue, Job, ShardRun};
use serde_json::{Value, json};

use crate::support::in_project;

/// All that the page gets of a job.
#[derive(Debug, PartialEq)]
struct Heard {
    output: String,
    summary: String,
    events: Vec<Value>,
}

fn sample(path: &str) -> String {
    std::fs::read_to_string(in_project(path)).unwrap()
}

fn job(name: &str, request: &Value) -> Job {
    Job::parse(name, request.to_string().as_bytes(), None).unwrap()
}

/// The events but for the progress.
fn events_of(queue: &EventQueue, job: &Job) -> Vec<Value> {
    let lines = queue.take(0, &job.input);
    let events = lines.lines().map(|line| line.parse::<Value>().unwrap());
    events.filter(|event| event.get("id").is_none()).collect()
}

fn whole(name: &str, request: &Value) -> Heard {
    let job = job(name, request);
    let queue = EventQueue::default();
    let finished = job.run(&Context::new(&queue)).unwrap();
    Heard {
        output: finished.output,
        summary: finished.summary,
        events: events_of(&queue, &job),
    }
}

/// `too_large` is told to the first shard.
fn in_shards(name: &str, request: &Value, cores: usize, too_large: &[usize]) -> Heard {
    let count = ShardRun::count(&job(name, request), cores).expect("it can be cut");
    assert_eq!(count, cores);
    let queue = EventQueue::default();
    let context = Context::new(&queue);
    let mut shards: Vec<ShardRun> = (0..count)
        .map(|index| ShardRun::new(job(name, request), index, count))
        .collect();
    let mut summaries = Vec::new();
    for (index, shard) in shards.iter_mut().enumerate() {
        let too_large = if index == 0 { too_large } else { &[] };
        summaries.push(shard.search(too_large, &context).unwrap());
    }
    let write = |shard: &mut ShardRun| shard.write(&summaries, &context).unwrap();
    let pieces: Vec<String> = shards.iter_mut().map(write).collect();
    let finished = shards[0].join(&pieces, &context, &queue).unwrap();
    Heard {
        output: finished.output,
        summary: finished.summary,
        events: events_of(&queue, &job(name, request)),
    }
}

fn assert_same_in_shards(name: &str, request: Value) -> Heard {
    let expected = whole(name, &request);
    for cores in [1, 3] {
        let heard = in_shards(name, &request, cores, &[]);
        assert_eq!(heard.events, expected.events, "{name} on {cores}");
        assert_eq!(heard.summary, expected.summary, "{name} on {cores}");
        assert!(
            heard.output == expected.output,
            "{name} as {} on {cores}",
            request["format"]
        );
    }
    expected
}

#[test]
fn shards_write_every_format_and_every_notice_as_one_run_does() {
    let faulty =
        "8/8/8/8/8/8/8/K7 w - - dm 2;\nkbK5/pp6/1P6/8/8/8/8/R7 w KQ - dm 2; id \"a\tb\";\n";
    let input = json!([
        faulty,
        sample("tests/format-2/problems.olv"),
        faulty,
        faulty
    ]);
    for format in ["json", "text", "epd", "pgn", "latex", "olv", "html", "page"] {
        for name in ["solve", "rank"] {
            let heard = assert_same_in_shards(name, json!({ "input": input, "format": format }));
            assert!(heard.events.len() >= 3, "{name} as {format}");
        }
    }
    assert_same_in_shards(
        "score",
        json!({ "input": input, "format": "csv", "bom": true }),
    );
}

#[test]
fn shards_choose_the_same_best_entries_and_show_the_same_games() {
    let problems = sample("samples/problems.epd");
    let request = json!({ "input": problems, "weights": "tactics", "top": 7, "variety": 1, "format": "page" });
    assert_same_in_shards("rank", request);

    let games = sample("samples/games.pgn");
    let request = json!({ "input": games, "every_mate": true, "top": 6, "format": "page" });
    let page: Value = assert_same_in_shards("mine", request)
        .output
        .parse()
        .unwrap();
    assert!(page["games"].as_array().unwrap().len() > 1);

    let request = json!({ "input": games, "player": "Nobody", "format": "page" });
    let heard = assert_same_in_shards("mine", request);
    assert_eq!(heard.events.len(), 1);
}

#[test]
fn shards_fill_a_page_as_one_run_does() {
    let game = "[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
    let request =
        json!({ "input": game.repeat(1010), "mate": 1, "every_mate": true, "format": "page" });
    let heard = assert_same_in_shards("mine", request);
    let page: Value = heard.output.parse().unwrap();
    assert_eq!(page["offered"], 1010);
    assert_eq!(page["games"].as_array().unwrap().len(), 200);
}

#[test]
fn a_record_that_was_too_large_is_named_and_the_others_are_kept() {
    let request = json!({ "input": "kbK5/pp6/1P6/8/8/8/8/R7 w - - dm 2;\n".repeat(8) });
    let heard = in_shards("solve", &request, 2, &[1, 1]);
    assert_eq!(heard.summary, "8 records: 6 solved, 2 unknown");
    assert_eq!(heard.output.lines().count(), 6);
    for (event, line) in heard
        .events
        .iter()
        .zip([":3: it needs more memory", ":5: it needs"])
    {
        assert!(
            event["notice"]["text"].as_str().unwrap().contains(line),
            "{event}"
        );
    }
    assert_eq!(heard.events.len(), 2);
}

#[test]
fn what_needs_all_entries_in_one_place_runs_whole() {
    let problems = sample("samples/problems.epd");
    for (name, request) in [
        ("solve", json!({ "input": problems.lines().nth(1) })),
        ("rank", json!({ "input": problems, "format": "svg" })),
        ("rank", json!({ "input": problems, "shard": "1/2" })),
        (
            "rank",
            json!({ "input": sample("tests/format-2/shard-1.json") }),
        ),
        ("compose", json!({ "candidates": 1000 })),
        ("read", json!({ "input": problems })),
    ] {
        assert_eq!(ShardRun::count(&job(name, &request), 4), None, "{request}");
    }
}

#[test]
fn shards_compose_sound_problems_with_their_twins() {
    let request =
        json!({ "stipulation": "h#1", "parts": 2, "max_men": 5, "seconds": 1.5, "top": 4 });
    let heard = in_shards("compose", &request, 2, &[]);
    let problems: Vec<Value> = heard
        .output
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    assert!((1..=4).contains(&problems.len()));
    for problem in &problems {
        assert_eq!(problem["sound"], true, "{problem}");
        assert_eq!(problem["twins"][0]["sound"], true, "{problem}");
    }
    // The best of either shard is the first of the result.
    let scores = heard
        .events
        .iter()
        .filter_map(|event| event["score"].as_f64());
    let parts = [&problems[0], &problems[0]["twins"][0]];
    let mean = parts
        .map(|part| part["score"].as_f64().unwrap())
        .iter()
        .sum::<f64>()
        / 2.0;
    assert!((scores.fold(f64::MIN, f64::max) - mean).abs() < 0.01);
}
