//! Puts Rhai's errors into words that say what to do.

use rhai::{AST, Engine, EvalAltResult, ParseErrorType};

use super::view::fields;
use crate::text;

/// A cause is cut to this many characters.
const MAX_LENGTH: usize = 500;
/// Words that suit chess, but that Rhai keeps for itself.
const KEYWORDS: [&str; 9] = [
    "try", "new", "match", "case", "default", "with", "go", "static", "var",
];

/// What other languages call a method, with its name in Rhai.
const FOREIGN_NAMES: [(&str, &str); 6] = [
    ("any", "some"),
    ("every", "all"),
    ("includes", "contains"),
    ("length", "len"),
    ("size", "len"),
    ("count", "len"),
];

/// Words of Python's, with what Rhai has in their place.
const PYTHON_WORDS: [(&str, &str); 7] = [
    ("and", "&&"),
    ("or", "||"),
    ("not", "!"),
    ("elif", "else if"),
    ("None", "()"),
    ("True", "true"),
    ("False", "false"),
];

/// What to write instead, if this is a word of Python's.
fn in_rhai(word: &str) -> Option<String> {
    let (python, rhai) = PYTHON_WORDS.iter().find(|(python, _)| *python == word)?;
    Some(format!("for Python's `{python}`, Rhai has `{rhai}`"))
}

/// Why a script does not compile. `code` is the line at fault.
pub fn describe_syntax(error: &ParseErrorType, code: &str) -> String {
    let mut words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
    let is_about_name = matches!(
        error,
        ParseErrorType::VariableExpected
            | ParseErrorType::Reserved(_)
            | ParseErrorType::BadInput(_)
            | ParseErrorType::MissingToken(..)
    );
    let foreign = words.clone().find_map(in_rhai);
    let keyword = words.find(|word| KEYWORDS.contains(word));
    let advice = match (error, keyword) {
        (ParseErrorType::BadInput(_), _) if code.contains('\'') => {
            "text stands in \"double quotes\" or `backticks`".into()
        }
        (_, Some(keyword)) if is_about_name => {
            format!("`{keyword}` is a keyword of Rhai, so a variable needs another name")
        }
        (ParseErrorType::MissingToken(..), _) if let Some(advice) = foreign => advice,
        (ParseErrorType::MissingToken(token, _), _) if token == ";" => {
            "look at the end of the statement before; and a map starts with `#{`".into()
        }
        _ => return text::shortened(&error.to_string(), MAX_LENGTH),
    };
    format!(
        "{}; {advice}",
        text::shortened(&error.to_string(), MAX_LENGTH)
    )
}

/// Why a call failed, without the place.
pub fn describe(error: &mut EvalAltResult, engine: &Engine, program: &AST) -> String {
    let cause = match error {
        EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => {
            return describe(inner, engine, program);
        }
        EvalAltResult::ErrorTooManyOperations(_) => {
            "too many steps; this may be an endless loop, or loops that should `filter` first"
                .into()
        }
        EvalAltResult::ErrorTerminated(..) => {
            "it ran out of time; this may be an endless loop".into()
        }
        EvalAltResult::ErrorStackOverflow(_) => {
            "Stack overflow: calls are nested too deep, and closures count too; use a `for` loop"
                .into()
        }
        EvalAltResult::ErrorRuntime(cause, _) => cause.to_string(),
        EvalAltResult::ErrorFunctionNotFound(signature, _) => {
            missing_function(signature, engine, program)
        }
        EvalAltResult::ErrorVariableNotFound(name, _) if let Some(advice) = in_rhai(name) => {
            format!("there is no variable `{name}`; {advice}")
        }
        EvalAltResult::ErrorVariableNotFound(name, _) => format!(
            "there is no variable `{name}`; a function sees only its parameters and its own \
             variables, and a top-level constant as `global::NAME`"
        ),
        EvalAltResult::ErrorPropertyNotFound(name, _) => {
            format!("the map has no field `{name}`; `map.{name} ?? 0` gives it a default")
        }
        EvalAltResult::ErrorDotExpr(message, _) if message.contains("type '()'") => {
            "this reads a field of `()`, which means that there is none; test `!= ()` first, or \
             write `?.` for the dot"
                .into()
        }
        EvalAltResult::ErrorDotExpr(message, _) if message.contains("type 'array'") => {
            "an array has no such field; its length is `.len()`, and its first item `[0]`".into()
        }
        EvalAltResult::ErrorDotExpr(message, _) => {
            format!("{message}; if it is a method, add its brackets")
        }
        EvalAltResult::ErrorMismatchDataType(wanted, given, _) if wanted == "bool" => format!(
            "a condition must be true or false, and not {given}; compare it, as in `!= \"\"`, \
             `!= ()` or `.len() > 0`"
        ),
        EvalAltResult::ErrorDataRace(..) => {
            "a closure reads the variable that its method is changing; let it read a copy".into()
        }
        other => other.clear_position().to_string(),
    };
    text::shortened(&cause, MAX_LENGTH)
}

/// The message for a call that no function takes. `signature` is like `role (Board, i64)`.
fn missing_function(signature: &str, engine: &Engine, program: &AST) -> String {
    let (name, arguments) = signature.split_once(" (").unwrap_or((signature, ")"));
    let arguments = arguments.strip_suffix(')').unwrap_or(arguments);
    let arguments = arguments.replace("&str | ImmutableString | String", "string");
    let known = function_names(engine, program);
    let advice = if arguments.split(", ").any(|argument| argument == "()") {
        "one of them is `()`, which means that there is none; test `!= ()` first".into()
    } else if arguments == "Object" && fields::is_field(name) {
        format!("`{name}` is a field, so leave out the brackets")
    } else if arguments.starts_with("Object") && known.iter().any(|other| other == name) {
        "if it is a method of boards, call it on `.board`, or on a move's `.before` or `.after`"
            .into()
    } else if known.iter().any(|other| other == name) {
        "check their number and their order".into()
    } else {
        suggest_function(name, &known)
    };
    format!("function `{name}` not found for the arguments ({arguments}); {advice}")
}

/// The names of all the functions that a program can call.
pub fn function_names(engine: &Engine, program: &AST) -> Vec<String> {
    let mut names =
        engine.collect_fn_metadata(None, |info| Some(info.metadata.name.to_string()), true);
    names.extend(
        program
            .iter_functions()
            .map(|function| function.name.to_owned()),
    );
    names.sort_unstable();
    names
}

/// What to write for a function that does not exist.
pub fn suggest_function(name: &str, known: &[String]) -> String {
    let foreign = FOREIGN_NAMES.iter().find(|&&(foreign, _)| foreign == name);
    let near = || text::near_miss(name, known.iter().map(String::as_str));
    match foreign.map(|&(_, own)| own).or_else(near) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "docs/scripts.md lists the functions".into(),
    }
}
