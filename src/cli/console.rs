//! Standard output and standard error. Results, notes and errors all pass through here, so that the
//! progress line never overwrites them.

use std::{
    io::{self, IsTerminal, Write},
    sync::{Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::{
    Progress, Text, Warning,
    cli::failure::{Failure, Status},
    support::wording::{counted, grouped, printable},
};

/// How long work must run before its progress is shown.
const PROGRESS_DELAY: Duration = Duration::from_secs(1);
/// The interval between updates of the progress line.
const TICK: Duration = Duration::from_millis(100);

pub(super) struct Console {
    quiet: bool,
    /// Whether `--max-states` is below its highest value, so that an error may suggest raising it.
    can_raise_max_states: bool,
    spinner: ProgressBar,
    /// The status of the worst failure that has been reported so far.
    status: Mutex<Status>,
    pub progress: Progress,
}

impl Console {
    pub fn new(quiet: bool, can_raise_max_states: bool) -> Self {
        let spinner = ProgressBar::hidden().with_style(ProgressStyle::default_spinner());
        Self {
            quiet,
            can_raise_max_states,
            spinner,
            status: Mutex::default(),
            progress: Progress::default(),
        }
    }

    pub fn status(&self) -> Status {
        *self.status.lock().expect("nothing panics while it holds the status")
    }

    pub fn note(&self, note: &str) {
        if !self.quiet {
            let style = Style::new().bold().fg_color(Some(AnsiColor::Cyan.into()));
            self.print_to_stderr(&format!("{style}note{style:#}: {}", printable(note)));
        }
    }

    /// Prints a `warning` from the board reader, after the file name `place` and the line number.
    pub fn warn_at(&self, place: &str, warning: &Warning) {
        self.warn(&format!("{place}:{}: {}", warning.line(), warning.message()));
    }

    /// Prints `text` as a warning. Unlike a note, a warning is shown even with `--quiet`.
    pub fn warn(&self, text: &str) {
        let style = Style::new().bold().fg_color(Some(AnsiColor::Yellow.into()));
        self.print_to_stderr(&format!("{style}warning{style:#}: {}", printable(text)));
    }

    /// Prints `failure`, and raises the exit status to that of the failure.
    pub fn report(&self, failure: &Failure) {
        if failure.status() != Status::Done {
            self.print_to_stderr(&failure.render(self.can_raise_max_states));
        }
        self.raise_status(failure.status());
    }

    /// Sets the exit status to `to`, unless it is already worse.
    pub fn raise_status(&self, to: Status) {
        let mut status = self.status.lock().expect("nothing panics while it holds the status");
        *status = to.max(*status);
    }

    fn print_to_stderr(&self, text: &str) {
        // If standard error cannot be written, there is nowhere to report that.
        self.spinner.suspend(|| _ = anstream::stderr().write_all(format!("{text}\n").as_bytes()));
    }

    pub fn stdout(&self) -> Stdout<'_> {
        Stdout { spinner: Some(&self.spinner).filter(|_| io::stdout().is_terminal()) }
    }

    /// Prints `text` to standard output. Its colours are removed if the output is not a terminal,
    /// or if `NO_COLOR` is set.
    pub fn print(&self, text: &Text) -> io::Result<()> {
        let mut out = anstream::stdout();
        out.write_all(text.in_colour().as_bytes())?;
        out.flush()
    }

    /// Runs `work`, and shows how many states it has found and how fast. The line is labelled
    /// "exploring" while the count grows, and `later_stage` once it has stopped.
    pub fn counting_states<R>(&self, later_stage: &str, work: impl FnOnce() -> R) -> R {
        let mut last = (0, Duration::ZERO);
        let describe = |elapsed: Duration| {
            let states = self.progress.states();
            if states != last.0 {
                last = (states, elapsed);
            }
            let rate = grouped((states as f64 / last.1.as_secs_f64()) as u64);
            let stage = if last.1 == elapsed { "exploring" } else { later_stage };
            format!("{stage}: {}, {rate} a second", counted(states, "state"))
        };
        self.with_progress(describe, work)
    }

    /// Runs `work`, and shows how many boards it has finished. `done` is the word that follows the
    /// count, such as "done" or "tried".
    pub fn counting_boards<R>(&self, done: &str, work: impl FnOnce() -> R) -> R {
        let mut last_states = 0;
        let describe = |_| {
            let boards = counted(self.progress.boards(), "board");
            match self.progress.states() {
                states if std::mem::replace(&mut last_states, states) == states => {
                    format!("{boards} {done}")
                }
                states => format!("{boards} {done}; {} in a large one", counted(states, "state")),
            }
        };
        self.with_progress(describe, work)
    }

    /// Runs `work` with a progress line, whose text `describe` makes from the elapsed time. Nothing
    /// is shown with `--quiet`, or if standard error is not a terminal.
    pub fn with_progress<R>(
        &self,
        mut describe: impl FnMut(Duration) -> String + Send,
        work: impl FnOnce() -> R,
    ) -> R {
        thread::scope(|scope| {
            let is_shown = !self.quiet && io::stderr().is_terminal();
            let _until_work_ends = is_shown.then(|| self.show_progress(scope, &mut describe));
            work()
        })
    }

    /// Starts a thread that keeps the progress line up to date. The thread clears the line and ends
    /// as soon as the returned sender is dropped.
    fn show_progress<'scope>(
        &'scope self,
        scope: &'scope thread::Scope<'scope, '_>,
        describe: &'scope mut (dyn FnMut(Duration) -> String + Send),
    ) -> mpsc::Sender<()> {
        let began = Instant::now();
        let (working, finished) = mpsc::channel();
        scope.spawn(move || {
            while finished.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
                let message = describe(began.elapsed());
                if began.elapsed() >= PROGRESS_DELAY {
                    if self.spinner.is_hidden() {
                        self.spinner.set_draw_target(ProgressDrawTarget::stderr());
                    }
                    self.spinner.set_message(message);
                    self.spinner.tick();
                }
            }
            self.spinner.finish_and_clear();
            self.spinner.set_draw_target(ProgressDrawTarget::hidden());
            self.spinner.reset();
        });
        working
    }
}

/// A writer for standard output. On a terminal, it clears the progress line before each write.
pub(super) struct Stdout<'a> {
    spinner: Option<&'a ProgressBar>,
}

impl Write for Stdout<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.spinner {
            Some(spinner) => spinner.suspend(|| io::stdout().write(bytes)),
            None => io::stdout().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
