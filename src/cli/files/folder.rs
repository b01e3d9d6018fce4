//! A folder of files that belong together, such as a report: always one run's, whole.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use rayon::prelude::*;

use super::{
    old_files::{refusal, with_room_made},
    output::check_writable,
    ownership::{Checksummed, KINDS, Owner, RECORD, Record},
    staging::Staging,
};
use crate::cli::{console::Console, failure::Failure, signals};

/// What a run does with each of the names that are its own.
#[derive(Default)]
pub(in crate::cli) struct Names<'a> {
    pub written: Vec<&'a str>,
    /// Older ones of these are removed, if they are the program's.
    pub skipped: Vec<&'a str>,
    /// These are the user's from now on, whatever the record says.
    pub inputs: Vec<&'a str>,
}

pub(in crate::cli) struct Folder<'a> {
    staging: Staging,
    names: Names<'a>,
    force: bool,
}

/// What becomes of the files that are there.
#[derive(Default)]
struct Plan<'a> {
    record: Record,
    removed: Vec<&'a str>,
    moved_away: Vec<&'a str>,
}

impl<'a> Folder<'a> {
    /// Checks everything that can be checked before the long work.
    pub fn prepare(path: &Path, names: Names<'a>, force: bool) -> Result<Self, Failure> {
        let failure = |error| Failure::cannot_write(path, &error);
        let folder = Self { staging: Staging::for_folder(path).map_err(failure)?, names, force };
        let _alone = folder.staging.lock_folder().map_err(failure)?;
        folder.plan()?;
        Ok(folder)
    }

    pub fn will_write(&self, name: &str) -> bool {
        self.names.written.contains(&name)
    }

    /// Whether a file of any name that it will write is there.
    pub fn replaces_any(&self) -> bool {
        self.names.written.iter().any(|name| self.holds(name))
    }

    fn holds(&self, name: &str) -> bool {
        fs::symlink_metadata(self.staging.target(name)).is_ok()
    }

    fn plan(&self) -> Result<Plan<'a>, Failure> {
        let (folder, Names { written, skipped, inputs }) = (self.staging.folder(), &self.names);
        let record = Record::of(folder);
        let own_kind = KINDS.iter().find(|kind| {
            [written, skipped, inputs].iter().any(|names| names.contains(&kind.boards))
        });
        let is_unrecorded =
            record.is_none() && own_kind.is_some_and(|kind| kind.is_plainly_in(folder));
        let mut plan = Plan { record: record.unwrap_or_default(), ..Plan::default() };
        for &name in written.iter().chain(skipped).filter(|name| self.holds(name)) {
            let is_input = inputs.contains(&name);
            match self.check_replaceable(name, &plan.record) {
                Ok(()) if self.will_write(name) => {}
                Ok(()) => plan.removed.push(name),
                Err(_) if is_unrecorded && !is_input => plan.moved_away.push(name),
                Err(_) if !self.will_write(name) => {}
                Err(_) if self.force => plan.moved_away.push(name),
                Err(failure) => return Err(failure),
            }
        }
        for name in skipped.iter().chain(inputs) {
            plan.record.files.remove(*name);
        }
        Ok(plan)
    }

    fn check_replaceable(&self, name: &str, record: &Record) -> Result<(), Failure> {
        let path = self.staging.target(name);
        let cause = match record.owner(self.staging.folder(), name) {
            _ if self.names.inputs.contains(&name) => "it is an input".to_owned(),
            _ if path.is_dir() => "it is a folder".to_owned(),
            Owner::User => "it is not in a report folder as one of its own files".to_owned(),
            Owner::Edited => "it has been changed since it was written".to_owned(),
            Owner::Program => match check_writable(&path) {
                Ok(()) => return Ok(()),
                Err(error) => error.to_string(),
            },
        };
        Err(refusal(&path, &cause))
    }

    /// Writes the files side by side, and then puts them all in place or none.
    pub fn write(
        self,
        console: &Console,
        write: impl Fn(&str, &mut dyn Write) -> io::Result<()> + Sync,
    ) -> Result<(), Failure> {
        let failure = |name: &str, error| Failure::cannot_write(&self.staging.target(name), &error);
        let write_one = |&name: &&str| {
            let written = self.staging.write(name, |file| {
                let mut out = Checksummed::new(file);
                write(name, &mut out)?;
                Ok((name.to_owned(), out.checksum()))
            });
            written.map_err(|error| failure(name, error))
        };
        // Gathering them all first makes the error that of the first name, on any threads.
        let checksums: Vec<Result<_, Failure>> =
            self.names.written.par_iter().with_max_len(1).map(write_one).collect();
        let checksums: Vec<(String, String)> = checksums.into_iter().collect::<Result<_, _>>()?;

        // The user or another run may have been here during the work.
        let alone = self.staging.lock_folder().map_err(|error| failure("", error))?;
        let Plan { mut record, removed, moved_away } = self.plan()?;
        record.files.extend(checksums);
        self.staging
            .write(RECORD, |file| writeln!(file, "{}", serde_json::to_string_pretty(&record)?))
            .map_err(|error| failure(RECORD, error))?;

        signals::hold_back();
        with_room_made(self.staging.folder(), &moved_away, console, || {
            let swapped = self.staging.commit_together(&self.names.written, &removed, &alone);
            swapped.map_err(|failed| failure(&failed.name, failed.error))
        })
    }
}
