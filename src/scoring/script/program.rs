//! A compiled piece of Rhai, with its own engine. Its errors name the file and show the line.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use rhai::debugger::{DebuggerCommand, DebuggerEvent};
use rhai::{AST, Dynamic, Engine, EvalAltResult, Position, Token};

use super::current::{self, ScriptResult};
use super::spelling::{self, Literals};
use super::view::fields;
use super::{closures, errors, sandbox};
use crate::scoring::printing;
use crate::text;

/// The text of a script, with the name that messages show.
struct Source {
    file: String,
    text: String,
}

impl Source {
    fn line(&self, number: usize) -> &str {
        self.text
            .lines()
            .nth(number.saturating_sub(1))
            .unwrap_or("")
    }

    /// A message with the file, the line's number and the line itself.
    fn error_at(&self, number: usize, cause: &str) -> String {
        let file = &self.file;
        match &*text::excerpt(self.line(number)) {
            "" => format!("{file}:{number}: {cause}"),
            code => format!("{file}:{number}: in `{code}`: {cause}"),
        }
    }
}

/// What it takes to make a program's engine.
struct Setup {
    /// Whether reading a field that a map or an object lacks is an error.
    fails_on_missing_field: bool,
    /// The strings that must not be compared with krasa's words.
    suspects: Arc<HashSet<String>>,
    /// Adds functions of the caller's own.
    extend: fn(&mut Engine),
}

impl Setup {
    fn engine(&self) -> Engine {
        let mut engine = sandbox::engine();
        engine.set_fail_on_invalid_map_property(self.fails_on_missing_field);
        engine.on_print(printing::print);
        engine.on_debug(|text, _, _| printing::print(text));
        fields::register(&mut engine, self.fails_on_missing_field);
        closures::register(&mut engine);
        spelling::register(&mut engine, &self.suspects);
        (self.extend)(&mut engine);
        engine
    }
}

pub struct Program {
    source: Source,
    setup: Setup,
    engine: Engine,
    pub ast: AST,
    pub tokens: Vec<Token>,
}

impl Program {
    /// Compiles a script. `extend` adds functions beyond those that all scripts have.
    pub fn compile(file: &str, text: &str, extend: fn(&mut Engine)) -> Result<Program, String> {
        let source = Source {
            file: file.to_owned(),
            text: text.to_owned(),
        };
        let (mut ast, tokens) = parse(&source, text)?;
        if let Some(text) = closures::with_copies(text, &ast) {
            (ast, _) = parse(&source, &text)?;
        }
        let literals = Literals::new(&tokens);
        if let Some((cause, position)) = literals.wrong_label() {
            return Err(source.error_at(position.line().unwrap_or(1), &cause));
        }
        let setup = Setup {
            // `map.field ?? default` must be free to find nothing.
            fails_on_missing_field: !text.contains("??"),
            suspects: Arc::new(literals.suspects()),
            extend,
        };
        Ok(Program {
            source,
            engine: setup.engine(),
            setup,
            ast,
            tokens: tokens.into_iter().map(|(token, _)| token).collect(),
        })
    }

    /// The name that messages show.
    pub fn file(&self) -> &str {
        &self.source.file
    }

    /// The names of all the functions that it can call.
    pub fn function_names(&self) -> Vec<String> {
        errors::function_names(&self.engine, &self.ast)
    }

    pub fn defines(&self, name: &str, parameter_count: usize) -> bool {
        let mut functions = self.ast.iter_functions();
        functions.any(|function| function.name == name && function.params.len() == parameter_count)
    }

    /// Whether the code reads a field, or calls a method, of this name.
    pub fn mentions(&self, field: &str) -> bool {
        self.tokens.array_windows().any(
            |tokens| matches!(tokens, [Token::Period, Token::Identifier(name)] if **name == field),
        )
    }

    /// Calls one of its functions.
    pub fn call(&self, name: &str, arguments: &[Dynamic]) -> Result<Dynamic, String> {
        self.run(&|engine| {
            engine.call_fn(&mut rhai::Scope::new(), &self.ast, name, arguments.to_vec())
        })
    }

    /// Runs it in the way that `run` says, which may be done twice to find the line of an error.
    pub fn run(&self, run: &dyn Fn(&Engine) -> ScriptResult) -> Result<Dynamic, String> {
        current::start_clock();
        run(&self.engine).map_err(|mut error| {
            let inner = error.unwrap_inner();
            let line = match inner {
                EvalAltResult::ErrorTerminated(_, position) => position.line().unwrap_or(1),
                EvalAltResult::ErrorTooManyOperations(_)
                | EvalAltResult::ErrorDataTooLarge(..)
                | EvalAltResult::ErrorStackOverflow(_) => self.failing_line(run),
                _ => inner
                    .position()
                    .line()
                    .unwrap_or_else(|| self.failing_line(run)),
            };
            let cause = errors::describe(&mut error, &self.engine, &self.ast);
            self.source.error_at(line, &cause)
        })
    }

    /// The last line that a failing call runs. Rhai does not say where a limit was reached, so the
    /// call is made again in single steps.
    fn failing_line(&self, run: &dyn Fn(&Engine) -> ScriptResult) -> usize {
        let mut engine = self.setup.engine();
        engine.on_print(|_| {}).on_debug(|_, _, _| {});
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
        run(&engine).ok();
        line.load(Relaxed)
    }
}

/// Parses `text`, which has the lines of `source`, and gives its tokens too.
fn parse(source: &Source, text: &str) -> Result<(AST, Vec<(Token, Position)>), String> {
    // The list starts and ends with a token of no meaning, so that every real one has neighbours.
    let tokens = Arc::new(Mutex::new(vec![(Token::EOF, Position::NONE)]));
    let seen = tokens.clone();
    let mut engine = sandbox::parser();
    // Rhai marks this hook as deprecated to say that it may change.
    #[allow(deprecated)]
    engine.on_parse_token(move |token, position, _| {
        let mut seen = seen.lock().expect("nothing panics with the lock");
        seen.push((token.clone(), position));
        token
    });
    let ast = engine.compile(text).map_err(|error| {
        let line = error.position().line().unwrap_or(1);
        source.error_at(
            line,
            &errors::describe_syntax(error.err_type(), source.line(line)),
        )
    })?;
    let mut tokens = std::mem::take(&mut *tokens.lock().expect("nothing panics with the lock"));
    tokens.push((Token::EOF, Position::NONE));
    Ok((ast, tokens))
}
