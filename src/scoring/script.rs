//! Motifs written in Rhai. A script sees chess and nothing else, and its steps and memory are limited.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rhai::debugger::{DebuggerCommand, DebuggerEvent};
use rhai::packages::{self, Package};
use rhai::{AST, Array, Dynamic, Engine, EvalAltResult, FuncArgs, Map};
use shakmaty::Square;

use super::script_view as view;
use crate::motif::{About, Findings, Line, Motif, Note, Ply, Problem, Scope};
use crate::{files, text};

/// For each call of a hook.
const MAX_STEPS: u64 = 100_000;
const MAX_ITEMS: usize = 4096;
const MAX_TEXT: usize = 16_384;
const MAX_CALL_DEPTH: usize = 16;
const HOOKS: [(&str, Scope); 3] =
    [("on_ply", Scope::Ply), ("on_line", Scope::Line), ("on_problem", Scope::Problem)];
/// The keys of a finding that are not terms.
const NOTE_KEYS: [&str; 3] = ["text", "squares", "arrows"];

pub struct Script {
    file: String,
    engine: Engine,
    program: AST,
    scopes: Vec<Scope>,
    about: About,
}

fn sandbox() -> Engine {
    // A raw engine has no modules, files, clock or printing; only these packages are added.
    let mut engine = Engine::new_raw();
    packages::CorePackage::new().register_into_engine(&mut engine);
    packages::LogicPackage::new().register_into_engine(&mut engine);
    packages::BasicMathPackage::new().register_into_engine(&mut engine);
    packages::BasicArrayPackage::new().register_into_engine(&mut engine);
    packages::BasicMapPackage::new().register_into_engine(&mut engine);
    packages::MoreStringPackage::new().register_into_engine(&mut engine);
    let refuse = || Err::<(), Box<EvalAltResult>>("a script may not sleep".into());
    engine
        .register_fn("sleep", move |_: rhai::INT| refuse())
        .register_fn("sleep", move |_: rhai::FLOAT| refuse());
    engine.disable_symbol("eval").disable_symbol("import").set_fail_on_invalid_map_property(true);
    engine.set_max_operations(MAX_STEPS).set_max_call_levels(MAX_CALL_DEPTH).set_max_variables(128);
    engine.set_max_string_size(MAX_TEXT).set_max_array_size(MAX_ITEMS).set_max_map_size(MAX_ITEMS);
    engine.set_max_expr_depths(64, 64);
    // The optimiser drops the line numbers of the code that it rewrites.
    engine.set_optimization_level(rhai::OptimizationLevel::None);
    view::register(&mut engine);
    engine
}

/// A function that is named like a hook and is never called would score nothing, without a word.
fn check_hooks(program: &AST, source: &str) -> Result<(), String> {
    let hooks = HOOKS.map(|(name, _)| name);
    for function in program.iter_functions().filter(|f| f.name.starts_with("on_")) {
        let (name, words) =
            (function.name, source.split(|c: char| !c.is_alphanumeric() && c != '_'));
        if hooks.contains(&name) {
            if function.params.len() != 1 {
                return Err(format!("{name} must have one parameter"));
            }
        } else if words.filter(|word| *word == name).count() == 1 {
            let suggestion = text::suggestion(name, hooks);
            return Err(format!("`{name}` is not a hook and is never called; {suggestion}"));
        }
    }
    Ok(())
}

impl Script {
    pub fn load(id: &str, path: &Path) -> Result<Script, String> {
        let (file, engine) = (path.display().to_string(), sandbox());
        let source =
            files::read_small(path).map_err(|error| format!("cannot read {file}: {error}"))?;
        let program = (engine.compile(&source)).map_err(|error| {
            format!("{file}:{}: {}", error.position().line().unwrap_or(1), error.err_type())
        })?;
        check_hooks(&program, &source).map_err(|cause| format!("{file}: {cause}"))?;
        let defines = |name: &str, arity| {
            program.iter_functions().any(|f| f.name == name && f.params.len() == arity)
        };
        let scopes: Vec<Scope> =
            HOOKS.iter().filter(|(name, _)| defines(name, 1)).map(|(_, scope)| *scope).collect();
        let &scope = (scopes.first()).ok_or(format!(
            "{file} defines none of on_ply, on_line and on_problem, each with one parameter"
        ))?;
        let describes_itself = defines("about", 0);
        let mut script = Script {
            file,
            engine,
            program,
            scopes,
            about: About::new(id, scope, "A scripted motif."),
        };
        if describes_itself {
            let about = script.call("about", || ())?;
            script.describe(about).map_err(|cause| format!("{}: about() {cause}", script.file))?;
        }
        if script.about.terms.is_empty() {
            script.about = script.about.term("points", "for each finding");
        }
        Ok(script)
    }

    fn describe(&mut self, about: Dynamic) -> Result<(), String> {
        let about = about.try_cast::<Map>().ok_or("must return a map")?;
        for (key, value) in &about {
            match &**key {
                "description" => self.about.description = value.to_string(),
                "terms" => {
                    for (term, meaning) in
                        value.clone().try_cast::<Map>().ok_or("must give `terms` as a map")?
                    {
                        if NOTE_KEYS.contains(&&*term) {
                            return Err(format!("cannot name a term `{term}`"));
                        }
                        self.about = self.about.clone().term(&term, &meaning.to_string());
                    }
                }
                "example" => {
                    let moves = about
                        .get("mate")
                        .and_then(|moves| u32::try_from(moves.as_int().ok()?).ok());
                    self.about.example =
                        Some((value.to_string(), moves.ok_or("must give `mate` with `example`")?));
                }
                "mate" => {}
                _ => {
                    return Err(format!(
                        "has no key `{key}`; {}",
                        text::suggestion(key, ["description", "terms", "example", "mate"])
                    ));
                }
            }
        }
        Ok(())
    }

    fn call<A: FuncArgs>(&self, name: &str, arguments: impl Fn() -> A) -> Result<Dynamic, String> {
        self.engine.call_fn(&mut rhai::Scope::new(), &self.program, name, arguments()).map_err(
            |error| {
                let is_endless =
                    matches!(error.unwrap_inner(), EvalAltResult::ErrorTooManyOperations(_));
                // Scripts know one kind of string, but Rhai names it by its three Rust types.
                let mut error = (error.unwrap_inner().to_string())
                    .replace("&str | ImmutableString | String", "string");
                error.truncate(error.rfind(" (line ").unwrap_or(error.len()));
                let advice = if is_endless { "; this may be an endless loop" } else { "" };
                format!(
                    "{}:{}: {}{advice}",
                    self.file,
                    self.last_line(name, arguments()),
                    text::shortened(&error, 200)
                )
            },
        )
    }

    /// Rhai does not say where a limit was reached, so the failed call is made again in single steps.
    fn last_line(&self, name: &str, arguments: impl FuncArgs) -> usize {
        let (mut engine, line) = (sandbox(), Arc::new(AtomicUsize::new(1)));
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
        engine.call_fn::<Dynamic>(&mut rhai::Scope::new(), &self.program, name, arguments).ok();
        line.load(Relaxed)
    }

    fn run(&self, (hook, scope): (&str, Scope), argument: impl Fn() -> Map, found: &mut Findings) {
        if !self.scopes.contains(&scope) {
            return;
        }
        let outcome = self.call(hook, || (argument(),)).and_then(|result| {
            let mut findings = listed(result).into_iter().filter(|finding| !finding.is_unit());
            findings
                .try_for_each(|finding| report(finding, found))
                .map_err(|cause| format!("{}: {hook} {cause}", self.file))
        });
        if let Err(cause) = outcome {
            found.fail(&cause);
        }
    }
}

fn listed(value: Dynamic) -> Array {
    value.try_cast_result::<Array>().unwrap_or_else(|single| vec![single])
}

fn squares(value: Dynamic) -> Result<Vec<Square>, String> {
    listed(value)
        .iter()
        .map(|name| {
            view::square(&name.to_string()).map_err(|_| format!("names `{name}` as a square"))
        })
        .collect()
}

fn report(finding: Dynamic, found: &mut Findings) -> Result<(), String> {
    let mut finding =
        finding.try_cast::<Map>().ok_or("must return nothing, a map, or an array of maps")?;
    let [text, marks, arrows] = NOTE_KEYS.map(|key| finding.remove(key));
    let mut note = Note::new(text.ok_or("returned a finding with no `text`")?.to_string());
    note = note.squares(marks.map(squares).transpose()?.unwrap_or_default());
    for arrow in arrows.map(listed).unwrap_or_default() {
        let [from, to] = squares(arrow)?[..] else {
            return Err("must give each arrow as [from, to]".into());
        };
        note = note.arrows(from, [to]);
    }
    let mut amounts = Vec::new();
    for (term, amount) in &finding {
        let number = amount
            .as_float()
            .or(amount.as_int().map(|int| int as f64))
            .or(amount.as_bool().map(f64::from));
        amounts.push((
            term,
            number.map_err(|kind| format!("returned a {kind} as the amount of `{term}`"))?,
        ));
    }
    amounts
        .into_iter()
        .fold(found.finding(), |draft, (term, amount)| draft.amount(term, amount))
        .note(|| note);
    Ok(())
}

impl Motif for Script {
    fn about(&self) -> About {
        self.about.clone()
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        self.run(HOOKS[0], || view::ply(ply), found);
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        self.run(HOOKS[1], || view::line(line), found);
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        self.run(HOOKS[2], || view::problem(problem), found);
    }
}
