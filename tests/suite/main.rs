//! All integration tests, in one program so that it is linked once.

mod awkward;
mod banqi;
mod cli;
mod command_api;
mod composing;
mod corpus;
mod deprecated;
mod docs;
mod endings;
#[cfg(unix)]
mod engines;
mod fit;
mod formats;
mod generate;
mod genres;
mod layout;
mod legality;
mod mgtp;
mod mining;
mod motifs;
mod olive;
mod open_play;
mod popeye;
mod printing;
mod released_files;
mod reports;
mod round_trip;
mod scoring;
mod script_view;
mod scripts;
mod serve;
mod solver;
mod support;
mod themes;
mod uci;
mod weights;
