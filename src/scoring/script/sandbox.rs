//! The Rhai engine for scripts: the functions that they may use, and the limits on their time and
//! memory. A script has no access to files, modules or the clock.

use rhai::packages::{self, Package};
use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, INT, ImmutableString, Map};

use super::current::{self, ScriptResult};
use super::sorting;
use super::view::object::Object;

// These limits hold for each call of a hook.
/// Reading an object's field takes up to twice the steps of reading a map's. Scripts that were
/// written when objects were maps, with half this limit, must still run.
const MAX_STEPS: u64 = 200_000;
const MAX_ITEMS: usize = 4096;
const MAX_TEXT_LENGTH: usize = 16_384;
const MAX_CALL_DEPTH: usize = 16;
const MAX_VARIABLES: usize = 128;
const MAX_EXPRESSION_DEPTH: usize = 64;
const STEPS_PER_CLOCK_CHECK: u64 = 16;

/// The size of one value with all that it holds. Rhai's own limits miss closures and map keys.
const MAX_VALUE_BYTES: usize = 256 << 10;
const MAX_NESTING: usize = 32;
/// What each value is taken to cost, besides its text and its items.
const BYTES_PER_ITEM: usize = 16;

/// An engine that only parses.
pub fn parser() -> Engine {
    // A raw engine has no modules, files, clock or printing.
    let mut engine = Engine::new_raw();
    set_limits(&mut engine);
    engine.disable_symbol("eval").disable_symbol("import");
    engine
}

/// A new engine with the safe part of Rhai's library, and all the limits.
pub fn engine() -> Engine {
    let mut engine = parser();
    register_standard_functions(&mut engine);
    replace_unbounded_functions(&mut engine);
    sorting::register(&mut engine);
    engine
}

/// Gives scripts the parts of Rhai's standard library that only compute.
fn register_standard_functions(engine: &mut Engine) {
    packages::ArithmeticPackage::new().register_into_engine(engine);
    packages::BasicStringPackage::new().register_into_engine(engine);
    packages::BasicIteratorPackage::new().register_into_engine(engine);
    packages::BasicFnPackage::new().register_into_engine(engine);
    packages::LogicPackage::new().register_into_engine(engine);
    packages::BasicMathPackage::new().register_into_engine(engine);
    packages::BasicArrayPackage::new().register_into_engine(engine);
    packages::BasicMapPackage::new().register_into_engine(engine);
    packages::MoreStringPackage::new().register_into_engine(engine);
    // These two belong to Rhai's core package, which is left out because it can also sleep.
    engine.register_fn("take", |value: &mut Dynamic| std::mem::take(value));
    let exit = |value: Dynamic| {
        ScriptResult::<()>::Err(EvalAltResult::Exit(value, rhai::Position::NONE).into())
    };
    engine
        .register_fn("exit", exit)
        .register_fn("exit", move || exit(Dynamic::UNIT));
}

/// Limits a script's steps, time, depth and the size of its values.
fn set_limits(engine: &mut Engine) {
    engine
        .set_max_operations(MAX_STEPS)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_variables(MAX_VARIABLES)
        .set_max_string_size(MAX_TEXT_LENGTH)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS)
        .set_max_expr_depths(MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_DEPTH);
    engine.on_progress(|steps| {
        let is_late = steps % STEPS_PER_CLOCK_CHECK == 0 && current::is_late();
        is_late.then_some(Dynamic::UNIT)
    });
    // A value's size is checked whenever a variable is read. Rhai marks this hook as deprecated to
    // say that it may change.
    #[allow(deprecated)]
    engine.on_var(|name, _, context| {
        let values = [context.scope().get(name), context.this_ptr()];
        for value in values.into_iter().flatten() {
            check_size(value, &mut 0, 0)?;
        }
        Ok(None)
    });
}

/// Rhai's error for a limit of size. It adds the words "too large" to `what`.
fn too_large<T>(what: &str) -> ScriptResult<T> {
    Err(EvalAltResult::ErrorDataTooLarge(what.into(), rhai::Position::NONE).into())
}

/// Adds the estimated size of a value to `bytes`, and fails if it is too large or nested too deep.
fn check_size(value: &Dynamic, bytes: &mut usize, nesting: usize) -> ScriptResult<()> {
    *bytes += BYTES_PER_ITEM;
    if nesting > MAX_NESTING || *bytes > MAX_VALUE_BYTES {
        return too_large("A value, with all that it holds, is");
    } else if value.is_locked() {
        return Ok(());
    }
    if let Some(text) = value.read_lock::<ImmutableString>() {
        *bytes += text.len();
    } else if let Some(items) = value.read_lock::<Array>() {
        items
            .iter()
            .try_for_each(|item| check_size(item, bytes, nesting + 1))?;
    } else if let Some(map) = value.read_lock::<Map>() {
        check_map_size(&map, bytes, nesting)?;
    } else if let Some(object) = value.read_lock::<Object>() {
        check_map_size(&object.assigned, bytes, nesting)?;
    } else if let Some(function) = value.read_lock::<FnPtr>() {
        function
            .iter_curry()
            .try_for_each(|item| check_size(item, bytes, nesting + 1))?;
    }
    Ok(())
}

fn check_map_size(map: &Map, bytes: &mut usize, nesting: usize) -> ScriptResult<()> {
    *bytes += map.keys().map(|key| key.len()).sum::<usize>();
    map.values()
        .try_for_each(|item| check_size(item, bytes, nesting + 1))
}

/// Rhai's own `pad` and `replace` do all their work before any limit is checked, so these take
/// their place.
fn replace_unbounded_functions(engine: &mut Engine) {
    engine
        .register_fn("pad", pad_text)
        .register_fn("pad", pad_array)
        .register_fn("replace", replace_text)
        .register_fn("replace", replace_char);
}

/// Repeats `filler` at the end of the text until it has `length` characters.
fn pad_text(text: &mut ImmutableString, length: INT, filler: &str) -> ScriptResult<()> {
    let length = usize::try_from(length).unwrap_or(0);
    let missing = length.saturating_sub(text.chars().count());
    if missing > MAX_TEXT_LENGTH {
        return too_large("Length of string");
    }
    if missing > 0 && filler.is_empty() {
        return Err("`pad` needs something to pad with".into());
    }
    let padding = filler.chars().cycle().take(missing);
    *text = text.chars().chain(padding).collect::<String>().into();
    Ok(())
}

/// Adds copies of `filler` until the array has `length` items.
fn pad_array(items: &mut Array, length: INT, filler: Dynamic) -> ScriptResult<()> {
    let length = usize::try_from(length).unwrap_or(0).max(items.len());
    let mut filler_bytes = 0;
    check_size(&filler, &mut filler_bytes, 0)?;
    if filler_bytes.saturating_mul(length - items.len()) > MAX_VALUE_BYTES {
        return too_large("Size of array");
    }
    items.resize(length, filler);
    Ok(())
}

fn replace_text(text: &mut ImmutableString, old: &str, new: &str) -> ScriptResult<()> {
    if text.matches(old).count() * new.len() > MAX_TEXT_LENGTH {
        return too_large("Length of string");
    }
    *text = text.replace(old, new).into();
    Ok(())
}

fn replace_char(text: &mut ImmutableString, old: char, new: &str) -> ScriptResult<()> {
    replace_text(text, &old.to_string(), new)
}
