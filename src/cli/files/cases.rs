//! A folder of numbered test files, none of which replaces another.

use std::{fs, io::Write, path::Path};

use rayon::prelude::*;

use super::{
    old_files::{refusal, with_room_made},
    staging::Staging,
};
use crate::cli::{console::Console, failure::Failure, signals};

pub(in crate::cli) struct CaseFolder {
    staging: Staging,
    /// For each extension of each case. All have as many digits, so that they sort.
    names: Vec<String>,
    force: bool,
}

impl CaseFolder {
    /// Without `force`, refuses before the work if one of the names is taken.
    pub fn prepare(
        path: &Path,
        count: usize,
        extensions: &[&str],
        force: bool,
    ) -> Result<Self, Failure> {
        let staging =
            Staging::for_folder(path).map_err(|error| Failure::cannot_write(path, &error))?;
        let digits = count.to_string().len().max(3);
        let names = itertools::iproduct!(1..=count, extensions)
            .map(|(number, extension)| format!("{number:0digits$}.{extension}"))
            .collect();
        let folder = Self { staging, names, force };
        folder.names_to_clear()?;
        Ok(folder)
    }

    fn names_to_clear(&self) -> Result<Vec<&str>, Failure> {
        let is_taken = |name: &&str| fs::symlink_metadata(self.staging.target(name)).is_ok();
        let taken: Vec<&str> = self.names.iter().map(String::as_str).filter(is_taken).collect();
        match taken.first() {
            Some(name) if !self.force => {
                Err(refusal(&self.staging.target(name), "that name is taken"))
            }
            _ => Ok(taken),
        }
    }

    /// `texts` has one for each extension of each case.
    pub fn write(&self, texts: &[String], console: &Console) -> Result<(), Failure> {
        let names = &self.names[..texts.len()];
        let failure = |name: &str, error| Failure::cannot_write(&self.staging.target(name), &error);
        names.par_iter().zip(texts).try_for_each(|(name, text)| {
            // Nothing is replaced, so thousands of small files need not each wait for the disk.
            let written =
                self.staging.create(name).and_then(|mut file| file.write_all(text.as_bytes()));
            written.map_err(|error| failure(name, error))
        })?;
        signals::hold_back();
        with_room_made(self.staging.folder(), &self.names_to_clear()?, console, || {
            for (done, name) in names.iter().enumerate() {
                if let Err(error) = self.staging.commit_new(name) {
                    for own in &names[..done] {
                        _ = fs::remove_file(self.staging.target(own));
                    }
                    return Err(failure(name, error));
                }
            }
            Ok(())
        })
    }
}
