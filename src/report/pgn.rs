//! PGN with the solution as variations and the findings as comments and arrows.

use shakmaty::{Chess, Color, Move, Position};

use super::pgn_tags::{self, WIDTH};
use super::verdict;
use crate::batch::results::annotated_tree::Branch;
use crate::batch::results::answer::Answer;
use crate::scoring::Finding;
use crate::task::Letters;
use crate::task::MoveReader;
use crate::task::notation;
use crate::text;

/// Lichess takes 100,000 characters for a chapter.
const MAX_CHAPTER: usize = 95_000;
const MARKS_IN_A_COMMAND: usize = 10;

pub fn game(answer: &Answer) -> String {
    let Some(position) = answer.position() else {
        let words = answer.excuse();
        return textwrap::wrap(&words, WIDTH / 2)
            .iter()
            .map(|line| format!("% {line}\n"))
            .collect::<String>()
            + "\n";
    };
    let (tags, mut variations) = (pgn_tags::write(answer), usize::MAX);
    loop {
        let mut movetext = Movetext {
            words: Vec::new(),
            variations,
            deepest: 0,
            is_pruned: false,
        };
        let chapter = format!("{tags}\n{}\n\n", folded(&movetext.whole(answer, position)));
        if chapter.len() <= MAX_CHAPTER || movetext.deepest == 0 {
            return chapter;
        }
        variations = movetext.deepest * MAX_CHAPTER / chapter.len();
    }
}

fn folded(words: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => line.extend([" ", word]),
            _ => lines.push(word.clone()),
        }
    }
    lines.join("\n")
}

fn chain(line: &[Move]) -> Vec<Branch> {
    let branch = |(&played, rest)| Branch {
        played,
        findings: Vec::new(),
        replies: chain(rest),
        order: 0,
    };
    line.split_first().map(branch).into_iter().collect()
}

struct Movetext {
    /// No line is broken inside one of these.
    words: Vec<String>,
    /// The highest order of a variation that may be written, and the highest that was.
    variations: usize,
    deepest: usize,
    is_pruned: bool,
}

impl Movetext {
    fn whole(&mut self, answer: &Answer, position: &Chess) -> Vec<String> {
        let bare = chain(if answer.line().is_empty() {
            answer.solution.keys.get(..1).unwrap_or(&[])
        } else {
            answer.line()
        });
        let branches = answer.tree.as_ref().map_or(&bare, |study| &study.branches);
        let played = answer
            .origin
            .game
            .as_ref()
            .map(|game| MoveReader::default().line(position, &game.continuation).0);
        let missed = played.filter(|line| {
            line.first()
                .is_some_and(|first| !answer.solution.keys.contains(first))
        });
        self.line(position, branches, true, missed.as_deref());
        let moves = std::mem::take(&mut self.words);

        let fields = &answer.origin.record.fields;
        let event = [Some(&*fields.credit()), fields.known("Event")]
            .into_iter()
            .flatten()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(", ");
        let mut opening = vec![
            answer
                .origin
                .game
                .as_ref()
                .filter(|_| !event.is_empty())
                .map(|_| event + "."),
            answer.twin_name().map(|twin| twin + "."),
            answer.task_in_words().map(|task| task + "."),
            answer.score().map(|score| format!("Beauty {score:.2}.")),
            answer
                .evaluation
                .as_ref()
                .and_then(|evaluation| evaluation.summary.clone()),
            answer
                .message
                .as_ref()
                .map(|message| format!("{}: {message}.", answer.status.name())),
        ];
        let faults = verdict::faults(answer, Letters::ENGLISH)
            .into_iter()
            .filter(|_| answer.origin.game.is_none());
        opening.extend(
            faults
                .map(|(label, text)| format!("{label}: {text}."))
                .chain(answer.game_story())
                .map(Some),
        );
        opening.push(answer.origin.game.as_ref().and(answer.link()));
        let is_pruned = self.is_pruned || answer.tree.as_ref().is_some_and(|study| study.is_pruned);
        opening.push(is_pruned.then(|| "Some variations are left out.".into()));
        let whole = answer
            .evaluation
            .iter()
            .flat_map(|evaluation| &evaluation.findings)
            .filter(|f| f.ply.is_none());
        self.comment(
            &opening
                .into_iter()
                .flatten()
                .chain(whole.map(sentence))
                .collect::<Vec<_>>()
                .join(" "),
            &[],
        );
        [std::mem::take(&mut self.words), moves, vec!["*".into()]].concat()
    }

    /// Writes the first option, the others and what was `missed` as variations, then what follows the first.
    fn line(
        &mut self,
        position: &Chess,
        options: &[Branch],
        numbered: bool,
        missed: Option<&[Move]>,
    ) {
        let Some((first, others)) = options.split_first() else {
            return;
        };
        self.deepest = self.deepest.max(first.order);
        if numbered || position.turn() == Color::White {
            self.words.push(notation::move_number(position));
        }
        self.words.push(notation::san(position, first.played));
        let length = self.words.len();
        self.explain(&first.findings);
        for other in others {
            if other.order > self.variations {
                self.is_pruned = true;
                continue;
            }
            self.words.push("(".into());
            self.line(position, std::slice::from_ref(other), true, None);
            self.words.push(")".into());
        }
        if let Some(line) = missed {
            self.words.push("(".into());
            self.line(position, &chain(line), true, None);
            self.comment("Played in the game.", &[]);
            self.words.push(")".into());
        }
        self.line(
            &notation::after(position, first.played),
            &first.replies,
            self.words.len() > length,
            None,
        );
    }

    fn explain(&mut self, findings: &[Finding]) {
        let commands = |name: &str, mut marks: Vec<String>| {
            marks.sort();
            marks.dedup();
            marks
                .chunks(MARKS_IN_A_COMMAND)
                .map(|marks| format!("[%{name} {}]", marks.join(",")))
                .collect::<Vec<_>>()
        };
        let squares = findings
            .iter()
            .flat_map(|finding| &finding.squares)
            .map(|square| format!("Y{square}"));
        let arrows = findings
            .iter()
            .flat_map(|finding| &finding.arrows)
            .map(|(from, to)| format!("G{from}{to}"));
        if !findings.is_empty() {
            let sentences = findings.iter().map(sentence).collect::<Vec<_>>().join(" ");
            self.comment(
                &sentences,
                &[
                    commands("csl", squares.collect()),
                    commands("cal", arrows.collect()),
                ]
                .concat(),
            );
        }
    }

    /// No line may start with `[` or `%`, which mean something there.
    fn comment(&mut self, text: &str, commands: &[String]) {
        let text = text::one_line(text)
            .replace(['{', '['], "(")
            .replace(['}', ']'], ")");
        self.words.push("{".into());
        let words = text.split_whitespace().flat_map(pieces);
        for word in words.chain(commands.iter().map(String::as_str)) {
            match self.words.last_mut() {
                _ if !word.starts_with(['[', '%']) => self.words.push(word.into()),
                Some(last) if last.len() + word.len() < WIDTH => last.extend([" ", word]),
                _ => self.words.extend(["}".into(), format!("{{ {word}")]),
            }
        }
        self.words.push("}".into());
    }
}

/// A word, cut where it is longer than a line.
fn pieces(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let piece;
        (piece, word) = word.split_at(word.floor_char_boundary(WIDTH - 2));
        Some(piece).filter(|piece| !piece.is_empty())
    })
}

fn sentence(finding: &Finding) -> String {
    format!(
        "{} ({} {:+.1})",
        finding.text, finding.motif, finding.points
    )
}
