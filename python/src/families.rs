//! `census` and `generate`.

use pyo3::prelude::*;
use tiltgraph::{Cell, Family, Generator, Survey, WallSymmetry, Wanted};

use crate::{
    board::Board,
    columns::Columns,
    errors::{Fallible, invalid, warn},
    tables::{Shape, columns},
    work::{self, Limits},
};

/// Both ends are included.
type Range = Option<(usize, usize)>;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Kin {
    size: Option<(usize, usize)>,
    family: Option<String>,
    red: Range,
    blue: Range,
    walls: Range,
    hole: Option<String>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Design {
    frame: Option<Py<Board>>,
    thin_walls: Range,
    stars: usize,
    targets: bool,
    covered: bool,
    symmetry: Option<String>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Search {
    moves: Range,
    maximize: Option<String>,
    count: usize,
    unique: bool,
    no_dead_ends: bool,
    minimal: bool,
    conditions: Vec<String>,
    seed: u64,
    effort: Option<u64>,
}

impl Kin {
    fn family(&self, frame: Option<&Board>, has_hole: bool) -> Fallible<Family> {
        let mut family = match (frame, self.family.as_deref(), self.size) {
            (Some(frame), None, _) => Family::around(&frame.inner),
            (None, Some("thinkfun"), _) if has_hole => Family::thinkfun(),
            (None, Some("thinkfun"), _) => Family::thinkfun().any_hole(),
            (None, None, Some(_)) => Family::new(0, 0),
            _ => {
                return Err(invalid(
                    r#"give a size, family="thinkfun", or a board to start from"#.to_owned(),
                ));
            }
        };
        family = self.size.into_iter().fold(family, |family, (rows, cols)| family.size(rows, cols));
        family =
            self.red.into_iter().fold(family, |family, (least, most)| family.red(least..=most));
        family =
            self.blue.into_iter().fold(family, |family, (least, most)| family.blue(least..=most));
        family =
            self.walls.into_iter().fold(family, |family, (least, most)| family.walls(least..=most));
        let Some(hole) = &self.hole else { return Ok(family) };
        Ok(family.hole(
            Cell::parse(hole)
                .ok_or_else(|| invalid(format!("write the hole like r3c3, and not {hole:?}")))?,
        ))
    }
}

impl Design {
    fn family(&self, kin: &Kin) -> Fallible<Family> {
        let family =
            kin.family(self.frame.as_ref().map(Py::get), self.stars == 0 && !self.targets)?;
        let (least, most) = self.thin_walls.unwrap_or_default();
        let mut family = family.stars(self.stars).thin_walls(least..=most);
        if self.targets {
            family = family.targets();
        }
        if self.covered {
            family = family.covered();
        }
        match self.symmetry.as_deref() {
            None => Ok(family),
            Some("mirror") => Ok(family.symmetry(WallSymmetry::Mirror)),
            Some("rotate") => Ok(family.symmetry(WallSymmetry::Rotate)),
            Some(other) => {
                Err(invalid(format!("the symmetry is mirror or rotate, and not {other:?}")))
            }
        }
    }
}

#[pyfunction]
pub fn census(
    py: Python,
    kin: Kin,
    by: Option<&str>,
    max_boards: Option<u64>,
    move_limit: usize,
    shape: Shape,
    limits: Limits,
) -> Fallible<Columns> {
    let survey = by.into_iter().try_fold(Survey::new(kin.family(None, true)?), Survey::by)?;
    let survey = shape
        .conditions
        .iter()
        .map(String::as_str)
        .try_fold(survey, Survey::filter)?
        .move_limit(move_limit);
    let table = shape.arrange(survey.table())?;
    work::run(py, limits, move |budget, _| {
        survey.check(max_boards)?;
        Ok(columns(&table, survey.count(budget)?.rows(&table))?)
    })
}

/// Also gives a sentence on whether the highest are proven to be.
#[pyfunction]
pub fn generate(
    py: Python,
    kin: Kin,
    design: Design,
    search: Search,
    limits: Limits,
) -> Fallible<(Vec<Board>, Option<String>)> {
    let generator = Generator::new(design.family(&kin)?, search.seed);
    let generator =
        search.conditions.iter().map(String::as_str).try_fold(generator, Generator::filter)?;
    let mut generator = search.effort.into_iter().fold(generator, Generator::effort);
    if search.unique {
        generator = generator.unique();
    }
    if search.no_dead_ends {
        generator = generator.no_dead_ends();
    }
    if search.minimal {
        generator = generator.minimal();
    }
    let wanted = match (search.moves, search.maximize) {
        (Some((least, most)), _) => Wanted::Moves(least..=most),
        (_, Some(column)) => Wanted::Highest(column),
        _ => Wanted::Random,
    };
    let generated = work::run(py, limits, move |budget, _| {
        Ok(generator.run(&wanted, search.count, budget)?)
    })?;
    if let Some(shortfall) = generated.why_short() {
        warn(py, &shortfall, None)?;
    }
    let how_hard = generated.how_hard();
    Ok((generated.boards.into_iter().map(Board::from).collect(), how_hard))
}
