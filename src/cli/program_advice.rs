//! Advice about common mistakes in the command that is given to `stress`.

use std::{ffi::OsString, path::Path};

/// The options of `stress` that a user may put after the program by mistake.
const OUR_OPTIONS: [&str; 9] = [
    "--judge",
    "--count",
    "--seed",
    "--timeout",
    "--json",
    "--format",
    "--out",
    "--threads",
    "--quiet",
];

/// For each language: its file extensions, the command that builds a file (empty if none is
/// needed), and the command that runs it. `FILE` stands for the file's path, and `STEM` for its
/// name without the extension.
const LANGUAGES: [(&[&str], &str, &str); 11] = [
    (&["cpp", "cc", "cxx"], "g++ -O2 FILE", "./a.out"),
    (&["c"], "gcc -O2 FILE", "./a.out"),
    (&["java"], "javac FILE", "java STEM"),
    (&["kt"], "kotlinc FILE -include-runtime -d main.jar", "java -jar main.jar"),
    (&["rs"], "rustc -O FILE -o main", "./main"),
    (&["go"], "go build -o main FILE", "./main"),
    (&["py"], "", "python3 FILE"),
    (&["js"], "", "node FILE"),
    (&["rb"], "", "ruby FILE"),
    (&["class"], "", "java STEM"),
    (&["jar"], "", "java -jar FILE"),
];

/// Returns the commands that build and run `path`, if its extension is in [`LANGUAGES`].
fn language(path: &Path) -> Option<(&'static str, &'static str)> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    let known = LANGUAGES.iter().find(|(extensions, ..)| extensions.contains(&extension.as_str()));
    known.map(|&(_, build, run)| (build, run))
}

/// Returns warnings about any of `words` that are probably not meant as arguments of the program.
pub(super) fn argument_warnings(words: &[OsString]) -> Vec<String> {
    let mut warnings = Vec::new();
    let is_ourselves = Path::new(&words[0]).file_stem().is_some_and(|stem| stem == "tiltgraph");
    let names = words[1..].iter().filter_map(|word| word.to_str()?.split('=').next());
    for option in names.filter(|name| OUR_OPTIONS.contains(name) && !is_ourselves) {
        warnings.push(format!(
            "{option} comes after the program, so the program gets it; if it is meant for stress, put it before"
        ));
    }
    let sources =
        words.iter().map(Path::new).filter(|path| language(path).is_some() && path.is_file());
    if let [first, _, ..] = sources.collect::<Vec<_>>()[..] {
        let first = first.display();
        warnings.push(format!("only {first} is tested, and the other source files are its arguments; run stress once for each"));
    }
    warnings
}

/// Returns advice on how to run `program`, if it is a file of a known language, or a file in the
/// current folder that was named without `./`.
pub(super) fn how_to_run(program: &Path) -> Option<String> {
    let (file, stem) = (quoted(program), quoted(Path::new(program.file_stem()?)));
    let filled = |command: &str| match command.split_once("STEM") {
        Some((before, after)) => format!("{before}{stem}{after}"),
        None => command.replace("FILE", &file),
    };
    let stress = |run| format!("tiltgraph stress -- {}", filled(run));
    match language(program) {
        Some(("", run)) => Some(format!("run it like this: {}", stress(run))),
        Some((build, run)) => Some(format!("build it first: {} && {}", filled(build), stress(run))),
        None if program.is_file() && program.components().count() == 1 => {
            Some(format!("put ./ before its name: {}", stress("./FILE")))
        }
        None => None,
    }
}

/// Returns `path` as one word for a shell, in quotes if it needs them.
fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = text.chars().all(|next| next.is_alphanumeric() || "./_-".contains(next));
    if is_plain { text.into_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
