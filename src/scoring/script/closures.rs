//! Lets a closure read the variable on which it is called, as in
//! `board.men("white").filter(|square| board.role(square) == "rook")`.
//!
//! Rhai locks a captured variable for a whole chain of calls that starts with it, so that the
//! closure cannot read it. Where the chain changes nothing, it can start with a copy instead, and
//! this module puts that into the source.

use std::collections::{BTreeMap, HashSet};

use rhai::{AST, ASTNode, Dynamic, Engine, Expr, Stmt};

/// The function that makes the copy.
const COPY: &str = "__copy";

/// The methods that call a closure, and change nothing.
const READING_METHODS: [&str; 13] = [
    "all",
    "call",
    "filter",
    "find",
    "find_map",
    "index_of",
    "map",
    "order",
    "order_by",
    "reduce",
    "reduce_rev",
    "some",
    "zip",
];
/// The methods that change what they are called on, and return something to go on with.
const CHANGING_METHODS: [&str; 7] = ["drain", "pop", "remove", "retain", "shift", "split", "take"];

pub fn register(engine: &mut Engine) {
    engine.register_fn(COPY, |value: Dynamic| value);
}

/// The source with each such chain started on a copy, if it has any. No line moves.
pub fn with_copies(source: &str, program: &AST) -> Option<String> {
    let mut captured = HashSet::new();
    // The name of the variable that starts each chain, by its line and column.
    let mut starts = BTreeMap::new();
    program.walk(&mut |path| {
        match path {
            [.., ASTNode::Stmt(Stmt::Share(variables))] => {
                captured.extend(variables.iter().map(|(variable, _)| variable.name.clone()));
            }
            [
                ..,
                ASTNode::Expr(Expr::Dot(chain, ..) | Expr::Index(chain, ..)),
            ] => {
                if let Expr::Variable(variable, _, position) = &chain.lhs
                    && calls_closure_unchanged(&chain.rhs)
                    && let Some(place) = position.line().zip(position.position())
                {
                    starts.insert(place, variable.1.clone());
                }
            }
            _ => {}
        }
        true
    });
    starts.retain(|_, name| captured.contains(name));
    if starts.is_empty() {
        return None;
    }
    let mut lines: Vec<String> = source.split('\n').map(str::to_owned).collect();
    // From the end, so that the columns still to come do not move.
    for ((line, column), name) in starts.into_iter().rev() {
        let line = lines.get_mut(line - 1)?;
        let (start, _) = line.char_indices().nth(column - 1)?;
        if line[start..].starts_with(name.as_str()) {
            line.replace_range(start..start + name.len(), &format!("{COPY}({name})"));
        }
    }
    Some(lines.join("\n"))
}

/// Whether the rest of a chain calls a closure before any method has changed its start.
fn calls_closure_unchanged(rest: &Expr) -> bool {
    let (link, further) = match rest {
        Expr::Dot(chain, ..) | Expr::Index(chain, ..) => (&chain.lhs, Some(&chain.rhs)),
        last => (last, None),
    };
    match link {
        Expr::MethodCall(call, _) if READING_METHODS.contains(&&*call.name) => true,
        Expr::MethodCall(call, _) if CHANGING_METHODS.contains(&&*call.name) => false,
        _ => further.is_some_and(calls_closure_unchanged),
    }
}
