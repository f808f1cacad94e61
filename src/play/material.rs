//! Counts material, and estimates by a small search of captures what a move wins or offers.

use shakmaty::{Board, ByRole, Chess, Color, Move, Position, Role, Square};

use crate::task::notation;

/// Captures are followed this many plies.
const EXCHANGE_DEPTH: u32 = 4;

/// A profile's value of each man. The king's is infinite.
#[derive(Clone, Copy, Debug)]
pub struct PieceValues(pub(crate) ByRole<f64>);

/// Material that a move lets the opponent win.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Offer {
    /// Where it can be taken.
    pub square: Square,
    /// What would be lost, less what the move itself takes and what comes back at once.
    pub size: f64,
}

impl PieceValues {
    /// The value of a man.
    pub fn of(&self, role: Role) -> f64 {
        *self.0.get(role)
    }

    /// The material of one side less that of the other.
    pub fn lead(&self, board: &Board, side: Color) -> f64 {
        let men = board.iter().filter(|(_, piece)| piece.role != Role::King);
        men.map(|(_, piece)| {
            let value = self.of(piece.role);
            if piece.color == side { value } else { -value }
        })
        .sum()
    }

    /// The material that a move gains at once, by capture and promotion.
    pub fn gain(&self, played: Move) -> f64 {
        let captured = played.capture().map_or(0.0, |role| self.of(role));
        let promoted = played.promotion();
        captured + promoted.map_or(0.0, |role| self.of(role) - self.of(Role::Pawn))
    }

    /// What the side to move wins by its best capture and the recaptures on that square, or 0 if it
    /// does better not to capture. If `square` is given, the first capture must be there too.
    pub fn best_exchange(&self, position: &Chess, square: Option<Square>) -> f64 {
        self.exchange(position, square, EXCHANGE_DEPTH)
    }

    /// [`PieceValues::best_exchange`] with so many plies left.
    fn exchange(&self, position: &Chess, square: Option<Square>, depth: u32) -> f64 {
        let mut best: f64 = 0.0;
        if depth == 0 {
            return best;
        }
        for capture in position.capture_moves() {
            if square.is_some_and(|square| capture.to() != square) {
                continue;
            }
            let after = notation::after(position, capture);
            let loss = self.exchange(&after, Some(capture.to()), depth - 1);
            best = best.max(self.gain(capture) - loss);
        }
        best
    }

    /// The most that a move offers. What the side would lose after any move is no offer, and
    /// neither is a man for which it can take as much elsewhere.
    pub fn offer(&self, position: &Chess, played: Move) -> Option<Offer> {
        self.avoidable_loss(position, played, Recapture::Anywhere)
    }

    /// Like [`PieceValues::offer`], as it looks to one who counts only the recaptures on that square.
    pub fn en_prise(&self, position: &Chess, played: Move) -> Option<Offer> {
        self.avoidable_loss(position, played, Recapture::OnSquare)
    }

    /// What a move loses beyond what the safest move would.
    fn avoidable_loss(
        &self,
        position: &Chess,
        played: Move,
        recapture: Recapture,
    ) -> Option<Offer> {
        let mut offer = self.largest_loss(position, played, recapture)?;
        let mut unavoidable = offer.size;
        for other in position.legal_moves() {
            let Some(loss) = self.largest_loss(position, other, recapture) else {
                return Some(offer);
            };
            unavoidable = unavoidable.min(loss.size);
        }
        offer.size -= unavoidable;
        (offer.size > 0.0).then_some(offer)
    }

    /// The opponent's most profitable capture after a move, if it wins more than the move did.
    fn largest_loss(&self, position: &Chess, played: Move, recapture: Recapture) -> Option<Offer> {
        let after = notation::after(position, played);
        let losses = after.capture_moves().into_iter().map(|capture| {
            let square = (recapture == Recapture::OnSquare).then(|| capture.to());
            let regained = self.best_exchange(&notation::after(&after, capture), square);
            Offer {
                square: capture.to(),
                size: self.gain(capture) - regained - self.gain(played),
            }
        });
        let is_moved_man = |offer: &Offer| offer.square == played.to();
        losses.filter(|offer| offer.size > 0.0).max_by(|a, b| {
            let by_size = a.size.total_cmp(&b.size);
            by_size.then(is_moved_man(a).cmp(&is_moved_man(b)))
        })
    }
}

/// Where a side may take something back after it has lost a man.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Recapture {
    OnSquare,
    Anywhere,
}
