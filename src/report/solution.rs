//! Writes the solution of forced play as problemists do: set play, tries, key and variations.

use indexmap::IndexMap;
use shakmaty::{Chess, Move};

use super::line::{Line, Span, block, path_to};
use super::style::{HEADING, WARNING, paint};
use super::{defence_names, duals, play};
use crate::batch::results::answer::Answer;
use crate::scoring::phase;
use crate::solver::{Attack, Defence};
use crate::task::notation::{self, Numbering};
use crate::task::{Letters, position};
use crate::text;

/// All the sections of the solution with their titles, for the text report.
pub fn text(answer: &Answer, letters: Letters) -> String {
    let mut text = String::new();
    for (section, lines) in sections(answer, letters) {
        text += &format!("\n{}\n", paint(HEADING, section.title()));
        text.extend(lines.iter().map(|line| format!("  {line}\n")));
    }
    text
}

/// A part of a printed solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    SetPlay,
    Tries,
    Solution,
    Duals,
    Variations,
}

impl Section {
    pub fn title(self) -> &'static str {
        match self {
            Section::SetPlay => "Set play",
            Section::Tries => "Tries",
            Section::Solution => "Solution",
            Section::Duals => "Duals",
            Section::Variations => "Variations",
        }
    }
}

/// The lines of the set play, the tries, the solution and the duals. A combination or a study
/// has its main line and its variations. Empty sections are left out.
pub fn sections(answer: &Answer, letters: Letters) -> Vec<(Section, Vec<Line>)> {
    if let (Some(start), Some(play)) = (answer.position(), &answer.play) {
        let main_line = vec![answer.printed_line(&play.main_line, letters)];
        let variations = play::variation_lines(start, play, letters);
        let mut sections = vec![
            (Section::Solution, main_line),
            (Section::Variations, variations),
        ];
        sections.retain(|(_, lines)| !lines.is_empty());
        return sections;
    }
    let (Some(start), Some(stipulation)) = (answer.position(), answer.stipulation()) else {
        return Vec::new();
    };
    let numbering = Numbering::new(start, stipulation);
    let printer = Printer {
        numbering,
        stipulated_moves: stipulation.moves(),
        letters,
        own_keys: answer.stated.intent.keys.clone(),
        is_unfolded: answer.is_unfolded,
        is_composition: answer.origin.game.is_none(),
    };
    let analysis = answer.printed_analysis();
    let mut sections = Vec::new();
    if let Some(analysis) = analysis {
        sections.push((
            Section::SetPlay,
            printer.set_play(start, &analysis.set_play),
        ));
        sections.push((Section::Tries, printer.tries(start, &analysis.tries)));
        sections.push((Section::Solution, printer.keys(start, &analysis.keys)));
    }
    // The verdict may hold enough of the play to list the duals, even where no more was asked for.
    let verdict_analysis = answer
        .verdict
        .as_ref()
        .and_then(|verdict| verdict.play.as_ref());
    if let Some(analysis) = analysis.or(verdict_analysis) {
        sections.push((
            Section::Duals,
            duals::lines(start, numbering, analysis, letters),
        ));
    }
    let is_wanted = |section| printer.is_composition || section == Section::Solution;
    sections.retain(|(section, lines)| is_wanted(*section) && !lines.is_empty());
    sections
}

/// The flaws that are noted in brackets at the end of a line.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Flaws {
    is_cook: bool,
    /// Whether a key solves the problem in fewer moves than stipulated.
    is_short_key: bool,
    is_dual: bool,
    /// Whether a defence allows a mate in fewer moves than stipulated.
    is_short_variation: bool,
}

impl Flaws {
    fn labels(self) -> Vec<&'static str> {
        let labels = [
            self.is_cook.then_some("cook"),
            self.is_short_key.then_some("short mate"),
            self.is_dual.then_some("dual"),
            self.is_short_variation.then_some("short mate"),
        ];
        labels.into_iter().flatten().collect()
    }
}

/// The part that a move of the attacker's has in the solution.
#[derive(Clone, Copy, PartialEq)]
enum AttackKind {
    Key,
    Try,
    /// A threat, or an answer to a defence.
    Continuation,
}

impl AttackKind {
    /// The sign that is written after such a move.
    fn sign(self) -> &'static str {
        match self {
            AttackKind::Key => "!",
            AttackKind::Try => "?",
            AttackKind::Continuation => "",
        }
    }
}

/// Defences whose answers read the same.
#[derive(Default)]
struct SharedAnswer {
    moves: Vec<Move>,
    answer: Vec<Line>,
}

impl SharedAnswer {
    fn add(&mut self, defence: Move, answer: Vec<Line>) {
        if self.moves.is_empty() {
            self.answer = answer;
        } else {
            for (shared, own) in self.answer.iter_mut().zip(answer) {
                shared.merge(own);
            }
        }
        self.moves.push(defence);
    }
}

/// Whether the solution has any move of the defender's after this attack.
pub fn has_defences(attack: &Attack) -> bool {
    !attack.variations.is_empty() || !attack.idle.is_empty()
}

/// Writes the play as lines. In its methods, `number` is the number of the move at hand, and
/// `earlier` is the play that leads to it.
struct Printer {
    numbering: Numbering,
    stipulated_moves: u32,
    letters: Letters,
    /// The keys that the record intends, which are no cooks.
    own_keys: Vec<Move>,
    /// Whether every try and every defence is written out.
    is_unfolded: bool,
    /// Whether somebody meant it to be sound. A position from a game has no flaws, tries or set play.
    is_composition: bool,
}

impl Printer {
    fn san(&self, before: &Chess, played: Move) -> String {
        notation::san_in(before, played, self.letters)
    }

    /// Ends a line with a note such as `[dual, short mate]`, if there is any flaw.
    fn add_note(&self, line: &mut Line, flaws: Flaws) {
        let labels = flaws.labels();
        if self.is_composition && !labels.is_empty() {
            let note = paint(WARNING, format!("[{}]", labels.join(", ")));
            line.push_text(format!("  {note}"));
        }
    }

    /// The lines of the play that would follow if the defender were to start.
    fn set_play(&self, start: &Chess, defences: &[Defence]) -> Vec<Line> {
        match position::after_pass(start) {
            Some(passed) => self.defences(&passed, &[], None, defences, 1),
            None => Vec::new(),
        }
    }

    /// The thematic tries with their play, and then the others on one line with their refutations.
    fn tries(&self, start: &Chess, tries: &[Attack]) -> Vec<Line> {
        let (thematic, crude): (Vec<&Attack>, Vec<&Attack>) = tries
            .iter()
            .partition(|attack| self.is_unfolded || phase::is_thematic(start, attack));
        let mut lines = Vec::new();
        for attack in thematic {
            lines.extend(self.attack(start, &[], attack, 1, AttackKind::Try, Flaws::default()));
        }
        if !crude.is_empty() {
            lines.push(self.crude_tries(start, &crude));
        }
        lines
    }

    /// One line of tries, each with nothing but its refutation.
    fn crude_tries(&self, start: &Chess, tries: &[&Attack]) -> Line {
        let mut listed = Line::default();
        for attack in tries {
            let Some(refutation) = attack.refutation else {
                continue;
            };
            let text = format!(
                "{}{}? {}!",
                self.numbering.attack(1),
                self.san(start, attack.played),
                self.san(&attack.after, refutation)
            );
            listed.append(
                ", ",
                Line::of_moves(&text, &[], &[attack.played, refutation]),
            );
        }
        let mut line = Line::of_text("(crude:");
        line.append(" ", listed);
        line.push_text(")");
        line.faint()
    }

    /// Each key with its play.
    fn keys(&self, start: &Chess, keys: &[Attack]) -> Vec<Line> {
        let mut lines = Vec::new();
        for key in keys {
            let flaws = Flaws {
                is_cook: keys.len() > 1 && !self.own_keys.contains(&key.played),
                is_short_key: key.length() < self.stipulated_moves,
                ..Flaws::default()
            };
            lines.extend(self.attack(start, &[], key, 1, AttackKind::Key, flaws));
        }
        lines
    }

    /// The attacker's alternatives: on one line if no play follows any, else one below the other.
    fn continuations(
        &self,
        before: &Chess,
        earlier: &[Move],
        attacks: &[Attack],
        number: u32,
    ) -> Vec<Line> {
        if attacks.is_empty() {
            return Vec::new();
        }
        if attacks.iter().any(has_defences) {
            let kind = AttackKind::Continuation;
            return attacks
                .iter()
                .flat_map(|attack| {
                    self.attack(before, earlier, attack, number, kind, Flaws::default())
                })
                .collect();
        }
        let mut line = Line::default();
        for attack in attacks {
            line.separate("/");
            line.push_move(
                self.san(before, attack.played),
                path_to(earlier, attack.played),
            );
        }
        line.prefix(&self.numbering.attack(number));
        vec![line]
    }

    /// One move of the attacker's with its threat, and below it the defences and any refutation.
    fn attack(
        &self,
        before: &Chess,
        earlier: &[Move],
        attack: &Attack,
        number: u32,
        kind: AttackKind,
        mut flaws: Flaws,
    ) -> Vec<Line> {
        let path = path_to(earlier, attack.played);
        let san = self.san(before, attack.played);
        let mut head = Line::default();
        head.push_move(
            format!("{}{san}{}", self.numbering.attack(number), kind.sign()),
            path.clone(),
        );
        let mut body = Vec::new();
        if !attack.threats.is_empty()
            && let Some(passed) = position::after_pass(&attack.after)
        {
            let mut threats = self.continuations(&passed, &path, &attack.threats, number + 1);
            head.push_text(" threat:");
            if threats.len() == 1 {
                head.append(" ", threats.remove(0));
            }
            body.extend(threats.into_iter().map(Line::indented));
        } else if attack.is_zugzwang() && number < self.stipulated_moves {
            head.push_text(" zugzwang");
        }

        let mut defences = self.defences(
            &attack.after,
            &path,
            Some(attack),
            &attack.variations,
            number,
        );
        // The last move of a selfmate follows, without its number, the move that forces it.
        if defences.len() == 1 && kind == AttackKind::Continuation && attack.length() == 1 {
            let last_moves = defences.remove(0);
            head.append(
                " ",
                last_moves.without_prefix(&self.numbering.defence(number)),
            );
        }
        body.extend(defences);
        body.extend(self.idle_defences(&path, attack, number));
        match attack.refutation {
            Some(refutation) => {
                let san = self.san(&attack.after, refutation);
                let name = format!("{}{san}!", self.numbering.defence(number));
                let mut line = Line::of_text("but ");
                line.push_move(name, path_to(&path, refutation));
                body.push(line);
            }
            None => flaws.is_dual = phase::has_dual_threat(attack),
        }
        self.add_note(&mut head, flaws);
        block(head, body)
    }

    /// The defences that do not parry the threat: with their play if it is known, else only
    /// counted.
    fn idle_defences(&self, earlier: &[Move], attack: &Attack, number: u32) -> Vec<Line> {
        let count = text::counted(attack.idle.len(), "idle defence");
        if !attack.idle_play.is_empty() {
            let mut lines = vec![Line::of_text(format!("{count}:")).faint()];
            lines.extend(self.defences(
                &attack.after,
                earlier,
                Some(attack),
                &attack.idle_play,
                number,
            ));
            return lines;
        }
        let mut note = Line::of_text(format!("({count}"));
        match attack.idle[..] {
            [] => return Vec::new(),
            [only] => {
                let name = self.numbering.defence(number) + &*self.san(&attack.after, only);
                note.push_text(": ");
                note.push_move(name, path_to(earlier, only));
            }
            _ => {}
        }
        note.push_text(")");
        vec![note.faint()]
    }

    /// The defences to `attack`, which is `None` in set play. Those with the same answer share a
    /// line.
    fn defences(
        &self,
        before: &Chess,
        earlier: &[Move],
        attack: Option<&Attack>,
        defences: &[Defence],
        number: u32,
    ) -> Vec<Line> {
        let is_last_move = attack.is_some_and(|attack| attack.length() <= 1);
        let mut groups: IndexMap<(Vec<String>, Flaws), SharedAnswer> = IndexMap::new();
        for defence in defences {
            let path = path_to(earlier, defence.played);
            let answer =
                self.continuations(&defence.after, &path, &defence.continuations, number + 1);
            let flaws = Flaws {
                is_dual: phase::is_dual(attack, defence),
                is_short_variation: !is_last_move
                    && number + defence.mate_in < self.stipulated_moves,
                ..Flaws::default()
            };
            let text = answer.iter().map(Line::to_string).collect();
            groups
                .entry((text, flaws))
                .or_default()
                .add(defence.played, answer);
        }
        let mut listed: Vec<Move> = defences.iter().map(|defence| defence.played).collect();
        listed.extend(attack.and_then(|attack| attack.refutation));

        let mut lines = Vec::new();
        for ((_, flaws), SharedAnswer { moves, mut answer }) in groups {
            let mut head = self.defence_names(before, earlier, &moves, &listed);
            head.prefix(&self.numbering.defence(number));
            if answer.len() == 1 {
                // Where Black attacks, his answer follows White's move with no number of its own.
                let label = self.numbering.attack(number + 1);
                let repeated = if label.ends_with("...") { &*label } else { "" };
                head.append(" ", answer.remove(0).without_prefix(repeated));
            }
            self.add_note(&mut head, flaws);
            lines.extend(block(head, answer));
        }
        lines
    }

    /// The names of defences that share an answer. `listed` has every defence that is written here.
    fn defence_names(
        &self,
        before: &Chess,
        earlier: &[Move],
        moves: &[Move],
        listed: &[Move],
    ) -> Line {
        // With no defences listed, no move is written as a random one.
        let listed = if self.is_unfolded { &[] } else { listed };
        let mut line = Line::default();
        for (text, moves) in defence_names::grouped(before, moves, listed, self.letters) {
            let paths = moves.iter().map(|&played| path_to(earlier, played));
            line.separate("/");
            line.spans.push(Span {
                text,
                paths: paths.collect(),
            });
        }
        line
    }
}
