//! An SSH client, with a terminal emulator behind it.

use std::io::BufRead;
use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use russh::client::{self, Handle, KeyboardInteractiveAuthResponse, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};

use crate::harness::Server;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Host {
    pub server: Server,
    pub address: SocketAddr,
    /// As the server printed it.
    pub fingerprint: String,
}

/// Notes the fingerprint of the key that the server proved.
#[derive(Default)]
pub struct Trusting(Arc<OnceLock<String>>);

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(
        &mut self,
        key: &PublicKeyOrCertificate,
    ) -> Result<bool, Self::Error> {
        Ok(self.0.set(key.public_key().fingerprint(HashAlg::Sha256).to_string()).is_ok())
    }
}

pub fn key(seed: u8) -> Option<PrivateKey> {
    Some(Ed25519Keypair::from_seed(&[seed; 32]).into())
}

impl Host {
    pub fn start(flags: &[&str]) -> Self {
        let mut server = Server::start(flags);
        let mut lines = (&mut server.stdout).lines().map(Result::unwrap);
        let address = lines.find_map(|line| line.strip_prefix("ssh on ")?.parse().ok()).unwrap();
        let fingerprint = lines.find_map(|line| Some(line[line.find("SHA256:")?..].to_owned()));
        Self { server, address, fingerprint: fingerprint.unwrap() }
    }

    pub async fn log_in(&self, user: &str, key: Option<PrivateKey>) -> Handle<Trusting> {
        let socket = tokio::net::TcpStream::connect(self.address).await.unwrap();
        self.log_in_over(socket, user, key).await
    }

    pub async fn log_in_over(
        &self,
        socket: tokio::net::TcpStream,
        user: &str,
        key: Option<PrivateKey>,
    ) -> Handle<Trusting> {
        let shown = Arc::new(OnceLock::new());
        socket.set_nodelay(true).unwrap();
        let connecting = client::connect_stream(Arc::default(), socket, Trusting(shown.clone()));
        let mut handle = connecting.await.unwrap();
        assert_eq!(shown.get(), Some(&self.fingerprint));
        assert!(!handle.authenticate_none(user).await.unwrap().success());
        if let Some(key) = key {
            let key = PrivateKeyWithHashAlg::new(Arc::new(key), None);
            assert!(handle.authenticate_publickey(user, key).await.unwrap().success());
        } else {
            let answer = handle.authenticate_keyboard_interactive_start(user, None).await.unwrap();
            assert!(matches!(answer, KeyboardInteractiveAuthResponse::Success));
        }
        handle
    }

    /// As `ssh -T`.
    pub async fn pipe(&self, user: &str, key: Option<PrivateKey>) -> Ssh {
        Ssh::open(self.log_in(user, key).await, None, "").await
    }

    /// A guest with a terminal, who has run `command`.
    pub async fn window(&self, user: &str, size: (u16, u16), command: &str) -> Ssh {
        Ssh::open(self.log_in(user, None).await, Some(size), command).await
    }

    /// All that `printf LINES | ssh -T` prints.
    pub async fn run(&self, user: &str, key: Option<PrivateKey>, lines: &str) -> String {
        let mut ssh = self.pipe(user, key).await;
        ssh.press(lines).await;
        ssh.channel.eof().await.unwrap();
        ssh.finish().await
    }
}

pub struct Ssh {
    pub handle: Handle<Trusting>,
    pub channel: Channel<Msg>,
    pub emulator: vt100::Parser,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    status: Option<u32>,
}

impl Ssh {
    pub async fn open(handle: Handle<Trusting>, size: Option<(u16, u16)>, command: &str) -> Self {
        let channel = handle.channel_open_session().await.unwrap();
        if let Some((columns, rows)) = size {
            channel
                .request_pty(true, "xterm", columns.into(), rows.into(), 0, 0, &[])
                .await
                .unwrap();
        }
        match command {
            "" => channel.request_shell(true).await.unwrap(),
            _ => channel.exec(true, command).await.unwrap(),
        }
        let (columns, rows) = size.filter(|size| *size != (0, 0)).unwrap_or((200, 100));
        let emulator = vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0);
        Self { handle, channel, emulator, stdout: Vec::new(), stderr: Vec::new(), status: None }
    }

    pub async fn press(&mut self, keys: &str) -> &mut Self {
        self.channel.data(keys.as_bytes()).await.unwrap();
        self
    }

    pub async fn resize(&mut self, columns: u16, rows: u16) {
        self.emulator.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.channel.window_change(columns.into(), rows.into(), 0, 0).await.unwrap();
    }

    /// Takes one message. `false` once the channel has closed.
    async fn receive(&mut self) -> bool {
        let message = tokio::time::timeout(PATIENCE, self.channel.wait()).await;
        match message.unwrap_or_else(|_| panic!("stuck at {:#?}", self.rows())) {
            Some(ChannelMsg::Data { data }) => {
                self.emulator.process(&data);
                self.stdout.extend(data);
            }
            Some(ChannelMsg::ExtendedData { data, .. }) => self.stderr.extend(data),
            Some(ChannelMsg::ExitStatus { exit_status }) => self.status = Some(exit_status),
            Some(ChannelMsg::Close) | None => return false,
            Some(_) => {}
        }
        true
    }

    pub fn rows(&self) -> Vec<String> {
        let screen = self.emulator.screen();
        screen.rows(0, screen.size().1.get()).map(|row| row.trim_end().to_owned()).collect()
    }

    /// Reads until the screen's rows are as wanted, and returns them.
    pub async fn until(&mut self, wanted: impl Fn(&[String]) -> bool) -> Vec<String> {
        while !wanted(&self.rows()) {
            assert!(self.receive().await, "closed at {:#?}", self.rows());
        }
        self.rows()
    }

    pub async fn see(&mut self, text: &str) -> Vec<String> {
        self.until(|rows| rows.join("\n").contains(text)).await
    }

    /// Reads to the end, which must be a success, and returns all of the output.
    pub async fn finish(&mut self) -> String {
        while self.receive().await {}
        assert_eq!(self.status, Some(0));
        String::from_utf8(self.stdout.clone()).unwrap()
    }
}
