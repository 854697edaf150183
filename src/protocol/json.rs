//! Writes the same bytes as `serde_json`, faster.
//!
//! JSON is the dearest part of serving a program, and most of that is `serde_json` searching each
//! name and word for characters to escape. Here they are copied, and the line is searched once.
//! The rare line that is long, or needs escaping, is left to `serde_json`.

use serde::ser::{self, Serialize, Serializer};

/// Holds the end of a round at a full table.
const SPACE: usize = 1024;
/// The bytes that are searched at once.
const BLOCK: usize = 64;

/// The keys of any map in `value` must be text.
pub fn write(value: &impl Serialize, out: &mut Vec<u8>) -> serde_json::Result<()> {
    let mut line = Line { bytes: [b' '; SPACE], length: 0, quotes: 0 };
    match value.serialize(&mut line).and_then(|()| line.finish()) {
        Ok(json) => {
            debug_assert_eq!(json, serde_json::to_vec(value)?);
            out.extend_from_slice(json);
            Ok(())
        }
        Err(Unusual) => serde_json::to_writer(out, value),
    }
}

#[derive(Debug, thiserror::Error)]
#[error("only serde_json can write this")]
struct Unusual;

impl ser::Error for Unusual {
    fn custom<T>(_: T) -> Self {
        Self
    }
}

type Result<T = ()> = std::result::Result<T, Unusual>;

/// Every value ends in a comma, which a colon or a closing bracket may then replace.
struct Line {
    bytes: [u8; SPACE],
    length: usize,
    /// Those that begin or end a string. Any others are inside one.
    quotes: usize,
}

impl Line {
    #[inline(always)]
    fn put(&mut self, before: &str, text: &str, after: &str) -> Result {
        let end = self.length + before.len() + text.len() + after.len();
        let space = self.bytes.get_mut(self.length..end).ok_or(Unusual)?;
        let (first, rest) = space.split_at_mut(before.len());
        let (middle, last) = rest.split_at_mut(text.len());
        self.length = end;
        first.copy_from_slice(before.as_bytes());
        last.copy_from_slice(after.as_bytes());
        middle.copy_from_slice(text.as_bytes());
        Ok(())
    }

    #[inline(always)]
    fn quote(&mut self, text: &str, after: &str) -> Result {
        self.quotes += 2;
        self.put("\"", text, after)
    }

    #[inline]
    fn open(&mut self, bracket: &str) -> Result<&mut Self> {
        self.put(bracket, "", "").map(|()| self)
    }

    #[inline]
    fn drop_comma(&mut self) {
        self.length -= usize::from(self.bytes[..self.length].ends_with(b","));
    }

    #[inline]
    fn close(&mut self, bracket: &str) -> Result {
        self.drop_comma();
        self.put(bracket, "", ",")
    }

    fn finish(&mut self) -> Result<&[u8]> {
        self.drop_comma();
        let is_special = |&byte: &u8| u8::from(byte < b' ' || byte == b'"' || byte == b'\\');
        let count = |block: &[u8; BLOCK]| usize::from(block.iter().map(is_special).sum::<u8>());
        let blocks = self.bytes.as_chunks().0.iter().take(self.length.div_ceil(BLOCK));
        let is_plain = blocks.map(count).sum::<usize>() == self.quotes;
        is_plain.then(|| &self.bytes[..self.length]).ok_or(Unusual)
    }
}

/// `serialize_x(self, value: Type) -> Result` for several types, with one body.
macro_rules! values {
    ($($method:ident: $type:ty),+ => |$line:pat_param, $value:pat_param| $body:expr) => {$(
        #[inline]
        fn $method(self, $value: $type) -> Result {
            let $line = self;
            $body
        }
    )+};
}

type Unused = ser::Impossible<(), Unusual>;

impl Serializer for &mut Line {
    type Ok = ();
    type Error = Unusual;
    type SerializeSeq = Self;
    type SerializeTuple = Unused;
    type SerializeTupleStruct = Unused;
    type SerializeTupleVariant = Unused;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Unused;

    values!(
        serialize_bool: bool
        => |line, yes| if yes { line.put("true", "", ",") } else { line.put("false", "", ",") }
    );
    values!(
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64,
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64
        => |line, number| line.put("", itoa::Buffer::new().format(number), ",")
    );
    values!(serialize_str: &str => |line, text| line.quote(text, "\","));
    values!(
        serialize_f32: f32, serialize_char: char, serialize_bytes: &[u8],
        serialize_unit_struct: &str => |_, _| Err(Unusual)
    );

    fn serialize_f64(self, number: f64) -> Result {
        let mut space = &mut self.bytes[self.length..];
        serde_json::to_writer(&mut space, &number).map_err(|_| Unusual)?;
        self.length = SPACE - space.len();
        self.put("", "", ",")
    }

    #[inline]
    fn serialize_none(self) -> Result {
        self.put("null", "", ",")
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result {
        self.serialize_none()
    }

    #[inline]
    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result {
        self.serialize_str(variant)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result {
        value.serialize(self)
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<Self> {
        self.open("[")
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Result<Self> {
        self.open("{")
    }

    #[inline]
    fn serialize_struct(self, _: &str, _: usize) -> Result<Self> {
        self.open("{")
    }

    fn serialize_tuple(self, _: usize) -> Result<Unused> {
        Err(Unusual)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Unused> {
        Err(Unusual)
    }

    fn serialize_newtype_variant<T: ?Sized>(self, _: &str, _: u32, _: &str, _: &T) -> Result {
        Err(Unusual)
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, _: &str, _: usize) -> Result<Unused> {
        Err(Unusual)
    }

    fn serialize_struct_variant(self, _: &str, _: u32, _: &str, _: usize) -> Result<Unused> {
        Err(Unusual)
    }
}

impl ser::SerializeSeq for &mut Line {
    type Ok = ();
    type Error = Unusual;

    #[inline]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result {
        value.serialize(&mut **self)
    }

    #[inline]
    fn end(self) -> Result {
        self.close("]")
    }
}

impl ser::SerializeMap for &mut Line {
    type Ok = ();
    type Error = Unusual;

    #[inline(always)]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result {
        key.serialize(&mut **self)?;
        self.bytes[self.length - 1] = b':';
        Ok(())
    }

    #[inline(always)]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result {
        value.serialize(&mut **self)
    }

    #[inline(always)]
    fn serialize_entry<K, V>(&mut self, key: &K, value: &V) -> Result
    where
        K: Serialize + ?Sized,
        V: Serialize + ?Sized,
    {
        self.serialize_key(key)?;
        self.serialize_value(value)
    }

    #[inline]
    fn end(self) -> Result {
        self.close("}")
    }
}

impl ser::SerializeStruct for &mut Line {
    type Ok = ();
    type Error = Unusual;

    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Result {
        self.quote(key, "\":")?;
        value.serialize(&mut **self)
    }

    #[inline]
    fn end(self) -> Result {
        self.close("}")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::{Value, json};

    use crate::testing::seeded;

    fn written(value: &impl serde::Serialize) -> String {
        let mut out = Vec::new();
        super::write(value, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    fn any_json() -> impl Strategy<Value = Value> {
        let text = || r#"[a,:"\\\]}\x00-\x20\x7Fé李🂡]{0,6}"#;
        let leaf = prop_oneof![
            any::<Option<bool>>().prop_map(Value::from),
            any::<i64>().prop_map(Value::from),
            any::<u64>().prop_map(Value::from),
            any::<f64>().prop_map(Value::from),
            text().prop_map(Value::from),
        ];
        leaf.prop_recursive(3, 24, 4, move |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
                prop::collection::vec((text(), inner), 0..4).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn it_writes_what_serde_json_writes(value in any_json()) {
            prop_assert_eq!(written(&value), value.to_string());
        }
    }

    #[test]
    fn an_empty_list_after_a_comma_keeps_the_comma() {
        assert_eq!(written(&json!([1, [], {}, ","])), r#"[1,[],{},","]"#);
    }

    #[test]
    fn a_line_of_any_length_is_whole_and_a_quote_at_its_end_is_escaped() {
        for padding in (0..super::SPACE + 10).map(|length| "x".repeat(length)) {
            assert_eq!(written(&json!([padding, 7.5])), format!(r#"["{padding}",7.5]"#));
            assert_eq!(written(&format!("{padding}\"")), format!(r#""{padding}\"""#));
        }
    }

    #[test]
    fn a_shape_that_no_message_has_is_written_too() {
        assert_eq!(written(&Ok::<_, ()>((1, 'a'))), r#"{"Ok":[1,"a"]}"#);
    }
}
