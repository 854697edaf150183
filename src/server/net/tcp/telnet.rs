//! Just enough of telnet (RFC 854) to refuse every option. The server never speaks it first,
//! because `nc` would show that as junk.

pub const IAC: u8 = 0xff;
const DONT: u8 = 0xfe;
const DO: u8 = 0xfd;
const WONT: u8 = 0xfc;
const WILL: u8 = 0xfb;
const SUBNEGOTIATION: u8 = 0xfa;
const ERASE_LINE: u8 = 0xf8;
const ERASE_CHARACTER: u8 = 0xf7;
const ARE_YOU_THERE: u8 = 0xf6;
const SUBNEGOTIATION_END: u8 = 0xf0;
/// From RFC 1184.
const END_OF_FILE: u8 = 0xec;

pub enum Signal {
    Data(u8),
    Answer([u8; 3]),
    EraseCharacter,
    EraseLine,
    EndOfInput,
    AreYouThere,
    /// What came before this byte began like telnet, but was not.
    Stray(u8),
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Telnet {
    #[default]
    Data,
    Command,
    Option {
        verb: u8,
    },
    /// `room` is how many more bytes it may take before a line ending stops it.
    Subnegotiation {
        room: u8,
        after_iac: bool,
    },
}

impl Telnet {
    pub fn feed(&mut self, byte: u8) -> Option<Signal> {
        match (std::mem::take(self), byte) {
            (Self::Data, IAC) => *self = Self::Command,
            (Self::Data, _) | (Self::Command, IAC) => return Some(Signal::Data(byte)),
            (Self::Command, ..END_OF_FILE) => return Some(Signal::Stray(byte)),
            (Self::Command, WILL..=DONT) => *self = Self::Option { verb: byte },
            (Self::Command, SUBNEGOTIATION) => {
                *self = Self::Subnegotiation { room: u8::MAX, after_iac: false }
            }
            (Self::Command, ERASE_CHARACTER) => return Some(Signal::EraseCharacter),
            (Self::Command, ERASE_LINE) => return Some(Signal::EraseLine),
            (Self::Command, ARE_YOU_THERE) => return Some(Signal::AreYouThere),
            (Self::Command, END_OF_FILE) => return Some(Signal::EndOfInput),
            (Self::Option { verb: WILL }, _) => return Some(Signal::Answer([IAC, DONT, byte])),
            (Self::Option { verb: DO }, _) => return Some(Signal::Answer([IAC, WONT, byte])),
            (Self::Command | Self::Option { .. }, _) => {}
            (Self::Subnegotiation { after_iac: true, .. }, SUBNEGOTIATION_END) => {}
            (Self::Subnegotiation { room: 0, .. }, b'\r' | b'\n') => {
                return Some(Signal::Stray(byte));
            }
            (Self::Subnegotiation { room, after_iac }, _) => {
                let after_iac = byte == IAC && !after_iac;
                *self = Self::Subnegotiation { room: room.saturating_sub(1), after_iac };
            }
        }
        None
    }
}
