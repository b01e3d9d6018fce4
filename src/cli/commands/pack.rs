//! `tiltgraph pack`: chooses and orders levels, and writes them as a pack folder.

use std::{
    collections::HashSet,
    fs::File,
    path::{Path, PathBuf},
};

use indicatif::DecimalBytes;

use crate::{
    AuditBuilder, Board, BoardReader, PackBuilder, PackFile, Symbols, Table, TableKind,
    cli::{
        Context,
        commands::EndHelp,
        failure::{Failure, Status},
        files::{Folder, ForceArgs, Names},
        flags::{flag, flags},
        many_boards::{Event, InputArgs, Inputs, Occurrences},
        table_args::BYTE_ORDER_MARK,
    },
    options::{Options, Settings, Spec, parse::number},
    support::wording::{counted, grouped, listed},
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph pack levels --out book    then open book/index.html, or print book/cards.html
  tiltgraph pack drafts.txt --where \"idle_pieces = 0\" --pick 40 --tiers 4 --out book
  tiltgraph pack Meadow.txt Caves.txt --tiers file --pick 15 --game --out book
  tiltgraph pack drafts.txt --pick 45 --prefer book/pack.txt --out book
  tiltgraph pack new.txt --against old.txt --out book";

const DEFAULT_SORT: &str = "player_moves";
const SORT: Spec =
    Spec { help: "The column of `batch` that orders the levels, smallest first", ..Table::SORT }
        .default(|| DEFAULT_SORT.to_owned());
const WHERE: Spec =
    Spec { help: "Keep the boards that meet a condition, as in `batch`", ..Table::WHERE };

#[derive(clap::Args)]
#[command(args = flags(&[SORT, WHERE], None), args = flags(Settings::OPTIONS, Some("Measures")))]
#[command(end_help_with = EXAMPLES)]
pub struct Pack {
    #[command(flatten)]
    input: InputArgs,

    /// The folder to write the pack in
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: PathBuf,

    /// Pick N levels that rise smoothly in difficulty, avoiding two that are solved alike where
    /// possible; with --tiers file, pick N for each tier
    #[arg(long, value_name = "N", value_parser = number(1..=10_000_usize))]
    pick: Option<usize>,

    /// With --pick, first take the levels that are also in PATH, such as the earlier pack.txt; repeat
    /// it to add more
    #[arg(long, value_name = "PATH", requires = "pick", value_hint = clap::ValueHint::AnyPath)]
    prefer: Vec<PathBuf>,

    /// Keep the levels in the order given
    #[arg(long)]
    keep_order: bool,

    /// Split the levels into K tiers of equal size, or with `file` make a tier of each PATH
    #[arg(long, value_name = "K|file", default_value = "4", value_parser = parse_tiers)]
    tiers: Tiers,

    /// Also write game.json, with a hint for every state of every level
    #[arg(long)]
    game: bool,

    /// Draw the difficulty of the boards in PATH beside that of this pack
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    against: Option<PathBuf>,

    /// Start pack.csv with a byte order mark, which Excel needs for non-ASCII text
    #[arg(long)]
    bom: bool,

    #[command(flatten)]
    force: ForceArgs,
}

#[derive(Clone, Copy)]
enum Tiers {
    Equal(usize),
    ByPath,
}

fn parse_tiers(text: &str) -> Result<Tiers, String> {
    match text {
        "file" => Ok(Tiers::ByPath),
        _ => number(1..=10_000_usize)(text)
            .map(Tiers::Equal)
            .map_err(|cause| format!("{cause}; or write `file`")),
    }
}

/// The boards that were left out before any levels were chosen.
#[derive(Default)]
struct Refused {
    unsolvable: Occurrences,
    unmeasured: usize,
}

impl Pack {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let console = context.console;
        let table = pack_table(context.options)?;
        let inputs = self.input.find(context);
        let other_inputs = self.against.as_ref().map(|path| {
            Inputs::find(std::slice::from_ref(path), self.input.symbols.get(), context)
        });
        let sources: Vec<_> = [Some(&inputs), other_inputs.as_ref()]
            .into_iter()
            .flatten()
            .flat_map(Inputs::sources)
            .collect();
        // Unlike `analyze`, this command cannot simply keep an input that has the name of one of
        // its files, since that file would no longer match the others. So the name stays in
        // `written`, and the folder treats the input as being in the way.
        let (written, skipped): (Vec<_>, Vec<_>) = PackFile::ALL
            .iter()
            .map(|file| file.name())
            .partition(|&name| self.game || name != PackFile::Game.name());
        let is_input =
            |name: &&str| sources.iter().any(|input| input.is_file(&self.out.join(name)));
        let inputs_in_the_way = written.iter().copied().filter(is_input).collect();
        let names = Names { written, skipped, inputs: inputs_in_the_way };
        let folder = Folder::prepare(&self.out, names, self.force.force)?;

        let mut pack = self.make(&inputs, &table, context)?;
        let levels = pack.boards().len();
        if let Some((path, inputs)) = self.against.as_ref().zip(other_inputs.as_ref()) {
            let table = pack_table(&context.options.without(&WHERE))?;
            let builder = self.builder(path, &table);
            pack = pack.against(gather(inputs, &table, builder, &[], context)?.0);
        }
        if folder.replaces_any() {
            inputs.check_all_read(&self.out)?;
            other_inputs.iter().try_for_each(|inputs| inputs.check_all_read(&self.out))?;
        }

        if self.game {
            let help =
                format!(r#"leave it out with --where "states <= {}""#, crate::Pack::MAX_HINTS);
            let (hints, bytes) =
                pack.game_size().map_err(|error| Failure::from(error).with_help(help))?;
            console.note(&format!(
                "game.json will have {}, in about {}",
                counted(hints, "hint"),
                DecimalBytes(bytes)
            ));
        }
        let gone = self.note_on_levels_gone(&pack);
        folder.write(console, |file_name, out| {
            if self.bom && file_name == PackFile::Csv.name() {
                out.write_all(BYTE_ORDER_MARK)?;
            }
            let file = PackFile::ALL.iter().find(|file| file.name() == file_name);
            file.expect("it is one of the names").write(&pack, out)
        })?;
        if let Some(note) = gone {
            console.note(&note);
        }
        let [index, cards] =
            [PackFile::Index, PackFile::Cards].map(|file| self.out.join(file.name()));
        let levels = counted(levels, "level");
        console.note(&format!(
            "wrote {levels}; open {} to play them, or print {}",
            index.display(),
            cards.display()
        ));
        Ok(())
    }

    /// Returns a builder for a pack that is named after `path`.
    fn builder(&self, path: &Path, table: &Table) -> PackBuilder {
        let builder = PackBuilder::new(&name_of(path), table);
        if self.keep_order { builder.keep_order() } else { builder }
    }

    /// Reads the boards of each path that `--prefer` names.
    fn preferred(&self, context: &Context) -> Result<Vec<Vec<Board>>, Failure> {
        let read = |path: &PathBuf| {
            let mut boards = Vec::new();
            // A pack is always written in the usual symbols, whatever its drafts were drawn with.
            let is_packed = path.ends_with(crate::Pack::BOARDS_FILE) || AuditBuilder::is_pack(path);
            let symbols = if is_packed { Symbols::default() } else { self.input.symbols.get() };
            let inputs = Inputs::find(std::slice::from_ref(path), symbols, context);
            inputs.read(context, |item| boards.extend(item.entry.board))?;
            inputs.check_all_read(&self.out).map(|()| boards)
        };
        self.prefer.iter().map(read).collect()
    }

    /// Returns a note that names the levels of the pack in `--out` which `pack` does not have, if
    /// there are any.
    fn note_on_levels_gone(&self, pack: &crate::Pack) -> Option<String> {
        let path = self.out.join(crate::Pack::BOARDS_FILE);
        let earlier =
            BoardReader::new(File::open(Some(&path).filter(|path| path.is_file())?).ok()?);
        let gone = pack.remark_on_levels_gone(earlier)?;
        let advice = match self.pick.is_some() && self.prefer.is_empty() {
            true => {
                format!("; --prefer {} keeps a pack's levels when you pick again", path.display())
            }
            false => String::new(),
        };
        Some(gone + &advice)
    }

    /// Builds the pack from `inputs`. Prints notes on the boards that it leaves out, and on what
    /// the designer may want to change.
    fn make(
        &self,
        inputs: &Inputs,
        table: &Table,
        context: &Context,
    ) -> Result<crate::Pack, Failure> {
        let builder = self.builder(&self.out, table).pick(self.pick.unwrap_or(usize::MAX));
        let preferred = self.preferred(context)?;
        let builder = builder.prefer(preferred.concat());
        let (builder, tier_names) = match self.tiers {
            Tiers::Equal(tiers) => (builder.tiers(tiers), Vec::new()),
            Tiers::ByPath => (builder, self.input.paths.iter().map(|path| stem_of(path)).collect()),
        };
        let (pack, refused) = gather(inputs, table, builder, &tier_names, context)?;
        let (console, levels) = (context.console, pack.boards().len());
        if let Some(reasons) = reasons(&pack, &refused) {
            console.note(&format!("left out {reasons}"));
        }
        if levels == 0 {
            let status =
                if console.status() == Status::Limit { Status::Limit } else { Status::BadInput };
            return Err(Failure::new(status, "no board is left for the pack")
                .with_help("a level must be solvable, and match every --where"));
        }
        let wanted = self.pick.map(|each| each * tier_names.len().max(1));
        if let Some(wanted) = wanted.filter(|&wanted| wanted > levels) {
            console.note(&format!(
                "--pick asks for {}, but there are only {}",
                grouped(wanted),
                grouped(levels)
            ));
        }
        let picked: HashSet<&Board> = pack.boards().collect();
        for (path, boards) in self.prefer.iter().zip(&preferred) {
            if !boards.iter().any(|board| picked.contains(board)) {
                let cause = "it is not among the drafts, or --pick leaves no room for it";
                console.note(&format!(
                    "the pack has nothing from --prefer {}: {cause}",
                    path.display()
                ));
            }
        }
        pack.advice().iter().for_each(|advice| console.note(&advice.spelled(flag)));
        Ok(pack)
    }
}

fn pack_table(options: &Options) -> Result<Table, Failure> {
    let wanted = Table::new(TableKind::Boards).with_options(&options.or(&SORT, DEFAULT_SORT))?;
    Ok(crate::Pack::table(wanted))
}

/// Measures the boards of `inputs`, offers them to `builder`, and returns the finished pack.
/// `tier_names` has a name for each command-line path, or is empty if the tiers are of equal size.
fn gather(
    inputs: &Inputs,
    table: &Table,
    mut builder: PackBuilder,
    tier_names: &[String],
    context: &Context,
) -> Result<(crate::Pack, Refused), Failure> {
    let mut refused = Refused::default();
    let mut tiers = tier_names.iter().enumerate().peekable();
    inputs.measure(table, context, |event| {
        let Event::Board(item, (row, is_measured)) = event else { return Ok(()) };
        while let Some((_, name)) = tiers.next_if(|&(index, _)| index <= item.path_index()) {
            builder.begin_tier(name);
        }
        match &item.entry.board {
            Ok(board) if is_measured => {
                if !builder.add(row, board) {
                    refused.unsolvable.add(|| item.place());
                }
            }
            _ => refused.unmeasured += 1,
        }
        Ok(())
    })??;
    tiers.for_each(|(_, name)| builder.begin_tier(name));
    Ok((builder.finish(), refused))
}

/// Returns a phrase that says how many boards were left out for each reason, or `None` if none
/// were.
fn reasons(pack: &crate::Pack, refused: &Refused) -> Option<String> {
    let left_out = pack.left_out();
    let first = refused.unsolvable.first.as_deref().unwrap_or_default();
    let reasons = [
        (refused.unmeasured, "with an error".to_owned()),
        (refused.unsolvable.count, format!("that cannot be won (the first at {first})")),
        (left_out.unmatched, "for --where".to_owned()),
        (left_out.repeated, "for repeating an earlier one, perhaps turned or flipped".to_owned()),
        (left_out.not_picked, "for --pick".to_owned()),
    ];
    let reasons = reasons
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, why)| format!("{} {why}", counted(count, "board")));
    Some(listed(&reasons.collect::<Vec<_>>())).filter(|reasons| !reasons.is_empty())
}

/// Returns the last component of `path`, so that the pack does not reveal its author's folders.
fn name_of(path: &Path) -> String {
    path.file_name().map_or("Levels".to_owned(), |name| name.to_string_lossy().into_owned())
}

fn stem_of(path: &Path) -> String {
    let stem = path.file_stem().filter(|_| path.is_file());
    stem.map_or_else(|| name_of(path), |stem| stem.to_string_lossy().into_owned())
}
