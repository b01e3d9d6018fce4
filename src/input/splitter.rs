//! From lines to the text that they hold: the line itself, its literals, or layouts within it.

use std::{collections::VecDeque, ops::Range, sync::Arc};

use super::{
    cells::Cells,
    lines::RawLine,
    literals::{Joint, JointMeter, Token, is_punctuation, literal_lines, tokens},
    shape::{Shape, layouts_within},
    symbols::{Symbols, is_space},
    text::Text,
};
use crate::board::MAX_SIDE;

/// Keys of this tool's own JSON whose values can hold a layout that is not one more board.
const ECHOING_KEYS: [&str; 3] = ["file", "error", "canonical"];

#[derive(Default)]
pub(super) struct Splitter {
    meter: JointMeter,
    /// Whether the latest text was a whole literal.
    is_among_literals: bool,
    /// The cells of a row that has one literal on each line.
    column: Vec<Text>,
}

impl Splitter {
    pub fn split(&mut self, raw: &RawLine, symbols: &Symbols, out: &mut VecDeque<Text>) {
        let mut whole = Text::new(raw.number, &raw.text, 0..raw.text.len(), symbols);
        if raw.too_long {
            whole.shape = Shape::TooLong;
        }
        let has_quotes = matches!(whole.shape, Shape::Other | Shape::List)
            && (whole.as_str().contains(|next| symbols.is_quote(next))
                || whole.as_str().contains("\\n"));
        if has_quotes && let Some(tokens) = code_tokens(&whole, symbols) {
            return self.split_code(&whole, &tokens, symbols, out);
        }
        self.end_column(symbols, out);
        if self.is_among_literals && whole.shape == Shape::Other && is_punctuation(whole.as_str()) {
            return self.meter.pass(whole.as_str());
        }
        if std::mem::take(&mut self.is_among_literals) {
            self.meter.set_apart();
        }
        whole.joint = self.meter.take();

        let has_slash = whole.shape == Shape::Other && whole.as_str().contains('/');
        let layouts = if has_slash {
            layouts_within(&whole.line, whole.span.clone(), symbols)
        } else {
            Vec::new()
        };
        for span in &layouts {
            out.push_back(Text {
                shape: Shape::Layout,
                joint: Joint::APART,
                ..whole.part(span.clone())
            });
        }
        if layouts.is_empty() {
            out.push_back(whole);
        }
    }

    /// Whether skipping some plain rows would leave it as reading them does.
    pub fn is_idle(&self) -> bool {
        !self.is_among_literals && self.column.is_empty() && self.meter.is_idle()
    }

    fn split_code(
        &mut self,
        whole: &Text,
        tokens: &[Token],
        symbols: &Symbols,
        out: &mut VecDeque<Text>,
    ) {
        let line = &whole.line;
        if let [Token::Code(before), Token::Literal(cell), Token::Code(after)] = tokens
            && before.is_empty()
            && line[cell.clone()].chars().count() == 1
            && matches!(line[after.clone()].trim(), "," | "")
            && self.column.len() <= MAX_SIDE
        {
            return self.column.push(whole.part(cell.clone()));
        }
        self.end_column(symbols, out);

        let mut key = "";
        for (index, token) in tokens.iter().enumerate() {
            let (Token::Literal(span)
            | Token::Opening(span)
            | Token::Closing(span)
            | Token::Code(span)) = token;
            let is_key = matches!(tokens.get(index + 1), Some(Token::Code(code)) if line[code.clone()].trim_start().starts_with(':'));
            match token {
                Token::Code(_) => {
                    self.meter.pass(&line[span.clone()]);
                    continue;
                }
                Token::Literal(_) if is_key && !holds_board_text(whole, span.clone(), symbols) => {
                    key = &line[span.clone()];
                    continue;
                }
                Token::Literal(_) if ECHOING_KEYS.contains(&std::mem::take(&mut key)) => continue,
                Token::Literal(_) if !self.is_among_literals => self.meter.set_apart(),
                Token::Opening(_) if span.start > whole.span.start + 1 => self.meter.set_apart(),
                _ => {}
            }
            self.is_among_literals = matches!(token, Token::Literal(_));
            for part in literal_lines(line, span.clone()) {
                let text = Text::new(whole.number, line, part, symbols);
                out.push_back(Text { joint: self.meter.take(), is_literal: true, ..text });
            }
            if matches!(token, Token::Closing(_))
                && span.end + 1 < whole.span.end
                && index + 1 < tokens.len()
            {
                self.meter.set_apart();
            }
        }
    }

    /// Gives the gathered cells as one row.
    pub fn end_column(&mut self, symbols: &Symbols, out: &mut VecDeque<Text>) {
        let Some(number) = self.column.first().map(|cell| cell.number) else { return };
        let row: Arc<str> = self.column.iter().map(Text::as_str).collect::<String>().into();
        self.column.clear();
        if !std::mem::replace(&mut self.is_among_literals, true) {
            self.meter.set_apart();
        }
        let text = Text::new(number, &row, 0..row.len(), symbols);
        out.push_back(Text { joint: self.meter.take(), is_literal: true, ..text });
    }
}

/// The line as code, unless it is better read whole: as a row of a spreadsheet, as a row with a
/// remark or a stray quote, or as prose.
fn code_tokens(whole: &Text, symbols: &Symbols) -> Option<Vec<Token>> {
    let line = &whole.line;
    let cells = whole.cells(None, symbols);
    let is_slip = cells.unknown.len() <= 2
        && cells.unknown.iter().all(|&other| symbols.is_quote(other) || matches!(other, '/' | '>'))
        && !whole.as_str().starts_with(|first| symbols.is_quote(first))
        && whole.as_str().ends_with(|last| symbols.has(last));
    let is_remarked =
        whole.remarked(None, None, symbols).is_some_and(|row| row.cells.contents.has_ground());
    if cells.is_row() || is_slip || is_remarked {
        return None;
    }
    let holds_board = |span: Range<usize>| holds_board_text(whole, span, symbols);
    let mut tokens = tokens(line, whole.span.clone(), symbols, holds_board);
    if let [Token::Code(_)] = tokens[..] {
        // No quotes, so only escapes: the middle of a literal.
        tokens = vec![Token::Closing(whole.span.clone())];
    }
    let mut is_bare = true;
    for token in &tokens {
        match token {
            Token::Literal(span) | Token::Opening(span) | Token::Closing(span)
                if holds_board(span.clone()) =>
            {
                return Some(tokens);
            }
            Token::Literal(_) => {}
            Token::Code(span) => is_bare &= is_punctuation(&line[span.clone()]),
            Token::Opening(_) | Token::Closing(_) => is_bare = false,
        }
    }
    if is_bare { Some(tokens) } else { None }
}

/// Whether any line of a literal could be part of a board.
fn holds_board_text(whole: &Text, span: Range<usize>, symbols: &Symbols) -> bool {
    literal_lines(&whole.line, span).into_iter().any(|part| {
        let text = Text::new(whole.number, &whole.line, part, symbols);
        match text.shape {
            Shape::Size(..) | Shape::Layout | Shape::List => true,
            Shape::Other => {
                let cells: Cells = text.cells(None, symbols);
                let is_one_word = !text.as_str().contains(is_space);
                cells.is_row()
                    || (cells.resembles_row() && is_one_word && cells.width > 3)
                    || (is_one_word
                        && cells.contents.has_piece()
                        && !text.as_str().contains(char::is_lowercase)
                        && cells.unknown.iter().all(char::is_ascii_punctuation)
                        && cells.width > 2)
            }
            Shape::Blank | Shape::Fence | Shape::Side(_) | Shape::TooLong => false,
        }
    })
}
