//! Renaming, copying, moving and removing the levels of a file.

use std::ops::Range;

use super::{Essence, LevelFile, essence, title_line};
use crate::error::Error;

/// The lines that go wherever a level does: its title, its board, and a code fence of its own.
struct Section {
    /// Without the last line's ending.
    bytes: Range<usize>,
    title: Option<Range<usize>>,
}

/// Each of these fails as [`with_level`](LevelFile::with_level) does, and takes levels from 0.
///
/// ```
/// use tiltgraph::{LevelFile, Symbols};
///
/// let symbols = Symbols::default();
/// let file = LevelFile::new(b"## One\nR.O/...\n\nO.R/...\n", &symbols)?;
/// assert_eq!(file.with_title(0, "First")?, b"## First\nR.O/...\n\nO.R/...\n");
/// assert_eq!(file.with_moved(0, 1)?, b"O.R/...\n\n## One\nR.O/...\n");
/// assert_eq!(file.without(0)?, b"O.R/...\n");
/// assert!(file.with_copy(0)?.starts_with(b"## One\nR.O/...\n\n## One (copy)\nR.O/...\n"));
/// # Ok::<(), tiltgraph::Error>(())
/// ```
impl LevelFile<'_> {
    /// The bytes with another title for a level, or with none if it is empty.
    ///
    /// # Errors
    ///
    /// [`InvalidRequest`](crate::ErrorKind::InvalidRequest), with the cause.
    pub fn with_title(&self, index: usize, title: &str) -> Result<Vec<u8>, Error> {
        let (section, title) = (self.section(index)?, title.trim());
        let mut expected = self.essences();
        expected[index].0 = Some(title).filter(|title| !title.is_empty());
        let texts = self.retitled(index, &section, title);
        self.first_to_read_back(
            texts.map(|text| self.spliced(section.bytes.clone(), &text)),
            &expected,
        )
    }

    /// The bytes with a copy of a level after it.
    ///
    /// # Errors
    ///
    /// As for [`with_title`](Self::with_title).
    pub fn with_copy(&self, index: usize) -> Result<Vec<u8>, Error> {
        let section = self.section(index)?;
        let title = self.levels[index].title.as_ref().map(|title| format!("{title} (copy)"));
        let mut expected = self.essences();
        expected.insert(index + 1, (title.as_deref(), expected[index].1));
        let texts = self.retitled(index, &section, title.as_deref().unwrap_or_default());
        let end = section.bytes.end;
        let written = texts.map(|text| self.spliced(end..end, &[self.gap(), text].concat()));
        self.first_to_read_back(written, &expected)
    }

    /// The bytes with a level in another place among the others.
    ///
    /// # Errors
    ///
    /// As for [`with_title`](Self::with_title).
    pub fn with_moved(&self, from: usize, to: usize) -> Result<Vec<u8>, Error> {
        let (section, target) = (self.section(from)?.bytes, self.section(to)?.bytes);
        let mut expected = self.essences();
        let moved = expected.remove(from);
        expected.insert(to, moved);
        if from == to {
            return Ok(self.bytes.to_vec());
        }
        let (bytes, text, gap) = (self.bytes, &self.bytes[section.clone()], self.gap());
        let written = self.cuts(&section).into_iter().flat_map(|cut| {
            // A blank line above keeps a line of prose from becoming its title.
            ["", self.line_ending()].map(|above| match from < to {
                true => [
                    &bytes[..cut.start],
                    &bytes[cut.end..target.end],
                    &gap,
                    text,
                    &bytes[target.end..],
                ]
                .concat(),
                false => [
                    &bytes[..target.start],
                    above.as_bytes(),
                    text,
                    &gap,
                    &bytes[target.start..cut.start],
                    &bytes[cut.end..],
                ]
                .concat(),
            })
        });
        self.first_to_read_back(written, &expected)
    }

    /// The bytes without a level, which must not be the only one.
    ///
    /// # Errors
    ///
    /// As for [`with_title`](Self::with_title).
    pub fn without(&self, index: usize) -> Result<Vec<u8>, Error> {
        let section = self.section(index)?;
        if self.levels.len() == 1 {
            return Err(Error::invalid_request("it is the file's only level"));
        }
        let mut expected = self.essences();
        expected.remove(index);
        self.first_to_read_back(
            self.cuts(&section.bytes).map(|cut| self.spliced(cut, &[])),
            &expected,
        )
    }

    fn essences(&self) -> Vec<Essence<'_>> {
        self.levels.iter().map(essence).collect()
    }

    /// What ends a line and leaves a blank one.
    fn gap(&self) -> Vec<u8> {
        self.line_ending().repeat(2).into_bytes()
    }

    fn section(&self, index: usize) -> Result<Section, Error> {
        let entry = self
            .levels
            .get(index)
            .ok_or_else(|| Error::invalid_request("the file has no such level"))?;
        self.check_saving(index)?;
        let text = |line: usize| {
            self.lines.get(line).map_or(&[][..], |span| self.bytes[span.clone()].trim_ascii())
        };
        let is_fence =
            |line: usize| text(line).starts_with(b"```") || text(line).starts_with(b"~~~");
        let (mut first, mut last) = (entry.line() as usize - 1, *entry.lines.end() as usize - 1);
        let title = entry
            .title
            .as_ref()
            .and_then(|_| (0..first).rfind(|&line| !text(line).is_empty() && !is_fence(line)));
        first = title.unwrap_or(first);
        let fences_inside = (first..last).filter(|&line| is_fence(line)).count();
        match (fences_inside, first.checked_sub(1).is_some_and(is_fence), is_fence(last + 1)) {
            (0, true, true) => (first, last) = (first - 1, last + 1),
            (0, ..) => {}
            (1, _, true) => last += 1,
            _ => {
                return Err(Error::invalid_request(
                    "its title stands outside a code fence that holds more",
                ));
            }
        }
        let bytes = self.lines[first].start..self.lines[last].end;
        Ok(Section { bytes, title: title.map(|line| self.lines[line].clone()) })
    }

    /// The section's text with a title: in the marks of the old one if that will do.
    fn retitled(&self, index: usize, section: &Section, title: &str) -> [Vec<u8>; 2] {
        let Range { start, end } = section.bytes;
        let (old, ending) = (section.title.clone().unwrap_or(start..start), self.line_ending());
        let after_old = self.bytes[old.end..end]
            .strip_prefix(ending.as_bytes())
            .unwrap_or(&self.bytes[old.end..end]);
        let old_line = String::from_utf8_lossy(&self.bytes[old.clone()]);
        let lines = match (title, self.levels[index].title.as_deref()) {
            // The blank line keeps the one above from becoming the title.
            ("", _) => [String::new(), ending.to_owned()],
            (_, Some(old)) => {
                [old_line.replacen(old, title, 1), title_line(title)].map(|line| line + ending)
            }
            (_, None) => [title_line(title), format!("{ending}{}", title_line(title))]
                .map(|line| line + ending),
        };
        lines.map(|line| [&self.bytes[start..old.start], line.as_bytes(), after_old].concat())
    }

    /// What to cut out to remove some lines: with the blank ones that part them from the next, or
    /// else with only their own text.
    fn cuts(&self, lines: &Range<usize>) -> [Range<usize>; 2] {
        let mut filled =
            self.lines.iter().filter(|line| !self.bytes[(*line).clone()].trim_ascii().is_empty());
        let before = filled.clone().rfind(|line| line.end < lines.start);
        let with_blanks = match (filled.find(|line| line.start > lines.end), before) {
            (Some(next), _) => lines.start..next.start,
            (None, before) => before.map_or(lines.start, |before| before.end)..lines.end,
        };
        [with_blanks, lines.clone()]
    }
}
