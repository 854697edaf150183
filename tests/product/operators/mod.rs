//! What operators can do, through `cardroom admin` and from a client.

mod accounts;
mod bans;
mod mutes;
mod powers;
mod reports;
mod rooms;
mod speaking;

use serde_json::Value;

use crate::club::*;
use crate::harness::Client;
