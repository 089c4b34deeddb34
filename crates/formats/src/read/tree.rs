//! A JSON document as a tree whose nodes know their lines, which `serde_json::Value` does not.

use std::cell::Cell;
use std::{fmt, io};

use itertools::Itertools;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::error::{Cause, MAX_DEPTH, ReadError};
use super::grid::token::Token;
use super::leftover::LONGEST;

pub struct Node {
    pub line: usize,
    pub value: Value,
}

pub enum Value {
    /// A number or null, as the cell that it would be.
    Scalar(Token),
    /// An object's id, if that is a number which no cell could be.
    LongId(Box<serde_json::Number>),
    Flag(bool),
    Text(Box<str>),
    List(Box<[Node]>),
    Object(Box<[(Box<str>, Node)]>),
}

pub struct Fault {
    error: serde_json::Error,
    line: usize,
}

impl Fault {
    pub fn is_cut_short(&self) -> bool {
        self.error.is_eof()
    }

    /// Deep nesting is the only fault that we raise ourselves, and the parser reports it as a fault in the data.
    pub fn is_too_deep(&self) -> bool {
        self.error.is_data()
    }
}

impl From<Fault> for ReadError {
    fn from(it: Fault) -> Self {
        let fault = it.error.to_string().split(" at line").next().unwrap_or_default().to_owned();
        if it.is_too_deep() { Cause::TooDeep } else { Cause::Syntax { language: "JSON", fault } }.at(it.line)
    }
}

/// Moves a text and its line past white space and these signs. Tells whether anything is left.
pub fn skip(text: &mut &[u8], signs: &[u8], line: &mut usize) -> bool {
    while let Some((first, rest)) = text.split_first().filter(|(it, _)| it.is_ascii_whitespace() || signs.contains(it))
    {
        (*text, *line) = (rest, *line + usize::from(*first == b'\n'));
    }
    !text.is_empty()
}

impl Node {
    /// The same value for serde. A number that no puzzle could have becomes null.
    pub fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Scalar(token) => token.value().into(),
            Value::LongId(number) => (**number).clone().into(),
            Value::Flag(flag) => (*flag).into(),
            Value::Text(text) => (**text).into(),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Object(entries) => entries.iter().map(|(key, node)| (&**key, node.to_json())).collect(),
        }
    }

    /// The values in a text, which may have commas between them.
    pub fn parse_all(text: &str, mut line: usize) -> Result<Vec<Self>, Fault> {
        let (mut rest, mut nodes) = (text.as_bytes(), Vec::new());
        while skip(&mut rest, b",", &mut line) {
            nodes.push(Self::parse_next(&mut rest, &mut line)?);
        }
        Ok(nodes)
    }

    /// The value that a text starts with. The text and its line move past that.
    pub fn parse_next(text: &mut &[u8], line: &mut usize) -> Result<Self, Fault> {
        let counter = Cell::new(*line);
        let mut source = Counting { rest: text, line: &counter };
        let node = Builder { line: &counter, depth: 0, is_id: false }
            .deserialize(&mut serde_json::Deserializer::from_reader(&mut source));
        (*text, *line) = (source.rest, counter.get());
        node.map_err(|error| Fault { error, line: *line })
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn list(&self) -> Option<&[Self]> {
        if let Value::List(items) = &self.value { Some(items) } else { None }
    }

    pub fn entries(&self) -> &[(Box<str>, Self)] {
        if let Value::Object(entries) = &self.value { entries } else { &[] }
    }

    /// A whole number, in quotes or not.
    pub fn number(&self) -> Option<u32> {
        if let Value::Scalar(token) = self.value { token.value() } else { self.text()?.trim().parse().ok() }
    }

    /// Whether it is null, false, 0 or empty.
    pub fn is_nothing(&self) -> bool {
        match &self.value {
            Value::Scalar(token) => token.is_blank(),
            Value::LongId(_) => false,
            Value::Flag(flag) => !flag,
            Value::Text(text) => text.is_empty(),
            Value::List(items) => items.is_empty(),
            Value::Object(entries) => entries.is_empty(),
        }
    }

    /// The value under a key, in any case.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, node)| node)
    }

    /// A key that some object in this value has twice.
    pub fn repeated_key(&self) -> Option<&str> {
        let mut inner = self.list().unwrap_or_default().iter().chain(self.entries().iter().map(|(_, node)| node));
        self.entries().iter().map(|(key, _)| &**key).duplicates().next().or_else(|| inner.find_map(Self::repeated_key))
    }

    /// The value under the first of these keys that is there.
    pub fn first_of(&self, keys: &[&str]) -> Option<&Self> {
        keys.iter().find_map(|key| self.get(key))
    }

    /// The items of the list under the first of these keys. A missing list has none.
    pub fn list_under(&self, keys: &[&str]) -> &[Self] {
        self.first_of(keys).and_then(Self::list).unwrap_or_default()
    }

    /// The start of the value, much as it was written, to quote in a message.
    pub fn outline(&self) -> String {
        let short = |parts: &mut dyn Iterator<Item = String>| {
            let mut length = 0;
            let has_room = |part: &String| {
                length += part.len() + 2;
                length < LONGEST
            };
            parts.take_while_inclusive(has_room).join(", ")
        };
        match &self.value {
            Value::Scalar(token) => token.value().map_or("…".into(), |number| number.to_string()),
            Value::LongId(_) => "…".into(),
            Value::Flag(flag) => flag.to_string(),
            Value::Text(text) => text[..text.floor_char_boundary(LONGEST)].into(),
            Value::List(items) => format!("[{}]", short(&mut items.iter().map(Self::outline))),
            Value::Object(entries) => {
                format!("{{{}}}", short(&mut entries.iter().map(|(key, node)| format!("{key}: {}", node.outline()))))
            }
        }
    }
}

/// Hands out one byte at a time, so that the count of lines is that of the parser.
struct Counting<'a, 'b> {
    rest: &'a [u8],
    line: &'b Cell<usize>,
}

impl io::Read for Counting<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some(slot), Some((&byte, rest))) = (buffer.first_mut(), self.rest.split_first()) else { return Ok(0) };
        (*slot, self.rest) = (byte, rest);
        self.line.set(self.line.get() + usize::from(byte == b'\n'));
        Ok(1)
    }
}

#[derive(Clone, Copy)]
struct Builder<'a> {
    line: &'a Cell<usize>,
    depth: usize,
    is_id: bool,
}

impl Builder<'_> {
    fn node<E>(self, value: Value) -> Result<Node, E> {
        Ok(Node { line: self.line.get(), value })
    }

    fn number<E>(self, token: Token, number: Option<serde_json::Number>) -> Result<Node, E> {
        let long_id = number.filter(|_| self.is_id && token.value().is_none());
        self.node(long_id.map_or(Value::Scalar(token), |number| Value::LongId(number.into())))
    }

    fn deeper<E: Error>(self) -> Result<Self, E> {
        if self.depth == MAX_DEPTH {
            Err(E::custom("too deep"))
        } else {
            Ok(Self { depth: self.depth + 1, is_id: false, ..self })
        }
    }
}

impl<'de> DeserializeSeed<'de> for Builder<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Builder<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: Error>(self) -> Result<Node, E> {
        self.node(Value::Scalar(Token::Symbol('.')))
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Node, E> {
        self.node(Value::Flag(flag))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Node, E> {
        self.number(number.try_into().map_or(Token::Junk, Token::from_number), Some(number.into()))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Node, E> {
        self.number(if number == -1 { Token::Symbol('.') } else { Token::Junk }, Some(number.into()))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Node, E> {
        let is_whole = number.fract() == 0.0 && number >= 0.0;
        if is_whole {
            self.visit_u64(number as u64)
        } else {
            self.number(Token::Junk, serde_json::Number::from_f64(number))
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Node, E> {
        self.node(Value::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let (line, inner) = (self.line.get(), self.deeper()?);
        let items = std::iter::from_fn(|| list.next_element_seed(inner).transpose()).collect::<Result<_, _>>()?;
        Ok(Node { line, value: Value::List(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Node, A::Error> {
        let (line, inner) = (self.line.get(), self.deeper()?);
        let mut entries = Vec::new();
        while let Some(key) = object.next_key::<Box<str>>()? {
            let value = object.next_value_seed(Self { is_id: key.eq_ignore_ascii_case("id"), ..inner })?;
            entries.push((key, value));
        }
        Ok(Node { line, value: Value::Object(entries.into()) })
    }
}
