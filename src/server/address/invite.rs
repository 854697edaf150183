//! How a friend gets to a table: what `INVITE` says.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use qrcode::{Color, EcLevel, QrCode};

use crate::engine::Name;
use crate::protocol::Invite;
use crate::server::address::endpoints::Endpoints;
use crate::server::address::site::Site;
use crate::server::connection::transport::Way;

/// Chat programs end a link before a last full stop, so that is escaped too.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
/// In bytes. Its code still fits an 80-column terminal.
const LONGEST_QR_TEXT: usize = 425;

/// Where the friend is invited to.
#[derive(Default)]
pub struct Destination {
    /// Without one, it is the lobby.
    pub room: Option<Name>,
    /// What does for the room's password, if it has one.
    pub invitation: Option<String>,
}

/// For someone who came in by `way`, and knows this server as `asked_for`.
pub fn invite(
    endpoints: &Endpoints,
    way: Way,
    asked_for: Option<&Site>,
    to: &Destination,
) -> Invite {
    let known = endpoints.public_url.as_ref().or(asked_for.filter(|site| !site.is_local()));
    let outside = known.map(|site| site.host.to_string());
    let outside = outside.or_else(|| Some(endpoints.outside_address()?.to_string()));
    let local_only = outside.is_none();
    let host = outside.unwrap_or_else(|| this_machine(endpoints));

    // A browser's own address has the scheme and port of any proxy between.
    let page = known.filter(|_| way == Way::Web).cloned().or_else(|| endpoints.page(&host));
    let mut invite = Invite {
        url: page.map(|page| format!("{page}{}", to.path())),
        nc: Some(format!("nc {host} {}", endpoints.tcp_port)).filter(|_| !endpoints.hides_tcp),
        ssh: endpoints.ssh_port.map(|port| format!("ssh -p {port} {host}")),
        join: to.join_command(),
        local_only,
        message: String::new(),
        qr: None,
    };
    invite.message = message(&invite, endpoints, to);
    invite
}

fn this_machine(endpoints: &Endpoints) -> String {
    let loopback = endpoints.hosts.iter().find(|host| host.is_loopback());
    loopback.map_or_else(|| "localhost".to_owned(), ToString::to_string)
}

fn message(invite: &Invite, endpoints: &Endpoints, to: &Destination) -> String {
    let mut lines = vec![match &to.room {
        Some(room) => format!("A friend can join you in room {room}."),
        None => "A friend can join you on this server.".to_owned(),
    }];
    lines.extend(invite.url.iter().map(|url| format!("  In a browser:   {url}")));
    let commands = invite.ssh.iter().chain(&invite.nc);
    lines.extend(commands.map(|command| format!("  In a terminal:  {command}")));
    if invite.ssh.is_some() || invite.nc.is_some() {
        lines.push(format!("  and then type:  {}", invite.join));
    }
    let advice = "To let others in, start it with --host 0.0.0.0";
    match (endpoints.is_loopback_only(), invite.local_only) {
        (true, true) => {
            lines.push(format!("But this server listens only on this machine.\n{advice}"))
        }
        (false, true) => lines.push("But this server is on no network just now.".to_owned()),
        (true, false) if endpoints.proxies.0.is_empty() => {
            lines.push(format!(
                "For terminals, this server listens only on its own machine.\n{advice}"
            ));
        }
        _ => {}
    }
    lines.join("\n")
}

impl Destination {
    /// The invitation follows `#`, which browsers send to no server, so that it reaches no log.
    fn path(&self) -> String {
        let Some(room) = &self.room else { return "/".to_owned() };
        let path = format!("/r/{}", utf8_percent_encode(&room.to_string(), ESCAPED));
        self.invitation.iter().fold(path, |path, word| format!("{path}#{word}"))
    }

    fn join_command(&self) -> String {
        let room = self.room.as_ref().map(|room| format!(" {room}")).unwrap_or_default();
        let password = self.invitation.as_ref().map(|word| format!(" password={word}"));
        format!("JOIN yourname{room}{}", password.unwrap_or_default())
    }
}

/// Rows of `0` for light and `1` for dark, unless the text is too long.
pub fn qr_code(text: &str) -> Option<Vec<String>> {
    if text.len() > LONGEST_QR_TEXT {
        return None;
    }
    // A screen is neither creased nor smudged, so the least redundancy will do.
    let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
    let row = |row: &[Color]| row.iter().map(|module| module.select('1', '0')).collect();
    Some(code.to_colors().chunks(code.width()).map(row).collect())
}
