use serde::Serialize;

/// A JSON object being written straight into a buffer. It is inlined throughout, which
/// turns each key into a few stores.
#[must_use]
pub struct Object<'a> {
    out: &'a mut Vec<u8>,
}

impl<'a> Object<'a> {
    /// Begins a line. [`Self::end`] ends it.
    #[inline(always)]
    pub fn line(out: &'a mut Vec<u8>, kind: &'static str) -> Self {
        Self::open(out).word("type", kind)
    }

    pub fn end(self) {
        self.close().extend_from_slice(b"\r\n");
    }

    fn open(out: &'a mut Vec<u8>) -> Self {
        out.push(b'{');
        Self { out }
    }

    fn close(self) -> &'a mut Vec<u8> {
        self.out.push(b'}');
        self.out
    }

    #[inline(always)]
    fn key(self, key: &'static str) -> &'a mut Vec<u8> {
        if self.out.last() != Some(&b'{') {
            self.out.push(b',');
        }
        self.out.push(b'"');
        self.out.extend_from_slice(key.as_bytes());
        self.out.extend_from_slice(b"\":");
        self.out
    }

    /// For a keyword, a card or a name, none of which can hold anything that needs escaping.
    #[inline(always)]
    pub fn word(self, key: &'static str, word: &str) -> Self {
        let out = self.key(key);
        out.push(b'"');
        out.extend_from_slice(word.as_bytes());
        out.push(b'"');
        Self { out }
    }

    #[inline(always)]
    pub fn field(self, key: &'static str, value: impl Serialize) -> Self {
        let out = self.key(key);
        serde_json::to_writer(&mut *out, &value)
            .expect("our values are plain, and a Vec takes any write");
        Self { out }
    }

    /// A field that is left out when there is no value.
    #[inline(always)]
    pub fn maybe(self, key: &'static str, value: Option<impl Serialize>) -> Self {
        match value {
            Some(value) => self.field(key, value),
            None => self,
        }
    }

    pub fn object(self, key: &'static str, fill: impl FnOnce(Self) -> Self) -> Self {
        Self { out: fill(Self::open(self.key(key))).close() }
    }

    /// A list with one object for each item.
    pub fn list<T>(
        self,
        key: &'static str,
        items: impl IntoIterator<Item = T>,
        mut fill: impl FnMut(Self, T) -> Self,
    ) -> Self {
        let mut out = self.key(key);
        out.push(b'[');
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                out.push(b',');
            }
            out = fill(Self::open(out), item).close();
        }
        out.push(b']');
        Self { out }
    }
}

/// An object whose keys are not ours, such as players' names.
pub fn map<K: Serialize, V: Serialize, const N: usize>(entries: [(K, V); N]) -> impl Serialize {
    struct Map<K, V, const N: usize>([(K, V); N]);

    impl<K: Serialize, V: Serialize, const N: usize> Serialize for Map<K, V, N> {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
        }
    }

    Map(entries)
}
