//! Builds XML elements. Text and attributes are escaped as they go in.

use std::fmt::Display;

use crate::text;

/// An element under construction, with its attributes and content already written as markup.
pub struct Element {
    name: &'static str,
    attributes: String,
    content: String,
}

/// The text on one line, with markup escaped and without the characters that XML forbids.
fn escaped(text: &str) -> String {
    let text = text::one_line(text).replace(['\u{fffe}', '\u{ffff}'], " ");
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

impl Element {
    pub fn new(name: &'static str) -> Element {
        Element {
            name,
            attributes: String::new(),
            content: String::new(),
        }
    }

    /// Adds an attribute.
    pub fn with(mut self, attribute: &'static str, value: impl Display) -> Element {
        self.attributes += &format!(" {attribute}=\"{}\"", escaped(&value.to_string()));
        self
    }

    /// Adds the attributes `x` and `y`.
    pub fn at(self, x: impl Display, y: impl Display) -> Element {
        self.with("x", x).with("y", y)
    }

    /// Appends text to the content.
    pub fn text(mut self, text: impl Display) -> Element {
        self.content += &escaped(&text.to_string());
        self
    }

    /// Appends markup without escaping it. It must be `'static`, so that no user's text gets in.
    pub fn raw_markup(mut self, markup: &'static str) -> Element {
        self.content += markup;
        self
    }

    /// Appends elements to the content.
    pub fn children(mut self, children: impl IntoIterator<Item = Element>) -> Element {
        self.content
            .extend(children.into_iter().map(Element::finish));
        self
    }

    /// The element as markup, with a line break after it.
    pub fn finish(self) -> String {
        let Element {
            name,
            attributes,
            content,
        } = self;
        if content.is_empty() {
            format!("<{name}{attributes}/>\n")
        } else {
            format!("<{name}{attributes}>{content}</{name}>\n")
        }
    }
}
