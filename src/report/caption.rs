//! What several formats say of an answer.

use shakmaty::{Chess, Color, Move, Position};

use crate::batch::results::answer::Answer;
use crate::task::Letters;
use crate::task::Stipulation;
use crate::task::{notation, position};
use crate::text;

/// A directmate is numbered as its FEN says, and other problems from 1.
pub fn line_name(
    start: &Chess,
    stipulation: Option<Stipulation>,
    line: &[Move],
    letters: Letters,
) -> String {
    let english = match stipulation.filter(|stipulation| !stipulation.is_directmate()) {
        Some(stipulation) => notation::problem_line(start, line, stipulation.skipped_plies()),
        None => notation::san_line(start, line),
    };
    notation::in_letters(&english, letters)
}

/// The side at the bottom of the board: the one that mates in a directmate, and otherwise White.
pub fn viewer(start: &Chess, stipulation: Option<Stipulation>) -> Color {
    if stipulation.is_none_or(Stipulation::is_directmate) {
        start.turn()
    } else {
        Color::White
    }
}

impl Answer {
    pub(super) fn fen(&self) -> Option<String> {
        self.position().map(position::write_fen)
    }

    /// The length of a directmate's stipulation.
    pub(super) fn mate(&self) -> Option<u32> {
        self.stipulation()
            .filter(|stipulation| stipulation.is_directmate())
            .map(Stipulation::moves)
    }

    pub(super) fn name_line(&self, line: &[Move], letters: Letters) -> String {
        self.position()
            .map(|start| line_name(start, self.stipulation(), line, letters))
            .unwrap_or_default()
    }

    pub(super) fn key_names(&self) -> Vec<String> {
        self.position()
            .iter()
            .flat_map(|start| {
                self.solution
                    .keys
                    .iter()
                    .map(|&key| notation::san(start, key))
            })
            .collect()
    }

    /// "White to play and mate in 3".
    pub(super) fn task_in_words(&self) -> Option<String> {
        Some(self.stipulation()?.in_words(self.position()?.turn()))
    }

    /// "b) move a1 a2", or "a)" for a diagram that has twins.
    pub(super) fn twin_name(&self) -> Option<String> {
        match &self.origin.twin {
            Some(twin) => Some(format!("{}) {}", twin.label, twin.change).trim_end().into()),
            None => self.origin.has_twins.then(|| "a)".into()),
        }
    }

    /// Its id without the folders of its file, and with the letter of a further twin.
    pub(super) fn shared_id(&self) -> String {
        let id = text::without_folders(&self.origin.record.id);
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

    /// Why there is no answer, on one line.
    pub(super) fn excuse(&self) -> String {
        let why = self.message.as_deref().unwrap_or("");
        text::one_line(&format!(
            "{}: {}: {why}",
            self.shared_id(),
            self.status.name()
        ))
    }

    /// The web address of the game, at the position if that is known.
    pub(super) fn link(&self) -> Option<String> {
        let url = self.origin.record.fields.game_url()?;
        let at_ply = self
            .origin
            .game
            .as_ref()
            .filter(|_| url.contains("//lichess.org/") && !url.contains('#'));
        Some(at_ply.map_or(url.to_owned(), |game| format!("{url}#{}", game.ply)))
    }

    /// "h#2*, 2 solutions", and who starts if that is not the usual side.
    pub(super) fn printed_stipulation(&self) -> String {
        let Some((stipulation, start)) = self.stipulation().zip(self.position()) else {
            return String::new();
        };
        let star = if self
            .solution
            .set_play
            .as_ref()
            .is_some_and(|set| !set.is_empty())
        {
            "*"
        } else {
            ""
        };
        let intended = self.verdict.as_ref().filter(|verdict| verdict.intended > 1);
        let notes = [
            Some(format!("{stipulation}{star}")),
            intended.map(|verdict| format!("{} solutions", verdict.intended)),
            (start.turn() != stipulation.usual_first())
                .then(|| format!("{} to play", text::side(start.turn()))),
        ];
        notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// White's men and Black's.
    pub(super) fn count_of_men(&self) -> Option<(usize, usize)> {
        self.position()
            .map(|start| (start.board().white().count(), start.board().black().count()))
    }

    /// What was played before and after a mate from a game.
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
