//! Says in words what a fit has learned.

use crate::batch::commands::fit::FitReport;
use crate::scoring::FitResult;
use crate::scoring::fit::Lesson;
use crate::text;

/// A term that more than this share of both sides have is compared by its amount.
const COMMON_SHARE: f64 = 0.6;

impl FitResult {
    /// How well the weights do, in one sentence.
    pub fn verdict(&self) -> String {
        format!(
            "Cross-validated AUC {:.3}, against {:.3} for the starting weights (0.5 is chance), \
             on {} pairs of {} examples, with a caution of {}.",
            self.auc, self.starting_auc, self.pairs, self.examples, self.caution
        )
    }
}

impl FitReport {
    /// What was learned, and the records that now score best. It is empty if nothing was.
    pub fn to_text(&self) -> String {
        let Ok(fitted) = &self.result else {
            return String::new();
        };
        let mut text = String::new();
        if let Some(kind) = &self.norms {
            text += &format!(
                "The others are stand-ins, drawn from the norms of {kind} mates. A real collection teaches more.\n"
            );
        }
        for (is_liked, heading) in [
            (true, "It learned to pay more for:"),
            (false, "It learned to pay less for:"),
        ] {
            let mut lessons = fitted
                .lessons
                .iter()
                .filter(|lesson| lesson.is_liked == is_liked)
                .peekable();
            if lessons.peek().is_some() {
                text += &format!("{heading}\n");
                text.extend(lessons.map(lesson_text));
            }
        }
        if fitted.lessons.is_empty() {
            text += "No motif tells the better examples from the worse ones.\n";
        } else if fitted.kept_share != 1.0 {
            let share = 100.0 * fitted.kept_share;
            text += &format!(
                "Besides such changes, the starting weights keep {share:.0}% of their size.\n"
            );
        }
        if !self.best.is_empty() {
            let whose = if self.best_are_others {
                "of the others"
            } else {
                "of the examples"
            };
            text += &format!("The best {whose} are now:\n");
        }
        for (brief, score) in &self.best {
            text += &format!(
                "{score:9.2}  {:12}  {}\n",
                brief.first_move,
                text::one_line(&brief.id)
            );
        }
        text
    }
}

fn lesson_text(lesson: &Lesson) -> String {
    let evidence = if lesson.shares.iter().all(|&share| share > COMMON_SHARE) {
        let [better, worse] = lesson.means;
        format!("a mean amount of {better:.2} in the better examples, and {worse:.2} in the worse")
    } else {
        let [better, worse] = lesson.shares.map(|share| 100.0 * share);
        format!("found in {better:.0}% of the better examples, and {worse:.0}% of the worse")
    };
    format!(
        "  {} ({} = {}): {evidence}\n",
        lesson.title, lesson.key, lesson.weight
    )
}
