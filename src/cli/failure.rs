//! The command line's errors, and the exit status that each one leads to.

use std::{io, ops::Range, path::Path};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::flags::flag;
use crate::{
    Error, ErrorKind, StateGraph,
    support::wording::{grouped, printable},
};

/// The outcome of a run. Later variants take precedence over earlier ones, so one bad board
/// outweighs any number of boards that are too large.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    #[default]
    Done,
    /// The program under test failed.
    Failed,
    Limit,
    BadInput,
    Usage,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::BadInput => 1,
            Self::Usage => 2,
            Self::Limit => 3,
            Self::Failed => 4,
        }
    }
}

/// An error to show to the user, with its exit status and any place or advice.
#[derive(Debug)]
pub(super) struct Failure(Box<Details>);

#[derive(Debug)]
struct Details {
    status: Status,
    /// The memory that each state takes, if the cause is the limit on states.
    state_bytes: Option<usize>,
    message: String,
    help: Option<String>,
    file: Option<String>,
    line: Option<u64>,
    /// The line of input to quote, and the byte range to underline in it.
    excerpt: Option<(String, Range<usize>)>,
}

impl Failure {
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            status,
            state_bytes: None,
            message: message.into(),
            help: None,
            file: None,
            line: None,
            excerpt: None,
        }))
    }

    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::new(Status::BadInput, message)
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Status::Usage, message)
    }

    pub fn cannot_read(error: &io::Error) -> Self {
        Self::bad_input(format!("cannot read it: {error}"))
    }

    pub fn cannot_write(path: &Path, error: &io::Error) -> Self {
        Self::writing(&path.display().to_string(), error)
    }

    /// Returns the failure for an `error` in writing `what`. A closed pipe only means that the
    /// reader has all it wants, so its status is [`Status::Done`]. An error of the library that a writer
    /// has passed on keeps its own status and advice.
    fn writing(what: &str, error: &io::Error) -> Self {
        if let Some(refusal) = error.get_ref().and_then(|inner| inner.downcast_ref::<Error>()) {
            return Self::from_error(refusal);
        }
        let status = match error.kind() {
            io::ErrorKind::BrokenPipe => Status::Done,
            io::ErrorKind::OutOfMemory => Status::Limit,
            _ => Status::BadInput,
        };
        Self::new(status, format!("cannot write {what}: {error}"))
    }

    /// Returns the failure for an `error` about the board that starts at `line` of `file`.
    pub fn of_board(error: &Error, file: &str, line: u64) -> Self {
        let mut failure = Self::from_error(error);
        failure.0.file = Some(file.to_owned());
        if error.kind() != ErrorKind::Io {
            failure.0.line = Some(error.line().unwrap_or(line));
        }
        failure.0.excerpt = error.excerpt().map(|(text, span)| (text.to_owned(), span));
        failure
    }

    pub fn from_error(error: &Error) -> Self {
        let status = match error.kind() {
            ErrorKind::TooLarge | ErrorKind::TooManyStates | ErrorKind::OutOfMemory => {
                Status::Limit
            }
            ErrorKind::InvalidRequest => Status::Usage,
            // Only a signal cancels a command, and the signal then sets the exit status.
            ErrorKind::Cancelled => Status::Done,
            _ => Status::BadInput,
        };
        let mut failure = Self::new(status, error.cause());
        failure.0.help = error.advice().map(|advice| advice.spelled(flag));
        if let Some(option) = error.option() {
            failure = failure.about(&flag(option, None));
        }
        let state_bytes = error.state_bytes().unwrap_or(StateGraph::BYTES_PER_STATE);
        failure.0.state_bytes = (error.kind() == ErrorKind::TooManyStates).then_some(state_bytes);
        if error.kind() == ErrorKind::OutOfMemory {
            let remedy =
                "free some memory, or lower --max-states to fail sooner; `solve` needs less memory";
            return failure.with_help(format!("{}: {remedy}", state_size(state_bytes)));
        }
        failure
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Returns a failure for tilts that cannot be played on the board, which is bad input.
    pub fn of_tilts(error: Error) -> Self {
        let mut failure = Self::from(error);
        failure.0.status = Status::BadInput;
        failure
    }

    /// Puts `subject`, such as a file name or a flag, in front of the message.
    pub fn about(mut self, subject: &str) -> Self {
        self.0.message = format!("{subject}: {}", self.0.message);
        self
    }

    pub fn status(&self) -> Status {
        self.0.status
    }

    /// Returns the failure as `file:line: cause`, which fits in a cell of a table.
    pub fn one_line(&self) -> String {
        match (&self.0.file, self.0.line) {
            (Some(file), Some(line)) => format!("{file}:{line}: {}", self.0.message),
            (Some(file), None) => format!("{file}: {}", self.0.message),
            _ => self.0.message.clone(),
        }
    }

    /// Returns the failure in colour and in the style of a compiler's error, with its place,
    /// excerpt and help.
    pub fn render(&self, can_raise_max_states: bool) -> String {
        let Details { message, help, file, line, excerpt, state_bytes, .. } = &*self.0;
        let title = printable(&if line.is_some() { message.clone() } else { self.one_line() });
        let file = &file.as_deref().map(printable);
        let help = match (help, state_bytes) {
            (Some(help), _) => Some(printable(help)),
            (None, None) => None,
            (None, Some(bytes)) if can_raise_max_states => {
                Some(format!("raise --max-states; {}", state_size(*bytes)))
            }
            (None, Some(_)) => Some(
                "--max-states is at its highest, so use fewer marbles or more walls".to_owned(),
            ),
        };
        let mut group = Group::with_title(Level::ERROR.primary_title(title));
        match (file, line, excerpt) {
            (Some(file), Some(line), Some((text, span))) => {
                let snippet = Snippet::source(text).path(file).line_start(*line as usize);
                group =
                    group.element(snippet.annotation(AnnotationKind::Primary.span(span.clone())));
            }
            (Some(file), Some(line), None) => {
                group = group.element(Origin::path(file).line(*line as usize))
            }
            _ => {}
        }
        let group = group.elements(help.iter().map(|help| Level::HELP.message(help)));
        Renderer::styled().render(&[group])
    }
}

fn state_size(bytes: usize) -> String {
    format!("a state takes about {} bytes", grouped(bytes))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::from_error(&error)
    }
}

/// Errors in reading input have their own type, so a bare I/O error comes from writing results.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::writing("the output", &error)
    }
}
