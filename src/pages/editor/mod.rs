//! The editor's page, and the answers to its requests about a board. `scripts/server.js` sends
//! those requests.

mod hints;
mod page;

use std::{
    collections::HashMap,
    io,
    sync::{Mutex, MutexGuard, PoisonError},
};

use serde::Serialize;

use hints::TriedEdit;
use page::{LiveAnalysis, editor_page};

use super::markup;
use crate::{
    analysis::Analysis,
    board::{Board, BoardLimits, EditKind, count_edits},
    budget::{Budget, Cancel},
    error::Error,
    export::BoardPicture,
    folders::ReportFile,
    options::Spelling,
    text::{Symbols, rewrite::entries},
};

/// The state limit of the analysis that follows each edit. More states would keep the page waiting
/// for over a second.
const MAX_LIVE_STATES: usize = 1_000_000;
/// The limit on the work of trying one set of edits. The work is estimated as the number of edits
/// times the sum of the unedited board's states and tiles.
const MAX_HINT_WORK: usize = 20_000_000;

/// The level editor without its server or its file. [`LevelFile`](crate::LevelFile) saves a level.
#[derive(Debug)]
pub(crate) struct Editor {
    symbols: Symbols,
    max_states: usize,
    /// How an option is spelt in the advice that comes with an error in pasted text.
    spelling: Spelling,
    /// Maps each browser tab to the flag that cancels the work on its latest edit.
    latest: Mutex<HashMap<String, Cancel>>,
}

#[derive(Serialize)]
struct Pasted {
    layout: String,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Hints {
    /// The length of the unedited board's shortest solution, or `None` if it is unsolvable.
    moves: Option<usize>,
    /// The effect of changing each cell or thin wall, or `None` if there are too many edits to try.
    toggles: Option<Vec<Hint>>,
    /// The edits to suggest, or `None` if there are too many edits to try.
    best: Option<Best>,
}

#[derive(Serialize)]
struct Best {
    /// The edit that lengthens the solution most, if any edit lengthens it.
    longest: Option<Hint>,
    /// The edit with the longest solution among those that remove every dead end. It is `None` if
    /// no edit does so, or if the board is already `safe`.
    safest: Option<Hint>,
    /// Whether the unedited board has no dead ends.
    safe: bool,
}

/// One edit and its effect.
#[derive(Serialize)]
struct Hint {
    edit: &'static str,
    /// The row and column of the edit's cell, and of its second cell if it has one.
    cells: Vec<(usize, usize)>,
    /// The length of the shortest solution after the edit, or `None` if there is no solution.
    moves: Option<usize>,
    /// The edited board. It is sent only for an edit that the page offers to apply.
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<String>,
}

impl Hint {
    fn of(TriedEdit { edit, optimal_moves, .. }: &TriedEdit) -> Self {
        let cells = [Some(edit.cell()), edit.to_cell()]
            .into_iter()
            .flatten()
            .map(|cell| (cell.row(), cell.col()));
        Self {
            edit: edit.kind().name(),
            cells: cells.collect(),
            moves: *optimal_moves,
            layout: None,
        }
    }

    fn with_layout(tried: &TriedEdit) -> Self {
        Self { layout: Some(tried.board.layout()), ..Self::of(tried) }
    }
}

impl Editor {
    /// Creates an editor that reads pasted boards with `symbols`, and analyses no board of more
    /// than `max_states` states.
    pub fn new(symbols: Symbols, max_states: usize, spelling: Spelling) -> Self {
        Self { symbols, max_states, spelling, latest: Mutex::default() }
    }

    /// Returns the editor's page as HTML.
    ///
    /// # Errors
    ///
    /// Returns an [`io::Error`] if the template cannot be rendered.
    pub fn page() -> io::Result<String> {
        editor_page()
    }

    /// Answers the request named `question` with JSON, or returns `None` if no request has that
    /// name. `board` is the text of a board, and `tab` identifies the browser tab that is asking.
    pub fn answer(&self, question: &str, board: &str, tab: &str) -> Option<Result<String, Error>> {
        Some(match question {
            "read" => self.read(board).and_then(json),
            "analyze" => self.analyze(board, tab).and_then(json),
            "hints" => self.hints(board, tab).and_then(json),
            "picture" => picture(board).and_then(json),
            "report" => self.report(board).and_then(json),
            _ => return None,
        })
    }

    /// Returns the layout of a board that was read, or the reason why the page cannot edit it.
    pub fn layout_of(read: &Result<Board, Error>) -> Result<String, Error> {
        let board = read.as_ref().map_err(Error::clone)?;
        BoardLimits::SMALL.check(board).map(|()| board.layout())
    }

    /// Reads pasted `text`, which must hold exactly one board.
    fn read(&self, text: &str) -> Result<Pasted, Error> {
        let (entries, warnings) = entries(text.as_bytes(), &self.symbols);
        match &entries[..] {
            [entry] => Ok(Pasted {
                layout: Self::layout_of(&entry.board)
                    .map_err(|error| with_line_and_advice(&error, self.spelling))?,
                warnings: warnings.iter().map(ToString::to_string).collect(),
            }),
            several => {
                Err(Error::invalid(format!("the text holds {} boards; paste one", several.len())))
            }
        }
    }

    fn latest(&self) -> MutexGuard<'_, HashMap<String, Cancel>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn live_budget<'a>(&self, cancel: &'a Cancel) -> Budget<'a> {
        Budget::new(self.max_states.min(MAX_LIVE_STATES)).until(cancel)
    }

    /// Analyses the board in `text`, after cancelling the work on every earlier edit in `tab`.
    fn analyze(&self, text: &str, tab: &str) -> Result<LiveAnalysis, Error> {
        let cancel = Cancel::new();
        if let Some(earlier) = self.latest().insert(tab.to_owned(), cancel.clone()) {
            earlier.cancel();
        }
        let budget = self.live_budget(&cancel);
        // A player budget of 0 skips the model player on boards where it would take seconds.
        let analysis = Analysis::of(&text.parse()?, budget)?.with_player_budget(0);
        analysis.ensure_memory_to_measure()?;
        budget.check_cancelled()?;
        LiveAnalysis::new(&analysis).map_err(Error::unreadable)
    }

    /// Tries single edits on the board in `text`. The next analysis in `tab` cancels this work.
    fn hints(&self, text: &str, tab: &str) -> Result<Hints, Error> {
        let cancel = self.latest().get(tab).cloned().unwrap_or_default();
        let board: Board = text.parse()?;
        let budget = self.live_budget(&cancel);
        let analysis = Analysis::of(&board, budget)?;
        let affordable = MAX_HINT_WORK / (analysis.states() + board.terrain().ground().len());
        let try_edits = |kinds: &[EditKind]| {
            let is_affordable = count_edits(&board, kinds) <= affordable;
            is_affordable.then(|| hints::try_edits(&board, kinds, budget)).transpose()
        };
        let moves = analysis.optimal_moves();
        let safe = analysis.dead_ends() == 0;
        let toggles =
            try_edits(&hints::toggles(&board))?.map(|all| all.iter().map(Hint::of).collect());
        let best = try_edits(&EditKind::all_for(&board))?.map(|all| Best {
            longest: hints::longest(&all, moves).map(Hint::with_layout),
            safest: hints::without_dead_ends(&all).filter(|_| !safe).map(Hint::with_layout),
            safe,
        });
        Ok(Hints { moves, toggles, best })
    }

    fn report(&self, text: &str) -> Result<String, Error> {
        let analysis = Analysis::of(&text.parse()?, Budget::new(self.max_states))?;
        analysis.measure_as_shown()?;
        written(|out| ReportFile::Html.write(&analysis, out))
    }
}

fn picture(text: &str) -> Result<String, Error> {
    let board: Board = text.parse()?;
    written(|out| BoardPicture::new(&board).write_svg(out))
}

/// Returns `error` with its line number and its advice written into the message. The page shows
/// these only for pasted text, since the user never sees the text of a board that they have drawn.
fn with_line_and_advice(error: &Error, spelling: Spelling) -> Error {
    let advice = error.advice().map(|advice| format!("; {}", advice.spelled(spelling)));
    Error::new(error.kind(), format!("{error}{}", advice.unwrap_or_default()))
}

fn json(answer: impl Serialize) -> Result<String, Error> {
    written(|out| Ok(serde_json::to_writer(out, &answer)?))
}

fn written(write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> Result<String, Error> {
    markup(write).map_err(Error::unreadable)
}
