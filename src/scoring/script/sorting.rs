//! Sorting for scripts. Rhai's own uses Rust's, which panics if a comparison is inconsistent, and it
//! hides the errors of a comparison, the limits among them.

use rhai::{Array, Dynamic, Engine, FnPtr, NativeCallContext};

use super::current::ScriptResult;

/// Replaces each of Rhai's functions that sorts with a comparison.
pub fn register(engine: &mut Engine) {
    let ordered = |context: NativeCallContext, items: &mut Array, comparison: FnPtr| {
        let mut copy = items.clone();
        sort(context, &mut copy, comparison).map(|()| copy)
    };
    engine
        .register_fn("sort", sort)
        .register_fn("sort_by", sort)
        .register_fn("order", ordered)
        .register_fn("order_by", ordered);
}

/// A stable sort by binary insertion, which ends with any comparison. Arrays are small.
fn sort(context: NativeCallContext, items: &mut Array, comparison: FnPtr) -> ScriptResult<()> {
    for next in 1..items.len() {
        let mut low = 0;
        let mut high = next;
        while low < high {
            let middle = low.midpoint(high);
            let pair = (items[next].clone(), items[middle].clone());
            if means_less(comparison.call_within_context(&context, pair)?)? {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        items[low..=next].rotate_right(1);
    }
    Ok(())
}

/// Whether the result of a comparison puts its first argument first.
fn means_less(result: Dynamic) -> ScriptResult<bool> {
    let is_less = result.as_int().map(|order| order < 0);
    let is_less = is_less.or(result.as_float().map(|order| order < 0.0));
    is_less.or(result.as_bool()).map_err(|kind| {
        format!("a comparison must give a number, true or false, and not {kind}").into()
    })
}
