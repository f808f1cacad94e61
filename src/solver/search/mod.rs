//! The searches, and the tables, move ordering and limits that they share.

pub mod budget;
pub mod candidate_filter;
pub mod context;
pub mod cpu;
pub mod defence_choice;
pub mod depth_first;
pub mod dfpn;
pub mod forced_play;
pub mod help;
pub mod keys;
pub mod killers;
pub mod mate_in_three;
pub mod mate_in_two;
pub mod move_queue;
pub mod ordering;
pub mod parallel;
pub mod refutation_cost;
pub mod rules;
pub mod state;
pub mod table;
pub mod team;
pub mod watcher;
