//! The themes and the flaws of endgame studies.

mod counterplay;
mod domination;
mod mutual_zugzwang;
mod reti_manoeuvre;
mod study_economy;
mod study_flaw;
mod thematic_try;
mod underpromotion;
