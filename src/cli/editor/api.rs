//! The calls that the editor's page can make. `pages/editor/scripts/server.js` is the client.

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
    /// The board to start from if there is no file, or if the file holds no board.
    pub first_board: Board,
    /// The index of the level to open first.
    pub first_level: usize,
}

/// The JSON body of a call. Each route uses only some of the fields.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Call {
    /// A board in judge format. For `read` it is a board in any form, and for `rename` it is a
    /// title.
    text: String,
    /// The title of a level that `save` adds.
    title: Option<String>,
    /// The version of the file that the page has seen.
    version: String,
    /// An identifier of the browser tab. A new analysis cancels only earlier ones from the same
    /// tab.
    tab: String,
    /// The index of the level to change. For `save`, the index after the last level adds a new one.
    level: usize,
    /// The index that `move` moves the level to.
    to: usize,
}

/// The answer to `open`: the file, the level to show, and the board to use if there is no level.
#[derive(Serialize)]
struct Opening {
    file: Option<Contents>,
    level: usize,
    layout: String,
}

/// The reason why a call failed. It is sent with status 200, because an unfinished or oversized
/// board is an everyday event and not an HTTP error.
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

    /// Answers the call named `route`, whose arguments are the JSON in `body`. The reply is `{"Ok":
    /// …}` or `{"Err": …}`, unless the route is unknown or the body is malformed.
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
