//! Running the user's program on one board for `stress`. The program may hang, crash, flood its
//! output or start other processes.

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
/// The number of bytes that are kept from the start of each output stream, and again from its end.
const KEPT_BYTES: u64 = 2000;
/// The longest sleep between two checks on a running program.
const LONGEST_PAUSE: Duration = Duration::from_millis(4);
/// The largest factor by which a time limit is extended on a loaded machine.
const MAX_SLOWDOWN: f64 = 10.0;

/// The program under test.
pub(super) struct Program<'a> {
    /// The command and its arguments.
    words: &'a [OsString],
    timeout: Duration,
    cancel: &'a Cancel,
    /// An ordinary run holds this lock for reading. A run that must be alone holds it for writing.
    run_lock: RwLock<()>,
    /// Whether the program timed out again when it was retried alone. It is unset until the first
    /// retry.
    is_really_slow: OnceLock<bool>,
    watchdog: Watchdog,
}

/// The reason why a program could not be judged.
pub(super) enum Halt {
    Interrupted,
    CannotStart(io::Error),
    TemporaryFolder(io::Error),
}

/// Apart from starting and waiting for the program, all I/O is on its standard streams, which are
/// normally temporary files.
impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::TemporaryFolder(error)
    }
}

/// The way in which a run ended.
enum End {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

/// A running program and every process that it has started. Dropping the group kills them all.
struct Group<'a>(Box<dyn ChildWrapper>, &'a Watchdog);

impl<'a> Group<'a> {
    fn new(leader: Box<dyn ChildWrapper>, watchdog: &'a Watchdog) -> Self {
        watchdog.update(leader.id(), true);
        Self(leader, watchdog)
    }
}

impl Drop for Group<'_> {
    fn drop(&mut self) {
        // Killing fails if every process has already ended, which is harmless.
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
            run_lock: RwLock::default(),
            is_really_slow: OnceLock::new(),
            watchdog: Watchdog::start(),
        }
    }

    /// Runs the program on `board`, and returns its reply and the time that it took.
    ///
    /// A run may time out only because it was competing for a processor. So the first run that
    /// times out is repeated alone, with its limit extended in proportion to the machine's load. If
    /// it then ends in time, all later runs are made in that way. Otherwise, later timeouts are
    /// final.
    pub fn run(&self, board: &Board) -> Result<(Reply, Duration), Halt> {
        let is_timeout = |reply: &Reply| matches!(reply, Reply::TimedOut { .. });
        if self.is_really_slow.get() != Some(&false) {
            let shared = self.run_lock.read().unwrap_or_else(PoisonError::into_inner);
            let run = self.run_with(file_of(board)?.into(), self.timeout)?;
            drop(shared);
            if !is_timeout(&run.0) || self.is_really_slow.get() == Some(&true) {
                return Ok(run);
            }
        }
        let _exclusive = self.run_lock.write().unwrap_or_else(PoisonError::into_inner);
        let limit = Duration::try_from_secs_f64(self.timeout.as_secs_f64() * slowdown());
        let run = self.run_with(file_of(board)?.into(), limit.unwrap_or(self.timeout))?;
        self.is_really_slow.get_or_init(|| is_timeout(&run.0));
        Ok(run)
    }

    /// Returns whether the program reads its standard input when it is given `board`.
    ///
    /// The test uses a pipe, because reading a pipe consumes its data. A file can be read without
    /// leaving a trace, for example through `/dev/stdin`.
    pub fn reads_input(&self, board: &Board) -> Result<bool, Halt> {
        let (text, (mut reader, mut writer)) = (board.to_string(), io::pipe()?);
        writer.write_all(text.as_bytes())?;
        drop(writer);
        let (reply, _) = self.run_with(reader.try_clone()?.into(), self.timeout)?;
        let is_left_whole = io::read_to_string(&mut reader)? == text;
        // Some programs can read only from a file. Those reply differently when they get a pipe.
        Ok(!is_left_whole || reply != self.run(board)?.0)
    }

    /// Runs the program once on `input`, for at most `limit`. Its output goes to temporary files
    /// instead of pipes, so that neither process can block the other.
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
        // A full temporary folder loses output, and the program must not be blamed for the loss.
        // This write fails if the folder is full.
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
            // Ask about the program itself. On Windows, asking the group would wait for every
            // process that the program started.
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

/// Returns a temporary file that holds `board`, positioned at its start.
fn file_of(board: &Board) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(board.to_string().as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// Returns the text of `file`, with `…` in place of the middle if it is long. Leaves the file
/// positioned at its end.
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

/// Estimates how many times as long work takes now as it would on an idle machine.
///
/// This thread reads the clock in a tight loop, and sees a jump whenever it had to wait for a
/// processor. The estimate is the elapsed time divided by the time outside those jumps.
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
    (last - began).div_duration_f64(running).min(MAX_SLOWDOWN)
}
