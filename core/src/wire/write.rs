//! Typed values to JSON text.

use rust_decimal::Decimal;

use super::{Field, Spec, Tree};
use crate::units::Dec;

pub(crate) trait Write {
    /// An absent `Option` writes nothing.
    fn write(&self, out: &mut Writer);
}

#[derive(Default)]
pub(crate) struct Writer {
    pub text: String,
    /// Leaves out constant defaults and provenance, so that inputs that mean the same are written the same.
    pub canonical: bool,
    /// The key of an input's field, which is written only once its value turns out to be there.
    pub pending_key: &'static str,
}

pub(crate) fn to_json(value: &dyn Write) -> String {
    let mut out = Writer::default();
    value.write(&mut out);
    out.text
}

/// Typed inputs go back through the reader, so that they meet the same checks as JSON does.
pub(crate) fn to_tree(value: &dyn Write) -> crate::Result<Tree> {
    Tree::parse(&to_json(value))
}

impl Writer {
    pub fn string(&mut self, text: &str) {
        let needs_escape = |byte: u8| byte < b' ' || byte == b'"' || byte == b'\\';
        self.text.push('"');
        if text.bytes().any(needs_escape) {
            for c in text.chars() {
                match c {
                    '"' | '\\' => self.text.extend(['\\', c]),
                    '\n' => self.text.push_str("\\n"),
                    '\0'..' ' => {
                        self.text.push_str(if c < '\u{10}' { "\\u000" } else { "\\u001" });
                        self.text.extend(char::from_digit(u32::from(c) % 16, 16));
                    }
                    _ => self.text.push(c),
                }
            }
        } else {
            self.text.push_str(text);
        }
        self.text.push('"');
    }

    pub fn item(&mut self, value: &dyn Write) {
        value.write(self);
        self.text.push(',');
    }

    pub fn entry(&mut self, key: &str, value: &dyn Write) {
        self.string(key);
        self.text.push(':');
        self.item(value);
    }

    pub fn close(&mut self, bracket: char) {
        if self.text.ends_with(',') {
            self.text.pop();
        }
        self.text.push(bracket);
    }

    /// One of the crate's own, which needs no escape.
    #[inline(never)]
    fn key(&mut self, key: &str) {
        for part in ["\"", key, "\":"] {
            self.text.push_str(part);
        }
    }

    #[inline(never)]
    fn present(&mut self, value: &dyn Write) {
        let key = std::mem::take(&mut self.pending_key);
        if !key.is_empty() {
            self.key(key);
        }
        value.write(self);
    }

    pub fn input(&mut self, spec: &Spec, values: &[&dyn Write]) {
        self.text.push('{');
        for (field, value) in spec.fields.iter().zip(values) {
            let before = self.text.len();
            self.pending_key = field.key;
            value.write(self);
            if self.text.len() > before {
                let written = self.text.get(before + field.key.len() + 3..).unwrap_or_default();
                let is_default = || !field.default.is_empty() && written.trim_matches('"') == field.default;
                if self.canonical && (Field::is_provenance(field.key) || is_default()) {
                    self.text.truncate(before)
                } else {
                    self.text.push(',')
                }
            }
        }
        self.pending_key = "";
        self.close('}');
    }

    pub fn output(&mut self, keys: &str, values: &[&dyn Write]) {
        self.text.push('{');
        for (marked, value) in keys.split(' ').zip(values) {
            let (key, before) = (marked.strip_suffix('?').unwrap_or(marked), self.text.len());
            self.key(key);
            let start = self.text.len();
            value.write(self);
            match self.text.len() > start {
                true => self.text.push(','),
                false if key.len() < marked.len() => self.text.push_str("null,"),
                false => self.text.truncate(before),
            }
        }
        self.close('}');
    }
}

impl<T: Write> Write for Option<T> {
    fn write(&self, out: &mut Writer) {
        if let Some(value) = self {
            out.present(value);
        }
    }
}

impl<T: Write> Write for Vec<T> {
    fn write(&self, out: &mut Writer) {
        out.text.push('[');
        for item in self {
            out.item(item);
        }
        out.close(']');
    }
}

impl Write for Tree {
    fn write(&self, out: &mut Writer) {
        match self {
            Tree::Null => out.text.push_str("null"),
            Tree::Flag(flag) => flag.write(out),
            Tree::Number(digits) => out.text.push_str(digits),
            Tree::Text(text) => out.string(text),
            Tree::List(items) => items.write(out),
            Tree::Object(entries) => {
                out.text.push('{');
                for (key, value) in entries {
                    out.entry(key, value);
                }
                out.close('}');
            }
        }
    }
}

impl Write for String {
    fn write(&self, out: &mut Writer) {
        out.string(self);
    }
}

impl Write for &str {
    fn write(&self, out: &mut Writer) {
        out.string(self);
    }
}

impl Write for bool {
    fn write(&self, out: &mut Writer) {
        out.text.push_str(if *self { "true" } else { "false" });
    }
}

impl Write for u32 {
    fn write(&self, out: &mut Writer) {
        Dec::from(*self).push_to(&mut out.text);
    }
}

/// A figure of a result, with the digits it was rounded to.
impl Write for Decimal {
    fn write(&self, out: &mut Writer) {
        out.text.push('"');
        Dec::from(*self).push_to(&mut out.text);
        out.text.push('"');
    }
}
