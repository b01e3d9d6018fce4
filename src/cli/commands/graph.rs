//! `tiltgraph graph`: draws the state graph of one board, the steps of a search, or the board itself.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    Search,
    cli::{
        Context,
        commands::EndHelp,
        failure::Failure,
        files::{Folder, ForceArgs, Names, Output},
        flags::{AFTER_FLAGS, flag, flags},
        one_board::BoardArgs,
    },
    options::DiagramOptions,
    support::wording::counted,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph graph --example --out graph.svg
  tiltgraph graph level.txt --view board --out board.svg
  tiltgraph graph large.txt --view map --bare --out figure.svg
  tiltgraph graph level.txt --plain | sfdp -Tpdf -o graph.pdf
  tiltgraph graph large.txt --view full --out gephi.graphml
  tiltgraph graph level.txt --frames backward --direction right --out slides
  tiltgraph graph large.txt --around 5120 --depth 2 --out state.svg";

const EXTENSIONS: &[&str] = &["svg", "dot", "gv", "graphml"];

/// A picture with at least this many nodes is slow to open and hard to read.
const UNWIELDY_NODES: usize = 20_000;

#[derive(clap::Args)]
#[command(args = flags(DiagramOptions::OPTIONS, None))]
#[command(mut_arg("format", |option| option.help("The file format [default: the one that the name of --out implies, or else dot; for frames, svg]")))]
#[command(next_display_order = AFTER_FLAGS, end_help_with = EXAMPLES)]
pub struct Graph {
    #[command(flatten)]
    input: BoardArgs,

    /// Write to this file instead of standard output, or with --frames into this folder
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    out: Option<PathBuf>,

    #[command(flatten)]
    force: ForceArgs,
}

impl Graph {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let console = context.console;
        let format =
            if context.options.has_name("frames") { "svg" } else { self.implied_format()? };
        let options = context.options.or(&DiagramOptions::FORMAT, format);
        let options = DiagramOptions::from_options(&options, true)?;
        if let Some(search) = options.frames() {
            return self.write_frames(search, &options, context);
        }
        let chosen = self.input.read(context)?;
        let mut output =
            Output::open(self.out.as_deref(), EXTENSIONS, &[&self.input.source()], console)?;
        if options.is_board_view() {
            let written = options.write_board(&chosen.board, &mut output.writer);
            return output.finish(written);
        }
        console.counting_states("drawing", || {
            let analysis = chosen.analyze(context)?;
            analysis.ensure_memory_to_measure().map_err(|error| chosen.failure(&error))?;
            let diagram = options.diagram(&analysis).map_err(Failure::of_tilts)?;
            let drawn = options.write(&diagram, &mut output.writer);
            if let Ok(nodes @ UNWIELDY_NODES..) = drawn
                && !options.is_data()
            {
                let nodes = counted(nodes, "node");
                let advice = "try --view map, --view components or a small --depth";
                console.note(&format!("the picture has {nodes}; {advice}"));
            }
            if let Some(advice) = options.reduction(&diagram) {
                console.note(&advice.spelled(flag));
            }
            output.finish(drawn.map(drop))
        })
    }

    fn write_frames(
        &self,
        search: Search,
        options: &DiagramOptions,
        context: &Context,
    ) -> Result<(), Failure> {
        let is_picture =
            |path: &Path| EXTENSIONS.iter().any(|end| path.extension() == Some(end.as_ref()));
        let Some(folder) = self.out.as_deref().filter(|path| *path != "-" && !is_picture(path))
        else {
            return Err(Failure::usage("--frames writes several files")
                .with_help("name a folder for them with --out"));
        };
        let chosen = self.input.read(context)?;
        let analysis = context.console.counting_states("drawing", || chosen.analyze(context))?;
        let frames = options.diagram(&analysis).map_err(Failure::of_tilts)?.frames(search)?;

        let (digits, extension) =
            ((frames.len() - 1).to_string().len().max(2), options.extension());
        let names: Vec<String> =
            (0..frames.len()).map(|step| format!("{step:0digits$}.{extension}")).collect();
        // The frames of an earlier, longer search would otherwise seem to continue this one.
        let existing = fs::read_dir(folder).into_iter().flatten().flatten();
        let stale: Vec<String> = existing
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|name| {
                name.trim_start_matches(|next: char| next.is_ascii_digit()).strip_prefix('.')
                    == Some(&extension)
            })
            .filter(|name| !names.contains(name))
            .collect();
        let [written, skipped] =
            [&names, &stale].map(|names| names.iter().map(String::as_str).collect());
        let files = Names { written, skipped, inputs: Vec::new() };
        Folder::prepare(folder, files, self.force.force)?.write(context.console, |name, out| {
            let step =
                names.iter().position(|other| other == name).expect("it is one of the names");
            options.write(&frames[step], out).map(drop)
        })?;
        let (count, first) = (counted(frames.len(), "frame"), folder.join(&names[0]));
        context.console.note(&format!(
            "wrote {count}, from {} to {}",
            first.display(),
            names[names.len() - 1]
        ));
        Ok(())
    }

    /// Returns the name of the format that the extension of `--out` stands for.
    fn implied_format(&self) -> Result<&'static str, Failure> {
        let extension = self.out.as_ref().and_then(|path| path.extension()?.to_str());
        match extension.map(str::to_ascii_lowercase).as_deref() {
            Some(other @ ("png" | "pdf" | "jpg" | "jpeg" | "gif")) => {
                let help = format!(
                    "use --out with .svg, or with .dot and then: dot -T{other} -O graph.dot"
                );
                Err(Failure::usage(format!("cannot draw .{other} files")).with_help(help))
            }
            Some("svg") => Ok("svg"),
            Some("graphml") => Ok("graphml"),
            _ => Ok("dot"),
        }
    }
}
