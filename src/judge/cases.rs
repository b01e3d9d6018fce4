//! A test set made by search: draw many boards, see what each would test, and take a few of each.

use std::time::Duration;

use itertools::Itertools;
use rand::{RngExt, SeedableRng, seq::IteratorRandom};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::{
    Finding, Problem, Reply,
    choice::{choose, smallest_first},
    corridors::corridors,
    problem::{MOVES, SIDE},
};
use crate::{
    board::Board,
    budget::Budget,
    family::{Drawer, Family},
    levels::Starts,
};

/// Boards drawn to choose from, unless more are asked for.
const POOL: usize = 4000;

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
    /// The boards to look for a cause on. Fewer would tell too little, and more take too long.
    pub(super) usual: Vec<Board>,
    /// Those that they were chosen from.
    pub(super) pool: Vec<Board>,
}

impl TestSet {
    /// Enough to have several boards for everything that is tested.
    pub const USUAL_COUNT: usize = 300;
    /// A higher count means this one.
    pub const MAX_COUNT: usize = 100_000;

    /// `count` different boards that the judge could give, the smallest first, so that the first
    /// failure is easy to read. The seed picks which.
    pub fn new(problem: Problem, count: usize, seed: u64) -> Self {
        let count = count.min(Self::MAX_COUNT);
        let mut pool = draw_pool(POOL.max(2 * count), seed);
        let chosen = choose(&pool, problem, count.max(Self::USUAL_COUNT));
        let [boards, usual] = [count, Self::USUAL_COUNT].map(|count| {
            let in_order = smallest_first(&pool, chosen.iter().copied().take(count));
            in_order.into_iter().map(|index| pool[index].clone()).collect()
        });
        pool.truncate(POOL);
        Self { problem, boards, usual, pool }
    }

    /// Each board with its answer.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = (&Board, String)> {
        self.boards.iter().map(|board| (board, self.problem.expected(board)))
    }

    /// Tries a program on the boards, up to its first failure. `run` gives its reply and how long
    /// that took. It is called from every thread, and the finding is the same on any number of them.
    ///
    /// # Errors
    ///
    /// The first that `run` gives, which stops the work.
    pub fn stress<Stop: Send + Sync>(
        &self,
        run: impl Fn(&Board) -> Result<(Reply, Duration), Stop> + Sync,
    ) -> Result<Finding, Stop> {
        Finding::new(self, &run)
    }
}

/// The corridors come first.
fn draw_pool(count: usize, seed: u64) -> Vec<Board> {
    let streams = Pcg64Mcg::seed_from_u64(seed).random::<u64>();
    let draws = (0..count as u64).into_par_iter();
    let drawn: Vec<Board> =
        draws.map(|stream| draw(&mut Pcg64Mcg::seed_from_u64(streams ^ stream))).collect();
    corridors().chain(drawn).unique().collect()
}

/// Random walls, and then mostly a placement of a wanted length, since long ones are rare by chance.
fn draw(rng: &mut Pcg64Mcg) -> Board {
    let family = loop {
        let mut side = || (rng.random_range(3..=SIDE as u32 + 1) as usize).min(SIDE);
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
        1..4 => rng.random_range(MOVES as u32 - 1..=MOVES as u32 + 2) as usize,
        _ => rng.random_range(1..=MOVES as u32) as usize,
    };
    let budget = Budget::on_one_thread(usize::MAX);
    let starts = Starts::new(&board, budget).expect("a classic board has few placements");
    let nearest = starts.optimal_moves().flatten().filter(|&moves| moves <= wanted).max();
    let fitting = starts.optimal_moves().positions(|moves| moves == nearest);
    starts.board(fitting.choose(rng).unwrap_or(0))
}
