//! A folder of files that belong together, such as a report: always one run's, whole.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use rayon::prelude::*;

use super::{
    output::check_writable,
    ownership::{Checksummed, MANIFEST, Owner, current_manifest, owner},
    staging::Staging,
};
use crate::{
    cli::{console::Console, failure::Failure, signals, source::Source},
    export::write_json,
};

pub(in crate::cli) struct Folder<'a> {
    staging: Staging,
    written: Vec<&'a str>,
    /// Older ones of these are removed, if they are the program's.
    skipped: Vec<&'a str>,
    /// Files that are input, which are the user's from now on.
    kept: Vec<&'a str>,
}

impl<'a> Folder<'a> {
    /// Checks everything that can be checked before the long work.
    pub fn prepare(
        path: &Path,
        names: &[&'a str],
        skipped: &[&str],
        inputs: &[&Source],
        console: &Console,
    ) -> Result<Self, Failure> {
        let staging = Staging::new(path).map_err(|error| Failure::cannot_write(path, &error))?;
        let mut folder =
            Self { staging, written: Vec::new(), skipped: Vec::new(), kept: Vec::new() };
        for &name in names {
            let target = folder.staging.target(name);
            if target.is_file() && inputs.iter().any(|input| input.is_file(&target)) {
                console.note(&format!("{} is the input, so it is kept as it is", target.display()));
                folder.kept.push(name);
            } else if skipped.contains(&name) {
                folder.skipped.push(name);
            } else {
                folder.written.push(name);
            }
        }
        let _alone =
            folder.staging.lock_folder().map_err(|error| Failure::cannot_write(path, &error))?;
        folder.check_replaceable()?;
        Ok(folder)
    }

    pub fn will_write(&self, name: &str) -> bool {
        self.written.contains(&name)
    }

    fn check_replaceable(&self) -> Result<(), Failure> {
        for &name in &self.written {
            let path = self.staging.target(name);
            let Ok(existing) = fs::symlink_metadata(&path) else { continue };
            let refusal = match owner(self.staging.folder(), name) {
                _ if existing.is_dir() => "it is a folder",
                Owner::User => "it is not in a report folder as one of its own files",
                Owner::Edited => "it has been changed since it was written",
                Owner::Program => {
                    check_writable(&path).map_err(|error| Failure::cannot_write(&path, &error))?;
                    continue;
                }
            };
            let failure =
                Failure::bad_input(format!("will not replace {}: {refusal}", path.display()));
            return Err(failure.with_help("give --out another folder, or move that out of the way"));
        }
        Ok(())
    }

    /// Writes the files side by side, and then puts them all in place or none.
    pub fn write(
        self,
        write: impl Fn(&str, &mut dyn Write) -> io::Result<()> + Sync,
    ) -> Result<(), Failure> {
        let failure = |name: &str, error| Failure::cannot_write(&self.staging.target(name), &error);
        let write_one = |name: &str| {
            let mut out = Checksummed::new(self.staging.create(name)?);
            write(name, &mut out)?;
            Ok((name.to_owned(), out.checksum()))
        };
        let written = self
            .written
            .par_iter()
            .with_max_len(1)
            .map(|name| write_one(name).map_err(|error| failure(name, error)));
        let checksums: Vec<Result<_, Failure>> = written.collect();
        let checksums: Vec<(String, String)> = checksums.into_iter().collect::<Result<_, _>>()?;

        // The user or another run may have been here during the work.
        let alone = self.staging.lock_folder().map_err(|error| failure("", error))?;
        self.check_replaceable()?;
        let folder = self.staging.folder();
        let is_removable = |name: &&str| {
            owner(folder, name) == Owner::Program && check_writable(&folder.join(name)).is_ok()
        };
        let removed: Vec<&str> = self.skipped.iter().copied().filter(is_removable).collect();
        let mut manifest = current_manifest(folder, &self.written);
        manifest.files.retain(|name, _| {
            !self.kept.contains(&name.as_str()) && !self.skipped.contains(&name.as_str())
        });
        manifest.files.extend(checksums);
        self.staging
            .create(MANIFEST)
            .and_then(|out| write_json(&manifest, out))
            .map_err(|error| failure(MANIFEST, error))?;

        signals::hold_back();
        let new = [&self.written[..], &[MANIFEST]].concat();
        self.staging
            .commit_together(&new, &removed, &alone)
            .map_err(|failed| failure(&failed.name, failed.error))
    }
}
