//! Advice that may point a user to an option.

use crate::support::wording::listed_with;

/// A function that formats an option's `name`, and its `value` if there is one, as the user of one
/// front end would type them: as a flag on the command line, or as a keyword in Python.
pub type Spelling = fn(name: &str, value: Option<&str>) -> String;

/// A sentence that tells a user what to do, and the names of the options that do it.
#[derive(Clone, Debug)]
pub struct Advice {
    /// The sentence. It must read well both by itself and followed by "with" and the options.
    pub(crate) text: String,
    options: Vec<&'static str>,
    /// The value to give to the option, if the advice is about one particular value.
    value: Option<String>,
}

impl<Text: Into<String>> From<Text> for Advice {
    fn from(text: Text) -> Self {
        Self { text: text.into(), options: Vec::new(), value: None }
    }
}

impl Advice {
    /// Creates advice that the user can follow by setting any one of `options`.
    pub(crate) fn with(text: impl Into<String>, options: &[&'static str]) -> Self {
        Self { options: options.to_vec(), ..text.into().into() }
    }

    /// Creates advice that the user can follow by setting `option` to `value`.
    pub(crate) fn with_value(text: impl Into<String>, option: &'static str, value: &str) -> Self {
        Self { value: Some(value.to_owned()), ..Self::with(text, &[option]) }
    }

    /// Returns the sentence, followed by its options as `spelling` formats them.
    pub fn spelled(&self, spelling: Spelling) -> String {
        let spell = |name: &&str| spelling(name, self.value.as_deref());
        match listed_with(&Vec::from_iter(self.options.iter().map(spell)), "or") {
            options if options.is_empty() => self.text.clone(),
            options => format!("{} with {options}", self.text),
        }
    }
}
