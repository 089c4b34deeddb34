//! CSV, with the columns of an answer first and those of its input behind them.

use std::io::{self, Write};

use itertools::Itertools;

use crate::{Tags, is_formula};

pub struct Table {
    own: &'static [&'static str],
    /// The names of the input's columns, once the header is written.
    carried: Option<Vec<String>>,
    /// The tags of the next row.
    pub tags: Tags,
    /// The names of the tags that came too late for the header.
    pub left_out: Vec<String>,
}

impl Table {
    pub fn new(own: &'static [&'static str]) -> Self {
        Self { own, carried: None, tags: Tags::default(), left_out: Vec::new() }
    }

    /// Writes a row, with empty fields for any own columns that `fields` does not reach. The first row decides which
    /// columns are carried.
    pub fn row(&mut self, out: &mut impl Write, fields: &[&str]) -> io::Result<()> {
        let tags = std::mem::take(&mut self.tags);
        let tags = tags.fields().collect_vec();
        if self.carried.is_none() {
            write_row(out, self.header(tags.iter().map(|&(name, _)| name)).iter().map(String::as_str))?;
        }
        let carried = self.carried.get_or_insert_with(|| tags.iter().map(|&(name, _)| name.into()).collect());
        for &(name, _) in &tags {
            if !carried.iter().chain(&self.left_out).any(|known| known == name) {
                self.left_out.push(name.into());
            }
        }
        let value = |column: &String| tags.iter().find(|(name, _)| name == column).map_or("", |(_, value)| value);
        write_row(out, fields.iter().copied().pad_using(self.own.len(), |_| "").chain(carried.iter().map(value)))
    }

    /// A carried column whose name is taken gets `input_` before it, so that a program never takes it for the answer.
    fn header<'a>(&self, carried: impl Iterator<Item = &'a str>) -> Vec<String> {
        let mut names = self.own.iter().map(ToString::to_string).collect_vec();
        for mut name in carried.map(String::from) {
            while names.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
                name.insert_str(0, "input_");
            }
            names.push(name);
        }
        names
    }
}

fn write_row<'a>(out: &mut impl Write, fields: impl Iterator<Item = &'a str>) -> io::Result<()> {
    let fields = fields.format_with(",", |field, write| match field {
        _ if is_formula(field) && field.parse::<f64>().is_err() => write(&format_args!("\"'{}\"", doubled(field))),
        _ if field.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte)) => write(&field),
        // Anything else is quoted, because a spreadsheet may split fields at semicolons, tabs or spaces too.
        _ => write(&format_args!("\"{}\"", doubled(field))),
    });
    writeln!(out, "{fields}")
}

fn doubled(field: &str) -> String {
    field.replace('"', "\"\"")
}
