//! Mate patterns and combinations from played games.

mod anastasia_mate;
mod arabian_mate;
mod attraction;
mod back_rank_mate;
mod boden_mate;
mod breakthrough;
mod clearance;
mod common;
mod deflection;
mod double_bishop_mate;
mod double_check;
mod dovetail_mate;
mod hook_mate;
mod material;
mod mop_up;
mod offer;
mod quiet_move;
mod surprise;
