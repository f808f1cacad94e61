//! Records in, outcomes out: on all cores, in order, in bounded memory.

mod combination;
mod composing;
mod improving;
pub(crate) mod job;
pub(crate) mod judge;
mod merging;
mod mine;
pub(crate) mod outcome;
mod parallel;
pub(crate) mod progress;
pub(crate) mod ranking;
pub(crate) mod run;
pub(crate) mod selection;
mod similar;
pub(crate) mod study;
pub(crate) mod teaching;
pub(crate) mod verdict;
