//! Running the user's program on one board, whatever that program does.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    process::{Command, ExitStatus},
    thread,
    time::{Duration, Instant},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::{Board, Cancel, Reply};

/// A program that prints more than this, on either stream, is stopped.
const FLOOD_BYTES: u64 = 32 << 20;
/// How much of each stream is kept: the start of the output, and the end of the errors.
const KEPT_BYTES: u64 = 4096;
const LONGEST_PAUSE: Duration = Duration::from_millis(4);

pub(super) struct Program<'a> {
    pub words: &'a [OsString],
    pub timeout: Duration,
    pub cancel: &'a Cancel,
}

enum End {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

/// A program and all that it has started, which end when this is dropped.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // It fails if none of them is left, which is as good.
        _ = self.0.start_kill();
        _ = self.0.wait();
    }
}

impl Program<'_> {
    /// Files stand in for pipes, so neither side can block the other. The error is `Interrupted`
    /// if the run was cancelled.
    pub fn run(&self, board: &Board) -> io::Result<Reply> {
        let (mut input, mut output, mut errors) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        input.write_all(board.to_string().as_bytes())?;
        input.rewind()?;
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

        let end = self.wait(Group(command.spawn()?), [&output, &errors])?;
        let is_cut = output.metadata()?.len() > KEPT_BYTES;
        let mut output = text_at(&mut output, 0)?;
        if is_cut {
            output.push('…');
        }
        let last_errors = errors.metadata()?.len().saturating_sub(KEPT_BYTES);
        let errors = text_at(&mut errors, last_errors)?;
        Ok(match end {
            End::Exited(status) if status.success() => Reply::Printed(output),
            End::Exited(status) => Reply::Crashed { output, how: status.to_string(), errors },
            End::Flooded if is_cut => Reply::Printed(output),
            End::Flooded => Reply::Crashed {
                output,
                how: "it was stopped for flooding standard error".to_owned(),
                errors,
            },
            End::TimedOut => Reply::TimedOut { output },
        })
    }

    fn wait(&self, mut group: Group, streams: [&File; 2]) -> io::Result<End> {
        let began = Instant::now();
        loop {
            if self.cancel.is_cancelled() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            // The program alone: on Windows, the group's answer waits for all that it started.
            if let Some(status) = group.0.inner_mut().try_wait()? {
                return Ok(End::Exited(status));
            }
            if streams
                .iter()
                .any(|stream| stream.metadata().is_ok_and(|file| file.len() > FLOOD_BYTES))
            {
                return Ok(End::Flooded);
            }
            if began.elapsed() > self.timeout {
                return Ok(End::TimedOut);
            }
            thread::sleep((began.elapsed() / 8).clamp(LONGEST_PAUSE / 20, LONGEST_PAUSE));
        }
    }
}

fn text_at(file: &mut File, start: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(KEPT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").trim().to_owned())
}
