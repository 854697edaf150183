//! What telnet's `send` command sends (RFC 854).

use std::io::Write;

use socket2::SockRef;

use crate::harness::Server;

#[test]
fn a_synch_spoils_no_line_whichever_of_its_bytes_is_urgent() {
    let server = Server::start(&[]);
    let mut client = server.json();
    for (urgent, rest) in [(&b"\xff\xf2"[..], &b""[..]), (b"\xff", b"\xf2")] {
        // Suspended, the server finds it all waiting at once.
        server.signal("STOP");
        SockRef::from(&client.socket).send_out_of_band(urgent).unwrap();
        client.socket.write_all(&[rest, b"ROOMS\r\n"].concat()).unwrap();
        server.signal("CONT");
        assert_eq!([&client.event()["type"], &client.event()["type"]], ["rooms", "ok"]);
    }
}

#[test]
fn are_you_there_gets_a_visible_answer() {
    let server = Server::start(&[]);
    let mut client = server.text();
    client.socket.write_all(b"\xff\xf6").unwrap();
    assert_eq!(client.read_to("here").last().unwrap(), "Still here.");
}
