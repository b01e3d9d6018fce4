//! The crate's error and warning types, each of which can point to its cause in the input.

use std::{fmt, io, ops::Range, sync::Arc};

use crate::{options::Advice, support::wording::counted};

/// The reason why a board could not be read or explored, or why a request was refused.
///
/// Match on [`kind`](Self::kind), because the wording of the message may improve between releases.
///
/// ```
/// let error = "R.O\n.?.".parse::<tiltgraph::Board>().unwrap_err();
/// assert_eq!((error.line(), error.excerpt()), (Some(2), Some((".?.", 1..2))));
/// assert!(error.to_string().ends_with(error.cause()) && error.help().is_some());
/// ```
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text holds no board at all.
    NoBoard,
    /// A board is damaged or breaks the rules, such as one with a ragged row or no hole.
    InvalidBoard,
    /// A board has more than 2,048×2,048 cells, 1,024 marbles or 1,024 stars, or the work that
    /// was asked for has a lower limit, or a family has too many boards.
    TooLarge,
    /// The board has more states than the limit that was given.
    TooManyStates,
    /// Reading failed. The [`source`](std::error::Error::source) is the [`io::Error`].
    Io,
    /// The system refused to allocate the memory that the work needs.
    OutOfMemory,
    /// The work was stopped through a [`Cancel`](crate::Cancel).
    Cancelled,
    /// The request cannot be carried out, such as one for a family whose marbles do not fit.
    InvalidRequest,
    /// A user's own game is faulty: its code panicked, or one of its moves has an invalid name.
    InvalidGame,
    /// A file of a playtester's results is damaged, or holds something else.
    InvalidResults,
}

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    cause: String,
    help: Option<Advice>,
    option: Option<&'static str>,
    /// The memory that each state takes, if it is more than usual.
    state_bytes: Option<usize>,
    excerpt: Option<Excerpt>,
    source: Option<Arc<io::Error>>,
}

/// A line of the input, and the part of that line that an error points to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Excerpt {
    /// The line number, counted from 1.
    pub line: u64,
    pub text: String,
    /// The byte range of `text` that is at fault.
    pub span: Range<usize>,
}

impl Excerpt {
    /// Returns the column at which `span` starts, in characters counted from 1.
    pub fn column(&self) -> usize {
        self.text[..self.span.start].chars().count() + 1
    }
}

impl Error {
    /// Returns the broad cause of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Returns the number of the input line that is at fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.excerpt.as_ref().map(|excerpt| excerpt.line)
    }

    /// Returns the column at which the fault starts, in characters counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.excerpt.as_ref().map(Excerpt::column)
    }

    /// Returns the text of the line that is at fault, and the byte range of the fault within it.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        self.0.excerpt.as_ref().map(|excerpt| (&excerpt.text[..], excerpt.span.clone()))
    }

    /// Returns the message without its line and column.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Returns advice on how to correct the error, if there is any.
    pub fn help(&self) -> Option<&str> {
        self.advice().map(|advice| advice.text.as_str())
    }

    /// Returns the [`help`](Self::help) together with the options that it refers to.
    #[doc(hidden)]
    pub fn advice(&self) -> Option<&Advice> {
        self.0.help.as_ref()
    }

    /// Returns the name of the option whose value is at fault.
    #[doc(hidden)]
    pub fn option(&self) -> Option<&'static str> {
        self.0.option
    }

    /// Records that the value of the option called `name` caused the error.
    pub(crate) fn in_option(mut self, name: &'static str) -> Self {
        self.0.option = Some(name);
        self
    }

    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            cause: cause.into(),
            help: None,
            option: None,
            state_bytes: None,
            excerpt: None,
            source: None,
        }))
    }

    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidBoard, cause)
    }

    pub(crate) fn too_many_states(limit: usize) -> Self {
        let cause = format!("the board has more than {}", counted(limit, "state"));
        Self::new(ErrorKind::TooManyStates, cause)
    }

    pub(crate) fn with_state_bytes(mut self, bytes: usize) -> Self {
        self.0.state_bytes = Some(bytes);
        self
    }

    #[cfg(feature = "cli")]
    pub(crate) fn state_bytes(&self) -> Option<usize> {
        self.0.state_bytes
    }

    pub(crate) fn invalid_request(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidRequest, cause)
    }

    /// Returns an error for a failure of the code in a user's own game.
    pub(crate) fn in_game(source: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::InvalidGame, source.to_string());
        error.0.source = Some(source.into());
        error
    }

    pub(crate) fn unreadable(source: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, format!("cannot read it: {source}"));
        error.0.source = Some(source.into());
        error
    }

    /// Returns whether the same work might succeed with a higher limit on states or more memory.
    pub(crate) fn is_past_limit(&self) -> bool {
        matches!(self.kind(), ErrorKind::TooManyStates | ErrorKind::OutOfMemory)
    }

    pub(crate) fn with_help(mut self, help: impl Into<Advice>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Puts `subject`, such as a file name, in front of the cause.
    pub(crate) fn about(mut self, subject: &str) -> Self {
        self.0.cause = format!("{subject}: {}", self.0.cause);
        self
    }

    /// Turns this error into the explanation of `outcome`. The result has the kind of `outcome`,
    /// keeps its own excerpt and help, and reads "cause of `outcome`: cause of `self`".
    pub(crate) fn within(mut self, outcome: &Self) -> Self {
        self.0.kind = outcome.kind();
        self.0.cause = format!("{}: {}", outcome.cause(), self.cause());
        self
    }

    pub(crate) fn at(mut self, excerpt: Excerpt) -> Self {
        self.0.excerpt = Some(excerpt);
        self
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.source.as_deref()?)
    }
}

/// Lets the methods that write to a stream report this crate's errors too.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::OutOfMemory => io::ErrorKind::OutOfMemory,
            ErrorKind::InvalidRequest => io::ErrorKind::InvalidInput,
            _ => io::ErrorKind::Other,
        };
        Self::new(kind, error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(excerpt) = &self.0.excerpt {
            write!(f, "line {}, column {}: ", excerpt.line, excerpt.column())?;
        }
        f.write_str(self.cause())
    }
}

/// A possible mistake in a text of boards, which did not stop the text from being read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    line: u64,
    message: String,
}

impl Warning {
    /// The number of warnings reported for one text, so that a large file of source code does not
    /// flood the user.
    const MAX_PER_TEXT: usize = 10;

    pub(crate) fn new(line: u64, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }

    /// Returns the number of the input line that the warning is about, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Returns the description of the possible mistake. The wording may improve between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Applies the limit on warnings, given that `reported` warnings of the same text came earlier.
    /// The first warning over the limit is replaced by a notice, and later ones become `None`.
    pub(crate) fn limited(self, reported: usize) -> Option<Self> {
        match reported {
            ..Self::MAX_PER_TEXT => Some(self),
            Self::MAX_PER_TEXT => {
                Some(Self::new(self.line, "this and any later warnings are left out"))
            }
            _ => None,
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}
