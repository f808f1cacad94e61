//! The call of a script that is running on this thread: its problem and its clock.
//!
//! Rhai's values cannot borrow, so the objects that a script holds reach their problem from here.

use std::cell::Cell;
use std::time::Duration;

use rhai::{Dynamic, EvalAltResult};
use scoped_tls_hkt::scoped_thread_local;
use web_time::Instant;

use crate::scoring::context::Problem;

/// How long one call may take, besides the searches that it asks for.
const MAX_TIME: Duration = Duration::from_secs(2);

pub type ScriptResult<T = Dynamic> = Result<T, Box<EvalAltResult>>;

scoped_thread_local!(static PROBLEM: for<'a> &'a Problem<'a>);
scoped_thread_local!(static IS_STRICT: bool);

thread_local! {
    /// When the running call has used up its own time.
    static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Runs `call` with this as the current problem.
pub fn lend<T>(problem: &Problem, is_strict: bool, call: impl FnOnce() -> T) -> T {
    PROBLEM.set(problem, || IS_STRICT.set(&is_strict, call))
}

/// Whether the table of the motif that reads the current problem sets `strict`.
pub fn is_strict() -> bool {
    IS_STRICT.with(|&is_strict| is_strict)
}

/// Reads the current problem. There is none while `about()` runs.
pub fn with_problem<T>(read: impl FnOnce(&Problem) -> ScriptResult<T>) -> ScriptResult<T> {
    if !PROBLEM.is_set() {
        return Err("this needs a problem, so it works only in a hook".into());
    }
    PROBLEM.with(|problem| read(problem))
}

/// Starts the clock for one call.
pub fn start_clock() {
    DEADLINE.set(Some(Instant::now() + MAX_TIME));
}

/// Whether the call has used up its own time, or that of its problem.
pub fn is_late() -> bool {
    let of_problem = with_problem(|problem| Ok(problem.solution().deadline()));
    let deadlines = [DEADLINE.get(), of_problem.unwrap_or_default()];
    let now = Instant::now();
    deadlines.into_iter().flatten().any(|end| now > end)
}

/// Runs one of krasa's own searches, whose time counts for the problem and not for the script. If
/// it reaches a limit, the script ends in a way that it cannot catch.
pub fn search<T>(problem: &Problem, search: impl FnOnce() -> T) -> ScriptResult<T> {
    let deadline = DEADLINE.get();
    let start = Instant::now();
    let result = search();
    DEADLINE.set(deadline.map(|end| end + start.elapsed()));
    if problem.failure.borrow().is_some() {
        return Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, rhai::Position::NONE).into());
    }
    Ok(result)
}
