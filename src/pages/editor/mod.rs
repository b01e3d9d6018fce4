//! The editor's page, and what it asks about a board. `scripts/server.js` is the other side.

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
    board::{Board, EditKind},
    budget::{Budget, Cancel},
    error::Error,
    export::BoardPicture,
    folders::ReportFile,
    options::Spelling,
    text::{Symbols, rewrite::entries},
};

/// More states than this would keep the page waiting for over a second.
const MAX_LIVE_STATES: usize = 1_000_000;
/// The most states and tiles that trying edits may take, judged by the board's own.
const MAX_HINT_WORK: usize = 20_000_000;

/// The level editor without its server or its file. [`LevelFile`](crate::LevelFile) saves a level.
#[derive(Debug)]
pub(crate) struct Editor {
    symbols: Symbols,
    max_states: usize,
    /// How advice about pasted text names an option.
    spelling: Spelling,
    /// For each browser tab, the switch that cancels the work on its latest edit.
    latest: Mutex<HashMap<String, Cancel>>,
}

#[derive(Serialize)]
struct Pasted {
    layout: String,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Hints {
    moves: Option<usize>,
    /// It is `None` if there are too many to try, and so is the next.
    toggles: Option<Vec<Hint>>,
    best: Option<Best>,
}

#[derive(Serialize)]
struct Best {
    longest: Option<Hint>,
    safest: Option<Hint>,
    safe: bool,
}

#[derive(Serialize)]
struct Hint {
    edit: &'static str,
    cells: Vec<(usize, usize)>,
    moves: Option<usize>,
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

    fn to_apply(tried: &TriedEdit) -> Self {
        Self { layout: Some(tried.board.layout()), ..Self::of(tried) }
    }
}

impl Editor {
    /// It reads pasted boards with `symbols`.
    pub fn new(symbols: Symbols, max_states: usize, spelling: Spelling) -> Self {
        Self { symbols, max_states, spelling, latest: Mutex::default() }
    }

    /// The whole page, as HTML.
    ///
    /// # Errors
    ///
    /// If its template cannot be filled in.
    pub fn page() -> io::Result<String> {
        editor_page()
    }

    /// The JSON for one of the page's questions about a board, or `None` if there is no such one.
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

    fn read(&self, text: &str) -> Result<Pasted, Error> {
        let (entries, warnings) = entries(text.as_bytes(), &self.symbols);
        match &entries[..] {
            [entry] => Ok(Pasted {
                layout: entry
                    .board
                    .as_ref()
                    .map(Board::layout)
                    .map_err(|error| in_full(error, self.spelling))?,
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

    /// Cancels the work on every earlier edit in the same tab.
    fn analyze(&self, text: &str, tab: &str) -> Result<LiveAnalysis, Error> {
        let cancel = Cancel::new();
        if let Some(earlier) = self.latest().insert(tab.to_owned(), cancel.clone()) {
            earlier.cancel();
        }
        let budget = self.live_budget(&cancel);
        // With no budget for it, the model player is left out where it would take seconds.
        let analysis = Analysis::of(&text.parse()?, budget)?.with_player_budget(0);
        analysis.ensure_memory_to_measure()?;
        budget.check_cancelled()?;
        LiveAnalysis::new(&analysis).map_err(Error::unreadable)
    }

    fn hints(&self, text: &str, tab: &str) -> Result<Hints, Error> {
        let cancel = self.latest().get(tab).cloned().unwrap_or_default();
        let board: Board = text.parse()?;
        let budget = self.live_budget(&cancel);
        let analysis = Analysis::of(&board, budget)?;
        let affordable = MAX_HINT_WORK / (analysis.states() + board.terrain().ground().len());
        let try_edits = |kinds: &[EditKind]| {
            let is_affordable = hints::count_edits(&board, kinds, affordable) <= affordable;
            is_affordable.then(|| hints::try_edits(&board, kinds, budget)).transpose()
        };
        let moves = analysis.optimal_moves();
        let safe = analysis.dead_ends() == 0;
        let toggles =
            try_edits(&hints::toggles(&board))?.map(|all| all.iter().map(Hint::of).collect());
        let best = try_edits(&EditKind::all_for(&board))?.map(|all| Best {
            longest: hints::longest(&all, moves).map(Hint::to_apply),
            safest: hints::without_dead_ends(&all).filter(|_| !safe).map(Hint::to_apply),
            safe,
        });
        Ok(Hints { moves, toggles, best })
    }

    fn report(&self, text: &str) -> Result<String, Error> {
        let analysis = Analysis::of(&text.parse()?, Budget::new(self.max_states))?;
        analysis.measure_all()?;
        written(|out| ReportFile::Html.write(&analysis, out))
    }
}

fn picture(text: &str) -> Result<String, Error> {
    let board: Board = text.parse()?;
    written(|out| BoardPicture::new(&board).write_svg(out))
}

/// For text of the user's own, where the line and the advice mean something.
fn in_full(error: &Error, spelling: Spelling) -> Error {
    let advice = error.advice().map(|advice| format!("; {}", advice.spelled(spelling)));
    Error::new(error.kind(), format!("{error}{}", advice.unwrap_or_default()))
}

fn json(answer: impl Serialize) -> Result<String, Error> {
    written(|out| Ok(serde_json::to_writer(out, &answer)?))
}

fn written(write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> Result<String, Error> {
    markup(write).map_err(Error::unreadable)
}
