//! Puzzles and solutions in each format.

mod f_puzzles;
mod killer;
mod links;
mod table;
mod text;

use std::io::{self, Write};

use board::{Grid, NINE, Position};
use draw::{Book, Content, Exercises, Figure, Letterer, Page, Paper, Worksheet, lesson_pages, pdf, svg};
use hints::Lesson;
use itertools::Itertools;
use solver::classic::Packed;
use solver::{Verdict, solve};

use crate::format::{Format, is_plain};
use crate::puzzle::Puzzle;
use crate::{SPF_HEADER, Tags, codes, tidy_title};
use table::Table;

/// SVG and PDF are put together in memory, so the number of figures in one file is limited.
const MAX_FIGURES: usize = 10_000;

/// Writes boards one after another. Nothing is complete until [`Writer::finish`].
///
/// It makes many small writes, so give it a buffer.
pub struct Writer<W> {
    out: W,
    format: Format,
    colour: bool,
    started: bool,
    table: Table,
    /// What has been drawn, for SVG and PDF.
    book: Book,
}

/// One board in a format. A puzzle that the format [cannot hold](Format::must_hold) is written as JSON.
///
/// ```
/// # mod sudoku_pilot { pub use ::{board, formats}; }
/// use sudoku_pilot::board::{Grid, NINE, Position};
/// use sudoku_pilot::formats::{Format, to_bytes};
///
/// assert!(to_bytes(&Position::new(Grid::empty(NINE)), Format::Spf).starts_with(b"#spf1.0\n___"));
/// ```
pub fn to_bytes(position: &Position, format: Format) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), format.must_hold(position).map_or(Format::Json, |()| format));
    writer.board(position, None).and_then(|()| writer.finish()).expect("writing one board to memory cannot fail")
}

impl<W: Write> Writer<W> {
    /// A writer without colours, which puts one puzzle on each page of A4.
    pub fn new(out: W, format: Format) -> Self {
        Self {
            out,
            format,
            colour: false,
            started: false,
            table: Table::new(&["puzzle", "solution", "title"]),
            book: Book::default(),
        }
    }

    /// Sets how many puzzles share a page of a PDF.
    pub fn per_page(self, puzzles: usize) -> Self {
        Self { book: Book { per_page: puzzles.clamp(1, MAX_FIGURES), ..self.book }, ..self }
    }

    /// Sets the size of a PDF's pages.
    pub fn paper(self, paper: Paper) -> Self {
        Self { book: Book { paper, ..self.book }, ..self }
    }

    /// Sets the title at the top of each page of a PDF.
    pub fn title(self, title: &str) -> Self {
        Self { book: Book { title: tidy_title(title), ..self.book }, ..self }
    }

    /// Lets a PDF show the titles in other scripts that `letterer` gives the shapes of.
    pub fn lettering(self, letterer: Letterer) -> Self {
        Self { book: Book { letterer, ..self.book }, ..self }
    }

    /// Takes the solutions off the back of a PDF, as a book of their own.
    pub fn take_solutions(&mut self) -> Book {
        self.book.take_solutions()
    }

    /// Lets `pretty` show entries in a terminal colour, rather than as a second grid.
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Names the columns of a CSV whose [rows](Writer::row) are not boards.
    pub fn columns(self, names: &'static [&'static str]) -> Self {
        Self { table: Table::new(names), ..self }
    }

    /// Has the next row of a CSV end with these tags.
    pub fn tag(&mut self, tags: Tags) {
        self.table.tags = tags;
    }

    /// The names of the tags that a CSV has no column for, because its first row did not have them.
    pub fn tags_left_out(&self) -> &[String] {
        &self.table.left_out
    }

    /// Writes a row of CSV, whatever the format.
    pub fn row(&mut self, fields: &[&str]) -> io::Result<()> {
        self.table.row(&mut self.out, fields)
    }

    /// The format that it writes.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Changes the format, before anything is written.
    pub fn set_format(&mut self, format: Format) {
        self.format = format;
    }

    /// Whether it can show every letter of a title. Without [lettering](Writer::lettering), a PDF has Western
    /// European letters only.
    pub fn can_show(&self, title: &str) -> bool {
        self.format != Format::Pdf || self.book.can_show(title)
    }

    /// Where it writes.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Writes a puzzle, with its entries and notes if the format [holds them](Format::holds_progress).
    /// A PDF gets its solution at the back. It fails for a puzzle that the format [cannot hold](Format::must_hold).
    pub fn board(&mut self, position: &Position, title: Option<&str>) -> io::Result<()> {
        self.board_knowing(position, title, || solve(position))
    }

    /// Works like [`Writer::board`], but calls `verdict` instead of the solver when a PDF needs the solution.
    pub fn board_knowing(
        &mut self,
        position: &Position,
        title: Option<&str>,
        verdict: impl FnOnce() -> Verdict,
    ) -> io::Result<()> {
        self.format.must_hold(position).map_err(io::Error::other)?;
        let title = title.and_then(tidy_title);
        self.separate()?;
        match self.format {
            Format::Line | Format::Spf if position.side() == NINE => self.line(&Packed::from(position.givens())),
            Format::Line | Format::Spf => writeln!(self.out, "{}", position.givens()),
            Format::Grid => text::grid(&mut self.out, &Figure::of(&Position::new(*position.givens()), None), "0"),
            Format::Csv => self.row(&[&position.givens().to_string(), "", &title.unwrap_or_default()]),
            Format::Sdk => text::sdk(&mut self.out, position, title.as_deref()),
            Format::FPuzzles => writeln!(self.out, "{}", links::f_puzzles(position, title.as_deref())),
            Format::SudokuPad => writeln!(self.out, "{}", links::sudoku_pad(position, title.as_deref())),
            Format::SudokuWiki => writeln!(self.out, "{}", links::sudoku_wiki(position)),
            Format::SudokuExchange => writeln!(self.out, "{}", links::sudoku_exchange(position)),
            Format::PerfectSudoku => writeln!(self.out, "{}", killer::perfect_sudoku(position).unwrap_or_default()),
            Format::FPuzzlesJson => self.json(&f_puzzles::json(position, title.as_deref(), false)),
            Format::Solo => writeln!(self.out, "{}", codes::solo(position).unwrap_or_default()),
            Format::Ipuz => writeln!(self.out, "{}", codes::ipuz(position, title.as_deref()).unwrap_or_default()),
            Format::SumoCue => writeln!(self.out, "{}", codes::sumo_cue(position).unwrap_or_default()),
            Format::Pretty if !is_plain(position) => killer::pretty(&mut self.out, position, title.as_deref()),
            Format::Pretty => text::pretty_position(&mut self.out, position, title, self.colour),
            Format::Json => self.json(position),
            Format::Svg => self.draw(Figure::of(position, title)),
            Format::Pdf => {
                let caption = self.caption(title);
                self.book.solutions.push(answer(position, verdict(), &caption));
                self.draw(Figure::of(position, Some(caption)))
            }
        }
    }

    /// The fast way to write the solution of a classic puzzle from a long list.
    #[inline]
    pub fn packed_solution(&mut self, puzzle: &Packed, solution: &Packed) -> io::Result<()> {
        if self.started && matches!(self.format, Format::Line | Format::Spf) {
            return self.line(solution);
        }
        self.solution(&Grid::from(*puzzle).into(), &Grid::from(*solution), None)
    }

    /// Writes a solution, spelled as its puzzle was. It is just digits, so it fits any format. Drawings set the givens
    /// apart from the other digits, and show the cages, and CSV has the puzzle beside the solution.
    pub fn solution(&mut self, puzzle: &Puzzle, solution: &Grid, title: Option<&str>) -> io::Result<()> {
        let title = title.and_then(tidy_title);
        let figure =
            |shown: &Position| Figure::spelled(&shown.filled_with(solution), title.clone(), |it| puzzle.spell(it));
        let line = puzzle.line_of(solution);
        match self.format {
            Format::Svg | Format::Pdf | Format::Pretty => self.figure(figure(puzzle)),
            Format::Csv => {
                // Without its other rules, a column of givens would read back as another puzzle. And only a 9×9
                // board is read back from a row that holds two grids.
                let givens = if puzzle.rules().is_classic() { puzzle.line_of(puzzle.givens()) } else { line.clone() };
                let solution = if solution.side() == NINE { line.as_str() } else { "" };
                self.row(&[&givens, solution, &title.unwrap_or_default()])
            }
            Format::Json => self.json(&Position::new(*solution).under(puzzle.rules().clone())),
            Format::Sdk if solution.side() == NINE => self.board(&Position::new(*solution), title.as_deref()),
            Format::Grid | Format::Sdk => {
                self.separate().and_then(|()| text::grid(&mut self.out, &figure(puzzle), "."))
            }
            _ => self.separate().and_then(|()| writeln!(self.out, "{line}")),
        }
    }

    /// Draws steps, as SVG or PDF. A file holds either these or boards.
    pub fn worksheet(&mut self, worksheet: &Worksheet) -> io::Result<()> {
        self.add_pages(worksheet.pages(self.page_height()))
    }

    /// Draws exercises as SVG or PDF, with their answers at the back.
    pub fn exercises(&mut self, exercises: &Exercises) -> io::Result<()> {
        self.book.answers.extend(exercises.answers(self.page_height()));
        self.add_pages(exercises.pages(self.page_height(), self.book.per_page))
    }

    /// Draws a lesson with its example, as SVG or PDF.
    pub fn lesson(&mut self, lesson: &Lesson) -> io::Result<()> {
        self.add_pages(lesson_pages(lesson, self.page_height()))
    }

    fn page_height(&self) -> f32 {
        if self.format == Format::Pdf { pdf::text_height(self.book.paper) } else { f32::INFINITY }
    }

    fn add_pages(&mut self, pages: Vec<Page>) -> io::Result<()> {
        self.book.pages.extend(pages);
        if self.book.pages.len() > MAX_FIGURES {
            return Err(io::Error::other(format!("one file holds at most {MAX_FIGURES} pages: split the input")));
        }
        Ok(())
    }

    /// Writes any value as one line of JSON, whatever the format.
    pub fn json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.out, value)?;
        writeln!(self.out)
    }

    /// Writes one word in place of a puzzle that gave no result, so that the output stays in step with the input. JSON
    /// and drawings get nothing.
    pub fn placeholder(&mut self, word: &str) -> io::Result<()> {
        self.separate()?;
        match self.format {
            Format::Json | Format::Svg | Format::Pdf => Ok(()),
            Format::Csv => self.row(&[word]),
            _ => writeln!(self.out, "{word}"),
        }
    }

    /// Writes what is left, and hands back the destination.
    pub fn finish(mut self) -> io::Result<W> {
        let book = self.book;
        match self.format {
            _ if book.is_empty() => {}
            Format::Svg if book.pages.is_empty() => svg::write(&mut self.out, &book.figures, description)?,
            Format::Svg => svg::write_pages(&mut self.out, &[book.pages, book.answers].concat())?,
            _ => self.out.write_all(&book.to_pdf())?,
        }
        self.out.flush()?;
        Ok(self.out)
    }

    /// Writes the header before the first board, and a blank line between boards of several lines.
    fn separate(&mut self) -> io::Result<()> {
        match (std::mem::replace(&mut self.started, true), self.format) {
            (false, Format::Spf) => writeln!(self.out, "{SPF_HEADER}"),
            (true, Format::Grid | Format::Sdk | Format::Pretty) => writeln!(self.out),
            _ => Ok(()),
        }
    }

    #[inline]
    fn line(&mut self, grid: &Packed) -> io::Result<()> {
        let blank = if self.format == Format::Spf { b'_' } else { b'.' };
        let mut line = [b'\n'; 82];
        for (byte, &value) in line.iter_mut().zip(grid.values()) {
            *byte = if value == 0 { blank } else { b'0' + value };
        }
        self.out.write_all(&line)
    }

    fn figure(&mut self, figure: Figure) -> io::Result<()> {
        self.separate()?;
        match self.format {
            Format::Pretty => text::pretty(&mut self.out, &figure, self.colour),
            _ => self.draw(figure),
        }
    }

    fn draw(&mut self, figure: Figure) -> io::Result<()> {
        if self.book.figures.len() == MAX_FIGURES {
            let format = self.format;
            return Err(io::Error::other(format!(
                "one {format} file holds at most {MAX_FIGURES} puzzles: split the input"
            )));
        }
        self.book.figures.push(figure);
        Ok(())
    }

    /// Each caption has a number, so that a reader can match a printed puzzle to its solution.
    fn caption(&self, title: Option<String>) -> String {
        let number = self.book.figures.len() + 1;
        title.map_or_else(|| format!("Puzzle {number}"), |title| format!("{number}. {title}"))
    }
}

/// A drawn puzzle as text that can be read back. A link holds what its givens alone do not show.
fn description(figure: &Figure) -> String {
    let given = |content: &Content| if let Content::Given(text) = content { text.clone() } else { ".".into() };
    match is_plain(&figure.position) {
        false => links::f_puzzles(&figure.position, None),
        true => figure.cells.iter().map(given).join(if figure.position.side() == NINE { "" } else { " " }),
    }
}

fn answer(puzzle: &Position, verdict: Verdict, caption: &str) -> Figure {
    let (label, solution) = match verdict {
        Verdict::Unique(solution) => ("Solution", solution),
        Verdict::Multiple(solution) => ("One of several solutions", solution),
        _ => ("No solution", *puzzle.givens()),
    };
    Figure::solved(puzzle, &solution, Some(format!("{label}: {caption}")))
}
