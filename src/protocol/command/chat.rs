use serde::{Deserialize, Serialize};

/// A line of chat that is safe to put on another person's terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chat(String);

impl Chat {
    /// Joins the words with single spaces, so that padding cannot wrap the text onto a line of
    /// its own. There is no chat if nothing printable is left.
    pub(in crate::protocol) fn new<'a>(words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let words = words.map(|word| word.replace(is_control, "")).filter(|word| !word.is_empty());
        Some(words.collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty()).map(Self)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// C0, C1 and the controls that change the direction of text.
fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}')
}
