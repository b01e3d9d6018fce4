//! What the editor's page can ask for. `scripts/server.js` is the other side.

use std::{
    io,
    sync::{Mutex, MutexGuard, atomic::AtomicUsize},
};

use serde::{Deserialize, Serialize};

use super::{
    document::{Contents, Document},
    http::Reply,
};
use crate::{
    analysis::Analysis,
    board::Board,
    design::{
        EditKind,
        hints::{self, Prospect},
    },
    error::{Error, ErrorKind},
    export::{
        ReportFile,
        page::{LiveAnalysis, editor_page},
        write_board_svg,
    },
    input::Symbols,
    limits::{Budget, Cancel},
    rewrite::entries,
    runner::Runner,
};

/// More states than this would keep the page waiting for over a second.
const MAX_LIVE_STATES: usize = 1_000_000;
/// The most states and tiles that trying edits may take, judged by the board's own.
const MAX_HINT_WORK: usize = 20_000_000;

pub(in crate::cli) struct Api {
    document: Option<Document>,
    symbols: Symbols,
    /// The board to start from where there is no file or no board in it, and the level to open.
    first_board: Board,
    first_level: usize,
    max_states: usize,
    /// The switch of the work on the latest edit.
    latest: Mutex<Cancel>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Call {
    /// A board: in judge format, or for `read` in any form.
    text: String,
    version: String,
    level: usize,
}

#[derive(Serialize)]
struct Opening {
    file: Option<Contents>,
    level: usize,
    layout: String,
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
    fn of(Prospect { edit, optimal_moves, .. }: &Prospect) -> Self {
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

    fn to_apply(prospect: &Prospect) -> Self {
        Self { layout: Some(prospect.board.layout()), ..Self::of(prospect) }
    }
}

impl Reply {
    fn file(media_type: &'static str, write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Self {
        let mut body = Vec::new();
        match write(&mut body) {
            Ok(()) => Self { status: 200, media_type, body },
            Err(error) => Self::refusal(500, &error.to_string()),
        }
    }

    /// A board that is unfinished or too large is an everyday answer, and no failure of HTTP.
    fn json<T: Serialize>(outcome: &Result<T, Problem>) -> Self {
        Self::file("application/json", |body| Ok(serde_json::to_writer(body, &outcome)?))
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Problem {
    message: String,
    is_too_large: bool,
    is_cancelled: bool,
}

impl Problem {
    fn new(error: &Error, message: String) -> Self {
        Self {
            message,
            is_too_large: error.is_lack_of_room(),
            is_cancelled: error.kind() == ErrorKind::Cancelled,
        }
    }

    /// For text of the user's own, where the line and the advice mean something.
    fn in_text(error: &Error) -> Self {
        Self::new(error, error.help().map_or(error.to_string(), |help| format!("{error}; {help}")))
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self::new(&error, error.cause().to_owned())
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

impl Api {
    pub fn new(
        document: Option<Document>,
        symbols: Symbols,
        first_board: Board,
        first_level: usize,
        max_states: usize,
    ) -> Self {
        Self { document, symbols, first_board, first_level, max_states, latest: Mutex::default() }
    }

    pub(super) fn page(&self) -> Reply {
        Reply::file("text/html; charset=utf-8", |body| {
            editor_page().map(|page| *body = page.into())
        })
    }

    pub(super) fn call(&self, route: &str, body: &[u8]) -> Reply {
        let call: Call = match serde_json::from_slice(body) {
            Ok(call) => call,
            Err(error) => return Reply::refusal(400, &error.to_string()),
        };
        match route {
            "open" => Reply::json(&self.open()),
            "read" => Reply::json(&self.read(&call.text)),
            "analyze" => Reply::json(&self.analyze(&call.text)),
            "hints" => Reply::json(&self.hints(&call.text)),
            "save" => Reply::json(&self.save(&call)),
            "picture" => Reply::json(&self.picture(&call.text)),
            "report" => Reply::json(&self.report(&call.text)),
            _ => Reply::refusal(404, "there is no such call"),
        }
    }

    fn open(&self) -> Result<Opening, Problem> {
        let file = self.document.as_ref().map(Document::read).transpose()?;
        Ok(Opening { file, level: self.first_level, layout: self.first_board.layout() })
    }

    fn read(&self, text: &str) -> Result<Pasted, Problem> {
        let (entries, warnings) = entries(text.as_bytes(), &self.symbols);
        match &entries[..] {
            [entry] => Ok(Pasted {
                layout: entry.board.as_ref().map(Board::layout).map_err(Problem::in_text)?,
                warnings: warnings.iter().map(ToString::to_string).collect(),
            }),
            several => {
                Err(Error::invalid(format!("the text holds {} boards; paste one", several.len()))
                    .into())
            }
        }
    }

    fn live_budget<'a>(&self, cancel: &'a Cancel) -> Budget<'a> {
        Budget::new(self.max_states.min(MAX_LIVE_STATES)).until(cancel)
    }

    /// Cancels the work on every earlier edit.
    fn analyze(&self, text: &str) -> Result<LiveAnalysis, Problem> {
        let cancel = Cancel::new();
        std::mem::replace(&mut *locked(&self.latest), cancel.clone()).cancel();
        let budget = self.live_budget(&cancel);
        // With no budget for it, the model player is left out where it would take seconds.
        let analysis = Analysis::of(&text.parse()?, budget)?.with_player_budget(0);
        analysis.ensure_room_to_measure()?;
        budget.check_cancelled()?;
        Ok(LiveAnalysis::new(&analysis).map_err(Error::unreadable)?)
    }

    fn hints(&self, text: &str) -> Result<Hints, Problem> {
        let cancel = locked(&self.latest).clone();
        let board: Board = text.parse()?;
        let analysis = Analysis::of(&board, self.live_budget(&cancel))?;
        let affordable = MAX_HINT_WORK / (analysis.states() + board.terrain().ground().len());
        let runner = Runner { budget: self.live_budget(&cancel), done: &AtomicUsize::new(0) };
        let prospects = |kinds: &[EditKind]| match hints::count_edits(&board, kinds, affordable)
            <= affordable
        {
            true => hints::prospects(&board, kinds, runner).map(Some),
            false => Ok(None),
        };
        let moves = analysis.optimal_moves();
        let safe = analysis.dead_ends() == 0;
        let toggles =
            prospects(&hints::toggles(&board))?.map(|all| all.iter().map(Hint::of).collect());
        let best = prospects(&EditKind::all_for(&board))?.map(|all| Best {
            longest: hints::longest(&all, moves).map(Hint::to_apply),
            safest: hints::without_dead_ends(&all).filter(|_| !safe).map(Hint::to_apply),
            safe,
        });
        Ok(Hints { moves, toggles, best })
    }

    fn save(&self, call: &Call) -> Result<Contents, Problem> {
        let document = self
            .document
            .as_ref()
            .ok_or_else(|| Error::invalid_request("the editor was started without a file"))?;
        Ok(document.save(&call.version, call.level, &call.text.parse()?)?)
    }

    fn picture(&self, text: &str) -> Result<String, Problem> {
        let board: Board = text.parse()?;
        Ok(written(|out| write_board_svg(&board, out))?)
    }

    fn report(&self, text: &str) -> Result<String, Problem> {
        let analysis = Analysis::of(&text.parse()?, Budget::new(self.max_states))?;
        analysis.measure_all()?;
        Ok(written(|out| ReportFile::Html.write(&analysis, out))?)
    }
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<String, Error> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(Error::unreadable)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
