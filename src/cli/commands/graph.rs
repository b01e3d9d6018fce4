use std::{
    io::{BufWriter, Write},
    path::PathBuf,
};

use crate::{
    cli::{
        Context,
        args::{Tilts, number},
        failure::Failure,
        one_board::BoardArgs,
        output::Output,
    },
    export::{self, DEFAULT_MAX_NODES, Picture, PictureOptions, write_dot, write_svg},
    wording::counted,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph graph --example --out graph.svg
  tiltgraph graph level.txt --view optimal | dot -Tpng > solutions.png
  tiltgraph graph level.txt --depth 3 --path DRU --out opening.svg";

/// A picture of more nodes than this is slow to open and hard to read.
const UNWIELDY_NODES: usize = 20_000;

/// Draw the state graph as Graphviz DOT or as SVG
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Graph {
    #[command(flatten)]
    input: BoardArgs,

    /// How much to show
    #[arg(long, default_value = "auto")]
    view: View,

    /// Show only the first N moves from the start, in the full view
    #[arg(long, value_name = "N")]
    depth: Option<usize>,

    /// Highlight these tilts in place of the solution
    #[arg(long, value_name = "DRUL")]
    path: Option<Tilts>,

    /// The most states that the auto view draws one by one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_NODES, value_parser = number(0..))]
    max_nodes: usize,

    /// The format [default: svg if --out ends in .svg, else dot]
    #[arg(long)]
    format: Option<Format>,

    /// Write to this file in place of standard output
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    /// The first of the others that fits in --max-nodes
    Auto,
    /// Every state and move
    Full,
    /// The states and moves on shortest solutions
    Optimal,
    /// One node for each distance to the win, with counts
    Overview,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Dot,
    Svg,
}

impl Graph {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let view = match (self.view, self.depth) {
            (View::Auto, _) => export::View::Auto,
            (View::Full, _) => export::View::Full,
            (View::Optimal, None) => export::View::Optimal,
            (View::Overview, None) => export::View::Overview,
            (_, Some(_)) => {
                return Err(Failure::usage("--depth cuts the full view only")
                    .with_help("leave out --view or --depth"));
            }
        };
        let write = match self.format()? {
            Format::Dot => write_dot,
            Format::Svg => write_svg,
        };
        let chosen = self.input.read(context)?;
        let mut output =
            Output::open(self.out.as_deref(), [self.input.source()].iter(), context.console)?;
        context.console.counting_states("drawing", || {
            let analysis = chosen.analyze(context)?;
            self.path.iter().try_for_each(|path| path.check_against(&analysis, "--path"))?;
            let path = self.path.as_ref().map(|path| &path.0[..]);
            let (name, depth, max_nodes) = (chosen.title.as_deref(), self.depth, self.max_nodes);
            let picture =
                Picture::new(&analysis, &PictureOptions { name, view, depth, path, max_nodes });
            if picture.node_count() > UNWIELDY_NODES {
                let nodes = counted(picture.node_count(), "node");
                context.console.note(&format!(
                    "the picture has {nodes}; try --view overview or a small --depth"
                ));
            }
            let mut out = BufWriter::new(&mut output.writer);
            let written = write(&picture, &mut out).and_then(|()| out.flush());
            drop(out);
            output.finish(written)
        })
    }

    fn format(&self) -> Result<Format, Failure> {
        let extension = self
            .out
            .as_ref()
            .and_then(|path| path.extension()?.to_str())
            .map(str::to_ascii_lowercase);
        match (self.format, extension.as_deref()) {
            (Some(format), _) => Ok(format),
            (None, Some("svg")) => Ok(Format::Svg),
            (None, Some(other @ ("png" | "pdf" | "jpg" | "jpeg" | "gif"))) => {
                let help = format!(
                    "use --out with .svg, or let Graphviz convert: tiltgraph graph … | dot -T{other}"
                );
                Err(Failure::usage(format!("cannot draw .{other} files")).with_help(help))
            }
            (None, _) => Ok(Format::Dot),
        }
    }
}
