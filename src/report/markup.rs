//! XML elements. Text and attributes are escaped as they go in.

use std::fmt::Display;

use crate::text;

pub struct Element {
    name: &'static str,
    attributes: String,
    content: String,
}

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

    pub fn with(mut self, attribute: &'static str, value: impl Display) -> Element {
        self.attributes += &format!(" {attribute}=\"{}\"", escaped(&value.to_string()));
        self
    }

    pub fn at(self, x: impl Display, y: impl Display) -> Element {
        self.with("x", x).with("y", y)
    }

    pub fn text(mut self, text: impl Display) -> Element {
        self.content += &escaped(&text.to_string());
        self
    }

    /// Markup that is part of the program.
    pub fn artwork(mut self, markup: &'static str) -> Element {
        self.content += markup;
        self
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Element>) -> Element {
        self.content
            .extend(children.into_iter().map(Element::finish));
        self
    }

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
