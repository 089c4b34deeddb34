//! Samples for the cage model: three cells by three of a killer, cut into the views that its reader takes.

use anyhow::Result;
use itertools::iproduct;
use vision::training::{FAINTEST_LINE, Patch, Point, Quad, sum_view, wall_view};

use crate::canvas::{Canvas, Colour, Pen, contrast, mix};
use crate::dice::Dice;
use crate::fonts::Fonts;
use crate::{Style, camera, content};

/// The classes, beside the sums 1 to 45.
const NOTHING: u8 = 0;
const WALL: u8 = 46;

/// A cell's side, in the canvas's unit. Three cells fill it and its margins.
const CELL: f32 = 0.4;
const ORIGIN: f32 = 0.5 - 1.5 * CELL;

/// A row and a column, from -1 to 3.
type Spot = (i8, i8);

/// How one board is drawn. Lengths are in cells.
struct Look<'a> {
    style: Style,
    /// How far a cage's line lies within its cells, and how wide it is.
    inset: f32,
    width: f32,
    /// The length of a dash with its gap, and the dash's share of that length. If the share is 0, the cages have only
    /// colours.
    period: f32,
    duty: f32,
    line: Colour,
    /// Whether the line stops short of every grid line.
    is_broken: bool,
    sum: Pen<'a>,
    sum_corner: (f32, f32),
}

struct Scene {
    canvas: Canvas,
    /// Whether each cell has a wall on its right, and one below it.
    walls: [[[bool; 2]; 5]; 5],
    papers: [[Colour; 5]; 5],
}

pub fn samples(fonts: &Fonts, dice: &mut Dice) -> Result<Vec<u8>> {
    let look = Look::new(fonts, dice);
    let pixels = dice.log_range(28.0, 76.0).max(5.5 * CELL / look.sum.height);
    let mut scene = Scene::new(Canvas::new(pixels / CELL, look.style.paper), &look, dice);
    scene.canvas.jagged = !look.style.photo && pixels > 45.0 && dice.chance(0.1);
    scene.grid(&look, dice);
    iproduct!(-1..4, -1..4).for_each(|spot| scene.outline(spot, &look, dice));
    scene.writing(&look, fonts, dice);
    let sums: Vec<_> = iproduct!(0..3, 0..3).map(|spot| (spot, scene.sum(spot, &look, dice))).collect();
    if !look.style.photo && dice.chance(0.25) {
        scene.frame((dice.below(3) as i8, dice.below(3) as i8), dice);
    }

    let mut views = Vec::new();
    for (spot @ (row, column), sum) in sums {
        let cell = scene.misplaced(spot, dice);
        if sum != NOTHING || dice.chance(0.25) {
            views.push((sum_view(&cell), sum));
        }
        for is_bottom in [false, true] {
            if (if is_bottom { row } else { column }) < 2 && dice.chance(0.14) {
                let is_wall = scene.has_wall(spot, is_bottom) && look.duty > 0.0;
                views.push((wall_view(&cell, is_bottom), if is_wall { WALL } else { NOTHING }));
            }
        }
    }
    let (picture, _) = camera::capture(scene.canvas, &look.style, look.line, dice)?;
    let is_dark = look.style.paper[1] < look.style.ink[1];
    let bytes = |(view, class)| {
        let input = Patch::cut_grey(&picture, &view, is_dark).input(FAINTEST_LINE);
        input.into_iter().map(|ink| (ink * 100.0).round() as i8 as u8).chain([class])
    };
    Ok(views.into_iter().flat_map(bytes).collect())
}

impl<'a> Look<'a> {
    fn new(fonts: &'a Fonts, dice: &mut Dice) -> Self {
        let photo = dice.chance(0.3);
        let (paper, ink) = match !photo && dice.chance(0.12) {
            true => (dice.colour(30.0, 20.0), dice.colour(205.0, 45.0)),
            false => (dice.colour(240.0, 20.0), dice.colour(45.0, 45.0)),
        };
        let height = dice.range(0.115, 0.24);
        // The camera blurs in proportion to this height, and a sum must stay legible.
        let style = Style {
            paper,
            ink,
            height: CELL * height * dice.range(0.8, 1.25),
            photo,
            pen: false,
            note: false,
            has_symbols: false,
        };
        let colour = mix(paper, ink, if dice.chance(0.3) { dice.range(0.4, 1.0) } else { 1.0 });
        let sum = Pen { height: CELL * height, colour, angle: 0.0, ..printed(&style, fonts, dice) };
        let corner = dice.range(0.015, 0.14);
        Self {
            inset: dice.range(0.045, 0.15),
            width: dice.log_range(0.009, 0.036),
            period: dice.log_range(0.045, 0.24),
            duty: [0.0, 1.0].get(dice.below(16)).copied().unwrap_or_else(|| dice.range(0.38, 0.75)),
            line: mix(paper, ink, dice.range(0.28, 1.3).min(1.0)),
            is_broken: dice.chance(0.1),
            sum_corner: ((corner + dice.around(0.03)).max(0.01), (corner + dice.around(0.035)).max(0.01)),
            sum,
            style,
        }
    }
}

fn printed<'a>(style: &Style, fonts: &'a Fonts, dice: &mut Dice) -> Pen<'a> {
    loop {
        let pen = content::pen(style, fonts, dice);
        if !pen.face.is_hand {
            return pen;
        }
    }
}

impl Scene {
    fn new(canvas: Canvas, look: &Look, dice: &mut Dice) -> Self {
        let Style { paper, ink, .. } = look.style;
        let walls = [[(); 5]; 5].map(|row| row.map(|()| [dice.chance(0.68), dice.chance(0.68)]));
        let mut scene = Self { canvas, walls, papers: [[paper; 5]; 5] };
        let is_filled = look.duty == 0.0 || dice.chance(0.3);
        let (highlight, lit) = (mix(paper, dice.any_colour(), dice.range(0.1, 0.3)), dice.below(8) as i8);
        for spot @ (row, column) in iproduct!(-1..4, -1..4) {
            let mut colour = match () {
                () if !is_filled => paper,
                () if column >= 0 && !scene.has_wall((row, column - 1), false) => scene.paper((row, column - 1)),
                () if row >= 0 && !scene.has_wall((row - 1, column), true) => scene.paper((row - 1, column)),
                () => mix(paper, dice.any_colour(), dice.range(0.1, 0.35)),
            };
            if (row == lit || column == lit % 4 && lit < 4) && contrast(highlight, ink) > 60.0 {
                colour = mix(colour, highlight, 0.7);
            }
            scene.papers[(row + 1) as usize][(column + 1) as usize] = colour;
            scene.bar(spot, [0.0, 0.0, 1.02, 1.02], colour);
        }
        scene
    }

    fn paper(&self, (row, column): Spot) -> Colour {
        self.papers[(row + 1) as usize][(column + 1) as usize]
    }

    fn has_wall(&self, (row, column): Spot, is_bottom: bool) -> bool {
        row < -1 || column < -1 || self.walls[(row + 1) as usize][(column + 1) as usize][usize::from(is_bottom)]
    }

    /// Left, top, right and bottom.
    fn sides(&self, spot @ (row, column): Spot) -> [bool; 4] {
        let sides = [((row, column - 1), false), ((row - 1, column), true), (spot, false), (spot, true)];
        sides.map(|(spot, is_bottom)| self.has_wall(spot, is_bottom))
    }

    /// Paints a rectangle, whose left, top, right and bottom are measured from a cell's corner.
    fn bar(&mut self, spot: Spot, [left, top, right, bottom]: [f32; 4], colour: Colour) {
        self.canvas.bar(place(spot, left, top), place(spot, right, bottom), colour);
    }

    fn grid(&mut self, Look { style, inset, .. }: &Look, dice: &mut Dice) {
        let thin = (dice.log_range(0.008, 0.032), mix(style.paper, style.ink, dice.range(0.1, 1.3).min(1.0)));
        let thick = (dice.range(0.025, 0.11).min(1.3 * inset), style.ink);
        for is_level in [false, true] {
            let first_thick = dice.below(3) as i8;
            for line in 0..4 {
                let (width, colour) = if line % 3 == first_thick { thick } else { thin };
                let (from, to) = (f32::from(line) - width / 2.0, f32::from(line) + width / 2.0);
                self.bar((0, 0), if is_level { [-1.0, from, 4.0, to] } else { [from, -1.0, to, 4.0] }, colour);
            }
        }
    }

    fn outline(&mut self, spot: Spot, look: &Look, dice: &mut Dice) {
        let sides = self.sides(spot);
        for side in (0..4).filter(|&side| sides[side] && look.duty > 0.0) {
            let is_level = side % 2 == 1;
            let ends = if is_level { [sides[0], sides[2]] } else { [sides[1], sides[3]] };
            // At an inner corner the line hooks into the next cell.
            let [start, end] = ends.map(|is_walled| match is_walled || look.is_broken {
                true => look.inset,
                false => dice.pick(&[0.0, 0.0, -look.inset]),
            });
            let middle = if side < 2 { look.inset } else { 1.0 - look.inset };
            let (near, far) = (middle - look.width / 2.0, middle + look.width / 2.0);
            let mut along = start - dice.range(0.0, look.period);
            while along < 1.0 - end {
                let (from, to) = (along.max(start), (along + look.duty * look.period).min(1.0 - end));
                self.bar(spot, if is_level { [from, near, to, far] } else { [near, from, far, to] }, look.line);
                along += look.period;
            }
        }
    }

    /// Large digits and notes, which come close to the sums.
    fn writing(&mut self, look: &Look, fonts: &Fonts, dice: &mut Dice) {
        let pen = Pen { height: CELL * dice.range(0.38, 0.68), ..content::pen(&look.style, fonts, dice) };
        let (filled, noted) = (dice.pick(&[0.0, 0.4, 0.8]), dice.pick(&[0.0, 0.0, 0.6]));
        let (first, note_height) = ((dice.range(0.22, 0.32), dice.range(0.3, 0.42)), dice.range(0.11, 0.17));
        let below_sum = look.sum_corner.1 + look.sum.height / CELL + note_height / 2.0;
        let (top, down) = (first.1.max(below_sum), dice.range(0.5, 0.57));
        for spot in iproduct!(0..3, 0..3) {
            let colour = mix(look.style.paper, look.style.ink, dice.range(0.55, 1.0));
            if dice.chance(filled) {
                self.canvas.text(&dice.digit().to_string(), place(spot, 0.5, down), Pen { colour, ..pen });
            } else if dice.chance(noted) {
                for note in (0..9_u8).filter(|_| dice.chance(0.45)) {
                    let x = first.0 + f32::from(note % 3) * (0.5 - first.0);
                    let y = top + f32::from(note / 3) * (0.8 - top) / 2.0;
                    let pen = Pen { colour, height: CELL * note_height, bold: 0.0, ..pen };
                    self.canvas.text(&(note + 1).to_string(), place(spot, x, y), pen);
                }
            }
        }
    }

    /// Writes a sum if the cell may be the first of its cage, and gives the class.
    fn sum(&mut self, spot: Spot, look: &Look, dice: &mut Dice) -> u8 {
        let [left, top, ..] = self.sides(spot);
        // Some boards draw no line along their outer edge.
        if !dice.chance(if left && top { 0.9 } else { 0.22 }) {
            return NOTHING;
        }
        let highest = dice.pick(&[9, 24, 24, 45, 45]);
        let sum = 1 + dice.below(highest) as u8;
        let (text, (x, y)) = (sum.to_string(), look.sum_corner);
        let (width, height) = (look.sum.width_of(&text) / CELL, look.sum.height / CELL);
        if dice.chance(0.93) {
            let (room, edge) = (dice.range(0.005, 0.05), (look.inset - look.width).min(x).min(y).max(0.025));
            let paper = self.paper(spot);
            self.bar(spot, [edge, edge, x + width + room, y + height + room], paper);
        }
        self.canvas.text(&text, place(spot, x + width / 2.0, y + height / 2.0), look.sum);
        sum
    }

    /// The selected cell's frame, which hides its grid lines.
    fn frame(&mut self, spot: Spot, dice: &mut Dice) {
        let (colour, out, within) = (dice.colour(120.0, 110.0), dice.range(0.0, 0.05), dice.range(0.02, 0.05));
        for [near, far] in [[-out, within], [1.0 - within, 1.0 + out]] {
            self.bar(spot, [near, -out, far, 1.0 + out], colour);
            self.bar(spot, [-out, near, 1.0 + out, far], colour);
        }
    }

    /// A cell's corners as the grid finder might report them.
    fn misplaced(&self, spot: Spot, dice: &mut Dice) -> Quad {
        let slack = if dice.chance(0.25) { 0.05 } else { 0.02 };
        let (dx, dy) = (dice.around(slack), dice.around(slack));
        Quad([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| {
            let (x, y) = place(spot, x + dx + dice.around(slack * 0.6), y + dy + dice.around(slack * 0.6));
            Point { x: self.canvas.to_pixels(x), y: self.canvas.to_pixels(y) }
        }))
    }
}

fn place((row, column): Spot, across: f32, down: f32) -> (f32, f32) {
    (ORIGIN + CELL * (f32::from(column) + across), ORIGIN + CELL * (f32::from(row) + down))
}
