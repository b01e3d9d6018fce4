//! Regular expressions for the parts of the grammar that do not depend on the symbols. Each is
//! compiled on first use, and plain rows and size lines need none of them.

use std::sync::LazyLock;

use regex_lite::Regex;

macro_rules! patterns {
    ($($(#[$doc:meta])* $name:ident = $pattern:literal;)*) => {$(
        $(#[$doc])*
        pub(super) static $name: LazyLock<Regex> =
            LazyLock::new(|| Regex::new($pattern).expect("the tests use every pattern"));
    )*};
}

patterns! {
    /// Matches a line that opens or closes a Markdown code block.
    FENCE = r"^(```+|~~~)[^`#/]*$";
    /// Matches common text that is not a damaged row: a number, a solution, a horizontal rule or
    /// some brackets.
    COMMON_TEXT = r#"^(#?\d+\.?\d*|[DLU]|[DLRU, ]{2,}|[-=~'"`()\[\]{};]+)$"#;
    /// Matches the start of a Markdown heading.
    HEADING = r"^#{1,6} ";
    /// Matches the start of a cell's name, such as `r2c`.
    CELL = r"\b[rR]\d+[cC]";
    /// Matches text in which every word starts like a cell's name.
    ONLY_CELLS = r"^[\s\xA0,;]*([rR]\d+[cC][^\s\xA0,;]*[\s\xA0,;]*)*$";
    /// Matches the name of a list before a colon or `=`, as in `Stars: 3` or `"thin_walls" =`.
    LIST_NAME = r#"(?i)(stars|thin.walls|(red|blue).targets)["'*\s]*[:=]"#;
    /// Matches a word. If the word is a layout with lists, the match includes those lists despite
    /// their spaces.
    WORD = r#"[^\s\xA0,;|=()\[\]{}<>"'`]+( (walls:|targets:|[rR]\d+[cC])[^\s,;|()\[\]{}<>"'`]*)*"#;
    /// Matches the start of a comment, a word with an apostrophe, a string or a number. A string
    /// captures its text and then its closing quotation mark, which is empty if the line ends
    /// first.
    TOKEN = r##"(?x)
          (?<comment> //|\ \#|/\* )
        | \w{3,}'[a-z]+ | \b[^\Wrbfu]\w?'[a-z]+
        | R"\( (.*?) (\)"|$)
        | """ (.*?) ("""|$)       | ''' (.*?) ('''|$)
        | " ((?:\\.|\\$|[^"\\])*) ("|$) | ' ((?:\\.|\\$|[^'\\])*) ('|$) | ` ([^`]*) (`|$)
        | (?<number> -?\b\d+\b )
    "##;
    /// Matches text up to a quotation mark that may close a literal from an earlier line.
    CLOSING = r#"^([^"'`(=]*[^"'`(=)\s])\)?("""|'''|["'`])"#;
    /// Matches the start or the end of a bracketed list of numbers, as in `[0, 1,` or `14, 1],`.
    NUMBER_LIST = r"[\[{(]\s*-?\d+\s*,|,\s*-?\d+\s*[\]})]";
    /// Matches text that has only brackets, separators, `+` and white space.
    PUNCTUATION = r"^[\s()\[\]{},;:+]*$";
    /// Matches code in which a variable is an item of a list, after a literal or before one.
    VARIABLE = r"^\s*,\s*[A-Za-z]\w*\s*[,\]]|\[\s*[A-Za-z]\w*\s*,\s*$";
}
