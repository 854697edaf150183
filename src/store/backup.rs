//! A consistent copy of the database, which appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use rusqlite::InterruptHandle;

use super::database::Database;
use super::error::{OpenError, Problem, about};
use super::files::with_ending;

impl Database {
    pub fn back_up(&self, target: &Path) -> Result<(), OpenError> {
        about(target, || {
            if target.symlink_metadata().is_ok() {
                return Err(Problem::Exists);
            }
            let target = std::path::absolute(target)?;
            let draft = with_ending(&target, &format!(".{:08x}.partial", rand::random::<u32>()));
            // Created here, because SQLite's error would name the draft instead of the target.
            let file = File::options().write(true).create_new(true).mode(0o600).open(&draft)?;
            let published = self.copy_into(&draft, &file).and_then(|()| publish(&draft, &target));
            let _ = fs::remove_file(with_ending(&draft, "-journal"));
            let _ = fs::remove_file(draft);
            published?;
            // The new name is on the disk only once its folder is.
            Ok(File::open(target.parent().unwrap_or(&target))?.sync_all()?)
        })
    }

    /// Lets another thread make a backup that is being copied fail, and clean up.
    pub fn interrupter(&self) -> InterruptHandle {
        self.connection.get_interrupt_handle()
    }

    fn copy_into(&self, draft: &Path, file: &File) -> Result<(), Problem> {
        // As bytes, because a file's name need not be UTF-8.
        self.connection.execute("VACUUM INTO CAST(? AS TEXT)", [draft.as_os_str().as_bytes()])?;
        Ok(file.sync_all()?)
    }
}

/// Gives the draft its name, unless a file has taken that meanwhile. A rename would replace it.
fn publish(draft: &Path, target: &Path) -> Result<(), Problem> {
    // The FAT of a memory stick has no links, so there the name is claimed with an empty file.
    let claim = |_: io::Error| File::create_new(target).and_then(|_| fs::rename(draft, target));
    fs::hard_link(draft, target).or_else(claim).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Problem::Exists,
        _ => error.into(),
    })
}
