//! Puzzles and solutions in each format.

mod diagram;
mod exercises;
mod figure;
mod flow;
mod killer;
mod lines;
mod links;
mod pdf;
mod shape;
mod svg;
mod text;
mod worksheet;

use std::io::{self, Write};

pub use exercises::Exercises;
use figure::Figure;
pub(super) use killer::perfect_sudoku;
pub use lines::grid_in_characters;
use shape::Page;
pub use worksheet::Worksheet;

use super::{Format, OtherGrid, Paper, SPF_HEADER, tidy_title};
use board::{Grid, Position};
use solver::{Verdict, solve_under};

/// SVG and PDF are put together in memory.
const MAX_FIGURES: usize = 10_000;

/// Writes boards one after another. Nothing is complete until [`Writer::finish`].
///
/// It makes many small writes, so give it a buffer.
pub struct Writer<W> {
    out: W,
    format: Format,
    per_page: usize,
    paper: Paper,
    colour: bool,
    started: bool,
    figures: Vec<Figure>,
    answers: Vec<Figure>,
    /// Those of the worksheets.
    pages: Vec<Page>,
}

/// One board in a format. A killer that the format [cannot hold](Format::must_hold) is written as JSON.
///
/// ```
/// # mod sudoku_pilot { pub use ::{board, formats}; }
/// use sudoku_pilot::board::{Grid, Position};
/// use sudoku_pilot::formats::{Format, to_bytes};
///
/// assert!(to_bytes(&Position::new(Grid::EMPTY), Format::Spf).starts_with(b"#spf1.0\n___"));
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
            per_page: 1,
            paper: Paper::A4,
            colour: false,
            started: false,
            figures: Vec::new(),
            answers: Vec::new(),
            pages: Vec::new(),
        }
    }

    /// Sets how many puzzles share a page of a PDF.
    pub fn per_page(self, puzzles: usize) -> Self {
        Self { per_page: puzzles.clamp(1, MAX_FIGURES), ..self }
    }

    /// Sets the size of a PDF's pages.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Lets `pretty` show entries in a terminal colour, rather than as a second grid.
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// The format that it writes.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Changes the format, before anything is written.
    pub fn set_format(&mut self, format: Format) {
        self.format = format;
    }

    /// Whether it can show every letter of a title. A PDF has Western European letters only.
    pub fn can_show(&self, title: &str) -> bool {
        self.format != Format::Pdf || pdf::can_show(title)
    }

    /// Where it writes.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Writes a puzzle, with its entries and notes if the format [holds them](Format::holds_progress).
    /// A PDF gets its solution at the back. It fails for a killer that the format [cannot hold](Format::must_hold).
    pub fn board(&mut self, position: &Position, title: Option<&str>) -> io::Result<()> {
        self.board_knowing(position, title, || solve_under(position.rules(), position.givens()))
    }

    /// The same, with this way to get the verdict that a PDF needs.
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
            Format::Line | Format::Spf => self.line(position.givens()),
            Format::Grid => text::grid(&mut self.out, &Figure::of(&Position::new(*position.givens()), None), "0"),
            Format::Csv => text::csv_row(&mut self.out, &position.givens().to_string(), "", title.as_deref()),
            Format::Sdk => text::sdk(&mut self.out, position, title.as_deref()),
            Format::FPuzzles => writeln!(self.out, "{}", links::f_puzzles(position, title.as_deref())),
            Format::SudokuPad => writeln!(self.out, "{}", links::sudoku_pad(position, title.as_deref())),
            Format::SudokuWiki => writeln!(self.out, "{}", links::sudoku_wiki(position)),
            Format::SudokuExchange => writeln!(self.out, "{}", links::sudoku_exchange(position)),
            Format::PerfectSudoku => writeln!(self.out, "{}", perfect_sudoku(position).unwrap_or_default()),
            Format::Pretty if !position.rules().is_classic() => {
                killer::pretty(&mut self.out, position, title.as_deref())
            }
            Format::Pretty => text::pretty_position(&mut self.out, position, title, self.colour),
            Format::Json => self.json(position),
            Format::Svg => self.draw(Figure::of(position, title)),
            Format::Pdf => {
                let caption = self.caption(title);
                self.answers.push(answer(position, verdict(), &caption));
                self.draw(Figure::of(position, Some(caption)))
            }
        }
    }

    /// Writes a solution. Drawings tell its givens from the rest, and CSV has the puzzle beside it.
    #[inline]
    pub fn solution(&mut self, puzzle: &Grid, solution: &Grid, title: Option<&str>) -> io::Result<()> {
        if self.started && matches!(self.format, Format::Line | Format::Spf) {
            return self.line(solution);
        }
        let title = title.and_then(tidy_title);
        match self.format {
            Format::Csv => {
                self.separate()?;
                text::csv_row(&mut self.out, &puzzle.to_string(), &solution.to_string(), title.as_deref())
            }
            Format::Pretty | Format::Svg | Format::Pdf => {
                self.figure(Figure::solved(&Position::new(*puzzle), solution, title))
            }
            Format::Grid | Format::Line | Format::Spf | Format::Sdk | Format::Json => {
                self.board(&Position::new(*solution), title.as_deref())
            }
            _ => self.line(solution),
        }
    }

    /// Writes the solution of a position. It is just digits, so it fits any format, but a drawing has the cages too.
    pub fn solution_of(&mut self, puzzle: &Position, solution: &Grid, title: Option<&str>) -> io::Result<()> {
        match self.format {
            Format::Svg | Format::Pdf => self.figure(Figure::solved(puzzle, solution, title.and_then(tidy_title))),
            // Without its cages, a killer's column of givens would read back as another puzzle.
            Format::Csv if !puzzle.rules().is_classic() => self.solution(solution, solution, title),
            _ => self.solution(puzzle.givens(), solution, title),
        }
    }

    /// Writes a grid of another size, spelled as its file was.
    pub fn other(&mut self, grid: &OtherGrid, title: Option<&str>) -> io::Result<()> {
        let figure = Figure::of_other(grid, title.and_then(tidy_title));
        if matches!(self.format, Format::Pretty | Format::Svg | Format::Pdf) {
            return self.figure(figure);
        }
        self.separate()?;
        let out = &mut self.out;
        match self.format {
            Format::Grid | Format::Sdk => text::grid(out, &figure, if grid.spell(1) == "0" { "." } else { "0" }),
            Format::Csv => text::csv_row(out, &grid.to_string(), "", figure.title.as_deref()),
            Format::Json => self.json(&serde_json::json!({ "digits": grid })),
            _ => writeln!(out, "{grid}"),
        }
    }

    /// Draws steps, as SVG or PDF. A file holds either these or boards.
    pub fn worksheet(&mut self, worksheet: &Worksheet) -> io::Result<()> {
        self.add_pages(worksheet.pages(self.page_height()))
    }

    /// Likewise exercises, with their answers at the back.
    pub fn exercises(&mut self, exercises: &Exercises) -> io::Result<()> {
        self.add_pages(exercises.pages(self.page_height(), self.per_page))
    }

    fn page_height(&self) -> f32 {
        if self.format == Format::Pdf { pdf::text_height(self.paper) } else { f32::INFINITY }
    }

    fn add_pages(&mut self, pages: Vec<Page>) -> io::Result<()> {
        self.pages.extend(pages);
        if self.pages.len() > MAX_FIGURES {
            return Err(io::Error::other(format!("one file holds at most {MAX_FIGURES} pages: split the input")));
        }
        Ok(())
    }

    /// Writes any value as one line of JSON, whatever the format.
    pub fn json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.out, value)?;
        writeln!(self.out)
    }

    /// Keeps the place of a puzzle that gave no result with one word. JSON and drawings get nothing.
    pub fn placeholder(&mut self, word: &str) -> io::Result<()> {
        self.separate()?;
        match self.format {
            Format::Json | Format::Svg | Format::Pdf => Ok(()),
            Format::Csv => text::csv_row(&mut self.out, word, "", None),
            _ => writeln!(self.out, "{word}"),
        }
    }

    /// Writes what is left, and hands back the destination.
    pub fn finish(mut self) -> io::Result<W> {
        match self.format {
            Format::Svg if !self.pages.is_empty() => svg::write_pages(&mut self.out, &self.pages)?,
            _ if !self.pages.is_empty() => self.out.write_all(&pdf::of_pages(&self.pages, self.paper))?,
            _ if self.figures.is_empty() => {}
            Format::Svg => svg::write(&mut self.out, &self.figures)?,
            _ => self.out.write_all(&pdf::document(&[&self.figures, &self.answers], self.per_page, self.paper))?,
        }
        self.out.flush()?;
        Ok(self.out)
    }

    /// Writes the header before the first board, and a blank line between boards of several lines.
    fn separate(&mut self) -> io::Result<()> {
        match (std::mem::replace(&mut self.started, true), self.format) {
            (false, Format::Spf) => writeln!(self.out, "{SPF_HEADER}"),
            (false, Format::Csv) => writeln!(self.out, "puzzle,solution,title"),
            (true, Format::Grid | Format::Sdk | Format::Pretty) => writeln!(self.out),
            _ => Ok(()),
        }
    }

    #[inline]
    fn line(&mut self, grid: &Grid) -> io::Result<()> {
        let blank = if self.format == Format::Spf { b'_' } else { b'.' };
        let mut line = [b'\n'; 82];
        for (byte, value) in line.iter_mut().zip(grid.values()) {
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
        if self.figures.len() == MAX_FIGURES {
            let format = self.format;
            return Err(io::Error::other(format!(
                "one {format} file holds at most {MAX_FIGURES} puzzles: split the input"
            )));
        }
        self.figures.push(figure);
        Ok(())
    }

    /// The number is what ties a printed puzzle to its solution.
    fn caption(&self, title: Option<String>) -> String {
        let number = self.figures.len() + 1;
        title.map_or_else(|| format!("Puzzle {number}"), |title| format!("{number}. {title}"))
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
