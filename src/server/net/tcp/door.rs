//! The door for nc, telnet and bots.

use std::sync::Arc;

use futures::future::BoxFuture;
use hyper::StatusCode;
use hyper::header::LOCATION;
use tokio::time::timeout;

use crate::protocol::Farewell;
use crate::server::address::endpoints::Endpoints;
use crate::server::connection::transport::Way;
use crate::server::limits;
use crate::server::net::arrival::{Arrival, Door};
use crate::server::net::http::exchange::{self, Ending, Request, Response};
use crate::server::net::http::origin;
use crate::server::net::tcp::{ByteStream, TelnetSocket, is_web_request};
use crate::server::session::task;

pub struct TcpDoor;

impl Door for TcpDoor {
    fn way(&self) -> Way {
        Way::Tcp
    }

    fn serve(self: Arc<Self>, arrival: Arrival) -> BoxFuture<'static, ()> {
        // It is a moment from its greeting, so stopping waits to say goodbye to it too.
        let connections = arrival.services.connections.clone();
        Box::pin(connections.track_future(async {
            // A browser speaks at once, and would reject any answer that began with our greeting.
            let mut start = [0; 16];
            match timeout(limits::GREETING_DELAY, arrival.socket.peek(&mut start)).await {
                Ok(Ok(length)) if is_web_request(&start[..length]) => {
                    tokio::spawn(redirect_browser(arrival));
                }
                _ => {
                    let transport = ByteStream::new(TelnetSocket::new(arrival.socket));
                    task::spawn(&arrival.services, Box::new(transport), arrival.permit);
                }
            }
        }))
    }
}

async fn redirect_browser(mut arrival: Arrival) {
    let Arrival { services, socket, permit } = &mut arrival;
    services.metrics.dropped(Farewell::Http.word());
    let answer = &mut |request: &Request| {
        let host = origin::host(request.headers(), false);
        let host =
            host.as_ref().or(permit.asked_for.as_ref()).map_or("localhost", |site| &site.host);
        exchange::last(point_to_page(&services.config.endpoints, host))
    };
    if let Ending::Answered = exchange::serve(socket, permit.deadline, answer).await {
        arrival.see_out().await;
    }
}

fn point_to_page(endpoints: &Endpoints, host: &str) -> Response {
    let Some(page) = endpoints.page(host) else {
        let port = endpoints.tcp_port;
        let advice =
            format!("This is a card game, not a web server. To play, run: nc {host} {port}");
        return exchange::sentence(StatusCode::NOT_FOUND, &advice);
    };
    let advice = format!("This port is for nc and telnet. To play in a browser, open {page}/");
    let mut response = exchange::sentence(StatusCode::FOUND, &advice);
    response.headers_mut().extend(format!("{page}/").parse().ok().map(|page| (LOCATION, page)));
    response
}
