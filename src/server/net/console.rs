//! The Unix socket through which `cardroom admin` reaches the server of a database.
//!
//! It is in a folder beside the database, which only the server's user can enter.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio::net::UnixListener;

use super::listener::next_connection;
use super::tcp::ByteStream;
use crate::server::connection::transport::Way;
use crate::server::services::Services;
use crate::server::session::task;

const SOCKET: &str = "socket";

/// Removed on drop.
pub struct AdminSocket {
    listener: UnixListener,
    folder: PathBuf,
}

impl AdminSocket {
    /// For the server that holds the database's lock. What it finds there was left by a crash.
    pub fn bind(database: &Path) -> io::Result<Self> {
        let folder = folder_of(database)?;
        remove(&folder);
        DirBuilder::new().mode(0o700).create(&folder)?;
        let listener = at_socket(&folder, UnixListener::bind)?;
        fs::set_permissions(folder.join(SOCKET), Permissions::from_mode(0o600))?;
        Ok(Self { listener, folder })
    }

    pub fn connect(database: &Path) -> io::Result<UnixStream> {
        at_socket(&folder_of(database)?, UnixStream::connect)
    }

    pub(super) async fn accept(self, services: &Arc<Services>) {
        loop {
            let (stream, _) = next_connection(|| self.listener.accept()).await;
            if let Ok(permit) = services.admission.reserve(Way::Console) {
                task::spawn(services, Box::new(ByteStream::new(stream)), permit);
            }
        }
    }
}

impl Drop for AdminSocket {
    fn drop(&mut self) {
        remove(&self.folder);
    }
}

fn folder_of(database: &Path) -> io::Result<PathBuf> {
    let mut folder = database.canonicalize()?.into_os_string();
    folder.push("-admin");
    Ok(folder.into())
}

/// Leaves a link, or a folder with anything else in it, as it is.
fn remove(folder: &Path) {
    if !folder.is_symlink() {
        let _ = fs::remove_file(folder.join(SOCKET));
        let _ = fs::remove_dir(folder);
    }
}

/// A socket's path may have only about 100 bytes. Linux has a short name for any open folder.
fn at_socket<T>(folder: &Path, open: impl FnOnce(PathBuf) -> io::Result<T>) -> io::Result<T> {
    let handle = File::open(folder)?;
    let short = PathBuf::from(format!("/proc/self/fd/{}", handle.as_raw_fd()));
    open(if cfg!(target_os = "linux") { &short } else { folder }.join(SOCKET))
}
