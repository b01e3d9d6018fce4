//! Adding, renaming, copying, moving and removing the levels of a text file.

use std::{ops::Range, path::Path};

use super::{LevelFile, Notation, Section};
use crate::{board::Board, error::Error, text::title_line};

/// The extensions of plain text and Markdown. A file with no extension counts as plain text.
const TEXT_EXTENSIONS: [&str; 5] = ["txt", "text", "in", "md", "markdown"];

/// The methods that rearrange levels return the new bytes of the file, and count levels from 0.
///
/// If a level has a heading of its own, the whole section under that heading belongs to the level.
/// Any other level consists of its board, and of a code fence and a one-line title if it shares
/// them with no other level. All other text stays where it is.
///
/// ```
/// use tiltgraph::{LevelFile, Symbols};
///
/// let symbols = Symbols::default();
/// let file = LevelFile::new(b"## One\nEasy.\nR.O/...\n\n## Two\nO.R/...\n", &symbols)?;
/// assert_eq!(file.with_title(1, "Last")?, b"## One\nEasy.\nR.O/...\n\n## Last\nO.R/...\n");
/// assert_eq!(file.with_moved(0, 1)?, b"## Two\nO.R/...\n\n## One\nEasy.\nR.O/...\n");
/// assert_eq!(file.without(0)?, b"## Two\nO.R/...\n");
/// assert!(file.with_copy(1)?.ends_with(b"## Two\nO.R/...\n\n## Two (copy)\nO.R/...\n"));
/// assert!(file.with_added(&"R./.O".parse()?, None)?.ends_with(b"## Level 3\nR./.O\n"));
/// assert!(file.named("levels.py".as_ref()).check_arranging().is_err());
/// # Ok::<(), tiltgraph::Error>(())
/// ```
///
/// Each method returns [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if the file is not
/// plain text or Markdown, or if the result would not read back as the intended levels.
impl LevelFile<'_> {
    /// Records the file's `path`, whose extension distinguishes text from source code and data.
    #[must_use]
    pub fn named(self, path: &Path) -> Self {
        let is_text =
            |extension| TEXT_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension));
        let has_text_name = path.extension().is_none_or(|end| end.to_str().is_some_and(is_text));
        Self { has_text_name, ..self }
    }

    /// Checks that the file is plain text or Markdown, in which levels can be arranged safely.
    pub fn check_arranging(&self) -> Result<(), Error> {
        self.check_encoding()?;
        let is_loose_code = |index: usize| self.is_in_code(index) && !self.is_fenced_section(index);
        let cause = if !self.has_text_name {
            "only a file of plain text or Markdown, named .txt or .md, can be rearranged safely"
        } else if self.bytes.starts_with(b"#!") || (0..self.levels.len()).any(is_loose_code) {
            "the levels are inside source code or data, which a change of whole lines would break"
        } else {
            return Ok(());
        };
        Err(Error::invalid_request(cause))
    }

    /// Adds `board` directly after the last level, with a heading and a fence like that level's. If
    /// the new level needs a heading and `title` is `None`, it is called `Level N`.
    pub fn with_added(&self, board: &Board, title: Option<&str>) -> Result<Vec<u8>, Error> {
        let (index, last) = (self.levels.len(), self.sections.last());
        // The first save of a new file can damage nothing, whatever the file is called.
        if !self.bytes.trim_ascii().is_empty() {
            self.check_arranging()?;
        }
        let numbered = format!("Level {}", index + 1);
        let title = title.or(last.filter(|last| last.has_heading).map(|_| numbered.as_str()));
        let mut expected = self.summaries();
        expected.push((title, Some(board)));

        let plain = Notation::plain(self.symbols, self.line_ending());
        let own = index.checked_sub(1).filter(|&last| !self.is_in_code(last));
        let own = own.and_then(|last| self.locate(last).ok()).map(|(_, notation)| notation);
        let notations = own.into_iter().flat_map(Notation::with_fallbacks).chain([plain]);
        let bodies = notations.map(|notation| self.fenced_like(last, &notation.write(board)));
        let texts = bodies.flat_map(|body| {
            let titles = title.map_or(vec![String::new()], |title| self.new_title_lines(title));
            titles.into_iter().map(move |lines| [lines.as_bytes(), &body].concat())
        });
        self.first_to_read_back(texts.flat_map(|text| self.insertions(index, &text)), &expected)
    }

    /// Sets the title of the level at `index`, or removes it if `title` is empty.
    pub fn with_title(&self, index: usize, title: &str) -> Result<Vec<u8>, Error> {
        let (section, title) = (self.section(index)?, title.trim());
        if title.is_empty() && section.has_heading && self.has_notes(index) {
            return Err(Error::invalid_request("the text under its heading needs that heading"));
        }
        let mut expected = self.summaries();
        expected[index].0 = Some(title).filter(|title| !title.is_empty());
        let span = self.span(&section.lines);
        let texts = self.retitled(section, title);
        self.first_to_read_back(
            texts.iter().map(|text| self.spliced(span.clone(), text)),
            &expected,
        )
    }

    /// Inserts a copy of the level at `index` directly after that level.
    pub fn with_copy(&self, index: usize) -> Result<Vec<u8>, Error> {
        let section = self.section(index)?;
        let title = self.title(index).map(|title| format!("{title} (copy)"));
        let mut expected = self.summaries();
        expected.insert(index + 1, (title.as_deref(), expected[index].1));
        let texts = self.retitled(section, title.as_deref().unwrap_or_default());
        self.first_to_read_back(
            texts.iter().map(|text| self.inserted_after(section, text)),
            &expected,
        )
    }

    /// Moves the level at `from`, so that it ends up at `to`.
    pub fn with_moved(&self, from: usize, to: usize) -> Result<Vec<u8>, Error> {
        let (section, target) = (self.section(from)?, self.section(to)?);
        if from == to {
            return Ok(self.bytes.to_vec());
        }
        if section.shares_fence != target.shares_fence {
            return Err(Error::invalid_request(
                "it would move into or out of a code fence that holds other levels",
            ));
        }
        let mut expected = self.summaries();
        let moved = expected.remove(from);
        expected.insert(to, moved);
        let text = self.text_of(from)?;
        let written = self.cuts(section).into_iter().flat_map(|cut| {
            // The range to delete lies wholly before or wholly after the point of insertion.
            if from < to {
                let mut bytes = self.inserted_after(target, text);
                bytes.drain(cut);
                return vec![bytes];
            }
            let without_original = |mut bytes: Vec<u8>| {
                let added = bytes.len() - self.bytes.len();
                bytes.drain(cut.start + added..cut.end + added);
                bytes
            };
            self.inserted_before(target, text).map(without_original).into()
        });
        self.first_to_read_back(written, &expected)
    }

    /// Removes the level at `index`, which must not be the file's only level.
    pub fn without(&self, index: usize) -> Result<Vec<u8>, Error> {
        let section = self.section(index)?;
        if self.levels.len() == 1 {
            return Err(Error::invalid_request("it is the file's only level"));
        }
        let mut expected = self.summaries();
        expected.remove(index);
        self.first_to_read_back(self.cuts(section).map(|cut| self.spliced(cut, &[])), &expected)
    }

    /// Returns the text that [`without`](Self::without) would remove.
    pub fn text_of(&self, index: usize) -> Result<&[u8], Error> {
        Ok(&self.bytes[self.span(&self.section(index)?.lines)])
    }

    /// Inserts `text`, as returned by [`text_of`](Self::text_of), so that it becomes the level at
    /// `index`. If `index` is beyond the end, it becomes the last level.
    pub fn with_text(&self, index: usize, text: &[u8]) -> Result<Vec<u8>, Error> {
        self.check_arranging()?;
        let (index, inserted) = (index.min(self.levels.len()), LevelFile::new(text, self.symbols)?);
        let mut expected = self.summaries();
        expected.splice(index..index, inserted.summaries());
        self.first_to_read_back(self.insertions(index, text), &expected)
    }

    /// Returns the section of the level at `index`, or an error if moving or removing that level
    /// could affect other text.
    fn section(&self, index: usize) -> Result<&Section, Error> {
        self.check_arranging()?;
        let section = self.sections.get(index).ok_or_else(super::no_such_level)?;
        if !section.has_heading {
            self.check_saving(index)?;
        }
        Ok(section)
    }

    /// Returns whether the level at `index` is in source code: either its rows are literals, or the
    /// lines around it open and close a string or a bracket.
    fn is_in_code(&self, index: usize) -> bool {
        let level = &self.levels[index];
        let line = |number: u64| {
            self.lines
                .get((number as usize).wrapping_sub(1))
                .map(|span| self.bytes[span.clone()].trim_ascii())
        };
        let has_mark =
            |mark: Option<&u8>, marks: &[u8]| mark.is_some_and(|mark| marks.contains(mark));
        let (above, below) = (line(level.line() - 1), line(level.lines.end() + 1));
        let is_enclosed = has_mark(above.and_then(<[u8]>::last), b"\"'`([{\\")
            && has_mark(below.and_then(<[u8]>::first), b"\"'`)]}")
            && !below.is_some_and(|line| line.starts_with(b"```"));
        level.is_quoted || is_enclosed
    }

    /// Returns whether the level at `index` has both a heading and a code fence of its own.
    fn is_fenced_section(&self, index: usize) -> bool {
        self.sections[index].has_heading && self.sections[index].own_fence.is_some()
    }

    /// Returns whether a level's section has any text besides its title, its fence and its board.
    fn has_notes(&self, index: usize) -> bool {
        let (section, level) = (&self.sections[index], &self.levels[index]);
        let board = level.line() as usize - 1..*level.lines.end() as usize;
        let known = [
            section.title.as_ref().map(|title| &title.lines),
            section.own_fence.as_ref(),
            Some(&board),
        ];
        let is_known = |line: &usize| known.iter().flatten().any(|lines| lines.contains(line));
        section.lines.clone().any(|line| !is_known(&line) && !self.is_blank(line))
    }

    fn is_blank(&self, line: usize) -> bool {
        self.bytes[self.lines[line].clone()].trim_ascii().is_empty()
    }

    /// Returns the byte range of `lines`, without the last line's ending.
    fn span(&self, lines: &Range<usize>) -> Range<usize> {
        self.lines[lines.start].start..self.lines[lines.end - 1].end
    }

    /// Returns two line endings, which end a line and leave a blank line after it.
    fn gap(&self) -> Vec<u8> {
        self.line_ending().repeat(2).into_bytes()
    }

    fn inserted_after(&self, section: &Section, text: &[u8]) -> Vec<u8> {
        let end = self.span(&section.lines).end;
        self.spliced(end..end, &[&self.gap(), text].concat())
    }

    /// Returns two candidates for the file with `text` inserted before `section`. The second has a
    /// blank line above `text`, so that the prose before it does not become its title.
    fn inserted_before(&self, section: &Section, text: &[u8]) -> [Vec<u8>; 2] {
        let start = self.span(&section.lines).start;
        ["", self.line_ending()].map(|above| {
            self.spliced(start..start, &[above.as_bytes(), text, &self.gap()].concat())
        })
    }

    /// Returns the candidates for the file with `text` inserted as the level at `index`, best
    /// first.
    fn insertions(&self, index: usize, text: &[u8]) -> Vec<Vec<u8>> {
        match (self.sections.get(index), self.sections.last()) {
            (Some(next), _) => self.inserted_before(next, text).into(),
            (None, Some(last)) => vec![self.inserted_after(last, text)],
            (None, None) => {
                let above =
                    if self.bytes.trim_ascii().is_empty() { Vec::new() } else { self.gap() };
                vec![[self.bytes, &above, text, self.line_ending().as_bytes()].concat()]
            }
        }
    }

    /// Returns the text `board` inside a copy of the code fence of `model`. Returns `board`
    /// unchanged if `model` has no fence of its own.
    fn fenced_like(&self, model: Option<&Section>, board: &str) -> Vec<u8> {
        let Some(fence) = model.and_then(|model| model.own_fence.as_ref()) else {
            return board.into();
        };
        let line = |number: usize| &self.bytes[self.lines[number].clone()];
        [line(fence.start), board.as_bytes(), line(fence.end - 1)]
            .join(self.line_ending().as_bytes())
    }

    /// Returns the candidates for the lines that give `title` to a level that has none, best first.
    /// The best candidate imitates the last title in the file.
    fn new_title_lines(&self, title: &str) -> Vec<String> {
        let ending = self.line_ending();
        let like_last = self.sections.iter().rev().find_map(|model| {
            let old = model.title.as_ref()?;
            let is_spaced = old.lines.end < self.lines.len() && self.is_blank(old.lines.end);
            let lines = self.with_words(&old.lines, &old.text, title);
            Some(lines + &ending.repeat(1 + usize::from(is_spaced)))
        });
        // In Markdown, a `#` would make a heading whose section includes the levels below.
        let is_markdown = self.sections.iter().any(|section| section.own_fence.is_some());
        let plain = is_markdown.then(|| title.to_owned()).into_iter().chain([title_line(title)]);
        like_last.into_iter().chain(plain.map(|line| line + ending)).collect()
    }

    /// Returns the text of a title's `lines`, with the `new` words in place of the `old`.
    fn with_words(&self, lines: &Range<usize>, old: &str, new: &str) -> String {
        let text = String::from_utf8_lossy(&self.bytes[self.span(lines)]);
        text.replacen(old, &new.replace(char::is_control, " "), 1)
    }

    /// Returns the candidates for the text of `section` under `title`, or with its title removed if
    /// `title` is empty.
    fn retitled(&self, section: &Section, title: &str) -> Vec<Vec<u8>> {
        let (span, ending) = (self.span(&section.lines), self.line_ending());
        let (replaced, choices) = match &section.title {
            None if title.is_empty() => (span.start..span.start, vec![String::new()]),
            // A blank line keeps the new title from joining a paragraph above it.
            None => {
                let spaced = |lines: String| [lines.clone(), format!("{ending}{lines}")];
                (
                    span.start..span.start,
                    self.new_title_lines(title).into_iter().flat_map(spaced).collect(),
                )
            }
            Some(old) if title.is_empty() => {
                let lines = self.lines[old.lines.start].start..self.lines[old.lines.end].start;
                (lines, vec![String::new(), ending.to_owned()])
            }
            Some(old) => {
                let mut choices = vec![self.with_words(&old.lines, &old.text, title)];
                choices.extend((!section.has_heading).then(|| title_line(title)));
                (self.span(&old.lines), choices)
            }
        };
        let (before, after) =
            (&self.bytes[span.start..replaced.start], &self.bytes[replaced.end..span.end]);
        choices.iter().map(|lines| [before, lines.as_bytes(), after].concat()).collect()
    }

    /// Returns two candidates for the byte range to delete when `section` is removed. The first and
    /// better one includes the blank lines after the section, or those before it at the end of the
    /// file. The second is only the section's own text.
    fn cuts(&self, section: &Section) -> [Range<usize>; 2] {
        let own = self.span(&section.lines);
        let next = (section.lines.end..self.lines.len()).find(|&line| !self.is_blank(line));
        let previous = (0..section.lines.start).rfind(|&line| !self.is_blank(line));
        let with_blanks = match next {
            Some(next) => own.start..self.lines[next].start,
            None => previous.map_or(own.start, |previous| self.lines[previous].end)..own.end,
        };
        [with_blanks, own]
    }
}
