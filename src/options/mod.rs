//! Named options, which the command line and the Python package both pass on as text.
//!
//! A type that has options lists them as [`Spec`]s, and reads their values from [`Options`] in a
//! file named `options.rs` beside it. That file holds each option's default, spellings and checks.
//! The library never spells an option for a user: an [`Advice`] names it, and the front end writes
//! it as a flag or as a keyword.
//!
//! This module is public only for the Python package's crate, and promises nothing.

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
    /// What the value looks like, such as `A..B`. A switch has no value.
    pub value: Option<&'static str>,
    /// One line that says what the option does.
    pub help: &'static str,
    /// Returns the value that applies if the option is not given, where that can be written down.
    pub default: Option<fn() -> String>,
    /// Returns the possible values and a line about each. The list is empty if any text is possible.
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

    /// Returns an error that blames this option.
    pub(crate) fn refuse(&self, cause: impl Into<String>) -> Error {
        Error::invalid_request(cause).in_option(self.name)
    }
}

/// A type whose values a user chooses by name.
pub(crate) trait Choice: Copy + PartialEq + 'static {
    /// Each value, between its name and one line about it.
    const CHOICES: &[(&str, Self, &str)];

    fn choice_name(self) -> String {
        let named = Self::CHOICES.iter().find(|(_, value, _)| *value == self);
        named.expect("every value has a name").0.to_owned()
    }
}

/// The options that a user has given, as pairs of a name and a text. A switch has the text `true`.
#[derive(Clone, Debug, Default)]
pub struct Options(Vec<(String, String)>);

impl FromIterator<(String, String)> for Options {
    fn from_iter<Pairs: IntoIterator<Item = (String, String)>>(pairs: Pairs) -> Self {
        Self(Vec::from_iter(pairs))
    }
}

impl Options {
    /// Returns a copy in which one option is not given.
    pub fn without(&self, spec: &Spec) -> Self {
        self.0.iter().filter(|(name, _)| name != spec.name).cloned().collect()
    }

    /// Returns a copy in which an option has the value `text`, unless it is given already.
    pub fn or(&self, spec: &Spec, text: &str) -> Self {
        [(spec.name.to_owned(), text.to_owned())].into_iter().chain(self.0.clone()).collect()
    }

    /// Returns each text that is given for an option, in order.
    pub(crate) fn texts(&self, spec: &Spec) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(name, _)| name == spec.name).map(|(_, text)| text.as_str())
    }

    pub(crate) fn has(&self, spec: &Spec) -> bool {
        self.texts(spec).any(|text| spec.value.is_some() || !text.eq_ignore_ascii_case("false"))
    }

    /// Returns an option's value, or `None` if it is not given. `parse` returns the reason why a
    /// text is refused.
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

    /// Calls a builder method of `target` with each text of an option, and blames the option for
    /// the method's errors.
    pub(crate) fn apply<T>(
        &self,
        spec: &Spec,
        target: T,
        method: impl Fn(T, &str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.texts(spec).try_fold(target, method).map_err(|error| error.in_option(spec.name))
    }
}
