//! Rooms and people outlast their connections, and the server.

mod coming_back;
mod format_2;
mod kept_rooms;
mod restarts;
mod six_friends;
mod ways_in;
