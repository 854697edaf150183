//! The page's files, built into the program. docs/web.md says how they fit together.

macro_rules! embed {
    ($($content_type:literal => [$($name:literal),* $(,)?]),* $(,)?) => {
        &[$($(($name, $content_type, include_bytes!($name)),)*)*]
    };
}

/// Each file's path in this folder, its content type and its bytes.
pub const FILES: &[(&str, &str, &[u8])] = embed! {
    "text/html; charset=utf-8" => ["index.html"],
    "image/svg+xml" => ["icon.svg"],
    "text/css; charset=utf-8" => [
        "css/base.css", "css/blackjack.css", "css/board.css", "css/cards.css", "css/chips.css",
        "css/controls.css", "css/dock.css", "css/furniture.css", "css/hands.css", "css/lobby.css",
        "css/plates.css", "css/room.css", "css/sheets.css", "css/war.css",
    ],
    "text/javascript; charset=utf-8" => [
        "art/card.js", "art/chips.js", "art/court.js", "art/icons.js", "art/qr.js", "board.js",
        "dom.js", "fair/audit.js", "fair/check.js", "fair/shuffle.js", "fair/transcript.js",
        "main.js", "model/events.js", "model/narration.js", "model/pacer.js", "model/show.js",
        "model/state.js", "model/table.js", "model/tempo.js", "model/words.js", "net/address.js",
        "net/connection.js", "net/entering.js", "net/saved.js", "net/session.js", "play.js",
        "sheets/account.js", "sheets/fairness.js", "sheets/invite.js", "sheets/menu.js",
        "sheets/new-room.js", "sheets/past.js", "sheets/people.js", "sheets/rules.js",
        "sheets/seat.js", "sheets/sheet.js", "sheets/standings.js",
        "view/acting.js", "view/banners.js",
        "view/betting.js", "view/blackjack.js", "view/clock.js", "view/controls.js", "view/dock.js",
        "view/door.js", "view/hand.js", "view/lettering.js", "view/lobby.js", "view/motion.js",
        "view/moves.js", "view/plate.js", "view/room.js", "view/talk.js", "view/war.js",
    ],
};

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::{Path, PathBuf};

    use super::FILES;

    fn files_under(path: PathBuf) -> Vec<PathBuf> {
        match path.read_dir() {
            Ok(entries) => entries.flat_map(|entry| files_under(entry.unwrap().path())).collect(),
            Err(_) => vec![path],
        }
    }

    #[test]
    fn every_file_that_a_browser_can_use_is_built_in() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web");
        let is_for_browsers = |path: &PathBuf| {
            path.extension()
                .is_some_and(|ending| ["html", "svg", "css", "js"].iter().any(|e| ending == *e))
        };
        let built_in: BTreeSet<_> = FILES.iter().map(|(name, ..)| folder.join(name)).collect();
        assert_eq!(built_in, files_under(folder).into_iter().filter(is_for_browsers).collect());
    }

    #[test]
    fn the_page_is_under_200_kb() {
        let size: usize = FILES.iter().map(|(.., bytes)| bytes.len()).sum();
        assert!(size < 200_000, "{size} bytes");
    }
}
