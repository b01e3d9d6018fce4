//! Timing whole processes.

use std::{
    ffi::OsStr,
    hash::{BuildHasher, RandomState},
    io::{Read, Seek},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Result, ensure};
use rand::{SeedableRng, seq::SliceRandom};
use wait4::Wait4;

pub struct Timing {
    pub seconds: f64,
    pub peak_bytes: u64,
    pub output: String,
}

fn time(command: &[&OsStr]) -> Result<Timing> {
    let mut file = tempfile::tempfile()?;
    let began = Instant::now();
    let mut process = Command::new(command[0]);
    let usage = process
        .args(&command[1..])
        .stdout(file.try_clone()?)
        .stderr(Stdio::null())
        .spawn()?
        .wait4()?;
    let seconds = began.elapsed().as_secs_f64();
    ensure!(usage.status.success(), "{command:?} failed");
    let mut output = String::new();
    file.rewind()?;
    file.read_to_string(&mut output)?;
    Ok(Timing { seconds, peak_bytes: usage.rusage.maxrss, output })
}

/// Runs each of `commands` once in each of `rounds` rounds, and returns the run with the median time for
/// each command.
///
/// Each round has a new random order. A virtual machine returns its free memory to the host on a timer,
/// so with a fixed order, the cost of fetching it again could always fall on the same command.
pub fn race<const N: usize>(rounds: usize, commands: [Vec<&OsStr>; N]) -> Result<[Timing; N]> {
    let mut runs: [Vec<Timing>; N] = std::array::from_fn(|_| Vec::new());
    let rng = &mut rand_pcg::Pcg64::seed_from_u64(RandomState::new().hash_one(()));
    for _ in 0..rounds {
        let mut turns: Vec<_> = commands.iter().zip(&mut runs).collect();
        turns.shuffle(rng);
        for (command, runs) in turns {
            runs.push(time(command)?);
        }
    }
    Ok(runs.map(|mut runs| {
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        runs.swap_remove(rounds / 2)
    }))
}
