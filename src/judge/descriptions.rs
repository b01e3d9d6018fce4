//! The text that describes the judge's constraints, the known mistakes and the hints to a user.

use super::{Breach, Hint, Mistake, Problem, Reply, Trial, breach};
use crate::board::{Board, Tile};

impl Problem {
    /// Returns the first of the problem's constraints that `board` breaks, such as
    /// `exactly one hole`, or `None` if the board meets them all.
    pub fn constraint_broken_by(self, board: &Board) -> Option<&'static str> {
        Some(match breach(board)? {
            Breach::Lists => "only walls, marbles and a hole",
            Breach::Size => "at most 10 rows and columns",
            Breach::Count(Tile::Red) => "exactly one red marble",
            Breach::Count(Tile::Blue) => "exactly one blue marble",
            Breach::Count(_) => "exactly one hole",
        })
    }
}

pub(crate) fn mistake(mistake: Mistake) -> &'static str {
    match mistake {
        Mistake::LimitNine => "It stops after 9 tilts, but a win on the 10th counts.",
        Mistake::LimitTen => "It stops after 10 tilts, but this problem has no limit.",
        Mistake::LimitEleven => {
            "It allows an 11th tilt. Do not tilt again from a state that took 10 tilts to reach."
        }
        Mistake::NoLimit => {
            "It forgets the limit: a win that takes more than 10 tilts does not count."
        }
        Mistake::OneTooFew => "It does not count the tilt that drops red.",
        Mistake::BothDropWins => {
            "It counts a win when red drops, even if blue drops in the same tilt. Roll both marbles until they stop, then check blue first."
        }
        Mistake::BlueDropIgnored => "It plays on after blue has dropped, but that game is lost.",
        Mistake::StopsAtBlueDrop => {
            "It gives up when one tilt drops blue. Skip that tilt, and try the others."
        }
        Mistake::VisitedRedOnly => {
            "It marks only red's cell as visited. A state is red's cell and blue's together."
        }
        Mistake::VisitedApart => {
            "It marks red's and blue's cells as visited separately. Mark the pair of cells, in one table with four indices."
        }
        Mistake::MarblesOverlap => {
            "It lets both marbles rest in one cell. The one that rolled farther stops a cell short."
        }
        Mistake::WrongOneBacksOff => {
            "When the marbles meet, it moves the wrong one back. That must be the one that rolled farther."
        }
        Mistake::RedAlwaysFirst => {
            "It always rolls red first, so blue blocks red before rolling away. Roll the one in front first."
        }
        Mistake::BlueAlwaysFirst => {
            "It always rolls blue first, so red blocks blue before rolling away. Roll the one in front first."
        }
        Mistake::DepthFirst => {
            "It searches depth first and takes the first win, which need not be the shortest. Use a queue."
        }
        Mistake::RedMustMove => {
            "It skips a tilt in which red stays put, but moving only blue can be needed."
        }
        Mistake::BothMustMove => {
            "It skips a tilt unless both marbles move, but moving only one can be needed."
        }
        Mistake::RollsOverHole => {
            "It lets a marble roll over the hole. A marble drops as soon as it gets there."
        }
        Mistake::StartCellsBlock => {
            "It treats the R and B left in the grid as walls. Make them floor once you have read them."
        }
        Mistake::LateLimit => {
            "It tests the depth of the previous state, so it tilts again from one state that took 10 tilts to reach. Test each state's own depth, right after taking it from the queue."
        }
        Mistake::WrongFirstOnOneAxis => {
            "On one axis only, the wrong marble goes first when both are in line. Compare the code for up and down with that for left and right: the one in front stays in front."
        }
        Mistake::BothStopBeforeHole => {
            "When both marbles would drop, it stops them before the hole and plays on. That tilt loses: skip it."
        }
        Mistake::NeverWins => {
            "It never finds a win. Check that it looks for the hole as the capital letter O, and not as the digit 0."
        }
        Mistake::NoAnswer => {
            "It prints no answer when it runs out of states to try. Print the answer for no win after the loop."
        }
        Mistake::BlueIgnored => {
            "It plays as if blue were not there. Blue rolls too, can stop red, and must not drop."
        }
    }
}

pub(crate) fn hint(hint: Hint, problem: Problem, trial: &Trial) -> String {
    match hint {
        Hint::AlwaysCrashes => format!("It fails on every board. {}", crash_cause(problem, trial)),
        Hint::IgnoresInput => {
            "It never reads standard input. Take out any line that reads a file in its place, such as freopen(\"input.txt\") or sys.stdin = open(…).".to_owned()
        }
        Hint::OtherProblem(other) => format!(
            "Its answers are those of problem {0}, but it was tested against problem {1}.",
            other.id(),
            problem.id()
        ),
        Hint::ExtraOutput => {
            "It prints more than the answer, which itself is right here. Take out prompts and debug output, or send them to standard error. Then test it again, because extra output can hide a wrong answer.".to_owned()
        }
    }
}

/// Guesses why the program crashed in `trial`, by looking for well-known phrases in its output and
/// in the description of its exit status.
fn crash_cause(problem: Problem, trial: &Trial) -> &'static str {
    const SYMPTOMS: [(&[&str], &str); 5] = [
        (
            &["Python was not found", "Microsoft Store", "exit code: 9009"],
            "On Windows, python3 may only be a link to the Store: try py or python.",
        ),
        (
            &["wrong name"],
            "Its class is in a package: take out the `package` line, and compile it again.",
        ),
        (
            &["Could not find or load main class", "ClassNotFoundException"],
            "Java cannot find the class. Compile it in this folder, with no `package` line, and give its name without .class.",
        ),
        (
            &["SyntaxError", "IndentationError", "TabError", "compilation failed"],
            "It has a syntax error, at the place shown.",
        ),
        (
            &["No such file", "FileNotFound", "Cannot find module", "ENOENT"],
            "A file is missing: the program itself, or one that it opens. The board comes on standard input.",
        ),
    ];
    let Reply::Crashed { output, how, errors } = &trial.reply else { return "" };
    let shows = |phrase: &&str| [how, errors, output].iter().any(|text| text.contains(phrase));
    match SYMPTOMS.iter().find(|(phrases, _)| phrases.iter().any(shows)) {
        _ if problem.accepts(&trial.board, output) => {
            "Its answer is right, but it must also end with status 0."
        }
        Some((_, cause)) => cause,
        None => "Look at how it starts and reads the board, and run it once by hand.",
    }
}
