//! The server's fixed bounds. docs/limits.md lists them for hosts.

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
pub const REMEMBERED_ADDRESSES: usize = 10_000;

/// How long a silent TCP client waits for its greeting, in case it is a browser about to speak.
pub const GREETING_DELAY: Duration = Duration::from_millis(50);
/// The bytes of a web request's headers. Other sites on the same host may have left cookies.
pub const HTTP_HEAD: usize = 16 << 10;
/// How long after its first request a browser's socket may be used for more.
pub const HTTP_KEEP_ALIVE: Duration = Duration::from_secs(5);

/// Players who are remembered after their connection has gone.
pub const AWAY_PLAYERS: usize = 50_000;
pub const AWAY_TIME: Duration = Duration::from_secs(24 * 3600);
pub const AWAY_PLAYERS_OF_CONNECTION: usize = 16;
/// When there are too many, an address that has left more than this makes way before any other.
pub const AWAY_SHARE_OF_ADDRESS: usize = 256;
pub const REGISTERED_PLAYERS: usize = 1_000_000;
pub const IGNORED_NAMES: usize = 32;

/// Empty rooms that stay open to hold a dropped player's hand.
pub const HOLDING_ROOMS: usize = 2_000;
pub const WATCHERS: usize = 500;
pub const LISTED_ROOMS: usize = 100;
pub const LISTED_PLAYERS: u32 = 10;
/// After a `WHO` or `STANDINGS` with more rows, the next command waits this long for each.
pub const FREE_ROWS: usize = 32;
pub const ROW_TIME: Duration = Duration::from_millis(1);

/// Odds for unrated rules: how many are kept for later, and how many rooms may pin theirs.
pub const CACHED_ODDS: usize = 16;
pub const PINNED_ODDS: usize = 128;

/// How long a room that a stop has saved stays open for its people.
pub const SAVED_ROOM_WAIT: Duration = Duration::from_secs(600);
/// How long shared rounds may go on after the signal to stop.
pub const SHUTDOWN_GRACE: Duration = Duration::from_secs(10);

pub const CHAT: Rate = Rate { burst: 5, every: Duration::from_secs(1) };
/// Lines that one address can put on the screens in a room, other than by playing.
pub const NOISE: Rate = Rate { burst: 24, every: Duration::from_millis(250) };
pub const NOISY_ADDRESSES: usize = 8;
/// Commands that a connection may run in a row before the others get a turn.
pub const COMMANDS_A_TURN: u8 = 4;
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
