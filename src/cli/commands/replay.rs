use crate::{
    analysis::{Analysis, DeadEnd, Effect},
    board::{Tilt, letters},
    cli::{
        Context,
        args::Tilts,
        drawing::{BAD, BOLD, GOOD, RISKY, beside, board_lines, paragraphs, styled},
        failure::Failure,
        one_board::BoardArgs,
        summary_text::hazards,
    },
    graph::{Node, START},
    rules::{Slide, slide},
    wording::{counted, listed},
};

const EXAMPLES: &str = "\
The last line starts with the verdict: optimal, won, lost, dead end or unfinished.

Examples:
  tiltgraph replay --example --moves DRUL
  tiltgraph replay cases/011.in --moves LDRDL | tail -n 1";

/// Play some tilts, and explain what each one does
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Replay {
    #[command(flatten)]
    input: BoardArgs,

    /// The tilts: D down, L left, R right, U up
    #[arg(long, value_name = "DRUL")]
    moves: Tilts,
}

impl Replay {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let chosen = self.input.read(context)?;
        let analysis = context.console.counting_states("measuring", || chosen.analyze(context))?;
        let (board, tilts) = (&chosen.board, &self.moves.0);
        let nodes = analysis.graph().follow(tilts);

        let mut blocks = Vec::new();
        let mut position = board.position();
        let start = [vec![styled(BOLD, "Start")], outlook(&analysis, START)].concat();
        blocks.push(beside(&board_lines(board, &position), &start));
        let mut both_dropped = false;
        for (number, (&tilt, ends)) in (1..).zip(tilts.iter().zip(nodes.windows(2))) {
            let after = slide(board, &position, tilt);
            let mut words = vec![styled(BOLD, format!("Tilt {number}: {tilt} ({})", tilt.word()))];
            words.extend(drops(&after));
            words.push(effect(&analysis, ends[0], ends[1], &after));
            words.extend(outlook(&analysis, ends[1]));
            blocks.push(beside(&board_lines(board, &after.position), &words));
            both_dropped = after.red_dropped > 0;
            position = after.position;
        }
        let overrun = self.moves.check_against(&analysis, "--moves");
        if overrun.is_ok() {
            blocks.push(vec![verdict(&analysis, tilts, &nodes, both_dropped)]);
        }
        context.console.print_styled(&paragraphs(&blocks))?;
        overrun
    }
}

fn drops(after: &Slide) -> Option<String> {
    let colours = [(after.red_dropped, "red marble"), (after.blue_dropped, "blue marble")];
    let dropped: Vec<_> = colours
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|&(count, what)| counted(count, what))
        .collect();
    (!dropped.is_empty()).then(|| format!("Dropped: {}.", listed(&dropped)))
}

fn effect(analysis: &Analysis, from: Node, to: Node, after: &Slide) -> String {
    if from == to {
        return styled(RISKY, "Nothing moves.");
    }
    let best =
        || analysis.best(from).map(|(tilt, _)| tilt.to_string()).collect::<Vec<_>>().join(" or ");
    match analysis.effect(from, to) {
        Effect::Win => styled(GOOD, "This wins."),
        Effect::Closer => styled(GOOD, "This gets closer."),
        Effect::Level => styled(RISKY, format!("This gets no closer; {} would.", best())),
        Effect::Farther => {
            styled(RISKY, format!("This strays farther; {} would get closer.", best()))
        }
        Effect::Trap => styled(BAD, format!("This is a trap; {} would get closer.", best())),
        Effect::Dead => "This cannot help any more.".to_owned(),
        Effect::Lose if after.red_dropped > 0 => {
            styled(BAD, "Both colours drop in one tilt, and that loses.")
        }
        Effect::Lose => styled(BAD, "Blue must not drop, so this loses."),
    }
}

/// What lies ahead of a state.
fn outlook(analysis: &Analysis, node: Node) -> Vec<String> {
    match analysis.to_win(node) {
        _ if !analysis.graph().is_state(node) => Vec::new(),
        Some(moves) => {
            let avoid = Some(hazards(analysis, node)).filter(|hazards| !hazards.is_empty());
            let needed = format!("{} still needed.", counted(moves, "move"));
            [needed]
                .into_iter()
                .chain(avoid.map(|hazards| format!("From here, {hazards}.")))
                .collect()
        }
        None => {
            let why = match DeadEnd::of(analysis.graph(), node) {
                DeadEnd::Stuck => "nothing can move",
                DeadEnd::Doomed => "every move drops blue",
                DeadEnd::Trapped => "play can go on, but never wins",
            };
            vec![format!("A dead end: {why}.")]
        }
    }
}

fn verdict(analysis: &Analysis, tilts: &[Tilt], nodes: &[Node], both_dropped: bool) -> String {
    let (last, played) = (nodes[nodes.len() - 1], counted(tilts.len(), "tilt"));
    let finish = |state| letters(&analysis.best_tilts(state));
    let (style, word, reason) = match (analysis.to_win(last), analysis.optimal_moves()) {
        (Some(0), Some(best)) if best == tilts.len() => {
            (GOOD, "optimal", format!("won in {played}, the fewest possible"))
        }
        (Some(0), Some(best)) => {
            (GOOD, "won", format!("in {played}, but {best} would do: {}", finish(START)))
        }
        (Some(moves), _) => (
            RISKY,
            "unfinished",
            format!("{} would win: {}", counted(moves, "more move"), finish(last)),
        ),
        _ if last == analysis.graph().lost_node() => {
            let how = if both_dropped {
                "drops red and blue together, which loses"
            } else {
                "drops blue"
            };
            (BAD, "lost", format!("tilt {} {how}", tilts.len()))
        }
        _ => match nodes.iter().position(|&node| analysis.to_win(node).is_none()) {
            Some(tilt @ 1..) => (BAD, "dead end", format!("no win is possible since tilt {tilt}")),
            _ => (BAD, "dead end", "this board cannot be won at all".to_owned()),
        },
    };
    format!("{}: {reason}", styled(style, word))
}
