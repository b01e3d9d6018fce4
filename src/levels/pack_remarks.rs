//! Remarks that tell a designer how a pack could be improved.

use super::{
    Pack,
    pick::{SteepStep, steepest_step},
};
use crate::{
    generate::remarks::number,
    options::Advice,
    support::wording::counted,
    table::{Column, Table},
};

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
        let rising = self.runs().filter(|_| self.sort == Some(self.measure));
        let steep = rising.filter_map(steepest_step).map(|step| self.steep_step(&step));
        empty.chain(repeats).map(Advice::from).chain(steep).collect()
    }

    /// Returns a sentence that names the levels of the `earlier` pack which this pack does not have,
    /// or `None` if it has them all.
    #[cfg(feature = "cli")]
    pub(crate) fn remark_on_levels_gone(
        &self,
        mut earlier: crate::BoardReader<impl std::io::Read>,
    ) -> Option<String> {
        const MAX_NAMED: usize = 40;
        let boards: std::collections::HashSet<_> = self.boards().collect();
        let is_gone =
            |entry: &crate::Entry| entry.board.as_ref().is_ok_and(|board| !boards.contains(board));
        let name = |entry: crate::Entry| match entry.title {
            Some(title) if title != format!("Level {}", entry.number) => {
                format!("{} ({title})", entry.number)
            }
            _ => entry.number.to_string(),
        };
        let gone: Vec<String> =
            std::iter::from_fn(|| earlier.next_entry()).filter(is_gone).map(name).collect();
        let names = crate::support::wording::listed_up_to(&gone, MAX_NAMED, "and");
        match gone.len() {
            0 => None,
            1 => Some(format!("level {names} of the earlier pack has gone")),
            _ => Some(format!("levels {names} of the earlier pack have gone")),
        }
    }

    /// Describes a steep step, and advises leaving out the side of it that has fewer levels.
    fn steep_step(&self, &SteepStep { run, index, ratio, usual_ratio }: &SteepStep) -> Advice {
        let (column, (easier, harder)) = (self.measure.name(), run.split_at(index));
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
        match self.sort.map(Column::name) {
            None => "in the designer's order".to_owned(),
            Some("player_moves") => format!("easiest first{each}"),
            Some("optimal_moves") => format!("shortest first{each}"),
            Some(column) => format!("in rising order of {column}{each}"),
        }
    }
}
