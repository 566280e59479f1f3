//! A list of texts that takes no more room than the request that held it.

use std::sync::Arc;

/// No UTF-8 holds this byte, so it can end each text.
const END: u8 = 0xff;

/// Clones share the texts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TextList(Option<Arc<Vec<u8>>>);

impl TextList {
    pub fn push(&mut self, text: &str) {
        let bytes = Arc::make_mut(self.0.get_or_insert_default());
        bytes.extend_from_slice(text.as_bytes());
        bytes.push(END);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |bytes| bytes.len())
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        let texts = self.0.iter().flat_map(|bytes| bytes.split_inclusive(|&byte| byte == END));
        texts.map(|text| std::str::from_utf8(&text[..text.len() - 1]).expect("only whole texts are pushed"))
    }
}
