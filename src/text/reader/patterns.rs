//! The parts of the grammar that no symbol changes. Clean rows and size lines need none of them.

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
    FENCE = r"^(```+|~~~)[^`#/]*$";
    /// A number, a solution, a rule or some brackets.
    EVERYDAY = r#"^(#?\d+\.?\d*|[DLU]|[DLRU, ]{2,}|[-=~'"`()\[\]{};]+)$"#;
    HEADING = r"^#{1,6} ";
    CELL = r"\b[rR]\d+[cC]";
    ONLY_CELLS = r"^[\s\xA0,;]*([rR]\d+[cC][^\s\xA0,;]*[\s\xA0,;]*)*$";
    /// As in `Stars: 3` or `"thin_walls" =`.
    LIST_NAME = r#"(?i)(stars|thin.walls|(red|blue).targets)["'*\s]*[:=]"#;
    /// A word, and what follows it if it is a layout with lists.
    WORD = r#"[^\s\xA0,;|=()\[\]{}<>"'`]+( (walls:|targets:|[rR]\d+[cC])[^\s,;|()\[\]{}<>"'`]*)*"#;
    /// A comment, a word with an apostrophe, a number, or a string, which the end of the line may cut short.
    TOKEN = r##"(?x)
          (?<comment> //|\ \#|/\* )
        | \w{3,}'[a-z]+ | \b[^\Wrbfu]\w?'[a-z]+
        | R"\( (.*?) (\)"|$)
        | """ (.*?) ("""|$)       | ''' (.*?) ('''|$)
        | " ((?:\\.|\\$|[^"\\])*) ("|$) | ' ((?:\\.|\\$|[^'\\])*) ('|$) | ` ([^`]*) (`|$)
        | (?<number> -?\b\d+\b )
    "##;
    /// Some text and a quote, which may be the end of a literal from the line above.
    CLOSING = r#"^([^"'`(=]*[^"'`(=)\s])\)?("""|'''|["'`])"#;
    /// Numbers that open or close a bracket, as in `[0, 1,` or `14, 1],`.
    NUMBER_LIST = r"[\[{(]\s*-?\d+\s*,|,\s*-?\d+\s*[\]})]";
    PUNCTUATION = r"^[\s()\[\]{},;:+]*$";
    /// A variable that is an item of a list, after a literal or before one.
    VARIABLE = r"^\s*,\s*[A-Za-z]\w*\s*[,\]]|\[\s*[A-Za-z]\w*\s*,\s*$";
}
