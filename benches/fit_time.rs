//! Times `fit` apart from the scoring of its records.
//!
//! `cargo bench --bench fit_time -- LIKED DISLIKED`

use std::sync::Mutex;
use std::time::Instant;

use krasa::Error;
use krasa::command::{Context, Fit, Observer, Tally, TrainingSet};
use krasa::input::{Input, Source};

/// When the latest record was scored.
struct LastRecord(Mutex<Instant>);

impl Observer for LastRecord {
    fn progress(&self, _tally: &Tally) {
        *self.0.lock().expect("nothing panics with the lock") = Instant::now();
    }
}

fn main() -> Result<(), Error> {
    // Cargo adds `--bench` to the arguments.
    let files: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let [liked, disliked] = &files[..] else {
        println!("Give two files: the liked records, and the others.");
        return Ok(());
    };
    let examples = TrainingSet::Preferred {
        liked: Input::new([Source::File(liked.into())])?,
        disliked: Input::new([Source::File(disliked.into())])?,
    };
    let start = Instant::now();
    let last_record = LastRecord(Mutex::new(start));
    let fitted = Fit::default()
        .run(&examples, &Context::new(&last_record))?
        .result?;
    let scored = last_record
        .0
        .into_inner()
        .expect("nothing panics with the lock");
    println!(
        "{} records: {:.2} s to score, and then {:.2} s to fit. {}",
        fitted.examples,
        (scored - start).as_secs_f64(),
        scored.elapsed().as_secs_f64(),
        fitted.verdict()
    );
    Ok(())
}
