//! A question about a scored problem, as one expression of Rhai.

use rhai::{ASTNode, Dynamic, Engine, Expr, INT, Map, Scope, Stmt, Token};
use scoped_tls_hkt::scoped_thread_local;
use shakmaty::Move;

use super::current::{self, ScriptResult};
use super::program::Program;
use super::view::names;
use super::view::object::{Node, View, or_unit};
use super::{errors, sandbox};
use crate::error::Error;
use crate::scoring::context::Problem;
use crate::scoring::findings::{Finding, ThemeLine};
use crate::scoring::query::{Query, ScoredProblem};
use crate::text;

const VARIABLES: [&str; 12] = [
    "problem", "board", "key", "line", "moves", "men", "id", "sound", "score", "idea", "motifs",
    "findings",
];
/// The functions whose arguments name motifs or terms.
const MOTIF_FUNCTIONS: [&str; 5] = ["has", "points", "findings", "variations", "together"];

scoped_thread_local!(static QUERY: for<'a> &'a Query<'a>);

/// A compiled expression that is true or false of each problem.
pub struct Condition {
    program: Program,
}

impl Condition {
    /// Compiles an expression, and refuses one that names an unknown variable or function.
    pub fn compile(text: &str) -> Result<Condition, String> {
        let program = Program::compile("expression", text, register)?;
        check_variables(text)?;
        check_functions(&program)?;
        Ok(Condition { program })
    }

    /// Each call that names a motif or a term in plain text, as the function and that name.
    pub fn named_motifs(&self) -> Vec<(&str, &str)> {
        let mut named = Vec::new();
        let mut function = None;
        for token in &self.program.tokens {
            match token {
                Token::Identifier(name) => {
                    function = MOTIF_FUNCTIONS.into_iter().find(|known| **name == *known)
                }
                Token::StringConstant(name) => {
                    named.extend(function.map(|function| (function, name.as_str())))
                }
                Token::LeftParen | Token::Comma => {}
                _ => function = None,
            }
        }
        named
    }

    /// Whether it is true of the query's problem.
    pub fn holds(&self, query: &Query) -> Result<bool, Error> {
        let problem = query.problem();
        let evaluate = |engine: &Engine| {
            let mut scope = variables(&query.scored, &problem)?;
            let value: Dynamic = engine.eval_ast_with_scope(&mut scope, &self.program.ast)?;
            if !value.is_bool() {
                return Err("it must be true or false; compare values with ==, < or >".into());
            }
            Ok(value)
        };
        let result = QUERY.set(query, || {
            current::lend(&problem, false, || self.program.run(&evaluate))
        });
        if let Some(limit) = problem.failure.take() {
            return Err(limit);
        }
        Ok(result.map_err(Error::Motif)?.as_bool() == Ok(true))
    }
}

fn check_variables(text: &str) -> Result<(), String> {
    let mut scope = Scope::new();
    for name in VARIABLES {
        scope.push(name, ());
    }
    let mut parser = sandbox::parser();
    parser.set_strict_variables(true);
    parser
        .compile_with_scope(&scope, text)
        .map(drop)
        .map_err(|error| {
            let cause = text::excerpt(&error.err_type().to_string());
            format!(
                "{cause}; text needs \"quotes\", and the variables are {}",
                text::list(VARIABLES)
            )
        })
}

fn check_functions(program: &Program) -> Result<(), String> {
    let known = program.function_names();
    let mut unknown = None;
    program.ast.walk(&mut |path| {
        if let [
            ..,
            ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _)),
        ] = path
            && call.op_token.is_none()
            && !["Fn", "call", "curry", "type_of"].contains(&&*call.name)
            && !known.iter().any(|name| *name == call.name)
        {
            unknown = Some(call.name.clone());
        }
        unknown.is_none()
    });
    match unknown {
        Some(name) => Err(format!(
            "there is no function `{name}`; {}",
            errors::suggest_function(&name, &known)
        )),
        None => Ok(()),
    }
}

/// The values of [`VARIABLES`].
fn variables(scored: &ScoredProblem, problem: &Problem) -> ScriptResult<Scope<'static>> {
    let evaluation = scored.evaluation;
    let end = Node::after_line(problem, &to_steps(&evaluation.main_line))?;
    let motifs = evaluation.motifs.iter();
    let motifs: Map = motifs
        .map(|motif| (motif.id.as_str().into(), motif.points.into()))
        .collect();
    let mut findings = Vec::new();
    for finding in &evaluation.findings {
        let line = evaluation.main_line.get(..finding.ply.unwrap_or(0));
        findings.push(finding_map(problem, finding, line.unwrap_or_default())?);
    }
    let values: [Dynamic; VARIABLES.len()] = [
        View::Problem.into(),
        Dynamic::from(problem.board().clone()),
        or_unit(end.earlier_moves().last().map(View::Move)),
        or_unit(end.earlier_moves().next().map(View::Line)),
        INT::from(problem.solution().moves()).into(),
        (problem.board().occupied().count() as INT).into(),
        scored.id.into(),
        scored.is_sound.into(),
        evaluation.score.into(),
        evaluation.idea.clone().unwrap_or_default().into(),
        motifs.into(),
        names::array(findings),
    ];
    let mut scope = Scope::new();
    for (name, value) in VARIABLES.into_iter().zip(values) {
        scope.push_dynamic(name, value);
    }
    Ok(scope)
}

fn to_steps(line: &[Move]) -> ThemeLine {
    line.iter().copied().map(Some).collect()
}

/// A finding, which lies at the end of `line`, as a map.
fn finding_map(problem: &Problem, finding: &Finding, line: &[Move]) -> ScriptResult<Map> {
    let ply = finding.ply.map_or(Dynamic::UNIT, |ply| (ply as INT).into());
    Ok(Map::from([
        ("motif".into(), finding.motif.clone().into()),
        ("ply".into(), ply),
        ("points".into(), finding.points.into()),
        ("text".into(), finding.text.clone().into()),
        (
            "squares".into(),
            names::squares(finding.squares.iter().copied()),
        ),
        (
            "variations".into(),
            variation_moves(problem, &finding.shown_in(line))?,
        ),
    ]))
}

/// The move by which each variation is known: its last defence, or else its key or its threat.
fn variation_moves(problem: &Problem, variations: &[ThemeLine]) -> ScriptResult {
    let mut moves: Vec<View> = Vec::new();
    for line in variations {
        let line = match &line[..] {
            [.., Some(_), _] if line.len() % 2 == 1 => &line[..line.len() - 1],
            whole => whole,
        };
        let last = Node::after_line(problem, line)?.earlier_moves().next();
        let last = last.map(View::Move);
        moves.extend(last.filter(|last| !moves.iter().any(|other| other.is_identical(last))));
    }
    Ok(names::array(moves))
}

/// Asks the current query. A limit ends the expression, and any other error is the user's.
fn ask<T>(question: impl FnOnce(&Query) -> Result<T, Error>) -> ScriptResult<T> {
    current::with_problem(|problem| {
        let result = current::search(problem, || {
            let result = QUERY.with(|query| question(query));
            if let Err(limit @ Error::Limit(_)) = &result {
                problem.failure.replace(Some(limit.clone()));
            }
            result
        })?;
        result.map_err(|error| error.to_string().into())
    })
}

fn register(engine: &mut Engine) {
    let mut register = |name: &str, function: fn(&str) -> ScriptResult| {
        engine.register_fn(name, function);
    };
    register("field", |name| {
        Ok(QUERY.with(|query| (query.scored.field)(name)).into())
    });
    register("has", |name| ask(|query| query.has(name)).map(Into::into));
    register("points", |id| ask(|query| query.points(id)).map(Into::into));
    register("variations", |name| {
        let variations = ask(|query| query.variations(name))?;
        current::with_problem(|problem| variation_moves(problem, &variations))
    });
    register("findings", |name| {
        let occurrences = ask(|query| query.occurrences(name))?;
        current::with_problem(|problem| {
            let maps = occurrences
                .iter()
                .map(|found| finding_map(problem, &found.finding, &found.line));
            Ok(names::array(maps.collect::<ScriptResult<Vec<Map>>>()?))
        })
    });
    engine.register_fn("together", |one: &str, other: &str| {
        ask(|query| query.are_together(one, other))
    });
}
