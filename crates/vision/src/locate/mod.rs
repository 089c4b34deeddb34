//! The first stage: finds boards by their lines.
//!
//! Every four-sided hole in the picture is taken for a cell, and a mesh is grown from it for as long as the
//! lines go on. One method thus serves screenshots, tiles with gaps, perspective and curved paper. A mesh of
//! about 9×9 is a board. So is one of 3×3, whose thin lines were too faint to follow. Other sizes are rarer, so they must
//! show all of their lines.

mod curve;
mod discs;
mod holes;
mod lines;
mod mesh;
mod pyramid;
mod ruling;
mod sides;
mod solid;

use board::Side;
use image::RgbImage;
use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use crate::geometry::Quad;
use crate::lattice::{Lattice, SMALLEST_CELL};
use holes::{Holes, Wall, holes, seed};
use mesh::Mesh;
use pyramid::Plane;
pub use pyramid::Pyramid;
use ruling::Ruling;
pub use sides::Sides;
pub use solid::on_solid_lines;

/// A plane with more pixels than this is searched only if the smaller planes show no board.
const LARGE_PLANE: usize = 1_000_000;

/// These limit the effort that is spent on a picture full of squares.
const MOST_HOLES: usize = 1500;
const MOST_MESHES: usize = 250;

/// If some place has lines that score this well, we skip the search for boards that have hardly any lines.
const SURE_GRID: f32 = 0.8;

/// What the lines of a picture suggest.
#[derive(Default)]
pub struct Survey {
    /// Places that may hold a board, the likeliest first. They may overlap.
    pub candidates: Vec<Candidate>,
    /// Square grids with more cells to a side than any board that we read.
    pub too_large: Vec<(usize, Quad)>,
}

pub struct Candidate {
    pub lattice: Lattice,
    pub ruling: Ruling,
}

impl Candidate {
    fn of(pyramid: &Pyramid, mesh: &Mesh) -> Self {
        let lattice = mesh.to_lattice();
        Self { ruling: Ruling::measure(pyramid, &lattice), lattice }
    }

    /// A large board comes before the 9×9 parts of it, whose lines are just as good.
    fn rank(&self) -> f32 {
        self.ruling.score() + if is_large(&self.lattice) { 0.3 } else { 0.0 }
    }
}

/// Whether this is too large to be a 9×9 board with a frame or labels around it.
pub fn is_large(lattice: &Lattice) -> bool {
    lattice.side().get() >= 12
}

/// The places whose lines look like a board's, the likeliest first. Nothing in them is read.
pub fn locate(picture: &RgbImage) -> Vec<Lattice> {
    let candidates = Pyramid::of(picture).map(|pyramid| survey(&pyramid).candidates).unwrap_or_default();
    candidates.into_iter().map(|candidate| candidate.lattice).collect()
}

pub fn survey(pyramid: &Pyramid) -> Survey {
    let mut survey = Survey::default();
    let holes = all_holes(pyramid);
    let meshes = meshes(pyramid, &holes);
    survey.candidates = meshes
        .par_iter()
        .flat_map_iter(|mesh| [boards_in(pyramid, mesh), other_sizes_in(pyramid, mesh)])
        .flatten()
        .collect();
    let of_discs = holes.iter().find_map(|holes| discs::board(&holes.discs));
    survey.candidates.extend(of_discs.map(|lattice| Candidate { ruling: Ruling::implied(&lattice), lattice }));
    for mesh in meshes {
        let (rows, columns) = (mesh.rows(), mesh.columns());
        if rows == columns && matches!(rows, 20 | 25) && mesh.is_clearly_ruled(pyramid) {
            survey.too_large.push((rows, mesh.outline()));
        }
    }
    if survey.too_large.is_empty() && !survey.candidates.iter().any(|candidate| candidate.ruling.score() > SURE_GRID) {
        survey.candidates.extend(frameless_boards(pyramid, &holes));
    }
    survey.candidates.sort_by(|a, b| b.rank().total_cmp(&a.rank()));
    for candidate in std::mem::take(&mut survey.candidates) {
        if !survey.candidates.iter().any(|better| is_same_place(&better.lattice, &candidate.lattice)) {
            survey.candidates.push(candidate);
        }
    }
    survey
}

/// Finds the holes in each plane of the pyramid, once for each kind of wall. A large plane takes longer than all the
/// others together, and it is needed only for a board that is too small to show in them.
fn all_holes(pyramid: &Pyramid) -> Vec<Holes> {
    let search = |planes: &[Plane]| -> Vec<Holes> {
        let passes = iproduct!(planes, [Wall::Edge(3), Wall::Edge(14), Wall::Dark]).collect_vec();
        passes.into_par_iter().with_max_len(1).map(|(plane, wall)| holes(plane, wall)).collect()
    };
    let (large, small) = pyramid.0.split_at(usize::from(pyramid.0[0].grey.len() > LARGE_PLANE));
    let coarse = search(small);
    let shows_cells = coarse.iter().any(|holes| holes.squares.len() >= 60);
    search(if shows_cells { &[] } else { large }).into_iter().chain(coarse).collect()
}

/// Grows a mesh from each hole that the meshes so far do not account for.
fn meshes(pyramid: &Pyramid, holes: &[Holes]) -> Vec<Mesh> {
    let squares = holes.par_iter().flat_map_iter(|holes| [&holes.squares, &holes.discs]);
    let squares = squares.map(|squares| &squares[..squares.len().min(MOST_HOLES)]);
    let mut seeds: Vec<_> = squares.flat_map_iter(|squares| squares.iter().map(|hole| seed(hole, squares))).collect();
    seeds.sort_by_key(|&(_, neighbours)| std::cmp::Reverse(neighbours));

    let mut meshes: Vec<Mesh> = Vec::new();
    for (seed, _) in seeds {
        let holds_seed = |mesh: &&Mesh| {
            (0.65..1.5).contains(&(mesh.cell_area() / seed.area())) && mesh.outline().contains(seed.centre())
        };
        // A mesh can go astray, so an odd size gets a second try from another cell.
        let tries = |mesh: &Mesh| if matches!((mesh.rows(), mesh.columns()), (9, 9) | (1, 1)) { 2 } else { 1 };
        if meshes.len() < MOST_MESHES && meshes.iter().filter(holds_seed).map(tries).sum::<usize>() < 2 {
            meshes.push(Mesh::grow(pyramid, seed));
        }
    }
    meshes
}

/// Finds boards that have no frame and whose thin lines do not meet. Their only closed shape is the middle box.
fn frameless_boards(pyramid: &Pyramid, holes: &[Holes]) -> Vec<Candidate> {
    let is_box = |hole: &&Quad| {
        let (width, height) = (hole.across().length(), hole.down().length());
        width >= 4.0 * SMALLEST_CELL
            && (0.9..1.1).contains(&(width / height))
            && pyramid.shows(hole.at(-0.9, -0.9))
            && pyramid.shows(hole.at(1.9, 1.9))
    };
    let boxes = holes.iter().flat_map(|holes| &holes.squares).filter(is_box);
    let board = |&hole: &Quad| {
        let mut mesh = Mesh::around_box(hole);
        mesh.polish(pyramid, 5);
        let lattice = Mesh::around_box(mesh.squared(0.12)?.window(3, 3, 3).outline()).to_lattice();
        Some(Candidate { ruling: Ruling::measure(pyramid, &lattice), lattice }).filter(|it| it.ruling.has_boxes())
    };
    boxes.sorted_by(|a, b| b.area().total_cmp(&a.area())).take(12).filter_map(board).collect()
}

/// The best few 9×9 boards that a mesh could hold. The squares of the mesh may be a board's cells or its boxes.
fn boards_in(pyramid: &Pyramid, mesh: &Mesh) -> Vec<Candidate> {
    let (short, long) = (mesh.rows().min(mesh.columns()), mesh.rows().max(mesh.columns()));
    let windows = match (short, long) {
        (3, 3..=7) | (4, 4) => windows(mesh, 3).iter().map(Mesh::subdivided).collect(),
        (5..=8, 9..=11) | (7.., 8..) => windows(&mesh.padded(9), 9),
        _ => Vec::new(),
    };
    let mut ranked = ranked(pyramid, windows);
    // In a spreadsheet or a larger Sudoku, only its boxes can mark out a board.
    ranked.retain(|(ruling, _)| short < 12 || ruling.has_boxes());
    ranked.into_iter().take(3).flat_map(|(_, window)| polished(pyramid, window)).collect()
}

/// The boards of other sizes that a mesh could hold. If a frame or a keypad has added a strip or two to the mesh, only
/// the boxes can mark out the board.
fn other_sizes_in(pyramid: &Pyramid, mesh: &Mesh) -> Vec<Candidate> {
    let (short, long) = (mesh.rows().min(mesh.columns()), mesh.rows().max(mesh.columns()));
    let clearly_ruled = |side: usize| {
        let best = ranked(pyramid, windows(mesh, side)).into_iter().next();
        best.filter(|(_, window)| window.is_clearly_ruled(pyramid))
    };
    let is_size = |&side: &usize| side != 9 && (short, long) != (9, 9) && Side::try_from(side).is_ok();
    let ruled = (long.saturating_sub(2)..=short).rev().filter(is_size).filter_map(clearly_ruled);
    // A corner of a small board can be a puzzle of a smaller size by chance, so there only the largest square counts.
    let ruled = ruled.take(if short < 9 { 1 } else { 3 });
    let is_board = |(ruling, window): &(Ruling, Mesh)| {
        window.rows() == long || matches!(window.rows(), 4 | 6 | 8 | 12 | 16) && ruling.has_boxes()
    };
    ruled.filter(is_board).flat_map(|(_, window)| polished(pyramid, window)).collect()
}

fn windows(mesh: &Mesh, side: usize) -> Vec<Mesh> {
    let corners = iproduct!(0..=mesh.rows() - side, 0..=mesh.columns() - side);
    corners.map(|(row, column)| mesh.window(row, column, side)).collect()
}

/// The windows that are large enough to be read, the best ruled first.
fn ranked(pyramid: &Pyramid, windows: Vec<Mesh>) -> Vec<(Ruling, Mesh)> {
    let legible = windows.into_iter().filter(|window| window.cell_area().sqrt() >= SMALLEST_CELL);
    let measured = legible.map(|window| (Candidate::of(pyramid, &window).ruling, window));
    measured.sorted_by(|(a, _), (b, _)| b.score().total_cmp(&a.score())).collect()
}

/// The ways to lay a window exactly on its lines.
fn polished(pyramid: &Pyramid, mut window: Mesh) -> Vec<Candidate> {
    let measured = |mesh: &Mesh| Candidate::of(pyramid, mesh);
    window.polish(pyramid, 5);
    // Where the thin lines have faded away, the search for them ends on columns of notes. Even thirds are better.
    let lacks_thin_lines = window.rows() == 9 && measured(&window).ruling.has_only_box_lines();
    if let Some(level) = lacks_thin_lines.then(|| window.boxes().subdivided().squared(0.04)).flatten() {
        return vec![measured(&level)];
    }
    let window = window.smoothed();
    if let Some(level) = window.squared(0.04) {
        return vec![measured(&level)];
    }
    let (as_found, evened) = (measured(&window), measured(&window.evened(pyramid)));
    let better = if evened.ruling.score() > as_found.ruling.score() { evened } else { as_found };
    // Bevelled tiles make the lines of a screenshot waver, so one that is roughly level is tried both ways.
    window.squared(0.12).iter().map(measured).chain([better]).collect()
}

fn is_same_place(a: &Lattice, b: &Lattice) -> bool {
    let mut pairs = a.nodes.iter().flatten().zip(b.nodes.iter().flatten());
    a.side() == b.side() && pairs.all(|(&one, &other)| (one - other).length() < 0.2 * a.cell_length())
}
