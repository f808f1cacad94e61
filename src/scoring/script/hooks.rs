//! A script as a motif: its hooks, its description and its findings.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use rhai::debugger::{DebuggerCommand, DebuggerEvent};
use rhai::{AST, Array, Dynamic, Engine, EvalAltResult, Map};
use shakmaty::Square;

use super::{sandbox, view};
use crate::scoring::about::{About, Scope};
use crate::scoring::context::{Line, Ply, Problem};
use crate::scoring::findings::Findings;
use crate::scoring::hooks::Motif;
use crate::scoring::note::Note;
use crate::scoring::profile_value::Value;
use crate::task::{Aim, Genre};
use crate::text;

/// A function that a script can define, to be called as the motif's hook of that name.
#[derive(Clone, Copy)]
struct Hook {
    name: &'static str,
    scope: Scope,
}

const ON_PLY: Hook = Hook {
    name: "on_ply",
    scope: Scope::Ply,
};
const ON_LINE: Hook = Hook {
    name: "on_line",
    scope: Scope::Line,
};
const ON_PROBLEM: Hook = Hook {
    name: "on_problem",
    scope: Scope::Problem,
};
/// The first of these that a script defines gives the motif its scope.
const HOOKS: [Hook; 3] = [ON_PLY, ON_LINE, ON_PROBLEM];

/// The keys of the map that `about()` returns.
const ABOUT_KEYS: [&str; 7] = [
    "description",
    "terms",
    "weights",
    "example",
    "mate",
    "genres",
    "aims",
];
/// A script's error is cut to this many characters.
const MAX_ERROR_LENGTH: usize = 200;
/// The keys of a finding that are not terms.
const NOTE_KEYS: [&str; 3] = ["text", "squares", "arrows"];

/// A compiled script, which implements [`Motif`].
pub struct Script {
    /// The file name that messages show.
    file: String,
    engine: Engine,
    /// Whether reading a field that a map lacks is an error.
    fails_on_missing_field: bool,
    /// Whether it mentions `phases` or `mates`, which cost an analysis of the solution.
    needs_analysis: bool,
    /// Whether it mentions `needed` or `assessment`, which cost searches by the engine.
    needs_engine: bool,
    program: AST,
    /// The scopes of the hooks that it defines.
    scopes: Vec<Scope>,
    about: About,
}

/// Refuses a hook with the wrong number of parameters, and an `on_` function that is neither a hook
/// nor called. Such a misspelt hook would silently score nothing.
fn check_hooks(program: &AST, source: &str) -> Result<(), String> {
    let hook_names = HOOKS.map(|hook| hook.name);
    let words = source.split(|c: char| !c.is_alphanumeric() && c != '_');
    for function in program.iter_functions() {
        let name = function.name;
        if hook_names.contains(&name) {
            if function.params.len() != 1 {
                return Err(format!("{name} must have one parameter"));
            }
        } else if name.starts_with("on_") && words.clone().filter(|word| *word == name).count() == 1
        {
            let suggestion = text::suggestion(name, hook_names);
            return Err(format!(
                "`{name}` is not a hook and is never called; {suggestion}"
            ));
        }
    }
    Ok(())
}

fn defines_function(program: &AST, name: &str, parameter_count: usize) -> bool {
    program
        .iter_functions()
        .any(|function| function.name == name && function.params.len() == parameter_count)
}

impl Script {
    /// Compiles the motif with this id, and calls its `about()` if it has one.
    pub fn compile(id: &str, file: &str, source: &str) -> Result<Script, String> {
        // `map.field ?? default` must be free to find nothing.
        let fails_on_missing_field = !source.contains("??");
        let engine = sandbox::engine(fails_on_missing_field);
        let program = engine.compile(source).map_err(|error| {
            let line = error.position().line().unwrap_or(1);
            format!("{file}:{line}: {}", error.err_type())
        })?;
        check_hooks(&program, source).map_err(|cause| format!("{file}: {cause}"))?;
        let scopes: Vec<Scope> = HOOKS
            .iter()
            .filter(|hook| defines_function(&program, hook.name, 1))
            .map(|hook| hook.scope)
            .collect();
        let Some(&scope) = scopes.first() else {
            return Err(format!(
                "{file} defines none of on_ply, on_line and on_problem, each with one parameter"
            ));
        };
        // Unless it says otherwise, a script that looks at whole lines expects them to end in mate.
        let aims = if scopes.contains(&Scope::Line) {
            &[Aim::Mate]
        } else {
            Aim::MATE_OR_OPEN
        };
        let mut script = Script {
            file: file.to_owned(),
            engine,
            fails_on_missing_field,
            needs_analysis: source.contains("phases") || source.contains("mates"),
            needs_engine: source.contains("needed") || source.contains("assessment"),
            program,
            scopes,
            about: About::new(id, scope, "A scripted motif.").aims(aims),
        };
        if defines_function(&script.program, "about", 0) {
            let description = script.call("about", None, &Vec::new)?;
            script.about = read_about(script.about, description)
                .map_err(|cause| format!("{file}: about() {cause}"))?;
        }
        if script.about.terms.is_empty() {
            script.about = script.about.term("points", "for each finding");
        }
        Ok(script)
    }

    /// Calls a function of the script. An error names the file and the line. The arguments come
    /// from a closure because a failed call is made again to find that line.
    fn call(
        &self,
        name: &str,
        deadline: Option<Instant>,
        arguments: &dyn Fn() -> Array,
    ) -> Result<Dynamic, String> {
        sandbox::start_clock(deadline);
        self.call_on(&self.engine, name, arguments())
            .map_err(|mut error| {
                let line = match error.unwrap_inner() {
                    EvalAltResult::ErrorTerminated(_, position) => position.line().unwrap_or(1),
                    _ => self.failing_line(name, arguments()),
                };
                let cause = text::shortened(&describe_error(&mut error), MAX_ERROR_LENGTH);
                format!("{}:{line}: {cause}", self.file)
            })
    }

    fn call_on(
        &self,
        engine: &Engine,
        name: &str,
        arguments: Array,
    ) -> Result<Dynamic, Box<EvalAltResult>> {
        engine.call_fn(&mut rhai::Scope::new(), &self.program, name, arguments)
    }

    /// The last line that a failing call runs. Rhai does not say where a limit was reached, so the
    /// call is made again in single steps.
    fn failing_line(&self, name: &str, arguments: Array) -> usize {
        let mut engine = sandbox::engine(self.fails_on_missing_field);
        let line = Arc::new(AtomicUsize::new(1));
        let latest = line.clone();
        // Rhai marks its debugging interface as deprecated to say that it may change.
        #[allow(deprecated)]
        engine.register_debugger(
            |_, debugger| debugger,
            move |_, event, _, _, position| {
                if let (DebuggerEvent::Step, Some(line)) = (event, position.line()) {
                    latest.store(line, Relaxed);
                }
                Ok(DebuggerCommand::StepInto)
            },
        );
        self.call_on(&engine, name, arguments).ok();
        line.load(Relaxed)
    }

    /// Calls a hook, if the script defines it, and passes on its findings or its error.
    fn run_hook(
        &self,
        hook: Hook,
        problem: &Problem,
        argument: &dyn Fn() -> Map,
        found: &mut Findings,
    ) {
        if !self.scopes.contains(&hook.scope) {
            return;
        }
        let deadline = problem.solution().deadline();
        let returned = match self.call(hook.name, deadline, &|| vec![Dynamic::from_map(argument())])
        {
            Ok(returned) => returned,
            Err(cause) => return found.fail(&cause),
        };
        for finding in into_array(returned) {
            if !finding.is_unit()
                && let Err(cause) = report_finding(finding, found)
            {
                return found.fail(&format!("{}: {} {cause}", self.file, hook.name));
            }
        }
    }
}

/// Completes `about` from the map that a script's `about()` returned.
fn read_about(mut about: About, returned: Dynamic) -> Result<About, String> {
    let fields = returned.try_cast::<Map>().ok_or("must return a map")?;
    for (key, value) in &fields {
        match &**key {
            "description" => about.description = value.to_string(),
            "terms" => {
                let terms = value.clone().try_cast::<Map>();
                for (term, meaning) in terms.ok_or("must give `terms` as a map")? {
                    if NOTE_KEYS.contains(&&*term) {
                        return Err(format!("cannot name a term `{term}`"));
                    }
                    about = about.term(&term, &meaning.to_string());
                }
            }
            "weights" => {
                let weights = value.clone().try_cast::<Map>();
                for (key, weight) in weights.ok_or("must give `weights` as a map")? {
                    let weight = Value::parse(&weight.to_string());
                    about.suggested_weights.push((key.into(), weight));
                }
            }
            "example" => {
                let moves = fields
                    .get("mate")
                    .and_then(|moves| u32::try_from(moves.as_int().ok()?).ok())
                    .ok_or("must give `mate` with `example`")?;
                about = about.example(&value.to_string(), moves);
            }
            // It is read together with `example`.
            "mate" => {}
            "genres" => {
                let names = into_array(value.clone());
                about.genres = names.iter().map(parse_genre).collect::<Result<_, _>>()?;
            }
            "aims" => {
                let names = into_array(value.clone());
                about.aims = names.iter().map(parse_aim).collect::<Result<_, _>>()?;
            }
            _ => {
                let suggestion = text::suggestion(key, ABOUT_KEYS);
                return Err(format!("has no key `{key}`; {suggestion}"));
            }
        }
    }
    Ok(about)
}

fn parse_genre(name: &Dynamic) -> Result<Genre, String> {
    let name = name.to_string();
    let genre = Genre::ALL.iter().find(|genre| genre.name() == name);
    genre.copied().ok_or(format!("names `{name}` as a genre"))
}

fn parse_aim(name: &Dynamic) -> Result<Aim, String> {
    let name = name.to_string();
    let aim = Aim::ANY.iter().find(|aim| aim.name() == name);
    aim.copied().ok_or(format!("names `{name}` as an aim"))
}

/// The innermost cause of a script's error, in plain words and without its position.
fn describe_error(error: &mut EvalAltResult) -> String {
    match error {
        EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => describe_error(inner),
        EvalAltResult::ErrorTooManyOperations(_) => {
            "too many steps; this may be an endless loop".into()
        }
        EvalAltResult::ErrorTerminated(..) => {
            "it ran out of time; this may be an endless loop".into()
        }
        EvalAltResult::ErrorFunctionNotFound(signature, _) => {
            let name = signature.split(" (").next().unwrap_or(signature);
            format!("function `{name}` not found for these arguments")
        }
        other => other.clear_position().to_string(),
    }
}

/// The items of an array, or any other value as the only item.
fn into_array(value: Dynamic) -> Array {
    value
        .try_cast_result::<Array>()
        .unwrap_or_else(|single| vec![single])
}

/// Reads one square's name, or an array of them.
fn parse_squares(value: Dynamic) -> Result<Vec<Square>, String> {
    into_array(value)
        .iter()
        .map(|name| {
            view::parse_square(&name.to_string()).map_err(|_| format!("names `{name}` as a square"))
        })
        .collect()
}

/// Reports one finding that a hook returned: a map of the note's parts and the terms' amounts.
fn report_finding(finding: Dynamic, found: &mut Findings) -> Result<(), String> {
    let mut fields = finding
        .try_cast::<Map>()
        .ok_or("must return nothing, a map, or an array of maps")?;
    let note = take_note(&mut fields)?;
    let mut amounts = Vec::new();
    for (term, amount) in &fields {
        let number = amount
            .as_float()
            .or(amount.as_int().map(|int| int as f64))
            .or(amount.as_bool().map(f64::from))
            .map_err(|kind| format!("returned a {kind} as the amount of `{term}`"))?;
        amounts.push((term, number));
    }
    let mut draft = found.finding();
    for (term, amount) in amounts {
        draft = draft.amount(term, amount);
    }
    draft.note(|| note);
    Ok(())
}

/// Removes the text, the squares and the arrows from a finding's map, and makes a note of them.
fn take_note(fields: &mut Map) -> Result<Note, String> {
    let [text, squares, arrows] = NOTE_KEYS.map(|key| fields.remove(key));
    let text = text.ok_or("returned a finding with no `text`")?;
    let mut note = Note::new(text.to_string());
    if let Some(squares) = squares {
        note = note.squares(parse_squares(squares)?);
    }
    for arrow in arrows.map(into_array).unwrap_or_default() {
        let [from, to] = parse_squares(arrow)?[..] else {
            return Err("must give each arrow as [from, to]".into());
        };
        note = note.arrows(from, [to]);
    }
    Ok(note)
}

impl Motif for Script {
    fn about(&self) -> About {
        self.about.clone()
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        self.run_hook(
            ON_PLY,
            ply.problem(),
            &|| view::ply_argument(ply, self.needs_engine),
            found,
        );
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        self.run_hook(
            ON_LINE,
            line.mate().problem(),
            &|| view::line_argument(line, self.needs_engine),
            found,
        );
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let argument = || view::problem_argument(problem, self.needs_analysis);
        self.run_hook(ON_PROBLEM, problem, &argument, found);
    }
}
