//! Sets the size of a worker's stack, and the limit of its memory.

/// As much as the threads of the installed program have.
const STACK_BYTES: u64 = 16 << 20;
/// The message in `site/workers/worker.js` names this limit.
const MAX_MEMORY_BYTES: u64 = 1 << 30;

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg=-zstack-size={STACK_BYTES}");
        println!("cargo::rustc-link-arg=--max-memory={MAX_MEMORY_BYTES}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
