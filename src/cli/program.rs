//! Running the user's program on one board, whatever that program does.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    process::{Command, ExitStatus, Stdio},
    sync::{OnceLock, PoisonError, RwLock},
    thread,
    time::{Duration, Instant},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::watchdog::Watchdog;
use crate::{Board, Cancel, Reply};

/// A program that prints more than this, on either stream, is stopped.
const FLOOD_BYTES: u64 = 32 << 20;
/// How much of the start of each stream is kept, and how much of its end.
const KEPT_BYTES: u64 = 2000;
const LONGEST_PAUSE: Duration = Duration::from_millis(4);
/// However loaded the machine is, a run gets no more than so many times its limit.
const MOST_SLOWDOWN: f64 = 10.0;

pub(super) struct Program<'a> {
    words: &'a [OsString],
    timeout: Duration,
    cancel: &'a Cancel,
    /// Runs share it, apart from one that has to be alone.
    company: RwLock<()>,
    /// After the first timeout: whether a fair run did no better.
    is_really_slow: OnceLock<bool>,
    watchdog: Watchdog,
}

/// Why a program could not be judged.
pub(super) enum Halt {
    Interrupted,
    CannotStart(io::Error),
    TemporaryFolder(io::Error),
}

/// All other input and output is on the files that stand in for its streams.
impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::TemporaryFolder(error)
    }
}

enum End {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

/// A program and all that it has started, which end when this is dropped.
struct Group<'a>(Box<dyn ChildWrapper>, &'a Watchdog);

impl<'a> Group<'a> {
    fn new(leader: Box<dyn ChildWrapper>, watchdog: &'a Watchdog) -> Self {
        watchdog.update(leader.id(), true);
        Self(leader, watchdog)
    }
}

impl Drop for Group<'_> {
    fn drop(&mut self) {
        // It fails if none of them is left, which is as good.
        _ = self.0.start_kill();
        self.1.update(self.0.id(), false);
        _ = self.0.wait();
    }
}

impl<'a> Program<'a> {
    pub fn new(words: &'a [OsString], timeout: Duration, cancel: &'a Cancel) -> Self {
        Self {
            words,
            timeout,
            cancel,
            company: RwLock::default(),
            is_really_slow: OnceLock::new(),
            watchdog: Watchdog::start(),
        }
    }

    /// A run that is out of time may only have been crowded out. So it gets another: alone, and
    /// with as much more time as the machine's load takes. If that helps, every run is like it.
    pub fn run(&self, board: &Board) -> Result<(Reply, Duration), Halt> {
        let is_timeout = |reply: &Reply| matches!(reply, Reply::TimedOut { .. });
        if self.is_really_slow.get() != Some(&false) {
            let in_company = self.company.read().unwrap_or_else(PoisonError::into_inner);
            let run = self.run_with(file_of(board)?.into(), self.timeout)?;
            drop(in_company);
            if !is_timeout(&run.0) || self.is_really_slow.get() == Some(&true) {
                return Ok(run);
            }
        }
        let _alone = self.company.write().unwrap_or_else(PoisonError::into_inner);
        let limit = Duration::try_from_secs_f64(self.timeout.as_secs_f64() * slowdown());
        let run = self.run_with(file_of(board)?.into(), limit.unwrap_or(self.timeout))?;
        self.is_really_slow.get_or_init(|| is_timeout(&run.0));
        Ok(run)
    }

    /// A file may be read without a trace, as through `/dev/stdin`. What is read from a pipe is gone.
    pub fn reads_input(&self, board: &Board) -> Result<bool, Halt> {
        let (text, (mut reader, mut writer)) = (board.to_string(), io::pipe()?);
        writer.write_all(text.as_bytes())?;
        drop(writer);
        let (reply, _) = self.run_with(reader.try_clone()?.into(), self.timeout)?;
        let is_left_whole = io::read_to_string(&mut reader)? == text;
        // Some programs can read only a file, and do something else without one.
        Ok(!is_left_whole || reply != self.run(board)?.0)
    }

    /// Files stand in for pipes, so neither side can block the other.
    fn run_with(&self, input: Stdio, limit: Duration) -> Result<(Reply, Duration), Halt> {
        let (mut output, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .stdin(input)
            .stdout(output.try_clone()?)
            .stderr(errors.try_clone()?);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let began = Instant::now();
        let end = self.wait(
            Group::new(command.spawn().map_err(Halt::CannotStart)?, &self.watchdog),
            limit,
            [&output, &errors],
        )?;
        let time = began.elapsed();
        let is_output_flooded = output.metadata()?.len() > FLOOD_BYTES;
        let texts = (both_ends(&mut output)?, both_ends(&mut errors)?);
        // In a full folder the program's output was lost, through no fault of its own.
        output.write_all(&[0; 4096])?;
        let (output, errors) = texts;
        let reply = match end {
            End::Exited(status) if status.success() => Reply::Printed(output),
            End::Exited(status) => Reply::Crashed { output, how: status.to_string(), errors },
            End::Flooded if is_output_flooded => Reply::Printed(output),
            End::Flooded => Reply::Crashed {
                output,
                how: "it was stopped for flooding standard error".to_owned(),
                errors,
            },
            End::TimedOut => Reply::TimedOut { output, limit: self.timeout },
        };
        Ok((reply, time))
    }

    fn wait(&self, mut group: Group, limit: Duration, streams: [&File; 2]) -> Result<End, Halt> {
        let began = Instant::now();
        loop {
            if self.cancel.is_cancelled() {
                return Err(Halt::Interrupted);
            }
            // The program alone: on Windows, the group's answer waits for all that it started.
            if let Some(status) = group.0.inner_mut().try_wait().map_err(Halt::CannotStart)? {
                return Ok(End::Exited(status));
            }
            if streams
                .iter()
                .any(|stream| stream.metadata().is_ok_and(|file| file.len() > FLOOD_BYTES))
            {
                return Ok(End::Flooded);
            }
            if began.elapsed() > limit {
                return Ok(End::TimedOut);
            }
            thread::sleep((began.elapsed() / 8).clamp(LONGEST_PAUSE / 20, LONGEST_PAUSE));
        }
    }
}

fn file_of(board: &Board) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(board.to_string().as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// It leaves the file at its end.
fn both_ends(file: &mut File) -> io::Result<String> {
    let length = file.metadata()?.len();
    let mut bytes = Vec::new();
    file.rewind()?;
    if length > 2 * KEPT_BYTES {
        Read::by_ref(file).take(KEPT_BYTES).read_to_end(&mut bytes)?;
        bytes.extend("\n…\n".as_bytes());
        file.seek(SeekFrom::Start(length - KEPT_BYTES))?;
    }
    file.take(2 * KEPT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").trim().to_owned())
}

/// How many times as long work takes now as on an idle machine. A thread that only reads the clock
/// sees a jump wherever it had to wait for a processor.
fn slowdown() -> f64 {
    const WATCH: Duration = Duration::from_millis(200);
    const JUMP: Duration = Duration::from_micros(200);
    let began = Instant::now();
    let (mut last, mut running) = (began, Duration::ZERO);
    while last - began < WATCH {
        let step = last.elapsed();
        running += if step < JUMP { step } else { Duration::ZERO };
        last += step;
    }
    (last - began).div_duration_f64(running).min(MOST_SLOWDOWN)
}
