//! Reads the structs of options from one flat object of JSON.
//!
//! Serde's own `flatten` would not do: it cannot name the field that is at fault or refuse an
//! unknown one, and it takes no number from the text of a form.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::value::{BorrowedStrDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use serde_json::{Map, Value};

use crate::error::OptionError;
use crate::text;

/// The fields of a command that are groups of options. A request gives the options of
/// these nested structs at its top level.
const GROUPS: [&str; 6] = [
    "common", "scheme", "profile", "filters", "search", "analysis",
];

/// Options by name, as a request from a page or from Python gives them.
///
/// A name may have dashes for underscores. A number may be given as text, and a list of one item as
/// that item. `null`, `false` and an empty list leave an option at its default.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Map<String, Value>")]
pub struct OptionMap {
    values: Map<String, Value>,
    asked_for: Vec<&'static str>,
}

impl From<Map<String, Value>> for OptionMap {
    fn from(fields: Map<String, Value>) -> OptionMap {
        let mut options = OptionMap::default();
        for (name, value) in fields {
            let is_unset = match &value {
                Value::Null | Value::Bool(false) => true,
                Value::Array(items) => items.is_empty(),
                _ => false,
            };
            if !is_unset {
                options.values.insert(name.replace('-', "_"), value);
            }
        }
        options
    }
}

impl OptionMap {
    /// Takes out the options of a struct such as [`Writer`](crate::report::Writer), and leaves the
    /// others.
    pub fn take<T: DeserializeOwned>(&mut self) -> Result<T, OptionError> {
        T::deserialize(StructReader(self)).map_err(|error| error.blame(""))
    }

    /// Takes out one option as it was given.
    pub fn remove(&mut self, name: &str) -> Option<Value> {
        self.values.shift_remove(name)
    }

    /// The names of all the options that the structs taken so far have, given or not.
    pub fn names_asked_for(&self) -> &[&'static str] {
        &self.asked_for
    }

    /// Refuses the first option that nothing has taken.
    pub fn expect_empty(&self) -> Result<(), OptionError> {
        match self.values.keys().next() {
            Some(name) => Err(OptionError::Unknown(text::excerpt(name).to_string())),
            None => Ok(()),
        }
    }
}

/// An error while options are read.
#[derive(Debug, thiserror::Error)]
enum ReadError {
    /// A value is wrong, and its option is not yet known.
    #[error("{0}")]
    Value(String),
    #[error(transparent)]
    Option(OptionError),
}

impl ReadError {
    /// Names the option that is at fault, unless one is named already.
    fn blame(self, option: &str) -> OptionError {
        match self {
            ReadError::Value(cause) => OptionError::invalid(option, cause),
            ReadError::Option(error) => error,
        }
    }
}

impl de::Error for ReadError {
    fn custom<T: Display>(cause: T) -> ReadError {
        ReadError::Value(cause.to_string())
    }

    fn duplicate_field(field: &'static str) -> ReadError {
        ReadError::Option(OptionError::invalid(field, "it is given twice"))
    }
}

/// Deserializes a struct from those options that are its fields.
struct StructReader<'a>(&'a mut OptionMap);

impl<'de> Deserializer<'de> for StructReader<'_> {
    type Error = ReadError;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        let names = fields.iter().filter(|name| !GROUPS.contains(name));
        self.0.asked_for.extend(names);
        visitor.visit_map(FieldReader {
            options: self.0,
            fields: fields.iter(),
            current: "",
        })
    }

    fn deserialize_any<V: Visitor<'de>>(self, _visitor: V) -> Result<V::Value, ReadError> {
        Err(de::Error::custom("only a struct can be read from options"))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// Offers a struct each of its groups, and each of its fields that has a value.
struct FieldReader<'a> {
    options: &'a mut OptionMap,
    fields: std::slice::Iter<'static, &'static str>,
    /// The field whose name was offered last.
    current: &'static str,
}

impl<'de> MapAccess<'de> for FieldReader<'_> {
    type Error = ReadError;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, ReadError> {
        let values = &self.options.values;
        let is_offered = |name: &&&str| GROUPS.contains(name) || values.contains_key(**name);
        let Some(name) = self.fields.find(is_offered) else {
            return Ok(None);
        };
        self.current = name;
        seed.deserialize(BorrowedStrDeserializer::new(name))
            .map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, ReadError> {
        if GROUPS.contains(&self.current) {
            return seed.deserialize(StructReader(self.options));
        }
        let value = self.options.remove(self.current).unwrap_or_default();
        seed.deserialize(ValueReader(value))
            .map_err(|error| ReadError::Option(error.blame(self.current)))
    }
}

/// Deserializes the value of one option as the type that its field has.
struct ValueReader(Value);

impl ValueReader {
    /// The value itself, or the only item of a list.
    fn into_single(self) -> Result<Value, ReadError> {
        match self.0 {
            Value::Array(mut items) if items.len() == 1 => Ok(items.remove(0)),
            Value::Array(_) => Err(de::Error::custom("it takes only one value")),
            value => Ok(value),
        }
    }

    /// A string, or a number as text. Any other value is an error.
    fn into_text(self) -> Result<String, ReadError> {
        match self.into_single()? {
            Value::String(text) => Ok(text),
            Value::Number(number) => Ok(number.to_string()),
            Value::Bool(_) => Err(de::Error::custom("it needs a value")),
            _ => Err(de::Error::custom("it must be a text or a number")),
        }
    }

    /// Parses a number. `expected` describes the kind of number in the error message.
    fn into_number<T: FromStr>(self, expected: &str) -> Result<T, ReadError> {
        let text = self.into_text()?;
        text.parse()
            .map_err(|_| de::Error::custom(format!("`{}` is not {expected}", text::excerpt(&text))))
    }
}

impl IntoDeserializer<'_, ReadError> for ValueReader {
    type Deserializer = ValueReader;

    fn into_deserializer(self) -> ValueReader {
        self
    }
}

/// Implements methods of `Deserializer` by calling another of them.
macro_rules! forward {
    ($($method:ident)* => $target:ident) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
            self.$target(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for ValueReader {
    type Error = ReadError;

    /// Reads the types that have no method below, such as enums, by the plain rules of JSON.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        self.0.deserialize_any(visitor).map_err(de::Error::custom)
    }

    /// Accepts only a JSON boolean, and not the text `true`.
    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self.into_single()? {
            Value::Bool(value) => visitor.visit_bool(value),
            _ => Err(de::Error::custom("it must be true or false")),
        }
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_u64(self.into_number("a whole number of 0 or more")?)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_i64(self.into_number("a whole number")?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_f64(self.into_number("a number")?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_string(self.into_text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_some(self)
    }

    /// Reads a list, or one value as a list of one. `null` and `false` mean "not given" here too,
    /// so such items are dropped.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        let mut items = match self.0 {
            Value::Array(items) => items,
            item => vec![item],
        };
        items.retain(|item| !matches!(item, Value::Null | Value::Bool(false)));
        visitor.visit_seq(SeqDeserializer::new(items.into_iter().map(ValueReader)))
    }

    forward!(deserialize_u8 deserialize_u16 deserialize_u32 => deserialize_u64);
    forward!(deserialize_i8 deserialize_i16 deserialize_i32 => deserialize_i64);
    forward!(deserialize_f32 => deserialize_f64);
    forward!(deserialize_str => deserialize_string);

    forward_to_deserialize_any! {
        char bytes byte_buf unit unit_struct newtype_struct tuple tuple_struct map struct enum
        identifier ignored_any
    }
}
