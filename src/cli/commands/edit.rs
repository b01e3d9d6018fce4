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
    /// The board or pack to edit. Without it, a level can only be downloaded
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Start from the built-in board, as without FILE
    #[arg(long, conflicts_with = "file")]
    example: bool,

    /// Which board of the file to open first, from 1
    #[arg(long, value_name = "N", requires = "file", value_parser = number(1..=usize::MAX))]
    board: Option<usize>,

    /// The port on 127.0.0.1 [default: the same for each file, if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Only print the address, and open no browser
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
            // A browser in the terminal would not return until it is closed. If there is none at
            // all, the address is still there to copy.
            std::thread::spawn(move || open::that(&address));
        }
        server.serve(&api)
    }

    fn bind(&self, document: Option<&Document>, context: &Context) -> Result<Server, Failure> {
        let usual = usual_port(document.map(Document::full_path).as_deref());
        let bound = match (Server::bind(self.port.unwrap_or(usual)), self.port) {
            (Err(_), None) => {
                context.console.note(&format!(
                    "port {usual} is taken, so unsaved work will not be there at the next start"
                ));
                Server::bind(0)
            }
            (bound, _) => bound,
        };
        bound.map_err(|error| {
            Failure::bad_input(format!("cannot serve the editor: {error}"))
                .with_help("give another --port, or none")
        })
    }
}
