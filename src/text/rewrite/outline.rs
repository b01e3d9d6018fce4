//! Finds the lines of a text file that belong to each level, such as its title and its notes.
//!
//! Plain text is read as Markdown too. If a level has a heading of its own, the whole section under
//! that heading belongs to the level. Any other level consists of its board, and of a code fence
//! and a one-line title if it shares them with no other level.

use std::ops::Range;

use itertools::Itertools;

use crate::text::Entry;

/// The lines that are moved, copied or removed with a level. Line numbers count from 0.
#[derive(Clone, Debug)]
pub(super) struct Section {
    pub lines: Range<usize>,
    pub title: Option<Title>,
    /// Whether the title is a heading, and the section is everything under it.
    pub has_heading: bool,
    /// The lines of the code fence that holds this level and no other.
    pub own_fence: Option<Range<usize>>,
    /// Whether the level shares a code fence with other levels.
    pub shares_fence: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Title {
    pub text: String,
    /// The lines that the title takes: one, or two for an underlined heading.
    pub lines: Range<usize>,
}

struct Heading {
    /// The number of `#` marks, or 1 or 2 for an underlined heading. A heading ends every open
    /// section whose rank is the same or a higher number.
    rank: usize,
    title: Title,
    /// The lines of the heading itself and of everything under it.
    section: Range<usize>,
}

struct Outline<'a> {
    /// The text of each line, without white space at either end.
    lines: Vec<&'a str>,
    /// The lines of each level's board, in order.
    boards: Vec<Range<usize>>,
    /// The lines of each fenced code block, including the two fence lines, in order.
    fences: Vec<Range<usize>>,
}

/// Returns the section of each of `levels`, which were read from `lines`.
pub(super) fn sections(lines: &[impl AsRef<str>], levels: &[Entry]) -> Vec<Section> {
    let lines = lines.iter().map(|line| line.as_ref().trim()).collect_vec();
    let board = |level: &Entry| level.line() as usize - 1..*level.lines.end() as usize;
    let outline =
        Outline { fences: fences(&lines), boards: levels.iter().map(board).collect(), lines };
    let headings = outline.own_headings();
    let section = |(index, level)| outline.section(index, level, headings[index].as_ref());
    levels.iter().enumerate().map(section).collect()
}

fn fences(lines: &[&str]) -> Vec<Range<usize>> {
    let (mut fences, mut open) = (Vec::new(), None::<(usize, &str)>);
    for (number, line) in lines.iter().enumerate() {
        let line = line.trim_start_matches(['>', ' ']);
        let (marks, rest) = line.split_at(line.len() - line.trim_start_matches(['`', '~']).len());
        match open {
            None if marks.len() >= 3 && !rest.contains('`') => open = Some((number, marks)),
            Some((first, opening)) if marks.starts_with(opening) && rest.is_empty() => {
                fences.push(first..number + 1);
                open = None;
            }
            _ => {}
        }
    }
    fences
}

/// Returns the range in `ranges` that contains `line`. The ranges must be sorted and must not
/// overlap.
fn range_with(ranges: &[Range<usize>], line: usize) -> Option<&Range<usize>> {
    ranges
        .get(ranges.partition_point(|range| range.end <= line))
        .filter(|range| range.contains(&line))
}

impl Outline<'_> {
    /// Returns the indices of the levels whose boards start among `lines`.
    fn levels_in(&self, lines: &Range<usize>) -> Range<usize> {
        let first_from = |line| self.boards.partition_point(|board| board.start < line);
        first_from(lines.start)..first_from(lines.end)
    }

    /// Returns whether `line` has text, is not part of a board, and does not open or close a fence.
    fn is_prose(&self, line: usize) -> bool {
        let is_fence = |fence: &Range<usize>| line == fence.start || line + 1 == fence.end;
        self.lines.get(line).is_some_and(|text| !text.trim_start_matches(['>', ' ']).is_empty())
            && range_with(&self.boards, line).is_none()
            && !range_with(&self.fences, line).is_some_and(is_fence)
    }

    /// Returns the rank and the words of `line`, if it starts with `#` marks and a space.
    fn marked_heading(&self, line: usize) -> Option<(usize, &str)> {
        let text = self.lines.get(line).filter(|_| self.is_prose(line))?;
        let words = text.trim_start_matches('#');
        let rank = text.len() - words.len();
        // A heading may end with `#` marks after a space, but the `#` of `C#` is part of a word.
        let closed = words.trim_end_matches('#').strip_suffix(' ');
        (rank > 0 && words.starts_with(' ')).then(|| (rank, closed.unwrap_or(words).trim()))
    }

    /// Returns whether the prose on `line` does not continue a paragraph or comment from the line
    /// above.
    fn stands_alone(&self, line: usize) -> bool {
        let Some(above) = line.checked_sub(1).filter(|&above| self.is_prose(above)) else {
            return true;
        };
        let rank = |line| self.marked_heading(line).map(|(rank, _)| rank);
        rank(above) != rank(line)
    }

    fn heading(&self, line: usize) -> Option<Heading> {
        if !self.is_prose(line)
            || !self.stands_alone(line)
            || range_with(&self.fences, line).is_some()
        {
            return None;
        }
        let is_underlined = |mark| {
            self.lines
                .get(line + 1)
                .is_some_and(|under| under.len() > 1 && under.trim_matches(mark).is_empty())
        };
        let (rank, text, height) = match self.marked_heading(line) {
            // Consecutive lines with the same number of marks are a comment, and not headings.
            Some((rank, _)) if self.marked_heading(line + 1).is_some_and(|next| next.0 == rank) => {
                return None;
            }
            Some((rank, text)) => (rank, text, 1),
            None if is_underlined('=') => (1, self.lines[line], 2),
            None if is_underlined('-') => (2, self.lines[line], 2),
            None => return None,
        };
        let title = Title { text: text.to_owned(), lines: line..line + height };
        Some(Heading { rank, title, section: line..self.lines.len() })
    }

    fn headings(&self) -> Vec<Heading> {
        let (mut headings, mut open) = (Vec::<Heading>::new(), Vec::<usize>::new());
        for heading in (0..self.lines.len()).filter_map(|line| self.heading(line)) {
            while let Some(ended) = open.pop_if(|outer| headings[*outer].rank >= heading.rank) {
                headings[ended].section.end = heading.section.start;
            }
            open.push(headings.len());
            headings.push(heading);
        }
        headings
    }

    /// Returns, for each level, the heading whose section holds that level and no other.
    ///
    /// If nested headings qualify, the outermost is chosen, unless it is the document's title or
    /// another heading of its rank holds several levels. An inner heading is then preferred:
    ///
    /// ```text
    /// # World 1      holds two levels, so headings of rank 1 are groups
    /// ## Level 1     chosen, as the outermost heading with only this level
    /// ### Board
    /// ## Level 2     chosen
    /// # World 2      holds one level, but has the rank of a group
    /// ## Level 3     chosen
    /// ```
    fn own_headings(&self) -> Vec<Option<Heading>> {
        let headings = self.headings();
        let levels = |heading: &Heading| self.levels_in(&heading.section);
        let groups = headings.iter().filter(|heading| levels(heading).len() > 1);
        let mut group_ranks = groups.map(|heading| heading.rank).unique().collect_vec();
        if let Some(first) = headings
            .first()
            .filter(|first| first.rank == 1 && first.section.end == self.lines.len())
        {
            group_ranks.push(first.rank);
        }
        let mut own: Vec<Option<Heading>> = self.boards.iter().map(|_| None).collect();
        for heading in headings.into_iter().filter(|heading| levels(heading).len() == 1) {
            let chosen = &mut own[levels(&heading).start];
            if chosen.as_ref().is_none_or(|outer| group_ranks.contains(&outer.rank)) {
                *chosen = Some(heading);
            }
        }
        own
    }

    fn section(&self, index: usize, level: &Entry, heading: Option<&Heading>) -> Section {
        let board = &self.boards[index];
        let fence = range_with(&self.fences, board.start);
        let own_fence = fence.filter(|fence| self.levels_in(fence).len() == 1).cloned();
        let shares_fence = fence.is_some() && own_fence.is_none();
        let (lines, title) = match heading {
            Some(Heading { title, section, .. }) => {
                let last = section.clone().rfind(|&line| !self.lines[line].is_empty());
                (section.start..last.map_or(section.end, |last| last + 1), Some(title.clone()))
            }
            None => {
                let body = own_fence.clone().unwrap_or(board.clone());
                let title = self.title_line(level, board, &body);
                let start =
                    title.as_ref().map_or(body.start, |title| title.lines.start.min(body.start));
                (start..body.end, title)
            }
        };
        Section { lines, title, has_heading: heading.is_some(), own_fence, shares_fence }
    }

    /// Returns the title that the reader found for `level`, if its line stands alone and is
    /// directly above `board` or `body`. `body` is the lines of the board together with its own
    /// fence.
    fn title_line(
        &self,
        level: &Entry,
        board: &Range<usize>,
        body: &Range<usize>,
    ) -> Option<Title> {
        let text = level.title.clone()?;
        let line = [board.start, body.start]
            .into_iter()
            .filter_map(|start| start.checked_sub(1))
            .find(|&line| self.is_prose(line))?;
        // A heading above the fence must be shared with other levels. Otherwise it would be this
        // level's own heading, and this function would not be called.
        let is_shared_heading = line + 1 != board.start && self.marked_heading(line).is_some();
        (self.stands_alone(line) && !is_shared_heading)
            .then(|| Title { text, lines: line..line + 1 })
    }
}
