//! `/metrics` and `/healthz`.

use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use prometheus_client::encoding::text::encode;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;

use super::listener::next_connection;
use super::services::Services;

const MOST_REQUESTS: usize = 16;
const LONGEST_REQUEST: u64 = 8192;
const REQUEST_TIME: Duration = Duration::from_secs(2);

pub async fn serve(listener: TcpListener, services: Arc<Services>) {
    let requests = futures::stream::repeat(()).then(|()| next_connection(&listener));
    let answers = requests.for_each_concurrent(MOST_REQUESTS, async |(socket, _)| {
        let _ = timeout(REQUEST_TIME, answer(socket, &services)).await;
    });
    answers.await;
}

async fn answer(mut socket: TcpStream, services: &Services) -> std::io::Result<()> {
    let mut lines = BufReader::new((&mut socket).take(LONGEST_REQUEST)).lines();
    let request = lines.next_line().await?.unwrap_or_default();
    while lines.next_line().await?.is_some_and(|header| !header.is_empty()) {}

    let mut words = request.split([' ', '?']);
    let (method, path) = (words.next(), words.next());
    let plain = "text/plain; charset=utf-8";
    let (status, kind, body) = match (method, path) {
        (Some("GET" | "HEAD"), Some("/metrics")) => {
            let mut body = String::new();
            encode(&mut body, &services.metrics.registry).map_err(std::io::Error::other)?;
            ("200 OK", "application/openmetrics-text; version=1.0.0; charset=utf-8", body)
        }
        (Some("GET" | "HEAD"), Some("/healthz")) if services.directory.is_closing() => {
            ("503 Service Unavailable", plain, "shutting down\n".to_owned())
        }
        (Some("GET" | "HEAD"), Some("/healthz")) if !services.store.is_healthy() => {
            ("503 Service Unavailable", plain, "the database cannot be written\n".to_owned())
        }
        (Some("GET" | "HEAD"), Some("/healthz")) => ("200 OK", plain, "ok\n".to_owned()),
        _ => ("404 Not Found", plain, "Try GET /metrics or GET /healthz\n".to_owned()),
    };
    let (length, body) = (body.len(), if method == Some("HEAD") { "" } else { &body });
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nConnection: close"
    );
    socket.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).await
}
