//! The one error type and the one warning, with the place in the input that caused each.

use std::{fmt, io, ops::Range, sync::Arc};

use crate::{options::Advice, support::wording::counted};

/// Why a board could not be read or explored.
///
/// Match on [`kind`](Self::kind): the wording of the message may improve between releases.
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
    /// A board is past 66×66 cells, 32 marbles or 32 stars, a line is past 64 KiB, or a family
    /// has too many boards.
    TooLarge,
    /// The board has more states than the limit that was given.
    TooManyStates,
    /// Reading failed. The [`source`](std::error::Error::source) is the [`io::Error`].
    Io,
    /// The system would not give the memory that the board's states need.
    OutOfMemory,
    /// The work was stopped through a [`Cancel`](crate::Cancel).
    Cancelled,
    /// What was asked for makes no sense, such as a family whose marbles do not fit.
    InvalidRequest,
}

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    cause: String,
    help: Option<Advice>,
    option: Option<&'static str>,
    excerpt: Option<Excerpt>,
    source: Option<Arc<io::Error>>,
}

/// A line of input and the part of it to point at.
#[derive(Clone, Debug, Default)]
pub(crate) struct Excerpt {
    pub line: u64,
    pub text: String,
    /// Bytes of `text`.
    pub span: Range<usize>,
}

impl Excerpt {
    pub fn column(&self) -> usize {
        self.text[..self.span.start].chars().count() + 1
    }
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of the input at fault, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.excerpt.as_ref().map(|excerpt| excerpt.line)
    }

    /// The character of that line at fault, from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.excerpt.as_ref().map(Excerpt::column)
    }

    /// The text of that line, and the bytes of it that are at fault.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        self.0.excerpt.as_ref().map(|excerpt| (&excerpt.text[..], excerpt.span.clone()))
    }

    /// The message without its line and column.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What to do about it, where there is advice.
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

    pub(crate) fn invalid_request(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidRequest, cause)
    }

    pub(crate) fn unreadable(source: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, format!("cannot read it: {source}"));
        error.0.source = Some(source.into());
        error
    }

    /// Whether the same work might succeed with more states or more memory.
    pub(crate) fn is_past_limit(&self) -> bool {
        matches!(self.kind(), ErrorKind::TooManyStates | ErrorKind::OutOfMemory)
    }

    pub(crate) fn with_help(mut self, help: impl Into<Advice>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Makes this error the reason for `outcome`, whose kind it takes and whose cause goes first.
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

/// Something doubtful in a text of boards, which did not stop it from being read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    line: u64,
    message: String,
}

impl Warning {
    /// The most that one text gives, so that a large file of code floods nobody.
    const MOST: usize = 10;

    pub(crate) fn new(line: u64, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }

    /// The line of the input, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What is doubtful there. The wording may improve between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to give for it after `given` others of the same text.
    pub(crate) fn after(self, given: usize) -> Option<Self> {
        match given {
            ..Self::MOST => Some(self),
            Self::MOST => Some(Self::new(self.line, "this and any later warnings are left out")),
            _ => None,
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}
