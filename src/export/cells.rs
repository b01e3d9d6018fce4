//! Where the cells of a report's table go: into CSV, or to a caller as values.

use std::io;

use crate::analysis::Value;

pub(super) trait Cells {
    /// The program's own words. Anything from the user goes through [`text`](Self::text).
    fn word(&mut self, word: impl AsRef<[u8]>) -> &mut Self;
    fn text(&mut self, text: &str) -> &mut Self;
    fn number(&mut self, number: impl itoa::Integer + TryInto<u64>) -> &mut Self;
    fn flag(&mut self, flag: bool) -> &mut Self;
    fn end_row(&mut self) -> io::Result<()>;

    fn number_if_any(&mut self, number: Option<impl itoa::Integer + TryInto<u64>>) -> &mut Self {
        match number {
            Some(number) => self.number(number),
            None => self.word(""),
        }
    }
}

pub(super) struct ValueRows<'a> {
    pub row: Vec<Value>,
    pub visit: &'a mut dyn FnMut(&[Value]) -> io::Result<()>,
}

impl ValueRows<'_> {
    fn push(&mut self, value: impl Into<Value>) -> &mut Self {
        self.row.push(value.into());
        self
    }
}

impl Cells for ValueRows<'_> {
    fn word(&mut self, word: impl AsRef<[u8]>) -> &mut Self {
        self.text(&String::from_utf8_lossy(word.as_ref()))
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.push((!text.is_empty()).then(|| text.to_owned()))
    }

    fn number(&mut self, number: impl itoa::Integer + TryInto<u64>) -> &mut Self {
        self.push(number.try_into().ok())
    }

    fn flag(&mut self, flag: bool) -> &mut Self {
        self.push(flag)
    }

    fn end_row(&mut self) -> io::Result<()> {
        let visited = (self.visit)(&self.row);
        self.row.clear();
        visited
    }
}
