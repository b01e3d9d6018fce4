//! Slips in the command that is given to `stress`.

use std::{ffi::OsString, path::Path};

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

/// By extension: the command that builds a source file, if one must, and the one that runs it.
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

fn language(path: &Path) -> Option<(&'static str, &'static str)> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    let known = LANGUAGES.iter().find(|(extensions, ..)| extensions.contains(&extension.as_str()));
    known.map(|&(_, build, run)| (build, run))
}

/// For words that are probably not meant as the program's arguments.
pub(super) fn doubts(words: &[OsString]) -> Vec<String> {
    let mut doubts = Vec::new();
    let is_ourselves = Path::new(&words[0]).file_stem().is_some_and(|stem| stem == "tiltgraph");
    let names = words[1..].iter().filter_map(|word| word.to_str()?.split('=').next());
    for option in names.filter(|name| OUR_OPTIONS.contains(name) && !is_ourselves) {
        doubts.push(format!(
            "{option} comes after the program, so the program gets it; for stress, put it before"
        ));
    }
    let sources =
        words.iter().map(Path::new).filter(|path| language(path).is_some() && path.is_file());
    if let [first, _, ..] = sources.collect::<Vec<_>>()[..] {
        let first = first.display();
        doubts.push(format!("only {first} is tested, and the other source files are its arguments; run stress once for each"));
    }
    doubts
}

/// The commands for a file that is given as the program, and is none.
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
            Some(format!("name its folder too: {}", stress("./FILE")))
        }
        None => None,
    }
}

/// As one word for a shell.
fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = text.chars().all(|next| next.is_alphanumeric() || "./_-".contains(next));
    if is_plain { text.into_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
