//! New boards, by simulated annealing on small edits.
//!
//! Every climb draws from its own seeded generator, and budgets count boards and states. So a seed
//! gives the same boards on any number of threads.

mod climb;
mod exact;
mod fingerprint;
mod hardest;
mod mutate;

use std::sync::atomic::{AtomicUsize, Ordering};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use climb::{Climb, Work};

use crate::{error::Error, graph::Budget, runner::Runner};

/// What every board of a run must be like.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    /// With the outer wall.
    pub rows: usize,
    pub cols: usize,
    pub red: usize,
    pub blue: usize,
    pub unique: bool,
    pub no_dead_ends: bool,
}

impl Shape {
    pub fn inner_cells(&self) -> usize {
        (self.rows - 2) * (self.cols - 2)
    }

    /// No board of this shape has more states, so none needs more moves.
    pub fn most_states(&self) -> u128 {
        let floor = self.inner_cells() - 1;
        let with = |red| super::starts::placement_count(floor, red, self.blue);
        (1..=self.red).map(with).fold(0, u128::saturating_add)
    }
}

pub(crate) struct Generator<'a> {
    pub shape: Shape,
    pub seed: u64,
    /// Boards to try in all. Without it, each board asked for gets a default amount of work.
    pub effort: Option<u64>,
    pub budget: Budget<'a>,
    /// Counts the boards tried.
    pub tried: &'a AtomicUsize,
}

impl Generator<'_> {
    /// The work allowed for `count` boards, given the default for one.
    fn allowance(&self, count: usize, each: Work) -> Work {
        match self.effort {
            Some(boards) => Work { boards, states: u64::MAX },
            None => each.times(count as u64),
        }
    }

    /// `stream` tells apart the climbs of one seed.
    fn climb(&self, target: usize, stream: u64) -> Climb {
        let rng =
            Pcg64Mcg::seed_from_u64(Pcg64Mcg::seed_from_u64(self.seed).random::<u64>() ^ stream);
        Climb::new(self.shape, target, self.budget.max_states, rng)
    }

    /// Moves each climb on by itself, on all threads. Returns them in order, with the work done.
    fn advance<Job: Send + Sync>(
        &self,
        jobs: Vec<Job>,
        advance: impl Fn(&Job, Budget) -> Result<Climb, Error> + Sync,
    ) -> (Vec<Climb>, Work) {
        let runner =
            Runner { budget: Budget { progress: None, ..self.budget }, done: &AtomicUsize::new(0) };
        let work = |job: &Job, budget: Budget| {
            advance(job, budget).inspect(|climb| {
                _ = self.tried.fetch_add(climb.work.boards as usize, Ordering::Relaxed)
            })
        };
        let (mut climbs, mut total) = (Vec::new(), Work::default());
        let collect = |_, climb: Result<Climb, Error>| {
            let mut climb = climb?;
            total += std::mem::take(&mut climb.work);
            climbs.push(climb);
            Ok::<_, Error>(())
        };
        runner
            .run(jobs.into_iter(), work, collect)
            .expect("a climb passes over boards that are past the whole limit");
        (climbs, total)
    }
}
