//! A call's keywords, which the library reads as its options.

use pyo3::prelude::*;
use tiltgraph::options::{Limits, Options, Settings};

use crate::errors::Fallible;

/// Pairs of a keyword and a text, as `tiltgraph._options.texts` makes them.
#[derive(FromPyObject)]
pub struct Keywords(Vec<(String, String)>);

impl Keywords {
    pub fn options(&self) -> Options {
        self.0.iter().cloned().collect()
    }

    pub fn limits(&self) -> Fallible<Limits> {
        Ok(Limits::from_options(&self.options())?)
    }

    pub fn settings(&self) -> Fallible<Settings> {
        Ok(Settings::from_options(&self.options())?)
    }
}

/// Writes an option as a user would type it, such as `symbols="floor=space"`.
pub fn keyword(name: &str, value: Option<&str>) -> String {
    match value {
        Some(value) => format!("{name}={value:?}"),
        None => format!("`{name}=`"),
    }
}
