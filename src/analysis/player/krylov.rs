//! BiCGSTAB (van der Vorst, 1992) on Gauss–Seidel sweeps: the quick way for a large graph.
//!
//! The moves expected from each place solve `x = 1 + Px`, where `P` holds the chances. The method
//! promises nothing, but its result can be checked: if `x` misses that equation by at most `e`
//! everywhere, each true value lies between `x / (1 + e)` and `x / (1 - e)`. Rounding keeps `e` too
//! large once values pass some tens of millions, and then this gives nothing.

use std::ops::Range;

use itertools::izip;
use prefetch_index::prefetch_index;

use super::{Analysis, Model, Unsolved, agreed};
use crate::support::memory;

/// Few graphs settle in fewer sweeps, so one that cannot afford them is not begun.
const FEWEST_SWEEPS: u64 = 200;
/// The miss must fall to a tenth within so many steps.
const PATIENCE: u64 = 30;
/// How many rows ahead to start fetching.
const AHEAD: usize = 32;
/// The places that a thread takes at a time. No result depends on the number of threads.
pub(super) const PART: usize = 1 << 12;
/// The parts that are swept side by side. They miss each other's new values, so more cost sweeps.
const PARTS_AT_ONCE: usize = 8;

/// One place's moves, filled up to four with ones of no weight.
#[derive(Clone, Copy, Default)]
struct Equation {
    targets: [u32; 4],
    weights: [u16; 4],
}

impl Equation {
    /// The mean of `values` over where the next move leads.
    #[inline(always)]
    fn mean(&self, values: &[f64]) -> f64 {
        let [a, b, c, d] = self.weights.map(f64::from);
        let [w, x, y, z] = self.targets.map(|target| values[target as usize]);
        ((a * w + b * x) + (c * y + d * z)) * ((a + b) + (c + d)).recip()
    }
}

/// Every vector has a value for each place, and then 0 for the win.
struct System {
    rows: Vec<Equation>,
    /// The places at each distance from the win.
    levels: Vec<Range<usize>>,
    /// The size of a part, if threads share the work.
    part: Option<usize>,
}

impl System {
    fn new(analysis: &Analysis, part: Option<usize>) -> Option<Self> {
        let model = Model::new(analysis);
        let mut rows = vec![Equation::default(); model.win()];
        // The graph is read much faster in its own order.
        for state in analysis.graph().states().filter(|&state| analysis.to_win(state).is_some()) {
            let row = &mut rows[model.places[state as usize] as usize];
            for (index, (target, weight)) in model.weights(state).enumerate() {
                (row.targets[index], row.weights[index]) = (target, weight.try_into().ok()?);
            }
        }
        let mut end = 0;
        let level = |&places: &usize| {
            end += places;
            end - places..end
        };
        Some(Self { rows, levels: analysis.histogram().iter().map(level).collect(), part })
    }

    #[inline(always)]
    fn mean_at(&self, place: usize, values: &[f64]) -> f64 {
        if let Some(ahead) = self.rows.get(place + AHEAD) {
            ahead.targets.iter().for_each(|&target| prefetch_index(values, target as usize));
        }
        self.rows[place].mean(values)
    }

    /// In place and nearest to the win first, so one sweep follows a whole solution.
    fn sweep(&self, values: &mut [f64], cost_of_a_move: f64) {
        for level in &self.levels {
            if let Some(part) = self.part.filter(|&part| level.len() > part) {
                self.sweep_in_parts(level, part, values, cost_of_a_move);
                continue;
            }
            for place in level.clone() {
                values[place] = cost_of_a_move + self.mean_at(place, values);
            }
        }
    }

    fn sweep_in_parts(&self, level: &Range<usize>, part: usize, values: &mut [f64], cost: f64) {
        let mut new = vec![0.0; level.len().min(PARTS_AT_ONCE * part)];
        for first in level.clone().step_by(new.len()) {
            new.truncate(level.end - first);
            let old = &*values;
            rayon::scope(|scope| {
                for (first, new) in (first..).step_by(part).zip(new.chunks_mut(part)) {
                    scope.spawn(move |_| {
                        for (place, value) in (first..).zip(new) {
                            *value = cost + self.mean_at(place, old);
                        }
                    });
                }
            });
            values[first..][..new.len()].copy_from_slice(&new);
        }
    }

    /// The least and the most that the answer can be.
    fn bounds(&self, values: &[f64]) -> (f64, f64) {
        let miss = |(row, value): (&Equation, &f64)| {
            let mean = row.mean(values);
            (1.0 + mean - value).abs() + 16.0 * f64::EPSILON * (1.0 + mean.abs() + value.abs())
        };
        // Only with no negative value is `mean` free of cancellation. A NaN fails this too.
        if !values.iter().all(|&value| value >= 0.0) {
            return (0.0, f64::INFINITY);
        }
        around(
            values[self.rows.len() - 1],
            self.rows.iter().zip(values).map(miss).fold(0.0, f64::max),
        )
    }
}

fn around(value: f64, miss: f64) -> (f64, f64) {
    if miss < 1.0 { (value / (1.0 + miss), value / (1.0 - miss)) } else { (0.0, f64::INFINITY) }
}

/// Gives the answer to 6 digits in at most `work` multiply-adds. Threads share the work if it has
/// the size of a `part`.
pub(super) fn solve(analysis: &Analysis, work: u64, part: Option<usize>) -> Result<f64, Unsolved> {
    let places = analysis.solvable_states().len();
    let sweeps = work / (4 * places as u64);
    let bytes_each = size_of::<Equation>() + 5 * size_of::<f64>();
    if sweeps < FEWEST_SWEEPS || memory::ensure_memory(places, bytes_each).is_err() {
        return Err(Unsolved::PastBudget);
    }
    let system = System::new(analysis, part).ok_or(Unsolved::PastBudget)?;
    let mut method = Method::new(&system);
    let (mut to_beat, mut last_gain) = (f64::INFINITY, 0);
    for step in 0..sweeps / 2 {
        let miss = method.step(&system);
        if miss < to_beat {
            (to_beat, last_gain) = (miss / 10.0, step);
        }
        // The method's own figure for the miss drifts, so it only says when to check.
        let is_stuck = step - last_gain > PATIENCE || !method.rho.is_normal();
        if (is_stuck || agreed(around(method.x[places - 1], miss)).is_some())
            && let Some(answer) = agreed(method.bounds(&system))
        {
            return Ok(answer);
        }
        if is_stuck {
            break;
        }
    }
    Err(Unsolved::PastBudget)
}

/// The method's vectors, under their usual names. Its matrix takes `p` to `p` less a sweep of `p`,
/// and its shadow residual is all ones.
struct Method {
    x: Vec<f64>,
    r: Vec<f64>,
    p: Vec<f64>,
    v: Vec<f64>,
    t: Vec<f64>,
    rho: f64,
}

/// The same stretch of each vector.
struct Part<'a> {
    x: &'a mut [f64],
    r: &'a mut [f64],
    p: &'a mut [f64],
    v: &'a mut [f64],
    t: &'a mut [f64],
}

/// What a pass over a part adds up.
type Sums = [f64; 4];

fn total(parts: &[Sums]) -> Sums {
    std::array::from_fn(|at| parts.iter().map(|sums| sums[at]).sum())
}

impl Method {
    fn new(system: &System) -> Self {
        let zeros = || vec![0.0; system.rows.len() + 1];
        let mut r = zeros();
        system.sweep(&mut r, 1.0);
        Self { x: zeros(), p: r.clone(), v: r.clone(), t: zeros(), rho: r.iter().sum(), r }
    }

    fn each_part(&mut self, system: &System, pass: &(dyn Fn(Part) -> Sums + Sync)) -> Vec<Sums> {
        let Self { x, r, p, v, t, .. } = self;
        let Some(part) = system.part else { return vec![pass(Part { x, r, p, v, t })] };
        let mut sums = vec![Sums::default(); x.len().div_ceil(part)];
        let [x, r, p, v, t] = [x, r, p, v, t].map(|vector| vector.chunks_mut(part));
        rayon::scope(|scope| {
            for (sums, x, r, p, v, t) in izip!(&mut sums, x, r, p, v, t) {
                scope.spawn(move |_| *sums = pass(Part { x, r, p, v, t }));
            }
        });
        sums
    }

    /// Makes two sweeps, and gives the largest residual. Between steps, `v` is a copy of `p`.
    fn step(&mut self, system: &System) -> f64 {
        system.sweep(&mut self.v, 0.0);
        let [sum_v, ..] = total(&self.each_part(system, &|Part { p, v, .. }| {
            [izip!(&*p, &*v).map(|(p, swept)| p - swept).sum(), 0.0, 0.0, 0.0]
        }));
        let alpha = self.rho / sum_v;
        self.each_part(system, &move |Part { r, p, v, t, .. }| {
            for (p, v, r, t) in izip!(&*p, v, r, t) {
                *v = p - *v;
                *r -= alpha * *v;
                *t = *r;
            }
            Sums::default()
        });

        system.sweep(&mut self.t, 0.0);
        let [t_r, t_t, sum_t, sum_r] = total(&self.each_part(system, &|Part { r, t, .. }| {
            izip!(&*r, &*t).fold(Sums::default(), |[t_r, t_t, sum_t, sum_r], (r, swept)| {
                let t = r - swept;
                [t_r + t * r, t_t + t * t, sum_t + t, sum_r + r]
            })
        }));
        let omega = if t_t > 0.0 { t_r / t_t } else { 1.0 };
        let next_rho = sum_r - omega * sum_t;
        let beta = next_rho / self.rho * alpha / omega;
        self.rho = next_rho;

        let largest = self.each_part(system, &move |Part { x, r, p, v, t }| {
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

    /// After one more sweep, `x` misses by no more than the largest residual.
    fn bounds(&mut self, system: &System) -> (f64, f64) {
        self.t.copy_from_slice(&self.x);
        system.sweep(&mut self.t, 1.0);
        system.bounds(&self.t)
    }
}
