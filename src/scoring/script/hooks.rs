//! A script as a motif: its hooks, its description and its findings.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rhai::debugger::{DebuggerCommand, DebuggerEvent};
use rhai::{AST, Array, Dynamic, Engine, EvalAltResult, FuncArgs, Map};
use shakmaty::Square;

use super::{sandbox, view};
use crate::scoring::about::{About, Scope};
use crate::scoring::context::{Line, Ply, Problem};
use crate::scoring::findings::{Findings, Note};
use crate::scoring::hooks::Motif;
use crate::task::Genre;
use crate::text;

const HOOKS: [(&str, Scope); 3] = [
    ("on_ply", Scope::Ply),
    ("on_line", Scope::Line),
    ("on_problem", Scope::Problem),
];
/// The keys of a finding that are not terms.
const NOTE_KEYS: [&str; 3] = ["text", "squares", "arrows"];

pub struct Script {
    file: String,
    engine: Engine,
    is_strict: bool,
    /// Whether it asks for what takes an analysis.
    reads_phases: bool,
    program: AST,
    scopes: Vec<Scope>,
    about: About,
}

/// A function that is named like a hook and is never called would score nothing, without a word.
fn check_hooks(program: &AST, source: &str) -> Result<(), String> {
    let hooks = HOOKS.map(|(name, _)| name);
    for function in program
        .iter_functions()
        .filter(|f| f.name.starts_with("on_"))
    {
        let (name, words) = (
            function.name,
            source.split(|c: char| !c.is_alphanumeric() && c != '_'),
        );
        if hooks.contains(&name) {
            if function.params.len() != 1 {
                return Err(format!("{name} must have one parameter"));
            }
        } else if words.filter(|word| *word == name).count() == 1 {
            let suggestion = text::suggestion(name, hooks);
            return Err(format!(
                "`{name}` is not a hook and is never called; {suggestion}"
            ));
        }
    }
    Ok(())
}

impl Script {
    pub fn compile(id: &str, file: &str, source: &str) -> Result<Script, String> {
        // `map.field ?? default` must be free to find nothing.
        let is_strict = !source.contains("??");
        let (file, engine) = (file.to_owned(), sandbox::engine(is_strict));
        let program = (engine.compile(source)).map_err(|error| {
            format!(
                "{file}:{}: {}",
                error.position().line().unwrap_or(1),
                error.err_type()
            )
        })?;
        check_hooks(&program, source).map_err(|cause| format!("{file}: {cause}"))?;
        let defines = |name: &str, arity| {
            program
                .iter_functions()
                .any(|f| f.name == name && f.params.len() == arity)
        };
        let scopes: Vec<Scope> = HOOKS
            .iter()
            .filter(|(name, _)| defines(name, 1))
            .map(|(_, scope)| *scope)
            .collect();
        let &scope = (scopes.first()).ok_or(format!(
            "{file} defines none of on_ply, on_line and on_problem, each with one parameter"
        ))?;
        let describes_itself = defines("about", 0);
        let mut script = Script {
            file,
            engine,
            is_strict,
            reads_phases: ["phases", "mates"].iter().any(|word| source.contains(word)),
            program,
            scopes,
            about: About::new(id, scope, "A scripted motif."),
        };
        if describes_itself {
            let about = script.call("about", None, || ())?;
            script
                .describe(about)
                .map_err(|cause| format!("{}: about() {cause}", script.file))?;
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
                    for (term, meaning) in value
                        .clone()
                        .try_cast::<Map>()
                        .ok_or("must give `terms` as a map")?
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
                    self.about.example = Some((
                        value.to_string(),
                        format!("#{}", moves.ok_or("must give `mate` with `example`")?),
                    ));
                }
                "genres" => {
                    let named = |name: &Dynamic| {
                        let genre = Genre::ALL
                            .iter()
                            .find(|genre| genre.name() == name.to_string());
                        genre.copied().ok_or(format!("names `{name}` as a genre"))
                    };
                    self.about.genres = listed(value.clone())
                        .iter()
                        .map(named)
                        .collect::<Result<_, _>>()?;
                }
                "mate" => {}
                _ => {
                    return Err(format!(
                        "has no key `{key}`; {}",
                        text::suggestion(
                            key,
                            ["description", "terms", "example", "mate", "genres"]
                        )
                    ));
                }
            }
        }
        Ok(())
    }

    fn call<A: FuncArgs>(
        &self,
        name: &str,
        deadline: Option<std::time::Instant>,
        arguments: impl Fn() -> A,
    ) -> Result<Dynamic, String> {
        sandbox::start_clock(deadline);
        self.engine
            .call_fn(&mut rhai::Scope::new(), &self.program, name, arguments())
            .map_err(|mut error| {
                let line = match error.unwrap_inner() {
                    EvalAltResult::ErrorTerminated(_, position) => position.line().unwrap_or(1),
                    _ => self.last_line(name, arguments()),
                };
                format!(
                    "{}:{line}: {}",
                    self.file,
                    text::shortened(&cause(&mut error), 200)
                )
            })
    }

    /// Rhai does not say where a limit was reached, so the failed call is made again in single steps.
    fn last_line(&self, name: &str, arguments: impl FuncArgs) -> usize {
        let (mut engine, line) = (
            sandbox::engine(self.is_strict),
            Arc::new(AtomicUsize::new(1)),
        );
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
        engine
            .call_fn::<Dynamic>(&mut rhai::Scope::new(), &self.program, name, arguments)
            .ok();
        line.load(Relaxed)
    }

    fn run(
        &self,
        (hook, scope): (&str, Scope),
        problem: &Problem,
        argument: impl Fn() -> Map,
        found: &mut Findings,
    ) {
        if !self.scopes.contains(&scope) {
            return;
        }
        let outcome = self
            .call(hook, problem.solution().deadline(), || (argument(),))
            .and_then(|result| {
                let mut findings = listed(result)
                    .into_iter()
                    .filter(|finding| !finding.is_unit());
                findings
                    .try_for_each(|finding| report(finding, found))
                    .map_err(|cause| format!("{}: {hook} {cause}", self.file))
            });
        if let Err(cause) = outcome {
            found.fail(&cause);
        }
    }
}

fn cause(error: &mut EvalAltResult) -> String {
    match error {
        EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => cause(inner),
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

fn listed(value: Dynamic) -> Array {
    value
        .try_cast_result::<Array>()
        .unwrap_or_else(|single| vec![single])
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
    let mut finding = finding
        .try_cast::<Map>()
        .ok_or("must return nothing, a map, or an array of maps")?;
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
        .fold(found.finding(), |draft, (term, amount)| {
            draft.amount(term, amount)
        })
        .note(|| note);
    Ok(())
}

impl Motif for Script {
    fn about(&self) -> About {
        self.about.clone()
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        self.run(HOOKS[0], ply.problem(), || view::ply(ply), found);
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        self.run(HOOKS[1], line.mate().problem(), || view::line(line), found);
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        self.run(
            HOOKS[2],
            problem,
            || view::problem(problem, self.reads_phases),
            found,
        );
    }
}
