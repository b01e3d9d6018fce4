//! Builds a test set by drawing a pool of random boards, finding what each board would test, and
//! choosing a few boards for each purpose.

use std::time::Duration;

use itertools::Itertools;
use rand::{RngExt, SeedableRng, seq::IteratorRandom};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::{
    Finding, Problem, Reply,
    choice::{choose, smallest_first},
    corridors::corridors,
    problem::{MAX_SIDE, MOVE_LIMIT},
};
use crate::{
    board::Board,
    budget::Budget,
    family::{Drawer, Family},
    levels::Starts,
};

/// The number of random boards to draw, unless twice the requested count is greater.
const POOL_SIZE: usize = 4000;

/// Boards that test a program for a [`Problem`].
///
/// ```
/// use tiltgraph::{Budget, Problem, Reply, TestSet, Text};
///
/// let set = TestSet::new(Problem::Count, 40, 1);
/// assert!(set.cases().any(|(_, answer)| answer == "-1"));
///
/// // A program that forgets the limit of ten moves.
/// let solve = |board: &_| Problem::Unlimited.solve(board, Budget::default());
/// let run = |board: &_| solve(board).map(|answer| (Reply::Printed(answer), Default::default()));
/// let mut finding = set.stress(run)?;
/// assert!(Text::outcome(&finding).to_string().starts_with("Wrong answer"));
///
/// finding.explain(run, |_| Ok(true))?;
/// assert_eq!((finding.mistake().unwrap(), finding.hint()), ("no-limit".to_owned(), None));
/// assert!(Text::diagnosis(&finding).to_string().contains("It forgets the limit"));
/// assert!(finding.failure().is_some() && finding.slowest().is_zero());
/// finding.write_json(std::io::sink())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TestSet {
    pub(crate) problem: Problem,
    pub(crate) boards: Vec<Board>,
    /// The set of [`USUAL_COUNT`](Self::USUAL_COUNT) boards that is used to look for a cause,
    /// whatever count was requested. Fewer boards would reveal too little, and more would take too
    /// long.
    pub(super) usual: Vec<Board>,
    /// The first [`POOL_SIZE`] boards of the pool that the others were chosen from.
    pub(super) pool: Vec<Board>,
}

impl TestSet {
    /// The default number of boards, which is enough to have several for everything that is tested.
    pub const USUAL_COUNT: usize = 300;
    /// The most boards that a set can have. [`new`](Self::new) reduces a higher count to this one.
    pub const MAX_COUNT: usize = 100_000;

    /// Chooses `count` distinct boards that meet the constraints of `problem`. `seed` decides
    /// which.
    ///
    /// The boards are sorted from smallest to largest, so that the first failure is easy to read.
    pub fn new(problem: Problem, count: usize, seed: u64) -> Self {
        let count = count.min(Self::MAX_COUNT);
        let mut pool = draw_pool(POOL_SIZE.max(2 * count), seed);
        let chosen = choose(&pool, problem, count.max(Self::USUAL_COUNT));
        let [boards, usual] = [count, Self::USUAL_COUNT].map(|count| {
            let in_order = smallest_first(&pool, chosen.iter().copied().take(count));
            in_order.into_iter().map(|index| pool[index].clone()).collect()
        });
        pool.truncate(POOL_SIZE);
        Self { problem, boards, usual, pool }
    }

    /// Returns each board with its expected answer.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = (&Board, String)> {
        self.boards.iter().map(|board| (board, self.problem.expected(board)))
    }

    /// Runs a program on the boards, and stops at its first failure.
    ///
    /// `run` runs the program on one board, and returns its reply and the time that it took. It is
    /// called from several threads at once, but the finding does not depend on the number of
    /// threads.
    ///
    /// # Errors
    ///
    /// Returns the first error from `run`, which stops the work.
    pub fn stress<Stop: Send + Sync>(
        &self,
        run: impl Fn(&Board) -> Result<(Reply, Duration), Stop> + Sync,
    ) -> Result<Finding, Stop> {
        Finding::new(self, &run)
    }
}

/// Returns the [`corridors`] followed by `count` random boards, with duplicates removed.
fn draw_pool(count: usize, seed: u64) -> Vec<Board> {
    let streams = Pcg64Mcg::seed_from_u64(seed).random::<u64>();
    let draws = (0..count as u64).into_par_iter();
    let drawn: Vec<Board> =
        draws.map(|stream| draw(&mut Pcg64Mcg::seed_from_u64(streams ^ stream))).collect();
    corridors().chain(drawn).unique().collect()
}

/// Draws a classic board with a random size and random walls.
///
/// Long solutions are rare by chance. Three times out of four, the marbles are therefore placed so
/// that the solution is as long as possible without exceeding a randomly chosen length.
fn draw(rng: &mut Pcg64Mcg) -> Board {
    let family = loop {
        let mut side = || (rng.random_range(3..=MAX_SIDE as u32 + 1) as usize).min(MAX_SIDE);
        let family = Family::new(side(), side());
        if family.check().is_ok() {
            break family;
        }
    };
    let board = Drawer::new(&family)
        .expect("a classic board fits")
        .with_walls(rng.random_range(0.0..0.4), rng);
    if rng.random_bool(0.25) {
        return board;
    }
    let wanted = match rng.random_range(0..10) {
        0 => usize::MAX,
        1..4 => rng.random_range(MOVE_LIMIT as u32 - 1..=MOVE_LIMIT as u32 + 2) as usize,
        _ => rng.random_range(1..=MOVE_LIMIT as u32) as usize,
    };
    let budget = Budget::on_one_thread(usize::MAX);
    let starts = Starts::new(&board, budget).expect("a classic board has few placements");
    let nearest = starts.optimal_moves().flatten().filter(|&moves| moves <= wanted).max();
    let fitting = starts.optimal_moves().positions(|moves| moves == nearest);
    starts.board(fitting.choose(rng).unwrap_or(0))
}
