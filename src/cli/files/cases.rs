//! A folder of numbered test files, which never overwrite an existing file.

use std::{fs, io::Write, path::Path};

use rayon::prelude::*;

use super::{
    old_files::{refusal, with_files_moved_away},
    staging::Staging,
};
use crate::cli::{console::Console, failure::Failure, signals};

pub(in crate::cli) struct CaseFolder {
    staging: Staging,
    /// A file name for each extension of each case. The numbers are padded to one width, so that
    /// the names sort in order.
    names: Vec<String>,
    force: bool,
}

impl CaseFolder {
    /// Prepares to write `count` cases in the folder `path`, each with a file for every one of
    /// `extensions`. Unless `force` is set, fails before the work starts if one of the names is
    /// taken.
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

    /// Returns the names that are already taken. Fails if there are any and `force` is not set.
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

    /// Writes all of the files or none. `texts` has the contents for each extension of each case,
    /// in order. It may hold fewer cases than were prepared.
    pub fn write(&self, texts: &[String], console: &Console) -> Result<(), Failure> {
        let names = &self.names[..texts.len()];
        let failure = |name: &str, error| Failure::cannot_write(&self.staging.target(name), &error);
        names.par_iter().zip(texts).try_for_each(|(name, text)| {
            // No file is replaced, so there is no need to sync thousands of small files to the
            // disk.
            let written =
                self.staging.create(name).and_then(|mut file| file.write_all(text.as_bytes()));
            written.map_err(|error| failure(name, error))
        })?;
        signals::defer();
        with_files_moved_away(self.staging.folder(), &self.names_to_clear()?, console, || {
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
