//! All integration tests, in one program so that it is linked once.

mod cli;
mod corpus;
mod docs;
mod fit;
mod formats;
mod generate;
mod motifs;
mod reports;
mod scoring;
mod scripts;
mod solver;
mod support;
mod uci;
mod weights;
