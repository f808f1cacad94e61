//! Refits the dark chess values to the engine's own games, and prints them.
//!
//! `cargo run --release --example banqi_fit VALUES.toml GAMES NODES SEED`

use krasa::Error;
use krasa::banqi::{Cell, Deal, End, Engine, Game, Position, SearchParams, Values};

/// A position's target mixes the search's score with the next position's target, which has this share.
const HINDSIGHT: f32 = 0.93;
/// How strongly each number is held to where it began, for a change of its own size.
const INERTIA: f64 = 3.0;
const ROUNDS: usize = 4;

/// Quiet positions, each with the result that its side to move could expect.
fn lessons(values: &Values, nodes: u64, seed: u64) -> Result<Vec<(Position, f32)>, Error> {
    let (mut game, mut engine, mut order) = (
        Game::default(),
        Engine::new(values.clone()),
        SearchParams::default(),
    );
    let (deal, mut seen) = (Deal::new(game.position(), seed), Vec::new());
    (order.nodes, order.shuns_tables) = (Some(nodes), true);
    while game.end().is_none() {
        let (position, choice) = (
            *game.position(),
            engine
                .choose(&game, &order, &mut |_| {})
                .expect("there is a move"),
        );
        let is_capture = matches!(
            position.cells()[choice.line[0].squares()[1]],
            Cell::FaceUp(_)
        );
        seen.push((
            position,
            choice.result,
            !is_capture && position.clock() < 20 && choice.plies.is_none(),
        ));
        deal.play(&mut game, choice.line[0])?;
    }
    let mut target = if matches!(game.end(), Some(End::Won(_))) {
        -1.0
    } else {
        0.0
    };
    let lessons = seen
        .into_iter()
        .rev()
        .filter_map(|(position, result, is_quiet)| {
            target = (1.0 - HINDSIGHT) * result - HINDSIGHT * target;
            is_quiet.then_some((position, target))
        });
    Ok(lessons.step_by(3).collect())
}

/// A TOML text, cut at its numbers.
struct Form {
    pieces: Vec<String>,
}

impl Form {
    fn read(text: &str) -> (Form, Vec<f64>) {
        let (mut pieces, mut numbers) = (vec![String::new()], Vec::new());
        for line in text.split_inclusive('\n') {
            for word in line.split_inclusive([' ', ',', '[', ']', '\n']) {
                let (head, tail) = word.split_at(word.len() - 1);
                match head.parse().ok().filter(|_| !line.starts_with('#')) {
                    Some(number) => (numbers.push(number), pieces.push(tail.into())).1,
                    None => pieces.last_mut().expect("there is one").push_str(word),
                }
            }
        }
        (Form { pieces }, numbers)
    }

    fn fill(&self, numbers: &[f64], digits: usize) -> String {
        let numbers = numbers
            .iter()
            .map(|number| format!("{number:.digits$}"))
            .chain([String::new()]);
        self.pieces
            .iter()
            .zip(numbers)
            .map(|(piece, number)| format!("{piece}{number}"))
            .collect()
    }
}

/// Gaussian elimination. The last column is the right side.
fn solved(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    for pivot in 0..rows.len() {
        let lead: Vec<f64> = rows[pivot]
            .iter()
            .map(|cell| cell / rows[pivot][pivot])
            .collect();
        for row in &mut rows {
            let factor = row[pivot];
            row.iter_mut()
                .zip(&lead)
                .for_each(|(cell, lead)| *cell -= factor * lead);
        }
        rows[pivot] = lead;
    }
    rows.iter().map(|row| row[rows.len()]).collect()
}

/// Least squares by Gauss-Newton, with slopes taken by nudging each number.
fn fit(form: &Form, start: &[f64], lessons: &[(Position, f32)]) -> Result<Vec<f64>, Error> {
    let errors = |numbers: &[f64]| -> Result<Vec<f32>, Error> {
        let mut engine = Engine::new(form.fill(numbers, 7).parse()?);
        Ok(lessons
            .iter()
            .map(|(position, target)| engine.glance(position) - target)
            .collect())
    };
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| f64::from(a * b)).sum::<f64>();
    let (sizes, mut numbers): (Vec<f64>, _) = (
        start.iter().map(|number| number.abs() + 0.05).collect(),
        start.to_vec(),
    );
    for _ in 0..ROUNDS {
        let now = errors(&numbers)?;
        eprintln!(
            "mean square error {:.5}",
            dot(&now, &now) / now.len() as f64
        );
        let mut slopes = Vec::new();
        for (index, size) in sizes.iter().enumerate() {
            let mut nudged = numbers.clone();
            nudged[index] += size / 100.0;
            slopes.push(
                errors(&nudged)?
                    .iter()
                    .zip(&now)
                    .map(|(new, old)| 100.0 * (new - old))
                    .collect::<Vec<_>>(),
            );
        }
        let equation = |index: usize| {
            let mut row: Vec<f64> = slopes
                .iter()
                .map(|other| dot(&slopes[index], other))
                .collect();
            row[index] += INERTIA;
            row.push(
                dot(&slopes[index], &now)
                    + INERTIA * (numbers[index] - start[index]) / sizes[index],
            );
            row
        };
        let steps = solved((0..numbers.len()).map(equation).collect());
        numbers
            .iter_mut()
            .zip(steps)
            .zip(&sizes)
            .for_each(|((number, step), size)| *number -= 0.7 * step * size);
    }
    Ok(numbers)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, path, games, nodes, seed] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: banqi_fit VALUES.toml GAMES NODES SEED".into());
    };
    let (text, nodes, seed): (_, u64, u64) = (
        std::fs::read_to_string(path)?,
        nodes.parse()?,
        seed.parse()?,
    );
    let (values, (form, start)) = (text.parse()?, Form::read(&text));
    let games = (seed..seed + games.parse::<u64>()?).map(|seed| lessons(&values, nodes, seed));
    let lessons = games.collect::<Result<Vec<_>, _>>()?.concat();
    eprintln!("{} positions", lessons.len());
    print!("{}", form.fill(&fit(&form, &start, &lessons)?, 3));
    Ok(())
}
