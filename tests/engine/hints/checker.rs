//! Replays proofs from their JSON. It uses nothing of the crate, and knows only the rules: not even the solution.

use std::collections::BTreeSet;

use serde_json::Value;

/// A cell's index and a digit.
type Pick = (usize, u64);
/// Picks of which one must be true.
type Unit = BTreeSet<Pick>;
type Verdict = Result<(), String>;

#[derive(Clone)]
pub struct Checker {
    /// What may still be true. A placed digit stays in it.
    open: BTreeSet<Pick>,
    filled: BTreeSet<usize>,
}

fn houses_of(cell: usize) -> [String; 3] {
    let (row, column) = (cell / 9, cell % 9);
    [format!("row {}", row + 1), format!("column {}", column + 1), format!("box {}", row / 3 * 3 + column / 3 + 1)]
}

/// The row, column and box of a cell, as numbers.
fn places_of(cell: usize) -> [usize; 3] {
    [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3]
}

fn clash(one: Pick, other: Pick) -> bool {
    let share_a_house = (0..3).any(|kind| places_of(one.0)[kind] == places_of(other.0)[kind]);
    one != other && (one.0 == other.0 || one.1 == other.1 && share_a_house)
}

fn cell(name: &Value) -> usize {
    let name = name.as_str().unwrap().as_bytes();
    usize::from((name[1] - b'1') * 9 + name[3] - b'1')
}

fn pick(value: &Value) -> Pick {
    (cell(&value["cell"]), value["digit"].as_u64().unwrap())
}

fn list<'a>(value: &'a Value, key: &str) -> &'a [Value] {
    value[key].as_array().unwrap()
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(fault()) }
}

impl Checker {
    pub fn new(line: &str) -> Self {
        let mut checker = Self {
            open: (0..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit))).collect(),
            filled: BTreeSet::new(),
        };
        let digits = line.chars().enumerate().filter_map(|(cell, symbol)| Some((cell, symbol.to_digit(10)?.into())));
        digits.for_each(|given| checker.place(given));
        checker
    }

    pub fn is_solved(&self) -> bool {
        self.filled.len() == 81
    }

    /// Checks a step, and makes its moves.
    pub fn replay(&mut self, step: &Value) -> Verdict {
        let [bans, sets] = ["ban", "set"].map(|key| list(step, key).iter().map(pick).collect::<Vec<_>>());
        match step["technique"].as_str().unwrap() {
            "forcing-chain" => {
                self.check_cases(list(step, "branches"), &bans).and(require(sets.is_empty(), || "a set".into()))
            }
            "bug-plus-one" => self.check_bug(sets[0]),
            _ => self.check_pattern(step, &bans, &sets),
        }?;
        self.open.retain(|open| !bans.contains(open));
        sets.into_iter().for_each(|set| self.place(set));
        Ok(())
    }

    fn place(&mut self, placed: Pick) {
        self.open.retain(|&open| !clash(open, placed));
        self.filled.insert(placed.0);
    }

    fn unit(&self, belongs: impl Fn(Pick) -> bool) -> Unit {
        self.open.iter().copied().filter(|&open| belongs(open)).collect()
    }

    /// Those of its cell, row, column and box.
    fn units_of(&self, (cell, digit): Pick) -> [Unit; 4] {
        let in_house =
            |kind: usize| self.unit(|open| open.1 == digit && places_of(open.0)[kind] == places_of(cell)[kind]);
        [self.unit(|open| open.0 == cell), in_house(0), in_house(1), in_house(2)]
    }

    /// Either one case fails, or the cases are all that a unit allows and each rules out the bans.
    fn check_cases(&self, cases: &[Value], bans: &[Pick]) -> Verdict {
        let supposed: Unit = cases.iter().map(|case| pick(&case["assumption"])).collect();
        if let [case] = cases {
            return require(supposed.iter().eq(bans), || "the ban is not what failed".into())
                .and(self.refute(case, &[]));
        }
        let covers = supposed.first().is_some_and(|&first| self.units_of(first).contains(&supposed));
        require(covers, || "a case is missing".into())?;
        for case in cases {
            let end = self.follow(case, &[])?;
            require(bans.iter().all(|ban| !end.open.contains(ban)), || "a case leaves a ban standing".into())?;
        }
        Ok(())
    }

    fn refute(&self, case: &Value, outer: &[Pick]) -> Verdict {
        let last = list(case, "consequences").last().map(pick).ok_or("nothing follows")?;
        require(self.follow(case, outer)?.units_of(last).iter().any(Unit::is_empty), || "no contradiction".into())
    }

    /// The board at the end of a case, within others that have placed `outer`. Only what a case states is taken as
    /// false, so a gap in it is a fault.
    fn follow(&self, case: &Value, outer: &[Pick]) -> Result<Self, String> {
        let (mut board, mut placed) = (self.clone(), [outer, &[pick(&case["assumption"])]].concat());
        let mut inner = list(case, "branches").iter().peekable();
        for fact in list(case, "consequences") {
            let stated = pick(fact);
            if fact["holds"] == true {
                require(board.units_of(stated).contains(&Unit::from([stated])), || format!("{fact} is not forced"))?;
                placed.push(stated);
                continue;
            }
            if let Some(inner) = inner.next_if(|inner| pick(&inner["assumption"]) == stated) {
                board.refute(inner, &placed)?;
            } else {
                let is_ruled_out = !board.open.contains(&stated) || placed.iter().any(|&cause| clash(cause, stated));
                require(is_ruled_out, || format!("{fact} has no cause"))?;
            }
            board.open.remove(&stated);
        }
        Ok(board)
    }

    /// With two options in every open unit, the other option everywhere would be a second solution.
    fn check_bug(&self, set: Pick) -> Verdict {
        let mut rest = self.clone();
        rest.open.remove(&set);
        let mut open = rest.open.iter().filter(|open| !rest.filled.contains(&open.0));
        require(open.all(|&open| rest.units_of(open).iter().all(|unit| unit.len() == 2)), || "no BUG".into())
    }

    /// Tries every way to fill just the cells, houses and strong links that the step shows, against each of its moves.
    fn check_pattern(&self, step: &Value, bans: &[Pick], sets: &[Pick]) -> Verdict {
        let targets: Vec<_> = list(step, "targets").iter().map(cell).collect();
        let cells = targets.iter().copied().chain(list(step, "marks").iter().map(|mark| pick(mark).0));
        let mut units: Vec<_> = cells.map(|cell| self.unit(|open| open.0 == cell)).collect();
        for (house, digit) in itertools::iproduct!(list(step, "houses"), list(step, "digits")) {
            units
                .push(self.unit(|open| digit == open.1 && houses_of(open.0).iter().any(|name| house == name.as_str())));
        }
        for link in list(step, "links").iter().filter(|link| link["strong"] == true) {
            let node = |end: &str| {
                list(&link[end], "cells")
                    .iter()
                    .map(|name| (cell(name), link[end]["digit"].as_u64().unwrap()))
                    .collect::<Unit>()
            };
            let ends = &node("from") | &node("to");
            let is_unit = self.units_of(*ends.first().unwrap()).contains(&ends);
            // A link within an almost locked set is not taken on trust. It must follow from the set's cells.
            require(is_unit || step["technique"] == "als-aic", || format!("{link} is not strong"))?;
            units.extend(is_unit.then_some(ends));
        }
        if step["technique"] == "pattern-overlay" {
            units.extend((0..81).flat_map(|cell| self.units_of((cell, step["digits"][0].as_u64().unwrap()))));
        }
        let spans_two =
            |kind: usize| targets.iter().map(|&cell| places_of(cell)[kind]).collect::<BTreeSet<_>>().len() == 2;
        let is_named_so =
            step["technique"].as_str().unwrap().ends_with("-rectangle") && step["technique"] != "empty-rectangle";
        let is_rectangle = is_named_so && targets.len() == 4 && (0..3).all(spans_two);
        let is_deadly = |chosen: &[Pick]| {
            let in_corners = chosen.iter().filter(|chosen| targets.contains(&chosen.0));
            is_rectangle && in_corners.map(|chosen| chosen.1).collect::<BTreeSet<_>>().len() == 2
        };
        for &ban in bans {
            require(!can_fill(&units, &mut vec![ban], &is_deadly), || format!("{ban:?} survives"))?;
        }
        for set in sets {
            let without: Vec<_> = units.iter().map(|unit| unit - &Unit::from([*set])).collect();
            require(!can_fill(&without, &mut Vec::new(), &is_deadly), || format!("{set:?} is not forced"))?;
        }
        Ok(())
    }
}

fn can_fill(units: &[Unit], chosen: &mut Vec<Pick>, is_deadly: &dyn Fn(&[Pick]) -> bool) -> bool {
    let fits = |option: &Pick| chosen.iter().all(|&other| !clash(*option, other));
    let unmet = units.iter().filter(|unit| !chosen.iter().any(|pick| unit.contains(pick)));
    let Some(options) = unmet.map(|unit| unit.iter().copied().filter(fits).collect::<Vec<_>>()).min_by_key(Vec::len)
    else {
        return !is_deadly(chosen);
    };
    options.into_iter().any(|option| {
        chosen.push(option);
        let fills = can_fill(units, chosen, is_deadly);
        chosen.pop();
        fills
    })
}
