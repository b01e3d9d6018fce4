//! How long a survey takes, told beforehand and the same on every machine.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::{Survey, by_lanes::ByLanes, grid::Grid, sliced::Sliced};
use crate::{
    error::{Error, ErrorKind},
    family::Drawer,
    graph::StateGraph,
    support::wording::{counted, grouped},
};

const USUAL_MAX_BOARDS: u64 = 1_000_000_000_000;
const SECONDS_A_DAY: f64 = 86_400.0;
/// What one core takes to analyse a board, and each of its states.
const SECONDS_A_BOARD: f64 = 0.5e-6;
const SECONDS_A_STATE: f64 = 0.1e-6;
/// The sample that tells a family's states ends at either of these.
const SAMPLE_BOARDS: usize = 400;
const SAMPLE_STATES: usize = 1_000_000;

impl Survey {
    /// Tells beforehand whether the family can be counted, and has at most `max_boards`. Without
    /// those, it may have 10^12, and take about a day on the threads of the current rayon pool.
    ///
    /// # Errors
    ///
    /// [`InvalidRequest`](ErrorKind::InvalidRequest) or [`TooLarge`](ErrorKind::TooLarge).
    pub fn check(&self, max_boards: Option<u64>) -> Result<(), Error> {
        self.family.check()?;
        if !self.family.is_countable() {
            return Err(Error::invalid_request(
                "a census has no thin walls, stars, targets, symmetry or board to start from",
            ));
        }
        let boards = self.family.boards();
        let refuse = |reason: String| {
            let size = boards.map_or("over 10^36".to_owned(), grouped);
            Err(Error::new(ErrorKind::TooLarge, format!("the family has {size} boards, {reason}")))
        };
        let limit = max_boards.unwrap_or(USUAL_MAX_BOARDS);
        if boards.is_none_or(|boards| boards > limit.into()) {
            return refuse(format!("and the limit is {}", grouped(limit)));
        }
        if max_boards.is_some() {
            return Ok(());
        }
        let threads = rayon::current_num_threads();
        let seconds =
            self.seconds().unwrap_or_default() / f64::from(self.share.count) / threads as f64;
        if seconds > SECONDS_A_DAY {
            let days = counted((seconds / SECONDS_A_DAY).ceil() as u64, "day");
            return refuse(format!(
                "and this would take about {days} on {}",
                counted(threads, "thread")
            ));
        }
        Ok(())
    }

    /// About how many seconds of one core all its shards take, if the family can be counted.
    pub(crate) fn seconds(&self) -> Option<f64> {
        let family = &self.family;
        let boards = family.boards()? as f64;
        if !self.is_by_length() {
            let each = SECONDS_A_BOARD + SECONDS_A_STATE * self.mean_states();
            return Some(
                boards / Grid::of(family).symmetry_gain(family) * each * self.measured.cost(),
            );
        }
        let is_mostly_pockets =
            *family.walls.end() >= family.free_cells() / 2 && family.inner_cells() >= 20;
        let boards_a_second = match Sliced::fits(family) {
            true if is_mostly_pockets => 3e10,
            true => 1.5e9,
            false if ByLanes::fits(family) => 3e8,
            false => 3e7,
        };
        Some(boards / boards_a_second)
    }

    fn mean_states(&self) -> f64 {
        let drawer = Drawer::new(&self.family).expect("a family that can be counted has boards");
        let mut rng = Pcg64Mcg::seed_from_u64(0);
        let (mut boards, mut states) = (0, 0);
        while boards < SAMPLE_BOARDS && states < SAMPLE_STATES {
            let graph = StateGraph::explore(&drawer.evenly(&mut rng), SAMPLE_STATES);
            states += graph.map_or(SAMPLE_STATES, |graph| graph.state_count());
            boards += 1;
        }
        states as f64 / boards as f64
    }
}
