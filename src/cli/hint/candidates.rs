//! A board with a step on it, drawn in characters. Everything that has a colour also has a sign.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use board::{Cell, CellSet, Digit, Grid, House, HouseKind, Rules};
use formats::grid_in_characters;
use hints::{Candidate, Candidates, Depth, Role, Step};

const PLAIN: Style = Style::new();
const DIM: Style = PLAIN.dimmed();
const TARGET: Style = AnsiColor::Yellow.on_default().bold();
const SUM: Style = AnsiColor::Magenta.on_default().bold();
const ENTRY: Style = AnsiColor::Blue.on_default().bold();
const BAN: (char, Style) = ('-', badge(AnsiColor::Red));
const SET: (char, Style) = ('+', badge(AnsiColor::Green));
const MARK: char = '*';
const FALSE: char = '~';

/// Room for the row labels on the left, and for the column labels on top.
const LEFT: usize = 3;
const TOP: usize = 1;

/// Inverse video reads well on light and dark terminals alike.
const fn badge(colour: AnsiColor) -> Style {
    colour.on_default().bold().invert()
}

fn role_sign(role: Role) -> (char, Style) {
    let colour = match role {
        Role::Key | Role::On => AnsiColor::Green,
        Role::Second | Role::Off => AnsiColor::Blue,
        Role::Third => AnsiColor::Cyan,
        Role::Extra => AnsiColor::Magenta,
    };
    (if role == Role::Off { FALSE } else { MARK }, badge(colour))
}

/// The board with its candidates, and as much of the step as this depth tells.
pub fn draw(givens: &Grid, board: &Candidates, step: Option<(&Step, Depth)>) -> String {
    // The candidates of a single are its answer.
    let hides_candidates = step.is_some_and(|(step, depth)| depth == Depth::Look && !step.set.is_empty());
    let mut canvas = if hides_candidates { Canvas::new(board.rules(), 3, 1) } else { Canvas::new(board.rules(), 7, 3) };
    let in_focus =
        |step: &Step| step.houses.iter().map(|house| house.cells()).collect::<CellSet>() | step.summed | step.targets;
    let focus = step.map_or(CellSet::ALL, |(step, _)| in_focus(step));
    for cell in Cell::all() {
        match board.digits()[cell] {
            Some(digit) if givens[cell].is_some() => canvas.digit(cell, digit, "[]", PLAIN.bold()),
            Some(digit) => canvas.digit(cell, digit, "()", ENTRY),
            None if hides_candidates => {}
            None => {
                let style = if focus.contains(cell) { PLAIN } else { DIM };
                board.get(cell).iter().for_each(|digit| canvas.candidate(Candidate { cell, digit }, (' ', style)));
            }
        }
    }
    let legend = step.map(|(step, depth)| canvas.step(step, depth)).unwrap_or_default();
    canvas.render() + legend.as_str()
}

struct Canvas {
    /// The inside of a cell, in characters.
    width: usize,
    height: usize,
    lines: Vec<Vec<(char, Style)>>,
}

impl Canvas {
    /// An empty grid with its labels.
    fn new(rules: &Rules, width: usize, height: usize) -> Self {
        let grid = grid_in_characters(rules, width, height);
        let mut canvas =
            Self { width, height, lines: vec![vec![(' ', PLAIN); LEFT + grid[0].len()]; TOP + grid.len()] };
        for (y, x) in itertools::iproduct!(0..grid.len(), 0..grid[0].len()) {
            let is_thick = x.is_multiple_of(3 * (width + 1)) || y.is_multiple_of(3 * (height + 1));
            let line_style = if is_thick || !rules.is_classic() { PLAIN } else { DIM };
            canvas.lines[TOP + y][LEFT + x] = (grid[y][x], if grid[y][x].is_ascii_digit() { SUM } else { line_style });
        }
        House::all().for_each(|house| canvas.label(house, DIM));
        canvas
    }

    /// The top left corner of a cell's border.
    fn corner(&self, row: usize, column: usize) -> (usize, usize) {
        (LEFT + column * (self.width + 1), TOP + row * (self.height + 1))
    }

    fn centre(&self, row: usize, column: usize) -> (usize, usize) {
        let (x, y) = self.corner(row, column);
        (x + 1 + self.width / 2, y + 1 + self.height / 2)
    }

    fn write(&mut self, x: usize, y: usize, text: &str, style: Style) {
        self.lines[y][x..].iter_mut().zip(text.chars()).for_each(|(place, symbol)| *place = (symbol, style));
    }

    fn label(&mut self, house: House, style: Style) {
        let (x, y) = self.centre(house.number(), house.number());
        match house.kind() {
            HouseKind::Row => self.write(0, y, &format!("r{}", house.number() + 1), style),
            HouseKind::Column => self.write(x - 1, 0, &format!("c{}", house.number() + 1), style),
            HouseKind::Box => {}
        }
    }

    fn digit(&mut self, cell: Cell, digit: Digit, brackets: &str, style: Style) {
        let (x, y) = self.centre(cell.row(), cell.column());
        let text = if self.height == 1 {
            format!(" {digit} ")
        } else {
            format!("{}{digit}{}", &brackets[..1], &brackets[1..])
        };
        self.write(x - 1, y, &text, style);
    }

    fn restyle_digit(&mut self, cell: Cell, style: Style) {
        let (x, y) = self.centre(cell.row(), cell.column());
        self.lines[y][x - 1..=x + 1].iter_mut().for_each(|place| place.1 = style);
    }

    fn candidate(&mut self, Candidate { cell, digit }: Candidate, (sign, style): (char, Style)) {
        let (x, y) = self.corner(cell.row(), cell.column());
        self.write(x + 1 + digit.index() % 3 * 2, y + 1 + digit.index() / 3, &format!("{sign}{digit}"), style);
    }

    /// Doubles the border of a cell.
    fn frame(&mut self, cell: Cell) {
        let (left, top) = self.corner(cell.row(), cell.column());
        let (right, bottom) = self.corner(cell.row() + 1, cell.column() + 1);
        for (x, y) in itertools::iproduct!(left + 1..right, [top, bottom]) {
            if self.lines[y][x].1 != SUM {
                self.lines[y][x] = ('═', TARGET);
            }
        }
        for (x, y) in itertools::iproduct!([left, right], top + 1..bottom) {
            self.write(x, y, "║", TARGET);
        }
    }

    /// Joins the doubled borders wherever they meet.
    fn join_frames(&mut self) {
        // By the borders that lead up, down, left and right, as bits from the highest.
        const JOINTS: [char; 16] = [' ', ' ', ' ', '═', ' ', '╔', '╗', '╦', ' ', '╚', '╝', '╩', '║', '╠', '╣', '╬'];
        for (row, column) in itertools::iproduct!(0..=9, 0..=9) {
            let (x, y) = self.corner(row, column);
            let around = [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)];
            // A sum may stand in the border just to the right.
            let around = around.map(|(beside, y)| (if beside > x { x + self.width } else { beside }, y));
            let symbols = around.map(|(x, y)| self.lines.get(y).and_then(|line| line.get(x)).map(|place| place.0));
            let bits =
                symbols.iter().fold(0, |bits, symbol| bits << 1 | usize::from(matches!(symbol, Some('═' | '║'))));
            if bits != 0 {
                self.lines[y][x] = (JOINTS[bits], TARGET);
            }
        }
    }

    /// Colours the outline and the label of a house.
    fn outline(&mut self, house: House) {
        let style = AnsiColor::Cyan.on_default();
        let (Some(first), Some(last)) = (house.cells().first(), house.cells().iter().last()) else { return };
        let (left, top) = self.corner(first.row(), first.column());
        let (right, bottom) = self.corner(last.row() + 1, last.column() + 1);
        let on_edge = |&(x, y): &(usize, usize)| x == left || x == right || y == top || y == bottom;
        for (x, y) in itertools::iproduct!(left..=right, top..=bottom).filter(on_edge) {
            if self.lines[y][x].1 != SUM {
                self.lines[y][x].1 = style;
            }
        }
        self.label(house, style.bold());
    }

    /// Draws a step, and gives the line that explains its signs.
    fn step(&mut self, step: &Step, depth: Depth) -> String {
        step.houses.iter().for_each(|&house| self.outline(house));
        step.targets.iter().for_each(|cell| self.frame(cell));
        self.join_frames();
        let mut legend = vec![format!("{TARGET}║ ║{TARGET:#} look here")];
        let mut explain = |used: bool, (sign, style): (char, Style), meaning: &str| {
            legend.extend(used.then(|| format!("{style}{sign}{style:#} {meaning}")));
        };
        if depth >= Depth::Why {
            step.cells.iter().for_each(|cell| self.restyle_digit(cell, badge(AnsiColor::Cyan)));
            step.erase.iter().for_each(|cell| self.restyle_digit(cell, BAN.1));
            let placed = |cell, digit| depth == Depth::Move && step.set.contains(&Candidate { cell, digit });
            for mark in &step.marks {
                self.candidate(Candidate { cell: mark.cell, digit: mark.digit }, role_sign(mark.role));
            }
            let is_chain = step.marks.iter().any(|mark| mark.role == Role::Off);
            let shows_marks = step.marks.iter().any(|mark| !placed(mark.cell, mark.digit));
            explain(shows_marks && !is_chain, (MARK, PLAIN), "part of the reason");
            explain(is_chain, role_sign(Role::Off), "false");
            explain(is_chain, role_sign(Role::On), "true, along the chain");
            step.ban.iter().for_each(|&ban| self.candidate(ban, BAN));
            explain(!step.ban.is_empty(), BAN, "remove");
        }
        if depth == Depth::Move {
            step.set.iter().chain(&step.restore).for_each(|&candidate| self.candidate(candidate, SET));
            explain(!step.set.is_empty(), SET, "place");
            explain(!step.restore.is_empty(), SET, "put back");
        }
        format!("{:LEFT$}{}\n", "", legend.join("   "))
    }

    fn render(&self) -> String {
        let mut text = String::new();
        for line in &self.lines {
            let end = line.iter().rposition(|&(symbol, _)| symbol != ' ').map_or(0, |last| last + 1);
            for run in line[..end].chunk_by(|one, other| one.1 == other.1) {
                let (style, symbols) = (run[0].1, run.iter().map(|place| place.0).collect::<String>());
                let _ = write!(text, "{style}{symbols}{style:#}");
            }
            text.push('\n');
        }
        text
    }
}
