//! Measures how many different dual-free variations and mates follow the key.

use std::cmp::Reverse;

use krasa::motif::{About, Family, Findings, Motif, Note, Phase, Problem, Scope};
use krasa::shakmaty::Bitboard;
use krasa::solver::Defence;
use krasa::task::{Aim, Genre};
use krasa::text;

use super::common::{
    group_by_answer, log_scale, new_answer, origin, solution_phases, variation_count,
};

/// The note names no more variations than this.
const MAX_NAMED_VARIATIONS: usize = 8;

struct Variety;
krasa::register_motif!(Variety);

impl Motif for Variety {
    fn about(&self) -> About {
        let description = "The defences to the key call for many different answers, each \
                           without a dual, and few replies ignore its threat.";
        About::new("variety", Scope::Problem, description)
            .title("Variety of play")
            .family(Family::Variations)
            .commonplace()
            .term(
                "answers",
                "each time the number of different answers of full length doubles",
            )
            .term(
                "mates",
                "each time the number of different mating moves doubles",
            )
            .term(
                "defenders",
                "each time the number of men with a variation of their own doubles",
            )
            .term(
                "mating-men",
                "each time the number of men that answer doubles",
            )
            .term(
                "defences",
                "each time the number of defences without a dual doubles",
            )
            .term(
                "idle",
                "each time the number of replies that ignore the threat, plus one, doubles",
            )
            .term(
                "branching",
                "each time the number of different answers to later defences, plus one, doubles",
            )
            .term_title("answers", "Different answers")
            .term_title("mates", "Different mates")
            .term_title("defenders", "Men with a variation of their own")
            .term_title("mating-men", "Men that answer")
            .term_title("defences", "Defences without a dual")
            .term_title("idle", "Idle replies")
            .term_title("branching", "Branching in later play")
            .genres(Genre::FORCED)
            .aims(Aim::ALL)
            .example("6k1/8/4K3/8/2R5/8/B7/8 w", 2)
            .hit(
                "8/7k/8/5K2/8/3R4/8/1B6 w",
                "Kf6 Kg8 Rd8#",
                "There are 2 variations: 1...Kh6 2.Rh3# and 1...Kg8 2.Rd8#.",
            )
            .hit(
                "kr6/p6Q/P7/8/4N1KR/8/8/8 w",
                "Qh8 Rc8 Qxc8#",
                "There are 2 variations: 1...Rc8 2.Qxc8# and 1...Rxh8 2.Rxh8#.",
            )
            .miss("8/5N1k/8/5K2/8/3R4/8/1B6 w", "Kf6 Kg8 Rd8#")
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let full_length = problem.solution().moves() - 1;
        // Of several keys the poorest counts.
        let poorest = solution_phases(problem)
            .filter(|phase| phase.number() == 1)
            .map(|phase| KeyPlay::new(phase, full_length))
            .min_by_key(KeyPlay::richness);
        let Some(play) = poorest else {
            return;
        };
        report_variations(problem, &play, found);

        let idle_count = play.idle_count();
        if idle_count > 0 {
            found
                .finding()
                .amount("idle", log_scale(idle_count))
                .note(|| {
                    let moves = text::counted(idle_count, "idle move");
                    Note::new(format!("the threat is left standing by {moves}")).gist("")
                });
        }
    }
}

/// The dual-free play of full length after one key.
struct KeyPlay<'a> {
    phase: &'a Phase<'a>,
    defences: Vec<&'a Defence>,
    /// One of the defences for each different answer.
    variations: Vec<&'a Defence>,
}

impl<'a> KeyPlay<'a> {
    fn new(phase: &'a Phase<'a>, full_length: u32) -> KeyPlay<'a> {
        let defences = dual_free_defences(phase, full_length);
        let variations = group_by_answer(&defences)
            .iter()
            .map(|group| group[0])
            .collect();
        KeyPlay {
            phase,
            defences,
            variations,
        }
    }

    /// How many replies ignore the threat.
    fn idle_count(&self) -> usize {
        self.phase
            .attack()
            .map_or(0, |key| key.idle.len() - key.quick_losses())
    }

    /// A sort key that is least for the key with the poorest play.
    fn richness(&self) -> impl Ord + use<> {
        (
            self.defences.len(),
            self.variations.len(),
            defending_men(&self.defences).count(),
            answering_men(&self.defences).count(),
            Reverse(self.idle_count()),
        )
    }
}

/// Reports the variety of the play, if there is more than one variation or mate.
fn report_variations(problem: &Problem, play: &KeyPlay, found: &mut Findings) {
    let answer_count = play.variations.len();
    let mate_count =
        variation_count(solution_phases(problem).flat_map(|phase| dual_free_defences(phase, 1)));
    if answer_count <= 1 && mate_count <= 1 {
        return;
    }
    let later_branch_count = solution_phases(problem)
        .filter(|phase| phase.number() > 1)
        .map(|phase| variation_count(dual_free_defences(phase, 1)).saturating_sub(1))
        .sum();
    let defender_count = defending_men(&play.defences).count().min(answer_count);
    let log2 = |count: usize| log_scale(count.saturating_sub(1));
    found
        .finding()
        .amount("answers", log2(answer_count))
        .amount("mates", log2(mate_count))
        .amount("defenders", log2(defender_count))
        .amount("mating-men", log2(answering_men(&play.variations).count()))
        .amount("branching", log_scale(later_branch_count))
        .amount("defences", log2(play.defences.len()))
        .note(|| describe_variations(problem, play, mate_count));
}

fn describe_variations(problem: &Problem, play: &KeyPlay, mate_count: usize) -> Note {
    let count = play.variations.len();
    if count <= 1 {
        let aim = problem.solution().stipulation().aim().name();
        return Note::new(format!(
            "the play ends in {mate_count} different {aim}s that have no dual"
        ))
        .gist("");
    }
    let named = play.variations.iter().take(MAX_NAMED_VARIATIONS);
    let names = text::list(named.map(|defence| play.phase.variation_name(defence)));
    let before_names = if count > MAX_NAMED_VARIATIONS {
        ", such as"
    } else {
        ":"
    };
    Note::new(format!(
        "there are {count} variations{before_names} {names}"
    ))
    .gist(format!("{count} variations"))
}

/// The defences that lose in `length` more moves to just one answer, which was not threatened.
fn dual_free_defences<'a>(phase: &Phase<'a>, length: u32) -> Vec<&'a Defence> {
    phase
        .defences()
        .iter()
        .filter(|defence| defence.mate_in == length && new_answer(phase, defence).is_some())
        .collect()
}

/// The squares of the men that play these defences.
fn defending_men(defences: &[&Defence]) -> Bitboard {
    defences
        .iter()
        .map(|defence| origin(defence.played))
        .collect()
}

/// The squares of the men that answer these defences.
fn answering_men(defences: &[&Defence]) -> Bitboard {
    defences
        .iter()
        .map(|defence| origin(defence.continuations[0].played))
        .collect()
}
