//! Estimating how long a survey will take. The estimate of processor time uses fixed rates, so it
//! is the same on every machine.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::{Survey, by_lanes::ByLanes, grid::Grid, sliced::Sliced};
use crate::{
    error::{Error, ErrorKind},
    family::Drawer,
    graph::StateGraph,
    support::wording::{counted, grouped},
};

const DEFAULT_MAX_BOARDS: u64 = 1_000_000_000_000;
const SECONDS_PER_DAY: f64 = 86_400.0;
/// The time that one core takes to analyse a board, apart from the time for its states.
const SECONDS_PER_BOARD: f64 = 0.5e-6;
/// The time that one core takes for each state of a board.
const SECONDS_PER_STATE: f64 = 0.1e-6;
/// The sample that estimates the states of an average board ends after this many boards.
const SAMPLE_BOARDS: usize = 400;
/// The sample also ends once its boards have this many states in total.
const SAMPLE_STATES: usize = 1_000_000;

impl Survey {
    /// Checks quickly that a census supports this kind of family, and that the family has at most
    /// `max_boards` boards.
    ///
    /// If `max_boards` is `None`, the limit is 10^12 boards, and the survey's shard must also be
    /// estimated to take at most a day on the threads of the current rayon pool.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](ErrorKind::InvalidRequest) if the family has no board or is of a
    /// kind that cannot be counted, and [`TooLarge`](ErrorKind::TooLarge) if it is past a limit.
    pub fn check(&self, max_boards: Option<u64>) -> Result<(), Error> {
        self.family.check()?;
        if !self.family.is_countable() {
            return Err(Error::invalid_request(
                "a census cannot count a family with thin walls, stars, targets, a symmetry or a starting board",
            ));
        }
        let boards = self.family.boards();
        let refuse = |reason: String| {
            let size = boards.map_or("over 10^36".to_owned(), grouped);
            Err(Error::new(ErrorKind::TooLarge, format!("the family has {size} boards, {reason}")))
        };
        let limit = max_boards.unwrap_or(DEFAULT_MAX_BOARDS);
        if boards.is_none_or(|boards| boards > limit.into()) {
            return refuse(format!("and the limit is {}", grouped(limit)));
        }
        if max_boards.is_some() {
            return Ok(());
        }
        let threads = rayon::current_num_threads();
        let seconds =
            self.seconds().unwrap_or_default() / f64::from(self.shard.count) / threads as f64;
        if seconds > SECONDS_PER_DAY {
            let days = counted((seconds / SECONDS_PER_DAY).ceil() as u64, "day");
            return refuse(format!(
                "and this would take about {days} on {}",
                counted(threads, "thread")
            ));
        }
        Ok(())
    }

    /// Estimates the seconds that one core would take for all the shards together. Returns `None`
    /// if the family cannot be counted.
    pub(crate) fn seconds(&self) -> Option<f64> {
        let family = &self.family;
        let boards = family.boards()? as f64;
        if !self.is_by_length() {
            let each = SECONDS_PER_BOARD + SECONDS_PER_STATE * self.mean_states();
            return Some(
                boards / Grid::of(family).symmetry_gain(family) * each * self.measured.cost(),
            );
        }
        // With many walls, most floor is cut off from the hole, and one region covers many boards.
        let has_many_walls =
            *family.walls.end() >= family.free_cells() / 2 && family.inner_cells() >= 20;
        let boards_per_second = match Sliced::fits(family) {
            true if has_many_walls => 3e10,
            true => 1.5e9,
            false if ByLanes::fits(family) => 3e8,
            false => 3e7,
        };
        Some(boards / boards_per_second)
    }

    /// Estimates the mean number of states of the family's boards, from a fixed random sample.
    fn mean_states(&self) -> f64 {
        let drawer = Drawer::new(&self.family).expect("a family that can be counted has boards");
        let mut rng = Pcg64Mcg::seed_from_u64(0);
        let (mut boards, mut states) = (0, 0);
        while boards < SAMPLE_BOARDS && states < SAMPLE_STATES {
            let graph = StateGraph::explore(&drawer.uniformly(&mut rng), SAMPLE_STATES);
            states += graph.map_or(SAMPLE_STATES, |graph| graph.state_count());
            boards += 1;
        }
        states as f64 / boards as f64
    }
}
