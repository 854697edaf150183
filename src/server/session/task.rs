//! One connection's task: it reads a line, runs it, and reads the next.

use std::sync::Arc;

use tokio::time::Instant;
use tracing::Instrument;

use super::Session;
use crate::engine::page::seconds;
use crate::protocol::{Farewell, Message, NoticeCode, Received};
use crate::server::connection::admission::ConnectionPermit;
use crate::server::connection::transport::Transport;
use crate::server::connection::{CloseReason, Link};
use crate::server::services::Services;

/// What a task keeps while it waits is most of an idle player's memory, so all else is boxed.
pub fn spawn(services: &Arc<Services>, transport: Box<dyn Transport>, permit: ConnectionPermit) {
    tracing::debug!(parent: &permit.span(), "connected");
    let shared = Arc::clone(services);
    services.connections.spawn(async move {
        let mut link = Link::new(transport, &permit);
        let mut session = Session::new(&shared, &permit);
        let reason = converse(&mut session, &mut link).await;
        // The name and seat are free before the client can see the connection end.
        Box::pin(session.let_go()).await;
        drop(session);
        shared.metrics.dropped(reason.cause());
        let span = permit.span();
        Box::pin(link.close(reason, permit).instrument(span)).await;
    });
}

async fn converse(session: &mut Session<'_>, link: &mut Link) -> CloseReason {
    let (config, permit) = (&session.services.config, session.permit);
    let (mut idle_at, mut is_owed_warning) = (permit.deadline, false);
    session.greet();
    if let Some(login) = &permit.login
        && Box::pin(session.receive_login(login)).await
    {
        idle_at = Instant::now() + config.idle;
    }
    loop {
        let line = match link.receive(idle_at).await {
            Ok(Received::Line(line)) => line,
            Ok(Received::Quit) => "QUIT".to_owned(),
            Ok(Received::Bad(fault)) => {
                session.reply(&Message::Error(fault.into()));
                tokio::task::yield_now().await;
                continue;
            }
            Ok(Received::WebRequest) => return CloseReason::Bye(Farewell::Http),
            Err(CloseReason::Bye(Farewell::Idle)) if is_owed_warning => {
                session.warn_of_idleness();
                (idle_at, is_owed_warning) = (idle_at + config.idle_warning(), false);
                continue;
            }
            Err(reason) => return reason,
        };
        let started = Instant::now();
        (idle_at, is_owed_warning) = (started + (config.idle - config.idle_warning()), true);
        link.during(Box::pin(session.run(&line, started))).await;
    }
}

impl Session<'_> {
    fn warn_of_idleness(&self) {
        let left = seconds(self.services.config.idle_warning());
        let warning = format!("Still there? Type anything, or this connection closes in {left}.");
        self.reply(&NoticeCode::Idle.saying(warning));
    }
}
