//! The names and phrases that several formats use for an answer.

use shakmaty::{Board, Chess, Color, Move, Position};

use super::line::Line;
use crate::batch::results::answer::Answer;
use crate::input::posed::Posed;
use crate::scoring::Finding;
use crate::solver::Analysis;
use crate::status::Status;
use crate::task::notation;
use crate::task::{Letters, Stipulation, position};
use crate::text;

/// A line with move numbers, in the given piece letters.
pub fn format_line_from(
    start: &Chess,
    stipulation: Option<Stipulation>,
    line: &[Move],
    letters: Letters,
) -> String {
    let english = notation::numbered_line(start, stipulation, line);
    notation::in_letters(&english, letters)
}

/// The side at the bottom of the board: the one that starts where the moves are numbered as in a
/// game, and otherwise White.
pub fn viewer(start: &Chess, stipulation: Option<Stipulation>) -> Color {
    if stipulation.is_some_and(Stipulation::is_numbered_from_one) {
        Color::White
    } else {
        start.turn()
    }
}

/// The numbers of White's and Black's pieces as they are printed under a diagram, such as `7+5`.
pub fn piece_counts(board: &Board) -> String {
    format!("{}+{}", board.white().count(), board.black().count())
}

/// The line under the diagram of a problem that krasa does not solve.
fn posed_stipulation(posed: &Posed) -> String {
    let star = if posed.has_option("SetPlay") { "*" } else { "" };
    let is_study = ["+", "="].contains(&&*posed.stipulation);
    let half_duplex = if is_study {
        "Black to play"
    } else {
        "half duplex"
    };
    let remarks = [
        ("WhiteToPlay", "White to play"),
        ("Duplex", "duplex"),
        ("HalfDuplex", half_duplex),
    ];
    let mut printed = format!("{}{star}", posed.stipulation);
    if let Some(count) = posed.intended {
        printed += &format!(", {count} solutions");
    }
    for (option, remark) in remarks {
        if posed.has_option(option) {
            printed += &format!(", {remark}");
        }
    }
    printed
}

impl Answer {
    pub(super) fn fen(&self) -> Option<String> {
        self.position().map(position::write_fen)
    }

    /// The length of the stipulation in moves, if it is a directmate.
    pub(super) fn mate(&self) -> Option<u32> {
        let stipulation = self.stipulation()?;
        stipulation.is_directmate().then(|| stipulation.moves())
    }

    /// Whether the sides work together, so that the solutions are lines and not a tree.
    pub(super) fn is_help_play(&self) -> bool {
        self.stipulation()
            .is_some_and(|stipulation| stipulation.genre().is_help())
    }

    /// What the evaluation found in the main line and in the problem as a whole.
    pub(super) fn findings(&self) -> &[Finding] {
        self.evaluation
            .as_ref()
            .map_or(&[], |evaluation| &evaluation.findings)
    }

    /// The threats, variations, tries and set play, whether they were asked for or a format needs them.
    pub(super) fn printed_analysis(&self) -> Option<&Analysis> {
        let of_tree = self.tree.as_ref().and_then(|tree| tree.analysis.as_ref());
        self.analysis.as_ref().or(of_tree)
    }

    /// The record's credit, or else its title, to print above a diagram.
    pub(super) fn credit_or_title(&self) -> Option<String> {
        let credit = self.origin.record.fields.credit();
        if credit.is_empty() {
            self.origin.record.title().map(str::to_owned)
        } else {
            Some(credit)
        }
    }

    /// The record's name. Its place in a file is a poor one, which serves only if it has no credit.
    pub(super) fn name(&self) -> Option<&str> {
        let record = &self.origin.record;
        let place = || record.title().filter(|_| record.fields.credit().is_empty());
        record.own_name().or_else(place)
    }

    /// That name and the record's credit, if it has either.
    pub(super) fn full_name(&self) -> Option<String> {
        let credit = self.origin.record.fields.credit();
        match self.name() {
            Some(name) if !credit.is_empty() => Some(format!("{name}, {credit}")),
            Some(name) => Some(name.to_owned()),
            None => (!credit.is_empty()).then_some(credit),
        }
    }

    /// A line from the answer's position, in SAN with move numbers.
    pub(super) fn format_line(&self, line: &[Move], letters: Letters) -> String {
        self.position()
            .map(|start| format_line_from(start, self.stipulation(), line, letters))
            .unwrap_or_default()
    }

    /// The same, with each move as a span of its own.
    pub(super) fn printed_line(&self, line: &[Move], letters: Letters) -> Line {
        Line::of_moves(&self.format_line(line, letters), &[], line)
    }

    /// Each solution of help play, in SAN with move numbers.
    pub(super) fn format_help_lines(
        &self,
        letters: Letters,
    ) -> impl ExactSizeIterator<Item = String> {
        let lines = self.solution.help_lines.iter();
        lines.map(move |line| self.format_line(line, letters))
    }

    /// Each key in English SAN, without a move number.
    pub(super) fn key_names(&self) -> Vec<String> {
        let Some(start) = self.position() else {
            return Vec::new();
        };
        let keys = self.solution.keys.iter();
        keys.map(|&key| notation::san(start, key)).collect()
    }

    /// The stipulation in English, such as "White to play and mate in 3".
    pub(super) fn task_in_words(&self) -> Option<String> {
        let side = self.position()?.turn();
        match self.stipulation() {
            Some(stipulation) => Some(stipulation.in_words(side)),
            None => self
                .play
                .as_ref()
                .map(|_| format!("{} to play", text::side(side))),
        }
    }

    /// Its message with a capital letter and a full stop.
    pub(super) fn message_as_sentence(&self) -> Option<String> {
        let message = text::one_line(self.message.as_ref()?);
        Some(text::capitalised(message) + ".")
    }

    /// A twin's label and change, such as "b) move a1 a2", or "a)" for a diagram that has twins.
    pub(super) fn twin_name(&self) -> Option<String> {
        let label = self.twin_label()?;
        Some(format!("{label}) {}", self.change()).trim_end().into())
    }

    /// A twin's label, or "a" for a diagram that has twins.
    pub(super) fn twin_label(&self) -> Option<&str> {
        match &self.origin.twin {
            Some(twin) => Some(&twin.label),
            None => self.origin.has_twins.then_some("a"),
        }
    }

    /// Whether it is the second part of a duplex.
    pub(super) fn is_duplex(&self) -> bool {
        self.origin.twin.as_ref().is_some_and(|twin| twin.is_duplex)
    }

    /// What makes this part of the diagram. Part a has a change only if that is a zero position.
    pub(super) fn change(&self) -> &str {
        match (
            &self.origin.twin,
            &self.origin.record.original.zero_position,
        ) {
            (Some(twin), _) => &twin.change,
            (None, Some(zero)) => &zero.change,
            (None, None) => "",
        }
    }

    /// The orthodox men of the diagram as it is printed, even if krasa cannot solve it.
    pub(super) fn printed_board(&self) -> Option<Board> {
        let original = &self.origin.record.original;
        match (&original.zero_position, self.position()) {
            (Some(zero), _) => Some(zero.board.clone()),
            (None, Some(position)) => Some(position.board().clone()),
            (None, None) => original.posed.as_deref().map(Posed::orthodox_men),
        }
    }

    /// Its id without the folders of its file, and with the letter of a further twin.
    pub(super) fn shared_id(&self) -> String {
        let id = self.origin.record.shared_id();
        match &self.origin.twin {
            Some(twin) => format!("{id} {})", twin.label),
            None => id.into(),
        }
    }

    /// Its message without the command line's advice, for a page.
    pub(super) fn plain_message(&self) -> Option<String> {
        match &self.error {
            Some(error) => Some(error.to_string()),
            None => self.message.clone(),
        }
    }

    /// The id, the status and the message on one line, for a record that has no position to write.
    pub(super) fn failure_line(&self) -> String {
        let id = self.shared_id();
        let status = self.status.name();
        let message = self.message.as_deref().unwrap_or("");
        text::one_line(&format!("{id}: {status}: {message}"))
    }

    /// The web address of the game. On Lichess it leads to the position, if that is known.
    pub(super) fn link(&self) -> Option<String> {
        let url = self.origin.record.fields.game_url()?;
        let can_name_ply = url.contains("//lichess.org/") && !url.contains('#');
        match &self.origin.game {
            Some(game) if can_name_ply => Some(format!("{url}#{}", game.ply)),
            _ => Some(url.to_owned()),
        }
    }

    /// The line under a printed diagram, such as "h#2*, 2 solutions". The star means set play.
    ///
    /// It also says who starts, if that is not the usual side.
    pub(super) fn printed_stipulation(&self) -> String {
        let Some((stipulation, start)) = self.stipulation().zip(self.position()) else {
            let posed = self.origin.record.original.posed.as_deref();
            return posed.map(posed_stipulation).unwrap_or_default();
        };
        let mut printed = stipulation.to_string();
        let set_play = self.solution.set_play.as_deref().unwrap_or_default();
        if !set_play.is_empty() {
            printed.push('*');
        }
        printed.extend(self.count_of_solutions());
        if start.turn() != stipulation.usual_first() {
            printed += &format!(", {} to play", text::side(start.turn()));
        }
        if self.origin.record.original.zero_position.is_some() {
            printed += ", zero position";
        }
        if self.status == Status::Unproved {
            printed += ", unproved";
        }
        printed
    }

    /// Such as ", 2 solutions", if more than one is intended.
    pub(super) fn count_of_solutions(&self) -> Option<String> {
        let intended = self.verdict.as_ref()?.intended;
        (intended > 1).then(|| format!(", {intended} solutions"))
    }

    /// Sentences on what was played before and after a position from a game. The last gives the
    /// outcome.
    pub(super) fn game_story(&self) -> Vec<String> {
        let Some(game) = &self.origin.game else {
            return Vec::new();
        };
        let lead_up = (!game.lead_up.is_empty()).then(|| format!("After {}.", game.lead_up));
        let played = match &*game.continuation {
            "" => format!("Outcome: {}.", game.outcome_name()),
            moves => format!("Outcome: {}; the game went {moves}.", game.outcome_name()),
        };
        lead_up.into_iter().chain([played]).collect()
    }
}
