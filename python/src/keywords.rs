//! The keyword arguments of a call, which the library parses as its options.

use pyo3::prelude::*;
use tiltgraph::options::{Limits, Options, Settings};

use crate::errors::Fallible;

/// Pairs of a keyword and its value as text, which `tiltgraph._options.texts` makes.
#[derive(FromPyObject)]
pub struct Keywords(Vec<(String, String)>);

impl Keywords {
    pub fn options(&self) -> Options {
        self.0.iter().cloned().collect()
    }

    pub fn limits(&self) -> Fallible<Limits> {
        Ok(Limits::from_options(&self.options())?)
    }

    /// Returns whether any of the keywords that change the measures is given.
    pub fn has_settings(&self) -> bool {
        self.0.iter().any(|(name, _)| Settings::OPTIONS.iter().any(|spec| spec.name == name))
    }

    pub fn settings(&self) -> Fallible<Settings> {
        Ok(Settings::from_options(&self.options())?)
    }
}

/// Returns the option `name` with its `value` as a Python user would type it, such as
/// `symbols="floor=space"`.
pub fn keyword(name: &str, value: Option<&str>) -> String {
    match value {
        Some(value) => format!("{name}={value:?}"),
        None => format!("`{name}=`"),
    }
}
