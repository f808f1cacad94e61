//! Finds a duel: one attacking man answers move after move of one defender.

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope, man, owned_man};
use krasa::shakmaty::{Bitboard, Position, Square};
use krasa::solver::{Attack, Defence};
use krasa::task::Genre;
use krasa::text;

use super::common::{
    Shown, full_length_defences, group_by_answer, is_just_taken, new_answer, origin,
    thematic_solution_phases, threats_of,
};

const MIN_ROUNDS: usize = 3;

struct Duels;
krasa::register_motif!(Duels);

impl Motif for Duels {
    fn about(&self) -> About {
        let description = "One man answers three different moves or more of one defender, other \
                           than the king, each with a different move. One of them may be the \
                           threat. Merely taking the defender does not count.";
        About::new("duel", Scope::Problem, description)
            .family(Family::Variations)
            .term("points", "for the duel")
            .term("further", "for each answer after the third")
            .term_title("further", "Further rounds of a duel")
            .genres(Genre::FORCED)
            .example("5N1k/5Ppp/8/8/2Q3p1/8/8/b6K w", 3)
            .hit(
                "5N2/4q3/7k/5pR1/5B1K/6Q1/8/8 w",
                "Qc3 Qe1+ Rg3#",
                "After 1.Qc3, White's rook on g5 fights a duel with the queen on e7: 1...Qe1+ \
                 2.Rg3#, 1...Qe5 2.Rg6# and 1...Qxf8 2.Rg7#.",
            )
            .miss("8/8/8/6Q1/4R3/2K2p2/5k2/5b2 w", "Re1 Bg2 Qh4#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let mut duels = Vec::new();
        for phase in thematic_solution_phases(problem) {
            for defender in phase.position().us() & !phase.board().kings() {
                duels.extend(duels_of(phase, defender));
            }
        }
        let Some(longest) = duels.iter().max_by_key(|duel| duel.rounds) else {
            return;
        };
        let further = longest.rounds - MIN_ROUNDS;
        let mut finding = found
            .finding()
            .count("points")
            .amount("further", further as f64);
        for duel in duels.iter().filter(|duel| duel.rounds == longest.rounds) {
            finding = finding.shown_after(duel.phase, duel.defences.iter().copied());
        }
        finding.note(|| describe_duel(longest));
    }
}

struct Duel<'a> {
    phase: &'a Phase<'a>,
    defender: Square,
    opponent: Square,
    defences: Vec<&'a Defence>,
    /// The opponent's threat, if some move of the defender's allows it.
    threat: Option<&'a Attack>,
    /// How many different moves the opponent makes.
    rounds: usize,
}

/// The duels of the man on `defender`, one for each man that opposes him.
fn duels_of<'a>(phase: &'a Phase<'a>, defender: Square) -> Vec<Duel<'a>> {
    let is_round = |defence: &&Defence| {
        origin(defence.played) == defender
            && new_answer(phase, defence).is_some()
            && !is_just_taken(defence)
    };
    let rounds: Vec<&Defence> = full_length_defences(phase).filter(is_round).collect();
    let idle = phase.attack().map_or(&[][..], |attack| &attack.idle);
    let allows_threat = idle.iter().any(|&played| origin(played) == defender);
    let opponents: Bitboard = rounds
        .iter()
        .map(|defence| origin(defence.continuations[0].played))
        .collect();
    let duel_with = |opponent: Square| {
        let mut defences = rounds.clone();
        defences.retain(|defence| origin(defence.continuations[0].played) == opponent);
        let threat = match threats_of(phase) {
            [threat] if allows_threat && origin(threat.played) == opponent => Some(threat),
            _ => None,
        };
        Duel {
            rounds: group_by_answer(&defences).len() + usize::from(threat.is_some()),
            phase,
            defender,
            opponent,
            defences,
            threat,
        }
    };
    opponents
        .into_iter()
        .map(duel_with)
        .filter(|duel| duel.rounds >= MIN_ROUNDS)
        .collect()
}

fn describe_duel(duel: &Duel) -> Note {
    let phase = duel.phase;
    let variations = group_by_answer(&duel.defences);
    let mut names: Vec<String> = variations
        .iter()
        .map(|alike| phase.variation_name(alike[0]))
        .collect();
    names.extend(
        duel.threat
            .map(|threat| format!("otherwise {}", phase.threat_name(threat))),
    );
    Note::new(format!(
        "{}, {} fights a duel with {}: {}",
        phase.name(),
        owned_man(phase.board(), duel.opponent),
        man(phase.board(), duel.defender),
        text::list(names)
    ))
    .gist("a duel")
    .squares([duel.opponent, duel.defender])
}
