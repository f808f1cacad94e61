//! The motifs of Matěj Dluhoš's scoring model.

mod cross_check;
mod discovered_attack;
mod fork;
mod pin;
mod promotion;
mod sacrifice;
mod shorter_mate;
mod skewer;
mod smothered_mate;
mod switchback;
mod win_with_less_material;
mod x_ray;
