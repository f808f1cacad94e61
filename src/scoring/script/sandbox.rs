//! What a script may use, and how much. It sees chess and nothing else.

use std::cell::Cell;
use std::time::{Duration, Instant};

use rhai::packages::{self, Package};
use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, INT, ImmutableString, Map};

use super::view;

/// For each call of a hook.
const MAX_STEPS: u64 = 100_000;
const MAX_TIME: Duration = Duration::from_secs(2);
const MAX_ITEMS: usize = 4096;
const MAX_TEXT: usize = 16_384;
const MAX_CALL_DEPTH: usize = 16;
/// For one value, with all that it holds: Rhai's own limits miss closures and the keys of maps.
const MAX_WEIGHT: usize = 256 << 10;
const MAX_NESTING: usize = 32;
const ITEM_WEIGHT: usize = 16;

type Outcome<T> = Result<T, Box<EvalAltResult>>;

thread_local! {
    static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Starts the clock for one call on this thread, which ends no later than `deadline`.
pub fn start_clock(deadline: Option<Instant>) {
    DEADLINE.set(
        deadline
            .into_iter()
            .chain([Instant::now() + MAX_TIME])
            .min(),
    );
}

/// With `is_strict`, reading a field that a map lacks is an error.
pub fn engine(is_strict: bool) -> Engine {
    // A raw engine has no modules, files, clock or printing; only these packages are added.
    let mut engine = Engine::new_raw();
    packages::ArithmeticPackage::new().register_into_engine(&mut engine);
    packages::BasicStringPackage::new().register_into_engine(&mut engine);
    packages::BasicIteratorPackage::new().register_into_engine(&mut engine);
    packages::BasicFnPackage::new().register_into_engine(&mut engine);
    packages::LogicPackage::new().register_into_engine(&mut engine);
    packages::BasicMathPackage::new().register_into_engine(&mut engine);
    packages::BasicArrayPackage::new().register_into_engine(&mut engine);
    packages::BasicMapPackage::new().register_into_engine(&mut engine);
    packages::MoreStringPackage::new().register_into_engine(&mut engine);
    replace_unbounded_functions(&mut engine);
    engine.register_fn("take", |value: &mut Dynamic| std::mem::take(value));
    let exit = |value: Dynamic| {
        Outcome::<()>::Err(EvalAltResult::Exit(value, rhai::Position::NONE).into())
    };
    engine
        .register_fn("exit", exit)
        .register_fn("exit", move || exit(Dynamic::UNIT));
    engine
        .disable_symbol("eval")
        .disable_symbol("import")
        .set_fail_on_invalid_map_property(is_strict);
    engine
        .set_max_operations(MAX_STEPS)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_variables(128);
    engine
        .set_max_string_size(MAX_TEXT)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS);
    engine.set_max_expr_depths(64, 64);
    engine.on_progress(|steps| {
        let is_late = steps % 16 == 0 && DEADLINE.get().is_some_and(|end| Instant::now() > end);
        is_late.then_some(Dynamic::UNIT)
    });
    // Rhai marks this hook as deprecated to say that it may change.
    #[allow(deprecated)]
    engine.on_var(|name, _, context| {
        for value in [context.scope().get(name), context.this_ptr()]
            .into_iter()
            .flatten()
        {
            check_weight(value, &mut 0, 0)?;
        }
        Ok(None)
    });
    view::register(&mut engine);
    engine
}

fn too_large<T>(what: &str) -> Outcome<T> {
    Err(EvalAltResult::ErrorDataTooLarge(what.into(), rhai::Position::NONE).into())
}

fn check_weight(value: &Dynamic, weight: &mut usize, nesting: usize) -> Outcome<()> {
    *weight += ITEM_WEIGHT;
    if nesting > MAX_NESTING || *weight > MAX_WEIGHT {
        return too_large("A value, with all that it holds, is");
    } else if value.is_locked() {
        return Ok(());
    }
    if let Some(text) = value.read_lock::<ImmutableString>() {
        *weight += text.len();
    } else if let Some(items) = value.read_lock::<Array>() {
        items
            .iter()
            .try_for_each(|item| check_weight(item, weight, nesting + 1))?;
    } else if let Some(map) = value.read_lock::<Map>() {
        *weight += map.keys().map(|key| key.len()).sum::<usize>();
        map.values()
            .try_for_each(|item| check_weight(item, weight, nesting + 1))?;
    } else if let Some(function) = value.read_lock::<FnPtr>() {
        function
            .iter_curry()
            .try_for_each(|item| check_weight(item, weight, nesting + 1))?;
    }
    Ok(())
}

/// These of Rhai's functions do all their work before any limit is checked.
fn replace_unbounded_functions(engine: &mut Engine) {
    engine.register_fn(
        "pad",
        |text: &mut ImmutableString, length: INT, filler: &str| {
            let missing = usize::try_from(length)
                .unwrap_or(0)
                .saturating_sub(text.chars().count());
            if missing > MAX_TEXT {
                return too_large("Length of string");
            } else if missing > 0 && filler.is_empty() {
                return Err("`pad` needs something to pad with".into());
            }
            *text = text
                .chars()
                .chain(filler.chars().cycle().take(missing))
                .collect::<String>()
                .into();
            Ok(())
        },
    );
    engine.register_fn("pad", |items: &mut Array, length: INT, filler: Dynamic| {
        let (length, mut weight) = (usize::try_from(length).unwrap_or(0).max(items.len()), 0);
        check_weight(&filler, &mut weight, 0)?;
        if weight.saturating_mul(length - items.len()) > MAX_WEIGHT {
            return too_large("Size of array");
        }
        items.resize(length, filler);
        Ok(())
    });
    let replace = |text: &mut ImmutableString, old: &str, new: &str| {
        if text.matches(old).count() * new.len() > MAX_TEXT {
            return too_large("Length of string");
        }
        *text = text.replace(old, new).into();
        Ok(())
    };
    engine.register_fn("replace", replace);
    engine.register_fn(
        "replace",
        move |text: &mut ImmutableString, old: char, new: &str| {
            replace(text, &old.to_string(), new)
        },
    );
}
