//! What the header of a CSV file says about its rows.

use std::collections::HashSet;
use std::ops::Range;

use csv_core::{ReadRecordResult, ReaderBuilder};
use itertools::Itertools;

use crate::read::grid::line;
use crate::read::grid::row::MAX_ROW_BYTES;
use crate::read::grid::symbols::{DELIMITERS, commonest};
use crate::read::grid::token::Token;
use crate::read::leftover::{Form, Leftover, Nature, has_unknown_word, is_telling, names_a_kind};
use crate::{Tags, is_formula, tidy_title};

const PUZZLE_COLUMNS: [&str; 8] = ["puzzle", "quiz", "sudoku", "board", "grid", "question", "problem", "solution"];

pub struct Header {
    splitter: Splitter,
    /// The number of columns.
    width: usize,
    title: Option<usize>,
    /// The column of solutions, if another holds the puzzles.
    solution: Option<usize>,
    /// The columns that hold one cell each.
    cells: Option<Range<usize>>,
    /// The other columns whose names say what they hold, with those names.
    telling: Vec<(usize, String)>,
    /// The columns that come back with an answer, each with a name of its own.
    carried: Vec<(usize, String)>,
    /// Whether no number in those columns can be a rule. Then a row without letters needs no splitting.
    has_only_facts: bool,
}

/// A row of the table.
pub struct Fields {
    pub title: Option<String>,
    /// Its title, and what stands in the columns whose names say what they hold.
    pub others: Vec<Leftover>,
    /// The row without those fields, or only its cells if they have a column each.
    pub rest: String,
}

impl Header {
    /// Reads a line as a header, if it names a column of puzzles or has 81 numbered columns.
    pub fn parse(line: &str) -> Option<Self> {
        Self::read(line, false)
    }

    /// Reads a line in any language as a header, if it has a short name for each field of a row with a puzzle.
    pub fn fitting(line: &str, row: &str) -> Option<Self> {
        // A title has a space after its comma.
        let mut header = Self::read(line, true).filter(|_| !line.contains(", ") && !line.contains("; "))?;
        let fields = header.splitter.split(row);
        let puzzle = fields.iter().position(|field| line::in_words(field, false).iter().any(Result::is_ok))?;
        header.carried.retain(|(column, _)| *column != puzzle);
        (fields.len() == header.width).then_some(header)
    }

    fn read(line: &str, has_any_names: bool) -> Option<Self> {
        let line = Some(line).filter(|line| line.len() <= MAX_ROW_BYTES)?;
        let delimiter = commonest(line.chars().filter(|symbol| DELIMITERS.contains(symbol)))? as u8;
        let lowered = line.to_lowercase();
        // A parser takes a while to set up, and few lines can be a header.
        if !has_any_names
            && !PUZZLE_COLUMNS.iter().any(|word| lowered.contains(word))
            && line.matches(DELIMITERS).count() < 80
        {
            return None;
        }
        let mut splitter = Splitter(Box::new(ReaderBuilder::new().delimiter(delimiter).build()));
        let names = splitter.split(&lowered);
        let names_a_puzzle = |name: &String| {
            !name.contains([' ', '=', '[', '{', '(']) && PUZZLE_COLUMNS.iter().any(|word| name.contains(word))
        };
        let cells = numbered_columns(&names);
        let are_names =
            names.iter().all(|name| name.len() < 27) && names.iter().filter(|name| !name.is_empty()).count() > 1;
        let title = names.iter().position(|name| name == "title" || name == "name");
        let is_solution = |name: &String| ["solution", "answer"].iter().any(|word| name.to_lowercase().contains(word));
        let has_puzzles = names.iter().any(|name| names_a_puzzle(name) && !is_solution(name));
        let solution = names.iter().position(is_solution).filter(|_| has_puzzles);
        let is_header = are_names && (has_any_names || cells.is_some() || names.iter().any(names_a_puzzle));
        let is_other = |(column, name): &(usize, String)| match &cells {
            Some(cells) => !cells.contains(column) && Some(*column) != title && !name.is_empty(),
            // A number under a name that we do not know may switch a rule on, and says nothing without that name.
            None => {
                (is_telling(name)
                    || names_a_kind(name)
                    || has_unknown_word(name) && !names_a_puzzle(&name.to_lowercase()))
                    && !is_solution(name)
            }
        };
        let telling = splitter.split(line).into_iter().enumerate().filter(is_other).collect_vec();
        let has_only_facts =
            telling.iter().all(|(_, name)| Leftover::new(name, "1", Form::Text).nature(false) < Nature::Words);
        let is_read = |column: usize| {
            let name = names[column].trim_end_matches('s').trim_end_matches("ze");
            Some(column) == title
                || cells.as_ref().is_some_and(|it| it.contains(&column))
                || PUZZLE_COLUMNS.contains(&name)
        };
        let carried = told_apart(splitter.split(line)).into_iter().enumerate().filter(|it| !is_read(it.0)).collect();
        is_header.then_some(Self {
            splitter,
            width: names.len(),
            title,
            solution,
            cells,
            telling,
            carried,
            has_only_facts,
        })
    }

    /// The id and the other fields of a row. Grids are left out, since they would not fit a puzzle that was changed.
    pub fn tags(&mut self, line: &str) -> Tags {
        let mut tags = Tags::default();
        let fields = if self.carried.is_empty() { Vec::new() } else { self.splitter.split(line) };
        for (column, name) in &self.carried {
            let field = fields.get(*column).map_or("", |field| unguarded(field));
            match name.to_lowercase().as_str() {
                "id" => tags.id = Some(field.into()),
                _ if field.len() >= 81 && !line::in_words(field, true).is_empty() => {}
                "" if field.is_empty() => {}
                _ => tags.columns.push((name.clone(), field.into())),
            }
        }
        tags
    }

    pub fn title(&mut self, line: &str) -> Option<String> {
        let column = self.title?;
        tidy_title(unguarded(self.splitter.split(line).get(column).filter(|title| title.chars().count() != 81)?))
    }

    /// Whether a row has a grid in its column of solutions. It is unknown if there is no such column.
    pub fn has_solution(&mut self, line: &str) -> Option<bool> {
        Some(self.splitter.split(line).get(self.solution?).is_some_and(|field| field.len() >= 16))
    }

    /// Whether a line ends inside a quoted field.
    pub fn leaves_a_quote_open(&mut self, line: &str) -> bool {
        line.len() <= MAX_ROW_BYTES && !self.splitter.is_whole(line)
    }

    /// Whether a line with no puzzle is a row all the same: it has only its number, or an id and every other field.
    pub fn lacks_puzzle(&mut self, line: &str) -> bool {
        let fields = self.splitter.split(line);
        let [first, others @ ..] = &fields[..] else { return false };
        let is_bare = !others.is_empty() && first.parse::<u32>().is_ok() && others.iter().all(String::is_empty);
        let is_id = first.contains(|symbol: char| symbol.is_ascii_digit()) && !first.contains(' ');
        is_bare || is_id && fields.len() == self.width && self.carried.first().is_some_and(|(column, _)| *column == 0)
    }

    /// The fields of a row, if the header has anything to say about them.
    pub fn fields(&mut self, line: &str) -> Option<Fields> {
        let is_plain = self.telling.is_empty() || self.has_only_facts && !line.contains(char::is_alphabetic);
        if self.title.is_none() && self.cells.is_none() && is_plain || line.len() > MAX_ROW_BYTES {
            return None;
        }
        let mut fields = self.splitter.split(line);
        // A puzzle under the wrong heading is still a puzzle.
        let title = self.title.and_then(|column| fields.get_mut(column)).filter(|title| title.chars().count() != 81);
        let title = title.map(|title| unguarded(&std::mem::take(title)).to_owned());
        let mut others = Vec::from_iter(title.as_deref().map(Leftover::text));
        for (column, name) in &self.telling {
            let is_no_puzzle = |field: &&mut String| field.len() < 16 || line::in_words(field, true).is_empty();
            let field = fields.get_mut(*column).filter(is_no_puzzle).map(std::mem::take);
            others.extend(field.map(|field| Leftover::new(name, &field, Form::Text)));
        }
        let rest = match self.cells.clone().and_then(|columns| fields.get(columns)) {
            Some(cells) => cells.join(","),
            None => format!("\"{}\"", fields.join("\",\"")),
        };
        Some(Fields { title, others, rest })
    }
}

/// A field without the apostrophe that keeps a spreadsheet from running it.
fn unguarded(field: &str) -> &str {
    field.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(field)
}

/// The names of the columns, where one that comes again gets the number of its column.
fn told_apart(mut names: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    for (number, name) in (1..).zip(&mut names) {
        if !name.is_empty() && !seen.insert(name.to_lowercase()) {
            *name = format!("{name}_{number}");
        }
    }
    names
}

/// The first run of 81 columns with different numbers in their names, like `r1c1` or `0`.
fn numbered_columns(names: &[String]) -> Option<Range<usize>> {
    let is_numbered = |name: &String| name.contains(|symbol: char| symbol.is_ascii_digit());
    let start = names.iter().position(is_numbered)?;
    let run = names.get(start..start + 81)?;
    let are_pencil_marks =
        run.iter().all(|name| name.len() > 2 && Token::parse(name).marks().is_some() && name.parse::<u32>().is_ok());
    (run.iter().all(is_numbered) && run.iter().all_unique() && !are_pencil_marks).then_some(start..start + 81)
}

struct Splitter(Box<csv_core::Reader>);

impl Splitter {
    /// Whether a line break after this text would end its row.
    fn is_whole(&mut self, line: &str) -> bool {
        let (mut text, mut ends) = (vec![0; line.len() + 2], vec![0; line.len() + 2]);
        self.0.reset();
        self.0.read_record(format!("{line}\n").as_bytes(), &mut text, &mut ends).0 == ReadRecordResult::Record
    }

    fn split(&mut self, line: &str) -> Vec<String> {
        let (mut text, mut ends) = (vec![0; line.len() + 1], vec![0; line.len() + 2]);
        self.0.reset();
        let (result, _, length, mut count) = self.0.read_record(line.as_bytes(), &mut text, &mut ends);
        if result == ReadRecordResult::InputEmpty {
            count += self.0.read_record(&[], &mut text[length..], &mut ends[count..]).3;
        }
        let bounds = [0].iter().chain(&ends[..count]).tuple_windows();
        bounds.map(|(&start, &end)| String::from_utf8_lossy(&text[start..end]).trim().into()).collect()
    }
}
