//! `/metrics` and `/healthz`. They have a port of their own, which need not be public.

use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use hyper::StatusCode;
use prometheus_client::encoding::text::encode;
use tokio::net::TcpListener;
use tokio::time::Instant;

use crate::server::net::http::exchange::{self, Request, Response};
use crate::server::net::listener::next_connection;
use crate::server::services::Services;

const MOST_REQUESTS: usize = 16;
const REQUEST_TIME: Duration = Duration::from_secs(2);
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub async fn serve(listener: TcpListener, services: Arc<Services>) {
    let requests = futures::stream::repeat(()).then(|()| next_connection(|| listener.accept()));
    let answers = requests.for_each_concurrent(MOST_REQUESTS, async |(mut socket, _)| {
        let answer = &mut |request: &Request| exchange::last(answer(request, &services));
        exchange::serve(&mut socket, Instant::now() + REQUEST_TIME, answer).await;
    });
    answers.await;
}

fn answer(request: &Request, services: &Services) -> Response {
    match (exchange::is_reading(request), request.uri().path()) {
        (true, "/metrics") => {
            let mut body = String::new();
            encode(&mut body, &services.metrics.registry).expect("a String takes any write");
            exchange::response(StatusCode::OK, OPEN_METRICS, body)
        }
        (true, "/healthz") if services.directory.is_closing() => unhealthy("shutting down"),
        (true, "/healthz") if !services.store.is_healthy() => {
            unhealthy("the database cannot be written")
        }
        (true, "/healthz") => exchange::sentence(StatusCode::OK, "ok"),
        _ => exchange::sentence(StatusCode::NOT_FOUND, "Try GET /metrics or GET /healthz"),
    }
}

fn unhealthy(cause: &str) -> Response {
    exchange::sentence(StatusCode::SERVICE_UNAVAILABLE, cause)
}
