//! What makes a move of a game brilliant, and the tactics of play that need not end in mate.

mod already_won;
pub(super) mod common;
mod desperado;
mod further_offer;
mod greek_gift;
mod hard_to_believe;
mod idle_offer;
mod investment;
mod king_hunt;
mod king_walk;
mod only_move;
mod overloading;
mod perpetual_check;
mod removing_the_guard;
mod routine;
mod soundness;
mod stalemate;
pub(super) mod stalemate_trick;
mod trapped_piece;
mod windmill;
mod zwischenzug;
