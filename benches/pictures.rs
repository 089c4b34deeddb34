//! Scores the scanner on labelled pictures: `cargo bench --bench pictures -- FOLDER...`.
//!
//! Each folder holds pictures and a `labels.tsv`. docs/scanning.md describes that file and the scores.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use board::{Cage, Cell, CellSet, Digit, DigitSet, Grid, Side};
use itertools::Itertools;
use vision::{Reading, Refusal, Scanner};

/// One line of `labels.tsv`, by the names of its columns. Fields that are empty or hold `-` are left out.
type Row<'a> = BTreeMap<&'a str, &'a str>;

/// What a picture really shows. Givens, notes and a solution that are not labelled are not checked.
struct Label {
    digits: Grid,
    givens: Option<Grid>,
    notes: Option<Vec<DigitSet>>,
    cages: Vec<Cage>,
    /// This checks the rules, since other rules than the true ones would hardly ever give it.
    solution: Option<Grid>,
}

/// How one picture fared. The order is that of the printed columns.
#[derive(Clone, Copy, PartialEq)]
enum Score {
    Right,
    InDoubt,
    Refused,
    WrongInSilence,
}

#[derive(Default)]
struct Tally {
    counts: [usize; 4],
    milliseconds: Vec<f64>,
}

fn main() -> Result<()> {
    // Cargo passes `--bench` to every benchmark.
    let folders = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect_vec();
    // A plain `cargo bench` names no folder, and must still go on to the other benchmarks.
    if folders.is_empty() {
        println!(
            "nothing was scored: name a folder that has a labels.tsv, as in `cargo bench --bench pictures -- FOLDER`"
        );
        return Ok(());
    }
    Scanner::shared().warm_up();
    let mut groups = BTreeMap::new();
    for folder in &folders {
        score_folder(Path::new(folder), &mut groups)?;
    }

    println!("\n{:20} pictures  right  in doubt  refused  wrong in silence  median ms  slowest ms", "group");
    for (group, Tally { counts: [right, doubted, refused, wrong], milliseconds }) in &mut groups {
        milliseconds.sort_by(f64::total_cmp);
        let count = milliseconds.len();
        let (median, slowest) = (milliseconds[count / 2], milliseconds[count - 1]);
        println!("{group:20} {count:8} {right:6} {doubted:9} {refused:8} {wrong:17} {median:10.0} {slowest:11.0}");
    }
    Ok(())
}

fn score_folder(folder: &Path, groups: &mut BTreeMap<String, Tally>) -> Result<()> {
    let path = folder.join("labels.tsv");
    let text = std::fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut lines = text.lines().filter(|line| !line.is_empty());
    let columns = lines.next().unwrap_or_default().split('\t').collect_vec();
    ensure!(columns.contains(&"digits"), "{} has no column named digits", path.display());

    for line in lines {
        let fields = columns.iter().copied().zip(line.split('\t'));
        let row: Row = fields.filter(|(_, field)| !matches!(*field, "" | "-")).collect();
        let file = folder.join(row.get("file").with_context(|| format!("this line names no file: {line}"))?);
        let label = Label::parse(&row).with_context(|| format!("the label of {} is faulty", file.display()))?;
        let (scanned, milliseconds) = scan(&file).with_context(|| format!("cannot read {}", file.display()))?;
        let (score, reason) = score(label.as_ref(), &scanned);
        if score != Score::Right {
            println!("{}: {reason}", file.display());
        }
        let tally = groups.entry(row.get("group").unwrap_or(&"ungrouped").to_string()).or_default();
        tally.counts[score as usize] += 1;
        tally.milliseconds.push(milliseconds);
    }
    Ok(())
}

/// Also returns how many milliseconds it took to decode and scan the picture.
fn scan(file: &Path) -> Result<(Result<Reading, Refusal>, f64)> {
    let bytes = std::fs::read(file)?;
    let start = Instant::now();
    let scanned = Scanner::shared().scan(&vision::decode(&bytes)?);
    Ok((scanned, start.elapsed().as_secs_f64() * 1000.0))
}

/// Also returns the reason for the score. A picture without a label should be refused.
fn score(label: Option<&Label>, scanned: &Result<Reading, Refusal>) -> (Score, String) {
    let reading = match scanned {
        Ok(reading) => reading,
        Err(refusal) => {
            return (if label.is_some() { Score::Refused } else { Score::Right }, format!("refused: {refusal}"));
        }
    };
    let doubted = reading.unsure() | reading.unsure_givens() | reading.unsure_notes();
    match label.map(|label| label.silent_faults(reading)) {
        None if reading.unsure().is_empty() => (Score::WrongInSilence, "WRONG: it should have been refused".into()),
        Some(faults) if !faults.is_empty() => (Score::WrongInSilence, format!("WRONG in {faults}")),
        _ if !doubted.is_empty() => (Score::InDoubt, format!("in doubt about {} of its cells", doubted.len())),
        _ => (Score::Right, String::new()),
    }
}

impl Label {
    /// Returns `None` for a picture that shows no Sudoku that should be read.
    fn parse(row: &Row) -> Result<Option<Self>> {
        let Some(digits) = row.get("digits") else { return Ok(None) };
        let digits: Grid = digits.parse()?;
        Ok(Some(Self {
            digits,
            givens: row.get("givens").map(|givens| givens.parse()).transpose()?,
            notes: row.get("notes").map(|notes| parse_notes(notes, digits.side())).transpose()?,
            solution: row.get("solution").map(|solution| solution.parse()).transpose()?,
            cages: row.get("cages").unwrap_or(&"").split_whitespace().map(parse_cage).try_collect()?,
        }))
    }

    /// The cells in which the reading differs from the label, without naming that doubt.
    fn silent_faults(&self, reading: &Reading) -> CellSet {
        let position = reading.position();
        let has_other_rules = reading.unsure().is_empty()
            && self
                .solution
                .is_some_and(|it| solver::solve((position.rules(), position.givens())).unique() != Some(it));
        if position.digits().side() != self.digits.side() || has_other_rules {
            return position.cells();
        }
        let differing = |labelled: &Grid, read: &Grid| {
            position.cells().iter().filter(|&cell| labelled[cell] != read[cell]).collect::<CellSet>()
        };
        let digits = differing(&self.digits, position.digits());
        let givens = self.givens.iter().map(|givens| differing(givens, position.givens())).collect::<CellSet>();
        let notes = position
            .cells()
            .iter()
            .zip(self.notes.iter().flatten())
            .filter(|&(cell, &notes)| notes != position.notes(cell));
        let notes: CellSet = notes.map(|(cell, _)| cell).collect();
        let in_cells = digits | (givens - reading.unsure_givens()) | (notes - reading.unsure_notes());

        // One misplaced wall changes two cages, so doubt about any cage counts as a warning for all of them.
        let read = position.rules().cages();
        let cages = self.cages.iter().chain(read).filter(|cage| !self.cages.contains(cage) || !read.contains(cage));
        let in_cages: CellSet = cages.filter(|_| reading.unsure_sums().is_empty()).map(|cage| cage.cells).collect();
        (in_cells - reading.unsure_digits()) | in_cages
    }
}

/// Parses the notes of all cells, such as `,,14,139,…`.
fn parse_notes(text: &str, side: Side) -> Result<Vec<DigitSet>> {
    let of_cell = |notes: &str| notes.chars().map(|note| note.to_string().parse::<Digit>()).try_collect();
    let notes: Vec<DigitSet> = text.split(',').map(of_cell).try_collect()?;
    ensure!(notes.len() == side.area(), "it has notes for {} cells", notes.len());
    Ok(notes)
}

/// Parses a cage, such as `12:r1c1,r1c2`.
fn parse_cage(text: &str) -> Result<Cage> {
    let Some((sum, cells)) = text.split_once(':') else { bail!("the cage {text} has no sum") };
    Ok(Cage { sum: sum.parse()?, cells: cells.split(',').map(str::parse::<Cell>).try_collect()? })
}
