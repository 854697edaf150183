//! What holds of the decoder for any bytes at all. The property tests and the fuzzer share it.

use super::LineDecoder;
use super::telnet::IAC;
use crate::protocol::{BadLine, LONGEST_LINE, Received};

/// The items in a stream that arrives as these packets and then ends, and telnet's answers.
pub fn decode<'a>(packets: impl IntoIterator<Item = &'a [u8]>) -> (Vec<Received>, Vec<u8>) {
    let (mut decoder, mut items, mut answers) = (LineDecoder::default(), Vec::new(), Vec::new());
    for mut packet in packets {
        items.extend(std::iter::from_fn(|| decoder.decode(&mut packet, &mut answers)));
        assert!(packet.is_empty(), "bytes pile up in the read buffer");
        assert!(decoder.line.capacity() <= LONGEST_LINE, "bytes pile up in the line");
    }
    items.extend(decoder.finish());
    (items, answers)
}

/// Panics if these bytes make the decoder break a promise.
pub fn check(bytes: &[u8]) {
    let whole = decode([bytes]);
    for size in [1, 3, 128] {
        assert_eq!(decode(bytes.chunks(size)), whole, "in packets of {size}");
    }
    let (items, answers) = whole;
    for (index, item) in items.iter().enumerate() {
        match item {
            Received::Line(line) => {
                assert!(line.len() <= LONGEST_LINE && !line.trim().is_empty(), "{line:?}");
                assert!(!line.contains(|c: char| c.is_ascii_control()), "{line:?}");
            }
            Received::Bad(BadLine::Unfinished) => assert_eq!(index, items.len() - 1),
            _ => {}
        }
    }
    assert!(answers.is_empty() || bytes.contains(&IAC), "telnet unasked");

    // Whatever came before, pressing Enter often enough gets a client understood again.
    let (recovered, _) = decode([bytes, &[b'\n'; 260], b"LOOK\n"]);
    assert_eq!(recovered.last(), Some(&Received::Line("LOOK".to_owned())));
}
