//! Where the server can be reached, and where a client really comes from.

pub mod endpoints;
pub mod invite;
pub mod proxy;
pub mod site;
