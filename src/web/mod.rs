//! The page's files, built into the program. docs/web.md says how they fit together.

use std::collections::HashMap;
use std::io::Read;
use std::sync::{LazyLock, OnceLock};

use flate2::Compression;
use flate2::read::GzEncoder;
use include_dir::{Dir, DirEntry, include_dir};
use sha2::{Digest, Sha256};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web");

static FILES: LazyLock<HashMap<&str, File>> = LazyLock::new(|| {
    let mut files = HashMap::new();
    let mut entries = Vec::from_iter(FOLDER.entries());
    while let Some(entry) = entries.pop() {
        match entry {
            DirEntry::Dir(folder) => entries.extend(folder.entries()),
            DirEntry::File(file) => files.extend(File::named(file)),
        }
    }
    files
});

pub struct File {
    pub content_type: &'static str,
    pub bytes: &'static [u8],
    /// An `ETag`. It is weak, since it stands for the compressed bytes too.
    pub version: String,
    gzipped: OnceLock<Vec<u8>>,
}

impl File {
    /// By its path in this folder.
    pub fn find(path: &str) -> Option<&'static Self> {
        FILES.get(path)
    }

    pub fn gzipped(&self) -> &[u8] {
        self.gzipped.get_or_init(|| {
            let mut packed = Vec::new();
            let mut encoder = GzEncoder::new(self.bytes, Compression::default());
            encoder.read_to_end(&mut packed).expect("memory can be read");
            packed
        })
    }

    /// `None` for what is of no use to a browser, such as this file.
    fn named(file: &'static include_dir::File) -> Option<(&'static str, Self)> {
        let content_type = match file.path().extension()?.to_str()? {
            "html" => "text/html; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            "js" => "text/javascript; charset=utf-8",
            "svg" => "image/svg+xml",
            _ => return None,
        };
        let bytes = file.contents();
        let version = format!("W/\"{}\"", hex::encode(&Sha256::digest(bytes)[..8]));
        Some((
            file.path().to_str()?,
            Self { content_type, bytes, version, gzipped: OnceLock::new() },
        ))
    }
}
