//! `analyze --out`: which files may be replaced, and replacing them all or none.

use std::{
    fs::{self, File},
    io::{BufReader, Read},
    path::Path,
};

use rayon::prelude::*;

use super::{console::Console, failure::Failure, source::Source, staging::Staging};
use crate::{analysis::Analysis, export::ReportFile};

/// Far more than any summary needs. A larger file is someone else's.
const MAX_SUMMARY_BYTES: u64 = 16 << 20;

pub(super) fn is_report_folder(folder: &Path) -> bool {
    let path = folder.join(ReportFile::Summary.name());
    let Some(file) = path.is_file().then(|| File::open(path).ok()).flatten() else { return false };
    let summary = serde_json::from_reader::<_, serde_json::Value>(BufReader::new(
        file.take(MAX_SUMMARY_BYTES),
    ));
    summary.is_ok_and(|summary| summary.get("format_version").is_some())
}

pub(super) struct ReportFolder {
    staging: Staging,
    files: Vec<ReportFile>,
}

impl ReportFolder {
    /// Checks everything that can be checked before the long work.
    pub fn prepare(folder: &Path, input: &Source, console: &Console) -> Result<Self, Failure> {
        let is_ours = is_report_folder(folder);
        let mut files = Vec::new();
        for &file in ReportFile::ALL {
            let path = folder.join(file.name());
            let refusal = match fs::symlink_metadata(&path) {
                Ok(_) if input.is_file(&path) => {
                    console
                        .note(&format!("{} is the input, so it is kept as it is", path.display()));
                    continue;
                }
                Ok(existing) if existing.is_dir() => "it is a folder",
                Ok(_) if !is_ours => "it is not in a report folder",
                _ => {
                    files.push(file);
                    continue;
                }
            };
            let failure =
                Failure::bad_input(format!("will not replace {}: {refusal}", path.display()));
            return Err(failure.with_help("give --out another folder, or move that out of the way"));
        }
        let staging =
            Staging::new(folder).map_err(|error| Failure::cannot_write(folder, &error))?;
        Ok(Self { staging, files })
    }

    pub fn write(self, analysis: &Analysis, title: Option<&str>) -> Result<(), Failure> {
        let failure = |file: ReportFile, error| {
            Failure::cannot_write(&self.staging.target(file.name()), &error)
        };
        let write = |&file: &ReportFile| {
            let written = self
                .staging
                .create(file.name())
                .and_then(|mut out| file.write_named(analysis, title, &mut out));
            written.map_err(|error| failure(file, error))
        };
        let written: Vec<_> = self.files.par_iter().with_max_len(1).map(write).collect();
        written.into_iter().collect::<Result<(), _>>()?;
        // The summary is first, so the folder is known as a report folder once it has any file.
        self.files.iter().try_for_each(|&file| {
            self.staging.commit(file.name()).map_err(|error| failure(file, error))
        })
    }
}
