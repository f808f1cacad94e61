//! The lines of a solution that are free of duals, in forced play and in help play alike.

use indexmap::IndexMap;
use krasa::motif::{MatePicture, Phase, Problem};
use krasa::shakmaty::{Chess, Color, Move, Position};
use krasa::solver::{Attack, Defence};
use krasa::task::Aim;

use super::super::super::help::common::solutions;
use super::answers::sole_answer;
use super::phases::{full_length_defences, thematic_solution_phases, threats_of};

/// Moves from the diagram, the last of which its side had to find.
pub struct SolutionLine<'a> {
    /// `None` is a pass before a threat.
    pub moves: Vec<Option<Move>>,
    pub last: Move,
    /// The position after the last move.
    pub end: Chess,
    /// In forced play, where the last move is played and the defence that it answers, if any.
    source: Option<(&'a Phase<'a>, Option<&'a Defence>)>,
}

impl SolutionLine<'_> {
    /// The earlier moves of the side that moves last, the latest first.
    pub fn earlier_moves(&self) -> impl Iterator<Item = Move> {
        self.moves
            .iter()
            .rev()
            .step_by(2)
            .skip(1)
            .flatten()
            .copied()
    }

    /// The other side's move just before the last, unless the last is a threat.
    pub fn reply(&self) -> Option<Move> {
        self.moves.iter().rev().nth(1).copied().flatten()
    }

    /// How many more moves the attacker has after the last.
    pub fn moves_left(&self, problem: &Problem) -> u32 {
        let made = self.moves.len().div_ceil(2) as u32;
        problem.solution().moves().saturating_sub(made)
    }

    /// The position so many plies before the end.
    pub fn position_before(&self, problem: &Problem, plies: usize) -> Option<Chess> {
        let earlier = &self.moves[..self.moves.len().checked_sub(plies)?];
        let start = problem.solution().position().clone();
        earlier
            .iter()
            .try_fold(start, |position, played| match played {
                Some(played) => position.play(*played).ok(),
                None => position.swap_turn().ok(),
            })
    }

    /// Its name in a sentence, such as "after 1.Bc1, 1...b4 2.Rd2".
    pub fn name(&self, problem: &Problem) -> String {
        match self.source {
            Some((phase, Some(defence))) => {
                format!("{}, {}", phase.name(), phase.variation_name(defence))
            }
            Some((phase, None)) => {
                let threat = phase.threat_name(preferred(threats_of(phase)));
                format!("{}, the threat {threat}", phase.name())
            }
            None => {
                let moves: Vec<Move> = self.moves.iter().flatten().copied().collect();
                problem.line_name(&moves)
            }
        }
    }
}

/// Each beginning of a solution of help play, and in forced play the line to each move after the
/// key that has no dual and is not by-play.
fn solution_lines<'a>(problem: &'a Problem) -> Vec<SolutionLine<'a>> {
    let mut lines = Vec::new();
    for solution in solutions(problem) {
        for (index, &last) in solution.iter().enumerate() {
            lines.push(SolutionLine {
                moves: solution[..=index].iter().copied().map(Some).collect(),
                last,
                end: problem.position_after(&solution[..=index]),
                source: None,
            });
        }
    }
    for phase in thematic_solution_phases(problem) {
        let answers = phase.defences().iter();
        let answers = answers.map(|defence| (Some(defence), &defence.continuations[..]));
        for (defence, choices) in answers.chain([(None, threats_of(phase))]) {
            if sole_answer(phase, choices).is_none() || !is_full_length(phase, &choices[0]) {
                continue;
            }
            let attack = preferred(choices);
            let reply = defence.map(|defence| defence.played);
            lines.push(SolutionLine {
                moves: [phase.line(), &[reply, Some(attack.played)]].concat(),
                last: attack.played,
                end: attack.after.clone(),
                source: Some((phase, defence)),
            });
        }
    }
    lines
}

/// The dual-free lines of full length that end the play.
pub fn final_lines<'a>(problem: &'a Problem) -> Vec<SolutionLine<'a>> {
    let mut lines = solution_lines(problem);
    lines.retain(|line| line.end.legal_moves().is_empty());
    // In a selfmate it is a defence that ends the play.
    for phase in thematic_solution_phases(problem) {
        for defence in full_length_defences(phase).filter(|defence| defence.mate_in == 0) {
            lines.push(SolutionLine {
                moves: [phase.line(), &[Some(defence.played)]].concat(),
                last: defence.played,
                end: defence.after.clone(),
                source: Some((phase, Some(defence))),
            });
        }
    }
    lines
}

/// The lines that end a manoeuvre, grouped by the move that starts it. `first_move` finds that move
/// in a line.
pub fn by_manoeuvre<'a>(
    problem: &'a Problem,
    first_move: impl Fn(&SolutionLine) -> Option<Move>,
) -> IndexMap<Move, Vec<SolutionLine<'a>>> {
    let mut manoeuvres: IndexMap<Move, Vec<SolutionLine>> = IndexMap::new();
    for line in solution_lines(problem) {
        if let Some(played) = first_move(&line) {
            manoeuvres.entry(played).or_default().push(line);
        }
    }
    manoeuvres
}

/// Whether an answer in this phase takes as long as the longest.
fn is_full_length(phase: &Phase, answer: &Attack) -> bool {
    let attack = phase.attack();
    attack.is_some_and(|attack| answer.length() + 1 == attack.length())
}

/// Of moves that differ only in what a pawn becomes, the one that makes the greatest piece.
pub fn preferred(choices: &[Attack]) -> &Attack {
    let by_promotion = choices
        .iter()
        .max_by_key(|attack| attack.played.promotion());
    by_promotion.expect("there is an answer")
}

/// The notation of a line from the diagram, in which `None` is a pass before a threat.
pub fn line_name(problem: &Problem, line: &[Option<Move>]) -> String {
    let moves: Option<Vec<Move>> = line.iter().copied().collect();
    if let Some(moves) = moves {
        return problem.line_name(&moves);
    }
    let phases = problem
        .phases()
        .iter()
        .filter(|phase| line.starts_with(phase.line()));
    let last = phases.max_by_key(|phase| phase.line().len());
    last.map_or_else(String::new, |phase| format!("the play {}", phase.name()))
}

/// The side that mates: the attacker, or in help play the side that the other helps.
pub fn mating_side(problem: &Problem) -> Color {
    if problem.solution().stipulation().genre().is_help()
        && let Some(mate) = problem.mates().first()
    {
        return !mate.mated();
    }
    problem.attacker()
}

/// What the play ends in. The stipulation does not always say: a study may end in mate.
pub fn ending(picture: &MatePicture) -> Aim {
    if picture.checkers().any() {
        Aim::Mate
    } else {
        Aim::Stalemate
    }
}
