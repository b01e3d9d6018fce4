//! Remarks that tell a designer how a pack could be improved.

use super::{
    Pack,
    pick::{SteepStep, steepest_step},
};
use crate::{generate::remarks::number, options::Advice, support::wording::counted, table::Table};

impl Pack {
    /// Returns a sentence for each thing that the designer may want to change: an empty tier,
    /// picked levels that have the same pattern, or a step in difficulty that is far steeper than
    /// the rest.
    pub fn remarks(&self) -> Vec<String> {
        self.advice().into_iter().map(|advice| advice.text).collect()
    }

    /// Returns the [`remarks`](Self::remarks) together with the options that they refer to.
    pub(crate) fn advice(&self) -> Vec<Advice> {
        let empty = self
            .empty_tiers
            .iter()
            .map(|name| format!("the tier {name} has no level, so it is left out"));
        let repeats = (self.repeats > 0).then(|| {
            let levels = counted(self.repeats, "level");
            format!("there were too few different boards, so the pack has {levels} with the solution of another, perhaps rotated or mirrored")
        });
        let steep = self.runs().filter_map(steepest_step).map(|step| self.steep_step(&step));
        empty.chain(repeats).map(Advice::from).chain(steep).collect()
    }

    /// Describes a steep step, and advises leaving out the side of it that has fewer levels.
    fn steep_step(&self, &SteepStep { run, index, ratio, usual_ratio }: &SteepStep) -> Advice {
        let (column, (easier, harder)) = (self.sort.name(), run.split_at(index));
        let (odd, nearest, operator) = if harder.len() <= easier.len() {
            (harder, &harder[0], "<")
        } else {
            (easier, &easier[index - 1], ">")
        };
        let (which, operator) = match odd {
            [first, .., last] => (format!("levels {} to {}", first.number, last.number), operator),
            _ => (format!("level {}", nearest.number), "!="),
        };
        let text = format!(
            "from level {} to {}, {column} grows {ratio:.1} times, and in other steps {usual_ratio:.1}; you could leave out {which}",
            harder[0].number - 1,
            harder[0].number,
        );
        let condition = format!("{column} {operator} {}", number(&nearest.difficulty));
        Advice::with_value(text, Table::WHERE.name, &condition)
    }

    /// Returns a phrase for the order of the levels, such as "easiest first". It is written to
    /// follow the number of levels in a sentence.
    pub(crate) fn order(&self) -> String {
        let each = if self.runs().count() > 1 { " in each" } else { "" };
        match self.sort.name() {
            "player_moves" => format!("easiest first{each}"),
            "optimal_moves" => format!("shortest first{each}"),
            column => format!("in rising order of {column}{each}"),
        }
    }
}
