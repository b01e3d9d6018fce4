//! Timing whole processes.

use std::{
    ffi::OsStr,
    io::{Read, Seek},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Result, ensure};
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

/// Runs `commands` in turn, `rounds` times over, and returns the run with the median time for each
/// command.
pub fn race<const N: usize>(rounds: usize, commands: [Vec<&OsStr>; N]) -> Result<[Timing; N]> {
    let mut runs: [Vec<Timing>; N] = std::array::from_fn(|_| Vec::new());
    for _ in 0..rounds {
        for (command, runs) in commands.iter().zip(&mut runs) {
            runs.push(time(command)?);
        }
    }
    Ok(runs.map(|mut runs| {
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        runs.swap_remove(rounds / 2)
    }))
}
