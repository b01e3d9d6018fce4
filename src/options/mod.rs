//! Named options, which the command line and the Python package both pass to the library as text.
//!
//! A type that has options lists them as [`Spec`]s, and reads their values from [`Options`] in a
//! file named `options.rs` beside it. That file holds each option's default, spellings and checks.
//! The library does not know how a user types an option. An [`Advice`] holds only the option's
//! name, which the front end formats as a flag or as a keyword.
//!
//! This module is public only for the Python package's crate, and may change in any release.

mod advice;
mod limits;
pub(crate) mod parse;

pub use advice::{Advice, Spelling};
pub use limits::Limits;

pub use crate::{analysis::Settings, export::DiagramOptions, generate::GenerateRequest};
use crate::{error::Error, support::wording::listed_with};

/// The description of one option.
#[derive(Clone, Copy, Debug)]
pub struct Spec {
    /// The name, with `_` between its words.
    pub name: &'static str,
    /// The placeholder for the value in help text, such as `A..B`. It is `None` for a switch, which
    /// is an option that takes no value.
    pub value: Option<&'static str>,
    /// One line that says what the option does.
    pub help: &'static str,
    /// A function that returns the default value, if that value can be written as text.
    pub default: Option<fn() -> String>,
    /// A function that returns each possible value with a line of help. The list is empty unless
    /// the option is a choice among fixed names.
    pub choices: fn() -> Vec<(&'static str, &'static str)>,
    /// Whether the option can be given several times.
    pub is_repeatable: bool,
}

impl Spec {
    pub(crate) const fn switch(name: &'static str, help: &'static str) -> Self {
        Self { name, value: None, help, default: None, choices: Vec::new, is_repeatable: false }
    }

    pub(crate) const fn new(name: &'static str, value: &'static str, help: &'static str) -> Self {
        Self { value: Some(value), ..Self::switch(name, help) }
    }

    /// Describes an option whose value is the name of a variant of `T`.
    pub(crate) const fn choice<T: Choice>(
        name: &'static str,
        value: &'static str,
        help: &'static str,
    ) -> Self {
        let choices = || T::CHOICES.iter().map(|&(name, _, help)| (name, help)).collect();
        Self { choices, ..Self::new(name, value, help) }
    }

    pub(crate) const fn default(self, default: fn() -> String) -> Self {
        Self { default: Some(default), ..self }
    }

    pub(crate) const fn repeatable(self) -> Self {
        Self { is_repeatable: true, ..self }
    }

    /// Returns an error that reports `cause` as a fault in this option.
    pub(crate) fn refuse(&self, cause: impl Into<String>) -> Error {
        Error::invalid_request(cause).in_option(self.name)
    }
}

/// A type whose values a user chooses by name.
pub(crate) trait Choice: Copy + PartialEq + 'static {
    /// The name, the value and a line of help for each choice.
    const CHOICES: &[(&str, Self, &str)];

    fn choice_name(self) -> String {
        let named = Self::CHOICES.iter().find(|(_, value, _)| *value == self);
        named.expect("every value has a name").0.to_owned()
    }
}

/// The options that a user has given, as pairs of a name and the text of a value. A switch that is
/// on has the text `true`.
#[derive(Clone, Debug, Default)]
pub struct Options(Vec<(String, String)>);

impl FromIterator<(String, String)> for Options {
    fn from_iter<Pairs: IntoIterator<Item = (String, String)>>(pairs: Pairs) -> Self {
        Self(Vec::from_iter(pairs))
    }
}

impl Options {
    /// Returns a copy without the option `spec`.
    pub fn without(&self, spec: &Spec) -> Self {
        self.0.iter().filter(|(name, _)| name != spec.name).cloned().collect()
    }

    /// Returns a copy in which the option `spec` has the value `text`, unless the user gave it one.
    pub fn or(&self, spec: &Spec, text: &str) -> Self {
        [(spec.name.to_owned(), text.to_owned())].into_iter().chain(self.0.clone()).collect()
    }

    /// Returns each text that the user gave for the option `spec`, in order.
    pub(crate) fn texts(&self, spec: &Spec) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(name, _)| name == spec.name).map(|(_, text)| text.as_str())
    }

    /// Returns whether the user gave the option `spec`. A switch set to `false` does not count.
    pub(crate) fn has(&self, spec: &Spec) -> bool {
        self.texts(spec).any(|text| spec.value.is_some() || !text.eq_ignore_ascii_case("false"))
    }

    /// Returns whether the user gave an argument called `name`, which need not have a [`Spec`].
    pub fn has_name(&self, name: &str) -> bool {
        self.0.iter().any(|(given, _)| given == name)
    }

    /// Parses the last text given for the option `spec`, or returns `None` if there is none. An
    /// error from `parse` becomes the cause of an [`Error`] that names the option.
    pub(crate) fn get<T>(
        &self,
        spec: &Spec,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Error> {
        self.texts(spec).last().map(parse).transpose().map_err(|cause| spec.refuse(cause))
    }

    pub(crate) fn is_on(&self, spec: &Spec) -> Result<bool, Error> {
        let parse = |text: &str| {
            text.to_lowercase()
                .parse()
                .map_err(|_| format!("write true or false, and not {text:?}"))
        };
        Ok(self.get(spec, parse)?.unwrap_or(false))
    }

    pub(crate) fn choice<T: Choice>(&self, spec: &Spec) -> Result<Option<T>, Error> {
        self.get(spec, |text| {
            let chosen = T::CHOICES.iter().find(|(name, ..)| *name == text);
            chosen.map(|&(_, value, _)| value).ok_or_else(|| {
                let names = Vec::from_iter(T::CHOICES.iter().map(|(name, ..)| name.to_string()));
                format!("write {}, and not {text:?}", listed_with(&names, "or"))
            })
        })
    }

    /// Calls the builder `method` on `target` once for each text given for the option `spec`. An
    /// error from `method` is reported as a fault in that option.
    pub(crate) fn apply<T>(
        &self,
        spec: &Spec,
        target: T,
        method: impl Fn(T, &str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.texts(spec).try_fold(target, method).map_err(|error| error.in_option(spec.name))
    }
}
