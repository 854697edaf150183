//! The server's fixed bounds. docs/limits.md lists them for hosts. Unit tests fill two in small.

use std::time::Duration;

use super::throttle::Rate;

/// Bytes that may wait for one reader before it is dropped.
pub const OUTBOX: usize = 1 << 20;
/// The same, for all readers together.
pub const UNREAD_OUTPUT: usize = 32 << 20;
/// While more than this waits for a seated player who is still reading, the others at the table
/// are answered a moment late, so that their commands cannot overflow that player's outbox.
pub const FLOOD: usize = OUTBOX / 4;
/// While more than this waits for a reader, its next command is not read.
pub const BACKLOG: usize = 16 << 10;
/// The system's share of a reader's backlog. Left alone, it would grow to megabytes.
pub const SEND_BUFFER: usize = 64 << 10;
/// A reader that takes nothing of its backlog for this long is dropped.
pub const STALL: Duration = Duration::from_secs(30);
/// A room slows down only for a seated reader who has taken something this recently.
pub const PATIENCE: Duration = Duration::from_secs(2);

/// Descriptors that connections may not use: listeners, the database and closing sockets.
pub const SPARE_DESCRIPTORS: u64 = 128;
/// Sockets that may be closing gracefully without counting as connections.
pub const CLOSING_SOCKETS: usize = 64;
/// Connections of `cardroom admin` that a full server still lets in.
pub const SPARE_CONSOLES: usize = 8;
/// Addresses with no connection whose rate limits are still remembered.
pub const REMEMBERED_ADDRESSES: usize = if cfg!(test) { 200 } else { 10_000 };

/// How long a silent TCP client waits for its greeting, in case it is a browser about to speak.
pub const GREETING_DELAY: Duration = Duration::from_millis(50);
/// The bytes of a web request's headers. Other sites on the same host may have left cookies.
pub const HTTP_HEAD: usize = 16 << 10;
/// How long after its first request a browser's socket may be used for more.
pub const HTTP_KEEP_ALIVE: Duration = Duration::from_secs(5);

/// Players who stay in memory after their connection has gone, with their notes for `REVIEW`.
pub const LATELY_GONE: usize = 4096;
/// Guests whom one connection may leave behind, by taking new names.
pub const GUESTS_OF_CONNECTION: usize = 16;
/// The least time between two sweeps of the stored guests and rooms, and the most.
pub const SWEEP_PAUSE: Duration = Duration::from_secs(5);
pub const SWEEP_EVERY: Duration = Duration::from_secs(3600);
pub const REGISTERED_PLAYERS: usize = 1_000_000;
pub const IGNORED_NAMES: usize = 32;

/// Empty rooms that stay open to hold a dropped player's seat.
pub const HOLDING_ROOMS: usize = if cfg!(test) { 50 } else { 2_000 };
/// How late a room may store what need not be stored before it is announced.
pub const LATE_SAVE: Duration = Duration::from_millis(800);
/// For this long after someone was cut off from a room, a stranger cannot reopen it.
pub const CUT_OFF_CLAIM: Duration = Duration::from_secs(30 * 60);
/// The rows of a room's standings, and those whom it remembers besides.
pub const ROWS: usize = 1000;
pub const VISITORS: usize = 200;
pub const EARLIER_CHAT: usize = 20;
/// The events of a recap. A longer round loses its middle.
pub const RECAP_EVENTS: usize = 400;
pub const LISTED_OWN_ROOMS: u32 = 20;
/// Of the absent in `WHO`, and of the kicked.
pub const LISTED_NAMES: usize = 20;
pub const WATCHERS: usize = 500;
pub const LISTED_ROOMS: usize = 100;
pub const LISTED_PLAYERS: u32 = 10;
/// After a `WHO` or `STANDINGS` with more rows, the next command waits this long for each.
pub const FREE_ROWS: usize = 32;
/// A recap is read from the disk, and costs as much as so many rows.
pub const RECAP_ROWS: usize = 40;
pub const ROW_TIME: Duration = Duration::from_millis(1);

/// How long a guest's ban or mute may hold for other guests at their address.
pub const GUESTS_ADDRESS_TERM: Duration = Duration::from_secs(7 * 24 * 3600);
/// The reports that are kept, and the lines of chat in each.
pub const REPORTS: usize = 100;
pub const REPORTED_LINES: usize = 5;

/// Of costly requests, how many may wait from one address, and from how many addresses. A password
/// takes some 50 ms, so a full line of them clears within a second.
pub const WAITING_PASSWORDS: usize = 16;
pub const WAITING_REQUESTS: usize = 256;

/// Odds for unrated rules: how many are kept for later, and how many rooms may pin theirs.
pub const CACHED_ODDS: usize = 16;
pub const PINNED_ODDS: usize = 128;

/// How long shared rounds may go on after the signal to stop.
pub const SHUTDOWN_GRACE: Duration = Duration::from_secs(10);

pub const CHAT: Rate = Rate { burst: 5, every: Duration::from_secs(1) };
/// Lines that one address can put on the screens in a room, other than by playing.
pub const NOISE: Rate = Rate { burst: 24, every: Duration::from_millis(250) };
pub const NOISY_ADDRESSES: usize = 8;
/// Commands that a connection may run in a row before the others get a turn.
pub const COMMANDS_A_TURN: u8 = 4;
pub const REPORTS_BY_ADDRESS: Rate = Rate { burst: 10, every: Duration::from_secs(60) };
pub const QR_CODES: Rate = Rate { burst: 10, every: Duration::from_secs(2) };
/// Lines in the log about those turned away, for each of so many groups of addresses.
pub const LOGGED_REFUSALS: Rate = Rate { burst: 20, every: Duration::from_secs(5) };
/// The same for those who come and go. All newly opened rooms together have one such allowance.
pub const LOGGED_VISITS: Rate = Rate { burst: 256, every: Duration::from_secs(1) };
pub const LOG_THROTTLES: usize = 256;
/// Wrong keys and passwords, on one connection and from one address.
pub const GUESSES: Rate = Rate { burst: 5, every: Duration::from_secs(5) };
pub const GUESSES_BY_ADDRESS: Rate = Rate { burst: 30, every: Duration::from_secs(2) };
/// New passwords and spare keys, on one connection.
pub const SECRET_CHANGES: Rate = Rate { burst: 5, every: Duration::from_secs(5) };
pub const REGISTRATIONS: Rate = Rate { burst: 3, every: Duration::from_secs(60) };
/// A whole class may register from behind one address.
pub const REGISTRATIONS_BY_ADDRESS: Rate = Rate { burst: 256, every: Duration::from_secs(60) };
