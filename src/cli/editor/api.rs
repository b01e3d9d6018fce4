//! What the editor's page can ask for. `scripts/server.js` is the other side.

use serde::{Deserialize, Serialize};

use super::{
    document::{Contents, Document},
    history::Change,
    http::Reply,
};
use crate::{Board, Error, ErrorKind, cli::failure::Failure, pages::Editor};

pub(in crate::cli) struct Api {
    pub editor: Editor,
    pub document: Option<Document>,
    /// The board to start from where there is no file or no board in it, and the level to open.
    pub first_board: Board,
    pub first_level: usize,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Call {
    /// A board: in judge format, or for `read` in any form. For `rename`, a title.
    text: String,
    /// The title of a level that `save` adds.
    title: Option<String>,
    /// The version of the file that the page has seen.
    version: String,
    /// An identifier of the browser tab. A tab's analysis cancels only its own earlier ones.
    tab: String,
    /// These count from 0. To `save`, the level after the last is a new one.
    level: usize,
    to: usize,
}

#[derive(Serialize)]
struct Opening {
    file: Option<Contents>,
    level: usize,
    layout: String,
}

/// A board that is unfinished or too large is an everyday answer, and no failure of HTTP.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Problem {
    message: String,
    is_too_large: bool,
    is_cancelled: bool,
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self {
            message: error.cause().to_owned(),
            is_too_large: matches!(error.kind(), ErrorKind::TooManyStates | ErrorKind::OutOfMemory),
            is_cancelled: error.kind() == ErrorKind::Cancelled,
        }
    }
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        Self { message: failure.one_line(), ..Self::default() }
    }
}

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("it is plain data")
}

impl Api {
    pub(super) fn page(&self) -> Reply {
        match Editor::page() {
            Ok(page) => {
                Reply { status: 200, media_type: "text/html; charset=utf-8", body: page.into() }
            }
            Err(error) => Reply::refusal(500, &error.to_string()),
        }
    }

    pub(super) fn call(&self, route: &str, body: &[u8]) -> Reply {
        let call: Call = match serde_json::from_slice(body) {
            Ok(call) => call,
            Err(error) => return Reply::refusal(400, &error.to_string()),
        };
        let (level, text) = (call.level, &call.text);
        let change = |change: Change| self.change(&call.version, Some(&change));
        let answer = match route {
            "open" => self.open().map(json).map_err(Problem::from),
            "save" => text
                .parse()
                .map_err(Problem::from)
                .and_then(|board| change(Change::Save { level, board, title: call.title.clone() })),
            "add" => {
                text.parse().map_err(Problem::from).and_then(|board| change(Change::Add { board }))
            }
            "rename" => change(Change::Rename { level, title: text.clone() }),
            "duplicate" => change(Change::Duplicate { level }),
            "move" => change(Change::Move { from: level, to: call.to }),
            "delete" => change(Change::Delete { level }),
            "undo" => self.change(&call.version, None),
            _ => match self.editor.answer(route, text, &call.tab) {
                Some(answer) => answer.map_err(Problem::from),
                None => return Reply::refusal(404, "there is no such call"),
            },
        };
        let body = match answer {
            Ok(answer) => format!(r#"{{"Ok":{answer}}}"#),
            Err(problem) => format!(r#"{{"Err":{}}}"#, json(problem)),
        };
        Reply { status: 200, media_type: "application/json", body: body.into() }
    }

    fn open(&self) -> Result<Opening, Failure> {
        let file = self.document.as_ref().map(Document::read).transpose()?;
        Ok(Opening { file, level: self.first_level, layout: self.first_board.layout() })
    }

    fn change(&self, version: &str, change: Option<&Change>) -> Result<String, Problem> {
        let no_file = || Failure::usage("the editor was started without a file");
        let document = self.document.as_ref().ok_or_else(no_file)?;
        Ok(json(document.change(version, change)?))
    }
}
