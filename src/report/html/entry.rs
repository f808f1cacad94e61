//! All that a page shows of one diagram or twin.

use serde::Serialize;
use serde_json::{Value, json};

use super::place_in_game::PlaceInGame;
use super::steps::{DIAGRAM, PuzzleKind, Step, StepTree};
use crate::batch::results::annotated_tree::AnnotatedTree;
use crate::batch::results::answer::Answer;
use crate::batch::results::verdict::Verdict;
use crate::hash::stable_hash;
use crate::input::Provenance;
use crate::input::setting::Setting;
use crate::report::line::Line;
use crate::report::solution::{self, Section};
use crate::report::{caption, play, verdict};
use crate::scoring::Evaluation;
use crate::status::Status;
use crate::task::{Letters, Stipulation, notation};
use crate::text;

/// An answer's id on the page has this many bits of a hash.
const ID_BITS: u32 = 40;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageEntry {
    pub id: String,
    pub name: String,
    pub credit: String,
    /// The event, the site, the round and the date of a game.
    pub occasion: String,
    pub link: Option<String>,
    pub twin: Option<String>,
    /// The position, or just the board if that is not a legal one.
    pub fen: Option<String>,
    pub flipped: bool,
    pub task: Option<String>,
    stipulation: Option<String>,
    helped: bool,
    mate: Option<u32>,
    /// Whether it is a combination or a study.
    open: bool,
    unproved: bool,
    sound: Option<bool>,
    keys: Vec<String>,
    faults: Vec<String>,
    message: Option<String>,
    assessment: Option<String>,
    pub game: Option<PlaceInGame>,
    beauty: Option<Value>,
    pub sections: Vec<PageSection>,
    pub steps: Vec<Step>,
    pub findings: Vec<Value>,
    /// The findings of the whole position.
    pub whole: Vec<usize>,
    /// The step in which the main line ends.
    pub main_line: usize,
    pruned: bool,
    /// Whether a move that is not marked as right is known to be wrong.
    exhaustive: bool,
    pub twins: Vec<PageEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setting: Option<Setting>,
}

#[derive(Serialize)]
pub struct PageSection {
    pub title: String,
    pub lines: Vec<Value>,
}

impl PageEntry {
    /// An entry with nothing but what a record says of itself.
    pub fn of_record(record: &Provenance) -> PageEntry {
        PageEntry {
            name: record.own_name().unwrap_or_default().into(),
            credit: record.fields.credit(),
            occasion: record.fields.occasion(),
            link: record.fields.game_url().map(str::to_owned),
            ..PageEntry::default()
        }
    }

    /// The entry for an answer. Each section of its solution is cut off after `max_lines` lines.
    pub fn of_answer(answer: &Answer, max_lines: usize) -> PageEntry {
        let stipulation = answer.stipulation();
        let viewer = answer
            .position()
            .map(|start| caption::viewer(start, stipulation));
        let faults = verdict::faults(answer, Letters::ENGLISH);
        let mut entry = PageEntry {
            id: stable_id(answer),
            link: answer.link(),
            twin: answer.twin_name(),
            fen: answer
                .fen()
                .or_else(|| Some(answer.printed_board()?.to_string())),
            flipped: viewer.is_some_and(|side| side.is_black()),
            task: answer.task_in_words(),
            stipulation: stipulation.map(|stipulation| stipulation.to_string()),
            helped: answer.is_help_play(),
            mate: answer.mate(),
            open: answer.play.is_some(),
            unproved: answer.status == Status::Unproved,
            sound: answer.verdict.as_ref().map(Verdict::is_sound),
            keys: answer.key_names(),
            faults: faults.iter().map(|fault| format!("{fault}.")).collect(),
            message: answer.plain_message(),
            assessment: play::assessment(answer),
            game: PlaceInGame::of(answer),
            beauty: answer
                .evaluation
                .as_ref()
                .map(|evaluation| beauty_json(answer, evaluation)),
            ..PageEntry::of_record(&answer.origin.record)
        };
        if let Some(start) = answer.position() {
            let mut tree = StepTree::new(start, stipulation);
            entry.add_play(answer, &mut tree);
            entry.add_sections(answer, &mut tree, max_lines);
            add_refutations(answer, &mut tree);
            (entry.steps, entry.findings) = tree.finish();
        }
        entry
    }

    /// Adds the main line, the annotated play and the findings of the whole position.
    fn add_play(&mut self, answer: &Answer, tree: &mut StepTree) {
        self.main_line = tree.add_path(DIAGRAM, answer.line());
        if let Some(shown) = answer.shown_tree() {
            tree.add_branches(DIAGRAM, &shown.branches);
            self.pruned = shown.is_pruned;
            self.add_puzzle(shown.choices.as_deref().unwrap_or(&shown), tree);
        }
        let findings = answer.findings().iter();
        let of_position = findings.filter(|finding| finding.ply.is_none());
        self.whole = of_position
            .map(|finding| tree.add_finding(DIAGRAM, finding))
            .collect();
    }

    fn add_puzzle(&mut self, choices: &AnnotatedTree, tree: &mut StepTree) {
        let kind = if self.helped {
            PuzzleKind::Helped
        } else if choices.has_every_choice {
            PuzzleKind::Forced
        } else {
            PuzzleKind::MainLine
        };
        self.exhaustive = choices.has_every_choice;
        tree.add_puzzle(DIAGRAM, &choices.branches, kind);
    }

    fn add_sections(&mut self, answer: &Answer, tree: &mut StepTree, max_lines: usize) {
        for (title, mut lines) in printed_sections(answer) {
            let omitted = lines.len().saturating_sub(max_lines);
            if omitted > 0 {
                lines.truncate(max_lines);
                let note = format!("and {} more", text::counted(omitted, "line"));
                lines.push(Line::of_text(note).faint());
            }
            let lines = tree.add_lines(DIAGRAM, &lines);
            self.sections.push(PageSection {
                title: title.into(),
                lines,
            });
        }
    }
}

/// Says of each try what refutes it, for a reader who steps to it or plays it in a puzzle.
fn add_refutations(answer: &Answer, tree: &mut StepTree) {
    for attack in answer
        .printed_analysis()
        .iter()
        .flat_map(|analysis| &analysis.tries)
    {
        if let Some(refutation) = attack.refutation {
            let step = tree.add_path(DIAGRAM, &[attack.played]);
            let san = notation::san(&attack.after, refutation);
            tree.add_remark(step, &format!("It fails to {san}."));
        }
    }
}

/// An id that depends only on the position, the stipulation and the credit.
fn stable_id(answer: &Answer) -> String {
    let stipulation = answer.stipulation().as_ref().map(Stipulation::to_string);
    let credit = answer.origin.record.fields.credit();
    let hash = stable_hash((answer.fen(), stipulation, credit));
    format!("{:x}", hash >> (u64::BITS - ID_BITS))
}

/// The score, with the amounts from which the page computes it anew.
fn beauty_json(answer: &Answer, evaluation: &Evaluation) -> Value {
    let motifs = evaluation.motifs.iter();
    let amounts = motifs.map(|motif| (motif.id.clone(), json!(motif.amounts)));
    let (lines, scored_lines) = evaluation.line_counts;
    json!({
        "score": evaluation.score,
        "percentile": evaluation.percentile,
        "peers": evaluation.peers,
        "lines": lines,
        "scoredLines": scored_lines,
        "summary": evaluation.summary,
        "idea": answer.idea(),
        "amounts": Value::Object(amounts.collect()),
    })
}

/// The titles and the lines of all that is printed of the play. The solution comes first, if there
/// is one.
fn printed_sections(answer: &Answer) -> Vec<(&'static str, Vec<Line>)> {
    let letters = Letters::ENGLISH;
    let mut sections = solution::sections(answer, letters);
    let solution = match sections
        .iter()
        .position(|(section, _)| *section == Section::Solution)
    {
        Some(index) => sections.remove(index).1,
        None => unanalysed_solution(answer),
    };
    let mut titled = vec![(Section::Solution.title(), solution)];
    if answer
        .tree
        .as_ref()
        .is_some_and(|tree| tree.choices.is_some())
    {
        titled.push((
            "The line of the game",
            vec![answer.printed_line(answer.line(), letters)],
        ));
    }
    titled.extend(
        sections
            .into_iter()
            .map(|(section, lines)| (section.title(), lines)),
    );

    let set_play =
        verdict::set_play(answer, letters).zip(answer.solution.set_play.iter().flatten());
    let set_play = set_play.map(|(text, moves)| Line::of_moves(&text, &[], moves));
    titled.push((Section::SetPlay.title(), set_play.collect()));
    if let Some((start, play)) = answer.position().zip(answer.play.as_ref()) {
        let flaws = play
            .flaws()
            .map(|flaw| play::labelled_line(start, flaw, letters));
        titled.push(("Flaws", flaws.collect()));
    }
    titled.retain(|(_, lines)| !lines.is_empty());
    titled
}

/// The lines of help play, or else the main line, or else just the keys.
fn unanalysed_solution(answer: &Answer) -> Vec<Line> {
    let print = |line: &[_]| answer.printed_line(line, Letters::ENGLISH);
    let solution = &answer.solution;
    if !solution.help_lines.is_empty() {
        solution.help_lines.iter().map(|line| print(line)).collect()
    } else if !answer.line().is_empty() {
        vec![print(answer.line())]
    } else {
        solution.keys.iter().map(|&key| print(&[key])).collect()
    }
}
