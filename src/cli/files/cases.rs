//! A folder of numbered test files, none of which replaces another.

use std::{fs, io::Write, path::Path};

use super::staging::Staging;
use crate::cli::{failure::Failure, signals};

pub(in crate::cli) struct CaseFolder {
    staging: Staging,
    /// All names have as many digits, so that they sort.
    digits: usize,
    extensions: &'static [&'static str],
}

impl CaseFolder {
    /// Refuses before the work if one of the names is taken.
    pub fn prepare(
        path: &Path,
        count: usize,
        extensions: &'static [&'static str],
    ) -> Result<Self, Failure> {
        let staging = Staging::new(path).map_err(|error| Failure::cannot_write(path, &error))?;
        let folder = Self { staging, digits: count.to_string().len().max(3), extensions };
        let taken = folder
            .names(count)
            .map(|name| folder.staging.target(name))
            .find(|path| fs::symlink_metadata(path).is_ok());
        match taken {
            Some(taken) => Err(Failure::bad_input(format!("will not replace {}", taken.display()))
                .with_help("give --out another folder, or move that out of the way")),
            None => Ok(folder),
        }
    }

    fn names(&self, count: usize) -> impl Iterator<Item = String> + '_ {
        let names = itertools::iproduct!(1..=count, self.extensions);
        names.map(|(number, extension)| {
            format!("{number:0digits$}.{extension}", digits = self.digits)
        })
    }

    /// `texts` has one for each extension of each case.
    pub fn write(&self, texts: &[String]) -> Result<(), Failure> {
        let names: Vec<String> = self.names(texts.len() / self.extensions.len()).collect();
        let failure = |name: &str, error| Failure::cannot_write(&self.staging.target(name), &error);
        for (name, text) in names.iter().zip(texts) {
            let written =
                self.staging.create(name).and_then(|mut file| file.write_all(text.as_bytes()));
            written.map_err(|error| failure(name, error))?;
        }
        signals::hold_back();
        for (done, name) in names.iter().enumerate() {
            if let Err(error) = self.staging.commit_new(name) {
                names[..done].iter().for_each(|own| _ = fs::remove_file(self.staging.target(own)));
                return Err(failure(name, error));
            }
        }
        Ok(())
    }
}
