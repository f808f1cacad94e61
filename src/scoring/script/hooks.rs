//! A script as a motif: its functions are the motif's hooks.

use rhai::{Dynamic, Map};

use super::current::{self, ScriptResult};
use super::program::Program;
use super::view::names;
use super::view::object::{Node, Played, View, or_unit};
use super::{about, finding};
use crate::scoring::about::{About, Scope};
use crate::scoring::context::{Line, Ply, Problem};
use crate::scoring::findings::{Findings, ThematicVariation};
use crate::scoring::hooks::Motif;
use crate::task::Aim;
use crate::text;

/// A function that a script can define, to be called as the motif's hook of that name.
#[derive(Clone, Copy, PartialEq)]
struct Hook {
    name: &'static str,
    scope: Scope,
    parameter_count: usize,
}

const ON_PLY: Hook = Hook {
    name: "on_ply",
    scope: Scope::Ply,
    parameter_count: 1,
};
const ON_LINE: Hook = Hook {
    name: "on_line",
    scope: Scope::Line,
    parameter_count: 1,
};
const ON_PROBLEM: Hook = Hook {
    name: "on_problem",
    scope: Scope::Problem,
    parameter_count: 1,
};
const ON_THEMES: Hook = Hook {
    name: "on_themes",
    scope: Scope::Problem,
    parameter_count: 2,
};
/// The first of these that a script defines gives the motif its scope.
const HOOKS: [Hook; 4] = [ON_PLY, ON_LINE, ON_PROBLEM, ON_THEMES];

/// A script that reads one of these fields of a line takes it for a mate.
const MATE_FIELDS: [&str; 3] = ["mate", "king", "picture"];

/// A compiled script, which implements [`Motif`].
pub struct Script {
    program: Program,
    /// The hooks that it defines.
    hooks: Vec<Hook>,
    about: About,
}

/// Refuses a hook with the wrong number of parameters, and an `on_` function that is neither a hook
/// nor called. Such a misspelt hook would silently score nothing.
fn check_hooks(program: &Program, source: &str) -> Result<(), String> {
    let words = source.split(|c: char| !c.is_alphanumeric() && c != '_');
    for function in program.ast.iter_functions() {
        let name = function.name;
        let is_called = words.clone().filter(|word| *word == name).count() > 1;
        match HOOKS.into_iter().find(|hook| hook.name == name) {
            Some(hook) if function.params.len() == hook.parameter_count => {}
            Some(ON_THEMES) if is_called => {}
            Some(ON_THEMES) => return Err(format!("{name} must have two parameters")),
            Some(_) => return Err(format!("{name} must have one parameter")),
            None if is_called || !name.starts_with("on_") => {}
            None => {
                let suggestion = text::suggestion(name, HOOKS.map(|hook| hook.name));
                return Err(format!(
                    "`{name}` is not a hook and is never called; {suggestion}"
                ));
            }
        }
    }
    Ok(())
}

impl Script {
    /// Compiles the motif with this id, and calls its `about()` if it has one.
    pub fn compile(id: &str, file: &str, source: &str) -> Result<Script, String> {
        let program = Program::compile(file, source, |_| {})?;
        check_hooks(&program, source).map_err(|cause| format!("{file}: {cause}"))?;
        let mut hooks = HOOKS.to_vec();
        hooks.retain(|hook| program.defines(hook.name, hook.parameter_count));
        let Some(first) = hooks.first() else {
            return Err(format!(
                "{file} defines none of on_ply, on_line and on_problem, each with one parameter"
            ));
        };
        // Unless it says otherwise, a script that looks at whole lines expects them to end in mate.
        let aims = if hooks.contains(&ON_LINE) {
            &[Aim::Mate]
        } else {
            Aim::MATE_OR_OPEN
        };
        let mut about = About::new(id, first.scope, "A scripted motif.").aims(aims);
        about.suits_any_line = !MATE_FIELDS.iter().any(|field| program.mentions(field));
        if program.defines("about", 0) {
            about = about::read(about, program.call("about", &[])?)
                .map_err(|cause| format!("{file}: about() {cause}"))?;
        }
        if about.terms.is_empty() {
            about = about.term("points", "for each finding");
        }
        if hooks.contains(&ON_THEMES) {
            about.theme_terms = about.terms.iter().map(|term| term.key.clone()).collect();
        }
        Ok(Script {
            program,
            hooks,
            about,
        })
    }

    /// Calls a hook, if the script defines it, and passes on its findings or its error.
    fn run_hook(
        &self,
        hook: Hook,
        problem: &Problem,
        ply: Option<&Ply>,
        arguments: &dyn Fn() -> ScriptResult<Vec<Dynamic>>,
        found: &mut Findings,
    ) {
        if !self.hooks.contains(&hook) {
            return;
        }
        let file = self.program.file();
        let result = current::lend(problem, found.is_strict(), || {
            let arguments = arguments().map_err(|error| format!("{file}: {error}"))?;
            let returned = self.program.call(hook.name, &arguments)?;
            finding::report_all(returned, problem, ply, found)
                .map_err(|cause| format!("{file}: {} {cause}", hook.name))
        });
        if let Err(cause) = result {
            found.fail(&cause);
        }
    }
}

/// A variation that shows themes, as a map of its `last` move and the ids of its `themes`.
fn variation_map(problem: &Problem, variation: &ThematicVariation) -> ScriptResult<Map> {
    let last = Node::after_line(problem, variation.line())?
        .earlier_moves()
        .next();
    Ok(Map::from([
        ("last".into(), or_unit(last.map(View::Move))),
        ("themes".into(), names::array(variation.themes().to_vec())),
    ]))
}

impl Motif for Script {
    fn about(&self) -> About {
        self.about.clone()
    }

    fn on_ply(&self, ply: &Ply, found: &mut Findings) {
        let arguments = || Ok(vec![View::Move(Played::of_ply(ply)?).into()]);
        self.run_hook(ON_PLY, ply.problem(), Some(ply), &arguments, found);
    }

    fn on_line(&self, line: &Line, found: &mut Findings) {
        let last = line.last();
        let arguments = || Ok(vec![View::Line(Played::of_ply(&last)?).into()]);
        self.run_hook(ON_LINE, last.problem(), Some(&last), &arguments, found);
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let arguments = || Ok(vec![View::Problem.into()]);
        self.run_hook(ON_PROBLEM, problem, None, &arguments, found);
    }

    fn on_themes(&self, problem: &Problem, variations: &[ThematicVariation], found: &mut Findings) {
        let arguments = || {
            let maps = variations
                .iter()
                .map(|variation| variation_map(problem, variation));
            let maps: Vec<Map> = maps.collect::<ScriptResult<_>>()?;
            Ok(vec![View::Problem.into(), names::array(maps)])
        };
        self.run_hook(ON_THEMES, problem, None, &arguments, found);
    }
}
