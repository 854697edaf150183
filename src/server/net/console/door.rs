//! The door for `cardroom admin`.

use std::sync::Arc;

use crate::server::connection::transport::Way;
use crate::server::net::console::socket::AdminSocket;
use crate::server::net::listener::next_connection;
use crate::server::net::tcp::ByteStream;
use crate::server::services::Services;
use crate::server::session::task;

pub async fn accept(socket: AdminSocket, services: &Arc<Services>) {
    loop {
        let (stream, _) = next_connection(|| socket.listener.accept()).await;
        if let Ok(permit) = services.admission.reserve(Way::Console) {
            task::spawn(services, Box::new(ByteStream::new(stream)), permit);
        }
    }
}
