//! Turns the body of a request into a command. Nothing in it is ever taken for a path.

use std::path::Path;

use krasa::input::{Input, Source};
use krasa::{Error, Request};
use serde_json::{Map, Value};

const MAX_LINES: u32 = 1_000_000;
const PROFILES: [&str; 4] = ["classic", "problemist", "problemist-prior", "tactics"];
/// The name that a request gives to the file of `serve --weights`.
pub const OWN_WEIGHTS: &str = "own";
/// Those that name no file, and claim neither memory nor threads.
const FLAGS: &str = "all-defences amounts any-key any-play bom candidates duplex encoding fields first \
    format input-format input-letters keep letters line mate max-lines max-mate max-men men min-score \
    motif one-key outcome played player promoted puzzle seconds seed set shard solutions stipulation \
    time top tree twin unsound variety weights whole";

/// The body is a JSON object. Any bytes that follow it are a file, whose name is then its `input`.
pub fn read(
    command: &str,
    body: &[u8],
    own_weights: Option<&Path>,
) -> Result<(Request, Input), Error> {
    let (mut fields, file): (Map<String, Value>, _) = split(body)?;
    let text = match fields.remove("input") {
        Some(Value::String(text)) => text,
        None if command == "compose" => String::new(),
        _ => return Err(Error::Input("the field `input` must be a text".into())),
    };
    let is_bare = fields.get("format").is_some_and(|format| format == "page");
    let format = fields.entry("format").or_insert("json".into());
    *format = if is_bare {
        "html".into()
    } else {
        format.take()
    };
    let mut flags = Vec::new();
    for (name, value) in fields {
        let values = if let Value::Array(values) = value {
            values
        } else {
            vec![value]
        };
        for value in values {
            flags.extend(flag(&name.replace('_', "-"), value, own_weights)?);
        }
    }
    let mut request = Request::parse(command, &flags)?;
    request.writer.bare = is_bare;
    request.writer.styled = false;
    if (MAX_LINES..u32::MAX).contains(&request.job.limits.max_lines) {
        request.job.limits.max_lines = MAX_LINES;
    }
    let source = if file.trim_ascii().is_empty() {
        Source::Text(text)
    } else {
        Source::Bytes(text, file.into())
    };
    Ok((request, Input::new([source])?))
}

pub fn split<Fields: serde::de::DeserializeOwned>(body: &[u8]) -> Result<(Fields, &[u8]), Error> {
    let mut values = serde_json::Deserializer::from_slice(body).into_iter();
    let fields = values
        .next()
        .ok_or_else(|| Error::Input("the body is empty".into()))?;
    let fields = fields.map_err(|error| {
        Error::Input(format!(
            "the body is not the JSON that is expected: {error}"
        ))
    })?;
    Ok((fields, &body[values.byte_offset()..]))
}

fn flag(name: &str, value: Value, own_weights: Option<&Path>) -> Result<Option<String>, Error> {
    let refusal = |cause: &str| {
        Err(Error::Settings(format!(
            "the field `{}` {cause}",
            krasa::text::excerpt(name)
        )))
    };
    let is_weight = |text: &str| {
        text.split_once('=').is_some_and(|(key, value)| {
            !key.contains("script")
                && matches!(value.trim().parse(), Ok(Value::Number(_) | Value::Bool(_)))
        })
    };
    let value = match value {
        _ if !FLAGS.split_whitespace().any(|flag| flag == name) => {
            return refusal("is not one that the server takes");
        }
        Value::Null | Value::Bool(false) => return Ok(None),
        // A flag that lacked its value would take the next one for it.
        Value::Bool(true) if ["weights", "set"].contains(&name) => return refusal("needs a value"),
        Value::Bool(true) => return Ok(Some(format!("--{name}"))),
        Value::Number(number) => number.to_string(),
        Value::String(text) => text,
        _ => return refusal("must be a text, a number, true or false"),
    };
    let value = match (name, own_weights) {
        ("weights", Some(path)) if value == OWN_WEIGHTS => path.display().to_string(),
        ("weights", _) if !PROFILES.contains(&&*value) => {
            return refusal("must name a built-in profile");
        }
        ("set", _) if !is_weight(&value) => return refusal("may only set numbers, true and false"),
        _ => value,
    };
    Ok(Some(format!("--{name}={value}")))
}
