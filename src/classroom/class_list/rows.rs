//! A class list's bytes as rows of tidy cells.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;
use unicode_normalization::UnicodeNormalization;

use super::error::ListError;

pub const DELIMITERS: [char; 3] = [',', ';', '\t'];
const MAX_COLUMNS: usize = 2000;

/// A row with something in it.
#[derive(Clone, Debug)]
pub struct Row {
    /// Where it starts in the file, counting from 1.
    pub line: usize,
    pub cells: Vec<String>,
    /// As it stands in the file.
    pub text: String,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// A quote that is left open swallows the students after it.
    pub fn check_quotes(&self) -> Result<(), ListError> {
        let is_open = self.text.contains('\n') && self.text.matches('"').count() % 2 == 1;
        if is_open { Err(ListError::OpenQuote(self.line)) } else { Ok(()) }
    }
}

/// Reads UTF-8, or UTF-16 with its byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String, ListError> {
    let mut text = String::new();
    let mut decoder =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    if decoder.read_to_string(&mut text).is_err() || text.contains('\0') {
        return Err(ListError::NotText);
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub fn split(text: &str, delimiter: char) -> Result<Vec<Row>, ListError> {
    let mut csv = csv::ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    let (mut start, mut line) = (0, 1);
    while csv.read_record(&mut record).map_err(|_| ListError::NotText)? {
        let end = csv.position().byte() as usize;
        let source = text.get(start..end).unwrap_or_default();
        let empty_lines = source.len() - source.trim_start_matches('\n').len();
        let cells = record.iter().take(MAX_COLUMNS).map(tidy).collect();
        let row = Row { line: line + empty_lines, cells, text: source.trim().to_owned() };
        if row.filled().next().is_some() {
            rows.push(row);
        }
        (start, line) = (end, line + source.matches('\n').count());
    }
    Ok(rows)
}

/// One line with single spaces, and nothing in it that a terminal would obey.
fn tidy(cell: &str) -> String {
    let is_invisible = |c: char| {
        matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{feff}')
    };
    let cell: String = cell.chars().filter(|&c| !is_invisible(c)).nfc().collect();
    let words = cell.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
