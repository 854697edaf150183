//! HTTP/1 on one socket, through hyper, in bounded time and memory.

use std::convert::Infallible;
use std::future::poll_fn;
use std::pin::Pin;

use futures::FutureExt;
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{CONNECTION, CONTENT_TYPE, HeaderValue, X_CONTENT_TYPE_OPTIONS};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, StatusCode};
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, timeout_at};

use crate::server::limits;

pub type Request = hyper::Request<Incoming>;
pub type Response = hyper::Response<Full<Bytes>>;

pub const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

/// How HTTP came to an end on a socket.
pub enum Ending {
    /// All was answered, and the socket should be closed politely.
    Answered,
    /// The last answer switched protocols. These bytes of the new one have been read already.
    Upgraded(Vec<u8>),
    OutOfTime,
}

/// Answers requests until one is upgraded, the client has what it came for, or time is up.
/// With a generic `answer`, all of hyper would be compiled once for each.
pub async fn serve(
    socket: &mut TcpStream,
    deadline: Instant,
    answer: &mut (dyn FnMut(&Request) -> Response + Send),
) -> Ending {
    let (answer, upgraded, answered) = (Mutex::new(answer), Mutex::new(false), Notify::new());
    let service = service_fn(|request| {
        let response = answer.lock()(&request);
        *upgraded.lock() = response.status() == StatusCode::SWITCHING_PROTOCOLS;
        answered.notify_one();
        async {
            // However many requests it has sent ahead, a socket has one answered in a turn.
            tokio::task::yield_now().await;
            Ok::<_, Infallible>(response)
        }
        .boxed()
    });
    let mut connection = http1::Builder::new()
        .half_close(true)
        .max_buf_size(limits::HTTP_HEAD)
        .max_header_size(limits::HTTP_HEAD)
        .serve_connection(TokioIo::new(socket), service);

    let conversation = async {
        // A browser would keep six idle sockets for minutes, and each counts as a connection.
        let page_has_loaded = async {
            answered.notified().await;
            sleep(limits::HTTP_KEEP_ALIVE).await;
        };
        tokio::select! {
            outcome = poll_fn(|cx| connection.poll_without_shutdown(cx)) => return outcome,
            () = page_has_loaded => {}
        }
        Pin::new(&mut connection).graceful_shutdown();
        poll_fn(|cx| connection.poll_without_shutdown(cx)).await
    };
    match timeout_at(deadline, conversation).await {
        // Copied, so that hyper's large buffer is freed.
        Ok(Ok(())) if *upgraded.lock() => {
            Ending::Upgraded(connection.into_parts().read_buf.to_vec())
        }
        // hyper has answered a malformed request by itself.
        Ok(_) => Ending::Answered,
        Err(_) => Ending::OutOfTime,
    }
}

pub fn response(
    status: StatusCode,
    content_type: &'static str,
    body: impl Into<Bytes>,
) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    response.headers_mut().extend([
        (CONTENT_TYPE, HeaderValue::from_static(content_type)),
        (X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
    ]);
    response
}

pub fn sentence(status: StatusCode, text: &str) -> Response {
    response(status, PLAIN_TEXT, format!("{text}\n"))
}

/// Makes this the last response on its connection.
pub fn last(mut response: Response) -> Response {
    response.headers_mut().entry(CONNECTION).or_insert(HeaderValue::from_static("close"));
    response
}

pub fn is_reading(request: &Request) -> bool {
    [Method::GET, Method::HEAD].contains(request.method())
}
