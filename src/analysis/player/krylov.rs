//! BiCGSTAB (van der Vorst, 1992), preconditioned with Gauss–Seidel sweeps. This is the fast method
//! for a large graph.
//!
//! The expected moves from each state solve `x = 1 + Px`, where the matrix `P` holds the chances.
//! BiCGSTAB is not guaranteed to converge, but its result can be checked. If no residual of that
//! equation exceeds `e` in magnitude, each true value lies between `x / (1 + e)` and `x / (1 - e)`.
//! Once the values exceed some tens of millions, rounding errors keep `e` too large, and the method
//! gives up.

use std::ops::Range;

use itertools::izip;

use super::{
    Analysis, Model, Precision, Unsolved, agreed, matrix::Matrix, pairs::in_pairs, sweep_cost,
};
use crate::support::memory;

/// The method does not start unless the budget allows this many sweeps, since few graphs converge
/// in fewer.
const MIN_SWEEPS: u64 = 200;
/// The number of sweeps that make up the preconditioner. A second sweep nearly halves the number of
/// steps, and so the work on whole vectors. On `six-marbles`, it makes `analyze --json` 1.12 times as fast.
const SWEEPS: usize = 2;
/// The method gives up unless the residual falls to a tenth within this many steps.
const PATIENCE: u64 = 20;
/// The number of states that a thread takes at a time. It is fixed, so no result depends on the
/// number of threads.
pub(super) const CHUNK_LEN: usize = 1 << 12;
/// The number of chunks that are swept in parallel. They do not see each other's new values, so a
/// larger number would need more sweeps.
const CHUNKS_AT_ONCE: usize = 8;

/// The equations `x = 1 + Px`. Every vector has a value for each solvable state, followed by 0 for
/// the win.
struct System {
    rows: Matrix,
    /// For each [pair](super::pairs), the chance that each of its states leads to the other. It is 0
    /// for a last state that is left over.
    couplings: Vec<[f32; 2]>,
    /// One range of indices for each distance from the win, and a last one for the start. Each begins at an
    /// even index.
    layers: Vec<Range<usize>>,
    /// The number of states in a chunk, which must be even, or `None` if the work stays on one thread.
    chunk_len: Option<usize>,
}

impl System {
    /// Builds the equations, or returns `None` if a weight does not fit in a `u16`.
    fn new(analysis: &Analysis, chunk_len: Option<usize>) -> Option<Self> {
        let (states, layers) = in_pairs(analysis);
        let rows = Matrix::new(&Model::in_order(analysis, states))?;
        let coupling = |first: usize| match first + 1 < rows.len() {
            true => [rows.chance(first, first + 1), rows.chance(first + 1, first)],
            false => [0.0; 2],
        };
        let couplings = (0..rows.len()).step_by(2).map(coupling).collect();
        Some(Self { rows, couplings, layers, chunk_len })
    }

    /// Returns new values for the pair of states that starts at index `first`: those that satisfy both
    /// their equations if the other `values` stay as they are. A state's move to itself counts with its old
    /// value.
    #[inline(always)]
    fn solve_pair(&self, first: usize, values: &[f64], cost_of_a_move: f64) -> [f64; 2] {
        let residual =
            |index: usize| cost_of_a_move + self.rows.mean(index, values) - values[index];
        let (one, other) =
            (residual(first), if first + 1 < self.rows.len() { residual(first + 1) } else { 0.0 });
        let [there, back] = self.couplings[first / 2].map(f64::from);
        let rounds = (1.0 - there * back).recip();
        [
            values[first] + (one + there * other) * rounds,
            values[first + 1] + (other + back * one) * rounds,
        ]
    }

    /// Makes [`SWEEPS`] Gauss–Seidel sweeps, each of which moves `values` towards `cost_of_a_move` plus
    /// the mean over each state's targets. Updating in place, nearest to the win first, lets one sweep
    /// follow a whole solution.
    fn sweep(&self, values: &mut [f64], cost_of_a_move: f64) {
        for layer in std::iter::repeat_n(&self.layers, SWEEPS).flatten() {
            if let Some(chunk_len) = self.chunk_len.filter(|&chunk_len| layer.len() > chunk_len) {
                self.sweep_in_chunks(layer, chunk_len, values, cost_of_a_move);
                continue;
            }
            for first in layer.clone().step_by(2) {
                let pair = self.solve_pair(first, values, cost_of_a_move);
                values[first..first + 2].copy_from_slice(&pair);
            }
        }
    }

    /// Sweeps one `layer` in parallel, with up to [`CHUNKS_AT_ONCE`] chunks at a time.
    fn sweep_in_chunks(
        &self,
        layer: &Range<usize>,
        chunk_len: usize,
        values: &mut [f64],
        cost: f64,
    ) {
        let mut new = vec![0.0; layer.len().min(CHUNKS_AT_ONCE * chunk_len)];
        for first in layer.clone().step_by(new.len()) {
            new.truncate(layer.end - first);
            let old = &*values;
            rayon::scope(|scope| {
                for (first, new) in (first..).step_by(chunk_len).zip(new.chunks_mut(chunk_len)) {
                    scope.spawn(move |_| {
                        for (first, pair) in (first..).step_by(2).zip(new.as_chunks_mut().0) {
                            *pair = self.solve_pair(first, old, cost);
                        }
                    });
                }
            });
            values[first..][..new.len()].copy_from_slice(&new);
        }
    }

    /// Returns a lower and an upper bound on the answer, from the residuals of `values` and a
    /// margin for rounding errors.
    fn bounds(&self, values: &[f64]) -> (f64, f64) {
        let residual = |index: usize| {
            let (mean, value) = (self.rows.mean(index, values), values[index]);
            let rounding = 4.0 * self.rows.terms(index) as f64 * f64::EPSILON;
            (1.0 + mean - value).abs() + rounding * (1.0 + mean.abs() + value.abs())
        };
        // `mean` is free of cancellation only if no value is negative. A NaN also fails this test.
        if !values.iter().all(|&value| value >= 0.0) {
            return (0.0, f64::INFINITY);
        }
        bounds_around(
            values[self.rows.len() - 1],
            (0..self.rows.len()).map(residual).fold(0.0, f64::max),
        )
    }
}

/// Returns the bounds on the true value, given its estimate `value` and the largest `residual`.
fn bounds_around(value: f64, residual: f64) -> (f64, f64) {
    if residual < 1.0 {
        (value / (1.0 + residual), value / (1.0 - residual))
    } else {
        (0.0, f64::INFINITY)
    }
}

/// Returns the expected number of moves to `precision`, or an error if the method cannot prove such a
/// value within the available memory and [`SWEEPS`] times `work` multiply-adds. If `chunk_len` is given, threads
/// divide the work into chunks of that many states.
pub(super) fn solve(
    analysis: &Analysis,
    work: u64,
    chunk_len: Option<usize>,
    precision: Precision,
) -> Result<f64, Unsolved> {
    let states = analysis.solvable_states().len();
    let sweeps = work / sweep_cost(analysis);
    let bytes_each = Matrix::bytes_per_state(analysis) + 6 * size_of::<f64>();
    if sweeps < MIN_SWEEPS || memory::ensure_memory(states, bytes_each).is_err() {
        return Err(Unsolved::PastBudget);
    }
    let system = System::new(analysis, chunk_len).ok_or(Unsolved::PastBudget)?;
    let mut method = BiCgStab::new(&system);
    let (mut to_beat, mut last_gain) = (f64::INFINITY, 0);
    for step in 0..sweeps / 2 {
        let residual = method.step(&system);
        if residual < to_beat {
            (to_beat, last_gain) = (residual / 10.0, step);
        }
        // BiCGSTAB's own residual drifts from the true one, so it only decides when to check the
        // bounds.
        let is_stuck = step - last_gain > PATIENCE || !method.rho.is_normal();
        if (is_stuck || agreed(bounds_around(method.x[states - 1], residual), precision).is_some())
            && let Some(answer) = agreed(method.bounds(&system), precision)
        {
            return Ok(answer);
        }
        if is_stuck {
            break;
        }
    }
    Err(Unsolved::PastBudget)
}

/// The state of BiCGSTAB, with the vectors under their usual names. The preconditioned matrix maps
/// `p` to `p - sweep(p)`, and the shadow residual is all ones.
struct BiCgStab {
    x: Vec<f64>,
    r: Vec<f64>,
    p: Vec<f64>,
    v: Vec<f64>,
    t: Vec<f64>,
    rho: f64,
}

/// The same range of indices from each vector.
struct Chunk<'a> {
    x: &'a mut [f64],
    r: &'a mut [f64],
    p: &'a mut [f64],
    v: &'a mut [f64],
    t: &'a mut [f64],
}

/// Up to four values that one pass computes over a chunk.
type Sums = [f64; 4];

fn total(chunk_sums: &[Sums]) -> Sums {
    std::array::from_fn(|at| chunk_sums.iter().map(|sums| sums[at]).sum())
}

impl BiCgStab {
    fn new(system: &System) -> Self {
        let zeros = || vec![0.0; system.rows.len() + 1];
        let mut r = zeros();
        system.sweep(&mut r, 1.0);
        Self { x: zeros(), p: r.clone(), v: r.clone(), t: zeros(), rho: r.iter().sum(), r }
    }

    /// Runs `pass` on each chunk of the vectors, and returns the results in the order of the
    /// chunks.
    fn each_chunk(&mut self, system: &System, pass: &(dyn Fn(Chunk) -> Sums + Sync)) -> Vec<Sums> {
        let Self { x, r, p, v, t, .. } = self;
        let Some(chunk_len) = system.chunk_len else { return vec![pass(Chunk { x, r, p, v, t })] };
        let mut sums = vec![Sums::default(); x.len().div_ceil(chunk_len)];
        let [x, r, p, v, t] = [x, r, p, v, t].map(|vector| vector.chunks_mut(chunk_len));
        rayon::scope(|scope| {
            for (sums, x, r, p, v, t) in izip!(&mut sums, x, r, p, v, t) {
                scope.spawn(move |_| *sums = pass(Chunk { x, r, p, v, t }));
            }
        });
        sums
    }

    /// Makes one BiCGSTAB step, which applies the preconditioner twice, and returns the largest
    /// residual. Between steps, `v` is a copy of `p`.
    fn step(&mut self, system: &System) -> f64 {
        system.sweep(&mut self.v, 0.0);
        let [sum_v, ..] = total(&self.each_chunk(system, &|Chunk { p, v, .. }| {
            [izip!(&*p, &*v).map(|(p, swept)| p - swept).sum(), 0.0, 0.0, 0.0]
        }));
        let alpha = self.rho / sum_v;
        self.each_chunk(system, &move |Chunk { r, p, v, t, .. }| {
            for (p, v, r, t) in izip!(&*p, v, r, t) {
                *v = p - *v;
                *r -= alpha * *v;
                *t = *r;
            }
            Sums::default()
        });

        system.sweep(&mut self.t, 0.0);
        let [t_r, t_t, sum_t, sum_r] =
            total(&self.each_chunk(system, &|Chunk { r, t, .. }| {
                izip!(&*r, &*t).fold(Sums::default(), |[t_r, t_t, sum_t, sum_r], (r, swept)| {
                    let t = r - swept;
                    [t_r + t * r, t_t + t * t, sum_t + t, sum_r + r]
                })
            }));
        let omega = if t_t > 0.0 { t_r / t_t } else { 1.0 };
        let next_rho = sum_r - omega * sum_t;
        let beta = next_rho / self.rho * alpha / omega;
        self.rho = next_rho;

        let largest = self.each_chunk(system, &move |Chunk { x, r, p, v, t }| {
            let mut largest = 0.0;
            for (x, r, p, v, swept) in izip!(x, r, p, v, &*t) {
                *x += alpha * *p + omega * *r;
                *r -= omega * (*r - swept);
                *p = *r + beta * (*p - omega * *v);
                *v = *p;
                largest = if r.abs() > largest { r.abs() } else { largest };
            }
            [largest, 0.0, 0.0, 0.0]
        });
        largest.iter().map(|[largest, ..]| *largest).fold(0.0, f64::max)
    }

    /// Returns bounds on the answer from a copy of `x` that is swept once more. That brings the
    /// residuals of `x = 1 + Px` down to about the size of those in `r`.
    fn bounds(&mut self, system: &System) -> (f64, f64) {
        self.t.copy_from_slice(&self.x);
        system.sweep(&mut self.t, 1.0);
        system.bounds(&self.t)
    }
}
