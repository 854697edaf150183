//! The reply to `INVITE`.

use anstyle::{Ansi256Color, Style};
use serde::{Deserialize, Serialize};

use crate::engine::page::{Page, say};

/// The light border that scanners need around a code, in modules.
const QUIET_ZONE: usize = 4;

/// A way in that is off has no address.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invite {
    pub url: Option<String>,
    pub nc: Option<String>,
    pub ssh: Option<String>,
    /// What to type once either has connected.
    pub join: String,
    /// The addresses work only on the server's own machine.
    pub local_only: bool,
    pub message: String,
    /// The `url` as rows of `0` for light and `1` for dark.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub qr: Option<Vec<String>>,
}

impl Invite {
    pub(super) fn describe(&self, page: &mut Page<'_>) {
        if let Some(rows) = &self.qr {
            draw(rows, page);
        }
        page.line(&self.message);
    }
}

/// Two rows to a line. The ink is the light modules, since most terminals are dark.
fn draw(rows: &[String], page: &mut Page<'_>) {
    let white_on_black = Ansi256Color(231).on(Ansi256Color(16));
    let style = if page.ink.color { white_on_black } else { Style::new() };
    let is_dark = |x: usize, y: usize| {
        let module =
            || rows.get(y.checked_sub(QUIET_ZONE)?)?.as_bytes().get(x.checked_sub(QUIET_ZONE)?);
        module() == Some(&b'1')
    };
    let size = rows.len() + 2 * QUIET_ZONE;
    for y in (0..size).step_by(2) {
        let blocks = (0..size).map(|x| match (is_dark(x, y), is_dark(x, y + 1)) {
            (false, false) => '█',
            (false, true) => '▀',
            (true, false) => '▄',
            (true, true) => ' ',
        });
        say!(page, "{style}{}{style:#}", blocks.collect::<String>());
    }
}
