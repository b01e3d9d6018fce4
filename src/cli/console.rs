//! Standard error and output: notes, errors and progress, kept out of one another's way.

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

/// Work that ends sooner shows no progress.
const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

pub(super) struct Console {
    quiet: bool,
    can_raise_max_states: bool,
    spinner: ProgressBar,
    /// The worst failure reported so far.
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
            self.print_aside(&format!("{style}note{style:#}: {}", printable(note)));
        }
    }

    pub fn warn(&self, place: &str, warning: &Warning) {
        self.caution(&format!("{place}:{}: {}", warning.line(), warning.message()));
    }

    /// It shows even when quiet.
    pub fn caution(&self, text: &str) {
        let style = Style::new().bold().fg_color(Some(AnsiColor::Yellow.into()));
        self.print_aside(&format!("{style}warning{style:#}: {}", printable(text)));
    }

    /// Shows a failure, and lets it count toward the exit status.
    pub fn report(&self, failure: &Failure) {
        if failure.status() != Status::Done {
            self.print_aside(&failure.render(self.can_raise_max_states));
        }
        self.raise_status(failure.status());
    }

    pub fn raise_status(&self, to: Status) {
        let mut status = self.status.lock().expect("nothing panics while it holds the status");
        *status = to.max(*status);
    }

    fn print_aside(&self, text: &str) {
        // With standard error gone there is nowhere left to complain.
        self.spinner.suspend(|| _ = anstream::stderr().write_all(format!("{text}\n").as_bytes()));
    }

    pub fn stdout(&self) -> Stdout<'_> {
        Stdout { spinner: Some(&self.spinner).filter(|_| io::stdout().is_terminal()) }
    }

    /// The colours are dropped for a pipe or with `NO_COLOR`.
    pub fn print(&self, text: &Text) -> io::Result<()> {
        let mut out = anstream::stdout();
        out.write_all(text.in_colour().as_bytes())?;
        out.flush()
    }

    /// Shows the states found and their rate, then `afterwards` once no more are coming.
    pub fn counting_states<R>(&self, afterwards: &str, work: impl FnOnce() -> R) -> R {
        let mut last = (0, Duration::ZERO);
        let describe = |elapsed: Duration| {
            let states = self.progress.states();
            if states != last.0 {
                last = (states, elapsed);
            }
            let rate = grouped((states as f64 / last.1.as_secs_f64()) as u64);
            let stage = if last.1 == elapsed { "exploring" } else { afterwards };
            format!("{stage}: {}, {rate} a second", counted(states, "state"))
        };
        self.with_progress(describe, work)
    }

    /// Shows how many boards are `done`, such as "done" or "tried".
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

    /// Shows what `describe` makes of the time so far, while `work` runs.
    pub fn with_progress<R>(
        &self,
        mut describe: impl FnMut(Duration) -> String + Send,
        work: impl FnOnce() -> R,
    ) -> R {
        if self.quiet || !io::stderr().is_terminal() {
            return work();
        }
        let began = Instant::now();
        let (_working, finished) = mpsc::channel::<()>();
        thread::scope(|scope| {
            // Dropped when the work ends, which wakes the other thread.
            let _working = _working;
            scope.spawn(move || {
                while finished.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
                    let message = describe(began.elapsed());
                    if began.elapsed() >= PATIENCE {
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
            work()
        })
    }
}

/// Standard output. On a terminal it clears the progress line before it writes.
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
