use std::path::PathBuf;

use crate::{
    Diagram,
    cli::{
        Context, commands::EndHelp, failure::Failure, files::Output, one_board::BoardArgs,
        tilts::Tilts, values::number,
    },
    support::wording::counted,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph graph --example --out graph.svg
  tiltgraph graph level.txt --view board --out board.svg
  tiltgraph graph large.txt --view map --bare --out figure.svg
  tiltgraph graph level.txt --plain | sfdp -Tpdf -o graph.pdf
  tiltgraph graph large.txt --view full --out gephi.graphml
  tiltgraph graph level.txt --depth 3 --direction right --out slide.svg";

/// A picture of so many nodes is slow to open and hard to read.
const UNWIELDY_NODES: usize = 20_000;

#[derive(clap::Args)]
#[command(end_help_with = EXAMPLES)]
pub struct Graph {
    #[command(flatten)]
    input: BoardArgs,

    /// How much to show
    #[arg(long, default_value = "auto")]
    view: View,

    /// Which way play runs
    #[arg(long, default_value = "down")]
    direction: Direction,

    /// Show only the first N moves from the start, as a breadth-first search finds them
    #[arg(long, value_name = "N")]
    depth: Option<usize>,

    /// Highlight these tilts in place of the solution
    #[arg(long, value_name = "DRUL")]
    path: Option<Tilts>,

    /// The most states that the auto view, or components that theirs, draws one by one
    #[arg(long, value_name = "N", default_value_t = Diagram::DEFAULT_MAX_NODES, value_parser = number(0..=usize::MAX))]
    max_nodes: usize,

    /// Leave out the title, caption and legend
    #[arg(long)]
    bare: bool,

    /// Write DOT with no colours, fonts or positions, to restyle and lay out yourself
    #[arg(long)]
    plain: bool,

    /// The format [default: as --out ends, else dot]
    #[arg(long)]
    format: Option<Format>,

    /// Write to this file in place of standard output
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    /// The first of the next three that fits in --max-nodes
    Auto,
    /// Every state and move
    Full,
    /// The states and moves on shortest solutions
    Optimal,
    /// One node for each distance to the win, with counts
    Overview,
    /// One node for each group of states that can reach one another
    Components,
    /// A chart of the states by depth and distance to the win, on one page at any size
    Map,
    /// The board alone
    Board,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Direction {
    Down,
    Right,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Dot,
    Svg,
    Graphml,
}

impl Graph {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let view = match (self.view, self.depth) {
            (View::Auto, _) => Some(crate::View::Auto),
            (View::Full, _) => Some(crate::View::Full),
            (View::Optimal, None) => Some(crate::View::Optimal),
            (View::Overview, None) => Some(crate::View::Overview),
            (View::Components, None) => Some(crate::View::Components),
            (View::Map, None) => Some(crate::View::Map),
            (View::Board, None) if self.path.is_some() => {
                return Err(Failure::usage("--path marks a graph, and --view board draws none"));
            }
            (View::Board, None) => None,
            (_, Some(_)) => {
                return Err(Failure::usage("--depth cuts the full view only")
                    .with_help("leave out --view or --depth"));
            }
        };
        let format = self.format()?;
        let is_data = self.plain || format == Format::Graphml;
        if self.plain && format == Format::Svg {
            return Err(Failure::usage("--plain has no positions, and SVG needs them")
                .with_help("let Graphviz find them: tiltgraph graph --plain | dot -Tsvg"));
        }
        if is_data && matches!(view, None | Some(crate::View::Map)) {
            return Err(Failure::usage(
                "--plain and GraphML hold nodes and edges, and this view has none",
            )
            .with_help("choose another --view, or draw this one as DOT or SVG"));
        }
        let direction = match self.direction {
            Direction::Down => crate::Direction::Down,
            Direction::Right => crate::Direction::Right,
        };
        let chosen = self.input.read(context)?;
        let mut output = Output::open(
            self.out.as_deref(),
            &["svg", "dot", "gv", "graphml"],
            &[&self.input.source()],
            context.console,
        )?;
        let Some(view) = view else {
            let written = match format {
                Format::Svg => chosen.board.write_svg(&mut output.writer),
                _ => chosen.board.write_dot(&mut output.writer),
            };
            return output.finish(written);
        };
        context.console.counting_states("drawing", || {
            let analysis = chosen.analyze(context)?;
            analysis.ensure_room_to_measure().map_err(|error| chosen.failure(&error))?;
            self.path.iter().try_for_each(|path| path.check_against(&analysis, "--path"))?;
            let mut diagram =
                Diagram::new(&analysis).view(view).direction(direction).max_nodes(self.max_nodes);
            if let Some(depth) = self.depth {
                diagram = diagram.depth(depth);
            }
            if let Some(path) = &self.path {
                diagram = diagram.path(&path.0);
            }
            if self.bare {
                diagram = diagram.bare();
            }
            let drawn = match format {
                Format::Dot if self.plain => diagram.write_plain_dot(&mut output.writer),
                Format::Dot => diagram.write_dot(&mut output.writer),
                Format::Svg => diagram.write_svg(&mut output.writer),
                Format::Graphml => diagram.write_graphml(&mut output.writer),
            };
            if let Ok(nodes @ UNWIELDY_NODES..) = drawn
                && !is_data
            {
                let nodes = counted(nodes, "node");
                let advice = "try --view map, --view components or a small --depth";
                context.console.note(&format!("the picture has {nodes}; {advice}"));
            }
            // Otherwise the caption says so.
            let is_reduced = view == crate::View::Auto && diagram.shown_view() != crate::View::Full;
            if is_reduced && (is_data || self.bare) {
                let states = counted(analysis.states(), "state");
                context.console.note(&format!(
                    "the graph has {states}, so this is a reduced view; --view full gives them all"
                ));
            }
            output.finish(drawn.map(drop))
        })
    }

    fn format(&self) -> Result<Format, Failure> {
        let extension = self
            .out
            .as_ref()
            .and_then(|path| path.extension()?.to_str())
            .map(str::to_ascii_lowercase);
        match (self.format, extension.as_deref()) {
            (_, Some(other @ ("png" | "pdf" | "jpg" | "jpeg" | "gif"))) => {
                let help = format!(
                    "use --out with .svg, or with .dot and then: dot -T{other} -O graph.dot"
                );
                Err(Failure::usage(format!("cannot draw .{other} files")).with_help(help))
            }
            (Some(format), _) => Ok(format),
            (None, Some("svg")) => Ok(Format::Svg),
            (None, Some("graphml")) => Ok(Format::Graphml),
            (None, _) => Ok(Format::Dot),
        }
    }
}
