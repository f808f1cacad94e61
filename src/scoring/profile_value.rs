//! The values of a weights file, and the checks of their types.

use crate::text;

/// The largest weight or amount allowed. It keeps every sum of their products finite.
pub(super) const MAX_MAGNITUDE: f64 = 1e9;

/// A value as a user wrote it.
#[derive(Clone, Debug)]
pub(super) enum Value {
    Number(f64),
    Flag(bool),
    Text(String),
    /// Anything else, by the name of its type.
    Other(&'static str),
}

impl Value {
    /// Reads the right side of `KEY=VALUE`, where text needs no quotes.
    pub fn parse(text: &str) -> Value {
        if let Ok(number) = text.parse() {
            Value::Number(number)
        } else if let Ok(flag) = text.parse() {
            Value::Flag(flag)
        } else {
            Value::Text(text.trim_matches('"').into())
        }
    }

    /// The error that says what was wanted in place of this value. It goes after the key's name.
    fn mismatch<T>(&self, wanted: &str) -> Result<T, String> {
        let given = match self {
            Value::Number(number) => format!("{number:?}"),
            Value::Flag(flag) => flag.to_string(),
            Value::Text(text) => format!("\"{}\"", text::excerpt(text)),
            Value::Other(kind) => format!("a TOML {kind}"),
        };
        Err(format!("must be {wanted}, not {given}"))
    }

    /// The value as a weight: a number no larger than [`MAX_MAGNITUDE`].
    pub fn number(&self) -> Result<f64, String> {
        match *self {
            Value::Number(number) if number.abs() <= MAX_MAGNITUDE => Ok(number),
            Value::Number(_) => self.mismatch("a finite number of at most 1e9 in size"),
            _ => self.mismatch("a number, such as 2.5"),
        }
    }

    pub fn text(&self) -> Result<&str, String> {
        if let Value::Text(text) = self {
            Ok(text)
        } else {
            self.mismatch("text in quotes")
        }
    }

    pub fn flag(&self) -> Result<bool, String> {
        if let Value::Flag(flag) = self {
            Ok(*flag)
        } else {
            self.mismatch("true or false")
        }
    }

    /// The one of `choices` that the value names.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, String> {
        match choices.iter().find(|(name, _)| self.text() == Ok(name)) {
            Some((_, choice)) => Ok(*choice),
            None => {
                let names: Vec<_> = choices
                    .iter()
                    .map(|(name, _)| format!("\"{name}\""))
                    .collect();
                self.mismatch(&names.join(" or "))
            }
        }
    }
}
