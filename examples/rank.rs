//! Lists the ten most beautiful problems of a file: `cargo run --example rank samples/problems.epd`.

use krasa::input::{Input, Source};
use krasa::report::{Format, Writer};
use krasa::scoring::Profile;
use krasa::{Error, Goal, Job};

fn main() -> Result<(), Error> {
    let path = std::env::args_os()
        .nth(1)
        .unwrap_or("samples/problems.epd".into());
    let input = Input::new([Source::File(path.into())])?;

    let mut job = Job::new(Goal::Rank, Profile::load("problemist")?);
    job.selection.top = Some(10);
    let (best, tally) = job.rank(&input, &())?;

    print!(
        "{}",
        Writer::new(Format::Text).write(&best, job.goal, &job.profile)
    );
    eprintln!("{}", tally.summary(false));
    Ok(())
}
