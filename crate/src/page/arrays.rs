//! Long lists, which reach the page as typed arrays.

use serde::{Serialize, Serializer};
use tsify::Tsify;

macro_rules! typed_array {
    ($($name:ident($item:ty)),*) => {$(
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $name(pub Vec<$item>);

        impl FromIterator<$item> for $name {
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                Self(items.into_iter().collect())
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde_wasm_bindgen::preserve::serialize(&js_sys::$name::from(self.0.as_slice()), serializer)
            }
        }
    )*};
}

typed_array!(Uint8Array(u8), Uint32Array(u32), Int32Array(i32), Float32Array(f32), Float64Array(f64));

/// Strings end to end, which the page decodes one at a time. To make each a JavaScript string would take seconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct Texts {
    pub utf8: Uint8Array,
    pub ends: Uint32Array,
}

impl<'a> FromIterator<&'a str> for Texts {
    fn from_iter<I: IntoIterator<Item = &'a str>>(all: I) -> Self {
        let mut texts = Self::default();
        for text in all {
            texts.utf8.0.extend(text.as_bytes());
            texts.ends.0.push(texts.utf8.0.len() as u32);
        }
        texts
    }
}
