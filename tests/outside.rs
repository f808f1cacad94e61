//! The front ends and the motifs compile as another crate's would, with the public API alone.

#![allow(dead_code, reason = "only that they compile is tested")]

#[path = "../src/cli/mod.rs"]
mod cli;
#[path = "../motifs/mod.rs"]
mod motifs;
#[cfg(feature = "serve")]
#[path = "../src/serve/mod.rs"]
mod serve;
#[path = "../src/uci/mod.rs"]
mod uci;

/// Each motif is now there twice, which shows that these copies reach the registry.
#[test]
fn the_copies_register_themselves() {
    let error = krasa::scoring::Profile::load("classic").unwrap_err();
    assert!(
        error.to_string().contains("two motifs are registered"),
        "{error}"
    );
}
