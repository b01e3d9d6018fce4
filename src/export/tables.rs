//! The four CSV tables of a report.

use std::io::{self, Write};

use arrayvec::ArrayString;

use super::{CellNames, Table};
use crate::{
    analysis::{Analysis, DeadEnd},
    board::letters,
    graph::Node,
};

pub(super) fn write_optimal_moves(analysis: &Analysis, out: impl Write) -> io::Result<()> {
    let header = "state,red,blue,depth,solvable,optimal_moves,best_moves,optimal_solutions";
    let mut table = Table::new(out, header.split(','))?;
    let mut names = CellNames::new(analysis.graph().start_board());
    for state in analysis.graph().states() {
        let distance = analysis.to_win(state);
        let mut best = ArrayString::<4>::new();
        analysis.best(state).for_each(|(tilt, _)| best.push(tilt.letter()));
        describe_state(&mut table, &mut names, analysis, state);
        table.flag(distance.is_some()).number_if_any(distance).word(best.as_str());
        table.number_if_any(analysis.solutions_from(state)).end_row()?;
    }
    table.finish()
}

pub(super) fn write_dead_ends(analysis: &Analysis, out: impl Write) -> io::Result<()> {
    let mut table = Table::new(out, "state,red,blue,depth,kind,entry,path".split(','))?;
    let mut names = CellNames::new(analysis.graph().start_board());
    for state in analysis.dead_end_states() {
        let ways_in = analysis.ways_in();
        describe_state(&mut table, &mut names, analysis, state);
        table.word(DeadEnd::of(analysis.graph(), state).name()).flag(ways_in.is_entry(state));
        table.word(letters(&ways_in.path(state))).end_row()?;
    }
    table.finish()
}

pub(super) fn write_transitions(analysis: &Analysis, out: impl Write) -> io::Result<()> {
    let mut table = Table::new(out, "source,move,target,effect".split(','))?;
    for source in analysis.graph().states() {
        for (tilt, target) in analysis.graph().moves(source) {
            table.number(source).word([tilt.letter() as u8]).number(target);
            table.word(analysis.effect(source, target).name()).end_row()?;
        }
    }
    table.finish()
}

pub(super) fn write_histogram(analysis: &Analysis, out: impl Write) -> io::Result<()> {
    let mut table = Table::new(out, ["optimal_moves", "states"])?;
    for (index, &states) in analysis.histogram().iter().enumerate() {
        table.number(index + 1).number(states).end_row()?;
    }
    table.finish()
}

/// The cells `state,red,blue,depth`.
fn describe_state(
    table: &mut Table<impl Write>,
    names: &mut CellNames,
    analysis: &Analysis,
    state: Node,
) {
    let position = analysis.graph().position(state);
    table.number(state);
    table.word(names.list(&position, true));
    table.word(names.list(&position, false));
    table.number(analysis.graph().depth_of(state));
}
