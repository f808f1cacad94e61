//! Lists the ten most beautiful problems of a file: `cargo run --example rank samples/problems.epd`.

use krasa::Error;
use krasa::command::{Context, Rank};
use krasa::input::{Input, Source};
use krasa::report::{Format, Writer};

fn main() -> Result<(), Error> {
    let path = std::env::args_os()
        .nth(1)
        .unwrap_or("samples/problems.epd".into());
    let input = Input::new([Source::File(path.into())])?;

    let mut rank = Rank::default();
    rank.profile.weights = Some("problemist".into());
    rank.filters.top = Some(10);
    let results = rank.run(&input, &Context::default())?;

    print!("{}", Writer::new(Format::Text).render(&results));
    eprintln!("{}", results.tally.summary(false));
    Ok(())
}
