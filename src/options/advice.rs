//! Advice that may point a user to an option.

use crate::support::wording::listed_with;

/// Writes an option's name, and perhaps a value, as the user of one front end would type them.
pub type Spelling = fn(name: &str, value: Option<&str>) -> String;

/// A sentence that tells a user what to do, and the options that do it.
#[derive(Clone, Debug)]
pub struct Advice {
    /// The sentence is complete without the options, and also when "with" and the options follow.
    pub(crate) text: String,
    options: Vec<&'static str>,
    value: Option<String>,
}

impl<Text: Into<String>> From<Text> for Advice {
    fn from(text: Text) -> Self {
        Self { text: text.into(), options: Vec::new(), value: None }
    }
}

impl Advice {
    /// Makes advice that any one of `options` carries out.
    pub(crate) fn with(text: impl Into<String>, options: &[&'static str]) -> Self {
        Self { options: options.to_vec(), ..text.into().into() }
    }

    /// Makes advice that `option` carries out when it is given `value`.
    pub(crate) fn with_value(text: impl Into<String>, option: &'static str, value: &str) -> Self {
        Self { value: Some(value.to_owned()), ..Self::with(text, &[option]) }
    }

    /// Returns the sentence, followed by its options as `spelling` writes them.
    pub fn spelled(&self, spelling: Spelling) -> String {
        let spell = |name: &&str| spelling(name, self.value.as_deref());
        match listed_with(&Vec::from_iter(self.options.iter().map(spell)), "or") {
            options if options.is_empty() => self.text.clone(),
            options => format!("{} with {options}", self.text),
        }
    }
}
