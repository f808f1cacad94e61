//! Turns the body of a request into a command. Nothing in it is ever taken for a path.

use std::path::Path;

use krasa::command::{Command, Inputs, OptionMap};
use krasa::input::{Input, Source};
use krasa::report::{Format, Writer};
use krasa::{Error, OptionError};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// The most lines that a request may ask to have scored, since they take memory.
const MAX_LINES: u32 = 1_000_000;
/// The name that a request gives to the file of `serve --weights`.
pub const OWN_WEIGHTS: &str = "own";
/// The name of the format that is just the data of a page.
const PAGE_FORMAT: &str = "page";

/// A command that has been checked, with what it reads and how it writes.
pub struct CommandRequest {
    pub command: Command,
    pub inputs: Inputs,
    pub writer: Writer,
}

impl CommandRequest {
    /// Parses a body, which is a JSON object of options. Its field `input` is the text to read. If
    /// any bytes follow the object they are a file, and `input` is that file's name.
    pub fn parse(
        name: &str,
        body: &[u8],
        own_weights: Option<&Path>,
    ) -> Result<CommandRequest, Error> {
        let (mut fields, file) = split_body::<Map<String, Value>>(body)?;
        let text = match fields.remove("input") {
            Some(Value::String(text)) => text,
            None if name == "compose" => String::new(),
            _ => return Err(Error::Input("the field `input` must be a text".into())),
        };
        let source = if file.trim_ascii().is_empty() {
            Source::Text(text)
        } else {
            Source::Bytes(text, file.into())
        };
        let inputs = Input::new([source])?.into();

        let is_page = fields
            .get("format")
            .is_some_and(|format| format == PAGE_FORMAT);
        if is_page {
            fields.remove("format");
        } else {
            fields.entry("format").or_insert("json".into());
        }
        let mut options = OptionMap::from(fields);
        let mut writer: Writer = options.take()?;
        if is_page {
            writer.format = Format::Html;
            writer.bare = true;
        }

        let mut command = Command::from_options(name, options)?;
        restrict_weights(&mut command, own_weights)?;
        let common = command.common_mut();
        common.max_lines = common.max_lines.map(|lines| lines.min(MAX_LINES));
        command.prepare(&inputs, &())?;
        Ok(CommandRequest {
            command,
            inputs,
            writer,
        })
    }
}

/// Refuses scripts, and any weights file but the one that the server was started with.
fn restrict_weights(command: &mut Command, own_weights: Option<&Path>) -> Result<(), OptionError> {
    let Some(options) = command.weights_mut() else {
        return Ok(());
    };
    let names_own = options
        .weights
        .as_ref()
        .is_some_and(|name| name.as_os_str() == OWN_WEIGHTS);
    let Some(path) = own_weights.filter(|_| names_own) else {
        return options.refuse_files();
    };
    // The request's changes to that file must still pass.
    options.weights = None;
    options.refuse_files()?;
    options.weights = Some(path.into());
    Ok(())
}

/// The JSON value at the start of a body, and the bytes that follow it.
pub fn split_body<T: DeserializeOwned>(body: &[u8]) -> Result<(T, &[u8]), Error> {
    let mut values = serde_json::Deserializer::from_slice(body).into_iter();
    match values.next() {
        Some(Ok(value)) => Ok((value, &body[values.byte_offset()..])),
        Some(Err(error)) => Err(Error::Input(format!(
            "the body is not the JSON that is expected: {error}"
        ))),
        None => Err(Error::Input("the body is empty".into())),
    }
}
