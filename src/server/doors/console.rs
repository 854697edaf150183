//! The door for `cardroom admin`.

use std::sync::Arc;

use crate::server::connection;
use crate::server::listener::next_connection;
use crate::server::services::Services;
use crate::server::transport::Way;
use crate::server::transport::admin::AdminSocket;
use crate::server::transport::tcp::ByteStream;

pub async fn accept(socket: AdminSocket, services: &Arc<Services>) {
    loop {
        let (stream, _) = next_connection(|| socket.listener.accept()).await;
        if let Ok(permit) = services.admission.reserve(Way::Console) {
            connection::spawn(services, Box::new(ByteStream::new(stream)), permit);
        }
    }
}
