//! `tiltgraph edit`: serves the level editor, and opens it in a browser.

use std::{io::Write, path::PathBuf};

use crate::{cli::flags::flag, pages::Editor};
use crate::{
    cli::{
        Context,
        commands::EndHelp,
        editor::{Api, Document, Server, usual_port},
        failure::Failure,
        source::{EXAMPLE, SymbolArgs},
    },
    options::parse::number,
    support::wording::counted,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph edit level.txt             a new file is made when you first save
  tiltgraph edit pack.txt --board 7";

#[derive(clap::Args)]
#[command(end_help_with = EXAMPLES)]
pub struct Edit {
    /// The file of one or more boards to edit. Without a file, you can download a level but not
    /// save it
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Start from the built-in board, which is also the default without FILE
    #[arg(long, conflicts_with = "file")]
    example: bool,

    /// Open board N of the file first, counting from 1
    #[arg(long, value_name = "N", requires = "file", value_parser = number(1..=usize::MAX))]
    board: Option<usize>,

    /// The port to listen on at 127.0.0.1 [default: one derived from the file's path, if it is
    /// free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    symbols: SymbolArgs,
}

impl Edit {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let document = self.file.clone().map(|path| Document::new(path, self.symbols.get()));
        let level = self.board.unwrap_or(1);
        if let Some(document) = &document {
            let name = document.path.display().to_string();
            let levels = document.read().map_err(|failure| failure.about(&name))?.levels.len();
            if level > levels.max(1) {
                return Err(Failure::bad_input(format!(
                    "there is no board {level}: {name} holds {}",
                    counted(levels, "board")
                )));
            }
        }
        let server = self.bind(document.as_ref(), context)?;
        let api = Api {
            editor: Editor::new(self.symbols.get(), context.budget.max_states(), flag),
            document,
            first_board: EXAMPLE.parse()?,
            first_level: level - 1,
        };

        let address = server.address();
        let mut out = context.console.stdout();
        writeln!(out, "{address}").and_then(|()| out.flush())?;
        context.console.note("the editor is at that address until you press Ctrl-C");
        if !self.no_open {
            // This needs a thread, because a browser that runs in the terminal does not return
            // until it is closed. If there is no browser, the user can still copy the address.
            std::thread::spawn(move || open::that(&address));
        }
        server.serve(&api)
    }

    /// Listens on `--port` if it is given. Otherwise uses the usual port for `document`, or any
    /// free port if that one is taken.
    fn bind(&self, document: Option<&Document>, context: &Context) -> Result<Server, Failure> {
        let usual = usual_port(document.map(Document::full_path).as_deref());
        let bound = match (Server::bind(self.port.unwrap_or(usual)), self.port) {
            (Err(_), None) => {
                context.console.note(&format!(
                    "port {usual} is taken, so unsaved work will not be restored when the editor next starts"
                ));
                Server::bind(0)
            }
            (bound, _) => bound,
        };
        bound.map_err(|error| {
            Failure::bad_input(format!("cannot serve the editor: {error}"))
                .with_help("give another --port, or leave that option out")
        })
    }
}
