//! Writes the same bytes as `serde_json`, faster.
//!
//! JSON is the dearest part of serving a program, and most of that is `serde_json` searching
//! field names for characters to escape. Here they are copied. Floats, and the rare text that
//! does need escaping, are still left to `serde_json`.

use serde::ser::{self, Serialize, Serializer};
use serde_json::{Error, Result};

/// The keys of any map in `value` must be text.
pub fn write(value: &impl Serialize, out: &mut Vec<u8>) -> Result<()> {
    let start = out.len();
    value.serialize(Value(out))?;
    debug_assert_eq!(out[start..], serde_json::to_vec(value)?);
    Ok(())
}

const NEEDS_ESCAPE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = matches!(byte as u8, ..b' ' | b'"' | b'\\');
        byte += 1;
    }
    table
};

struct Value<'a>(&'a mut Vec<u8>);

/// An open array or object. Every item ends in a comma, and the last gives way to the bracket.
struct Items<'a>(&'a mut Vec<u8>);

impl<'a> Value<'a> {
    #[inline(always)]
    fn raw(self, json: &str) -> Result<()> {
        self.0.extend_from_slice(json.as_bytes());
        Ok(())
    }

    /// For text that has nothing to escape.
    #[inline(always)]
    fn quoted(self, text: &str) -> Result<()> {
        self.0.push(b'"');
        self.0.extend_from_slice(text.as_bytes());
        self.0.push(b'"');
        Ok(())
    }

    #[cold]
    fn by_serde_json(self, value: &(impl Serialize + ?Sized)) -> Result<()> {
        serde_json::to_writer(self.0, value)
    }

    #[inline(always)]
    fn open(self, bracket: u8) -> Result<Items<'a>> {
        self.0.push(bracket);
        Ok(Items(self.0))
    }
}

impl Items<'_> {
    #[inline(always)]
    fn item(&mut self, value: &(impl Serialize + ?Sized), separator: u8) -> Result<()> {
        value.serialize(Value(self.0))?;
        self.0.push(separator);
        Ok(())
    }

    #[inline(always)]
    fn close(self, bracket: u8) -> Result<()> {
        match self.0.last_mut() {
            Some(last @ b',') => *last = bracket,
            _ => self.0.push(bracket),
        }
        Ok(())
    }
}

/// `serialize_x(self, value: Type) -> Result<()>` for several types, with one body.
macro_rules! values {
    ($($method:ident: $type:ty),+ => |$out:ident, $value:ident| $body:expr) => {$(
        #[inline(always)]
        fn $method(self, $value: $type) -> Result<()> {
            let $out = self;
            $body
        }
    )+};
}

type Unused = ser::Impossible<(), Error>;

fn unused<T>(name: &str) -> Result<T> {
    Err(ser::Error::custom(format_args!(
        "{name} needs a `tag`, as the protocol's other enums have"
    )))
}

impl<'a> Serializer for Value<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Items<'a>;
    type SerializeTuple = Items<'a>;
    type SerializeTupleStruct = Unused;
    type SerializeTupleVariant = Unused;
    type SerializeMap = Items<'a>;
    type SerializeStruct = Items<'a>;
    type SerializeStructVariant = Unused;

    values!(serialize_bool: bool => |out, yes| if yes { out.raw("true") } else { out.raw("false") });
    values!(
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64,
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64
        => |out, number| out.raw(itoa::Buffer::new().format(number))
    );
    values!(
        serialize_f32: f32, serialize_f64: f64, serialize_char: char, serialize_bytes: &[u8]
        => |out, value| out.by_serde_json(&value)
    );

    #[inline(always)]
    fn serialize_str(self, text: &str) -> Result<()> {
        let needs_escape = text.bytes().any(|byte| NEEDS_ESCAPE[usize::from(byte)]);
        if needs_escape { self.by_serde_json(text) } else { self.quoted(text) }
    }

    #[inline(always)]
    fn serialize_none(self) -> Result<()> {
        self.raw("null")
    }

    #[inline(always)]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<()> {
        self.serialize_none()
    }

    fn serialize_unit_struct(self, _: &str) -> Result<()> {
        self.serialize_none()
    }

    #[inline(always)]
    fn serialize_unit_variant(self, _: &str, _: u32, variant: &'static str) -> Result<()> {
        self.quoted(variant)
    }

    #[inline(always)]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<()> {
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_seq(self, _: Option<usize>) -> Result<Items<'a>> {
        self.open(b'[')
    }

    fn serialize_tuple(self, _: usize) -> Result<Items<'a>> {
        self.open(b'[')
    }

    #[inline(always)]
    fn serialize_map(self, _: Option<usize>) -> Result<Items<'a>> {
        self.open(b'{')
    }

    #[inline(always)]
    fn serialize_struct(self, _: &str, _: usize) -> Result<Items<'a>> {
        self.open(b'{')
    }

    fn serialize_tuple_struct(self, name: &str, _: usize) -> Result<Unused> {
        unused(name)
    }

    fn serialize_newtype_variant<T: ?Sized>(
        self,
        name: &str,
        _: u32,
        _: &str,
        _: &T,
    ) -> Result<()> {
        unused(name)
    }

    fn serialize_tuple_variant(self, name: &str, _: u32, _: &str, _: usize) -> Result<Unused> {
        unused(name)
    }

    fn serialize_struct_variant(self, name: &str, _: u32, _: &str, _: usize) -> Result<Unused> {
        unused(name)
    }
}

impl ser::SerializeSeq for Items<'_> {
    type Ok = ();
    type Error = Error;

    #[inline(always)]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.item(value, b',')
    }

    #[inline(always)]
    fn end(self) -> Result<()> {
        self.close(b']')
    }
}

impl ser::SerializeTuple for Items<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.item(value, b',')
    }

    fn end(self) -> Result<()> {
        self.close(b']')
    }
}

impl ser::SerializeMap for Items<'_> {
    type Ok = ();
    type Error = Error;

    #[inline(always)]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.item(key, b':')
    }

    #[inline(always)]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.item(value, b',')
    }

    #[inline(always)]
    fn serialize_entry<K, V>(&mut self, key: &K, value: &V) -> Result<()>
    where
        K: Serialize + ?Sized,
        V: Serialize + ?Sized,
    {
        self.item(key, b':')?;
        self.item(value, b',')
    }

    #[inline(always)]
    fn end(self) -> Result<()> {
        self.close(b'}')
    }
}

impl ser::SerializeStruct for Items<'_> {
    type Ok = ();
    type Error = Error;

    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        key: &'static str,
        value: &T,
    ) -> Result<()> {
        Value(self.0).quoted(key)?;
        self.0.push(b':');
        self.item(value, b',')
    }

    #[inline(always)]
    fn end(self) -> Result<()> {
        self.close(b'}')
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
    fn an_enum_without_a_tag_is_an_error() {
        let error = super::write(&Ok::<u8, ()>(1), &mut Vec::new()).unwrap_err();
        assert!(error.to_string().starts_with("Result needs a `tag`"), "{error}");
    }
}
