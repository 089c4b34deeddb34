//! How clearly each side of each cell shows, and so how much a place looks like a board.

use board::Shape;
use itertools::Itertools;

use super::lines::clarity;
use super::mesh::Mesh;
use super::pyramid::Pyramid;
use crate::lattice::Lattice;
use crate::samples::quantile;

pub struct Ruling {
    /// The contrast of each cell side. It is indexed by direction (horizontal first), then by line, then by cell along
    /// the line.
    contrasts: [Vec<Vec<f32>>; 2],
    /// How many lines apart the walls of the usual boxes are, in the two directions.
    box_size: Option<(usize, usize)>,
}

impl Ruling {
    /// The ruling of a board that has no lines, but whose cells were all seen.
    pub fn implied(lattice: &Lattice) -> Self {
        let side = lattice.side().get();
        Self { contrasts: [(); 2].map(|()| vec![vec![100.0; side]; side + 1]), box_size: None }
    }

    pub fn measure(pyramid: &Pyramid, lattice: &Lattice) -> Self {
        let mesh = Mesh::from(lattice);
        let upright = mesh.transposed();
        let contrasts = [mesh, upright].map(|mesh| {
            let along = |line| mesh.segments(line).iter().map(|segment| segment.contrast(pyramid)).collect();
            (0..=mesh.rows()).map(along).collect()
        });
        Self { contrasts, box_size: Shape::standard(lattice.side()).box_size() }
    }

    /// How much this looks like a Sudoku: up to 1 for having all its lines, and more for marked boxes.
    pub fn score(&self) -> f32 {
        let all = self.contrasts.iter().flatten().flatten();
        let clear = all.clone().map(|&contrast| clarity(contrast)).sum::<f32>() / all.count() as f32;
        clear + 0.15 * self.box_emphasis().iter().sum::<f32>()
    }

    /// Whether the box lines stand out from the others, both ways.
    pub fn has_boxes(&self) -> bool {
        self.box_emphasis().iter().all(|&emphasis| emphasis > 0.25)
    }

    /// Whether the lines of square boxes show, but most of the thin lines do not.
    pub fn has_only_box_lines(&self) -> bool {
        let Some((step, _)) = self.box_size.filter(|(height, width)| height == width) else { return false };
        let usual = |of_boxes: bool| {
            let lines = (0..2).flat_map(|way| self.inner_lines(way, step, of_boxes));
            clarity(quantile(&mut lines.flatten().copied().collect_vec(), 0.6))
        };
        usual(false) < 0.3 && usual(true) > 0.7
    }

    /// By what factor (as a logarithm) the weakest box line of each direction exceeds the thin ones. Boxes that are not
    /// square may lie either way.
    fn box_emphasis(&self) -> [f32; 2] {
        let emphasis = |way: usize, step: usize| {
            let strength = |line: &Vec<f32>| (quantile(&mut line.clone(), 0.6) + 3.0).ln();
            let thin = self.inner_lines(way, step, false).map(strength).collect_vec();
            let weakest = self.inner_lines(way, step, true).map(strength).fold(f32::MAX, f32::min);
            (weakest - thin.iter().sum::<f32>() / thin.len() as f32).clamp(-0.7, 0.7)
        };
        let sizes = self.box_size.into_iter().flat_map(|(short, long)| [(short, long), (long, short)]).dedup();
        let both_ways = sizes.map(|(height, width)| [emphasis(0, height), emphasis(1, width)]);
        both_ways.max_by(|a, b| (a[0] + a[1]).total_cmp(&(b[0] + b[1]))).unwrap_or_default()
    }

    fn inner_lines(&self, way: usize, step: usize, of_boxes: bool) -> impl Iterator<Item = &Vec<f32>> {
        let lines = &self.contrasts[way];
        (1..lines.len() - 1).filter(move |line| (line % step == 0) == of_boxes).map(|line| &lines[line])
    }
}
