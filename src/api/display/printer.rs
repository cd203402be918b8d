//! Prints a value with its nested contents, as Quirrel source with its keys sorted.

use std::fmt::{self, Write};

use super::quoted;
use crate::api::ValueRef;
use crate::heap::{Kind, Raw};

/// Bounds on what is printed, since shared containers can make the text exponentially long.
const DEEPEST: usize = 64;
const MOST_BYTES: usize = 16 << 20;

impl ValueRef<'_> {
    pub(super) fn printed(self, most_bytes: usize, is_tall: bool) -> String {
        let mut printer = Printer { text: String::new(), most_bytes, open: Vec::new(), is_tall };
        printer.value(self);
        printer.text
    }
}

struct Printer {
    text: String,
    most_bytes: usize,
    /// The containers that are being printed.
    open: Vec<Raw>,
    is_tall: bool,
}

impl Printer {
    fn value(&mut self, value: ValueRef<'_>) {
        let (heap, raw) = (&value.vm.heap, value.raw);
        match raw.kind() {
            Kind::Null => self.text.push_str("null"),
            Kind::Bool => _ = write!(self.text, "{}", raw.is_truthy()),
            Kind::Int => _ = write!(self.text, "{}", raw.bits() as i64),
            Kind::Float => _ = write!(self.text, "{:?}", f64::from_bits(raw.bits())),
            Kind::String => {
                let room = self.most_bytes.saturating_sub(self.text.len());
                self.text.push_str(&quoted(heap.bytes(raw), room));
            }
            _ if self.open.iter().any(|open| open.is_identical(raw)) => {
                self.text.push_str("<cycle>")
            }
            Kind::Array => {
                self.container(value, ["[", "]"], heap.items(raw).iter().map(|it| (None, it)))
            }
            Kind::Table => self.slots(value),
            Kind::Instance => {
                self.text.push_str("instance ");
                self.slots(value);
            }
            _ => {
                let name = heap.host_name(raw).unwrap_or_else(|| value.type_of().to_string());
                _ = write!(self.text, "<{name} #{}>", raw.id());
            }
        }
    }

    fn slots(&mut self, table: ValueRef<'_>) {
        let mut pairs: Vec<_> =
            table.data_slots().map(|(key, value)| (key.raw, value.raw)).collect();
        let heap = &table.vm.heap;
        let order = |&(left, _): &(Raw, Raw), &(right, _): &(Raw, Raw)| {
            let rank = |key: Raw| (key.kind(), heap.bytes(key), key.bits() as i64);
            let floats = left.as_float().zip(right.as_float());
            floats.map_or_else(|| rank(left).cmp(&rank(right)), |(a, b)| a.total_cmp(&b))
        };
        // An error message shows only the first few of what may be millions.
        if pairs.len() > self.most_bytes {
            pairs.select_nth_unstable_by(self.most_bytes, order);
            pairs.truncate(self.most_bytes + 1);
        }
        pairs.sort_unstable_by(order);
        self.container(table, ["{", "}"], pairs.into_iter().map(|(key, value)| (Some(key), value)));
    }

    fn container(
        &mut self,
        container: ValueRef<'_>,
        [opening, closing]: [&str; 2],
        entries: impl ExactSizeIterator<Item = (Option<Raw>, Raw)>,
    ) {
        let is_padded = opening == "{";
        let is_empty = entries.len() == 0;
        self.text.push_str(opening);
        self.open.push(container.raw);
        for (index, (key, value)) in entries.enumerate() {
            self.text.push_str(if index > 0 { "," } else { "" });
            self.space(is_padded || index > 0);
            if self.text.len() >= self.most_bytes || self.open.len() > DEEPEST {
                self.text.push('…');
                break;
            }
            if let Some(key) = key {
                self.key(container.sibling(key));
            }
            self.value(container.sibling(value));
        }
        self.open.pop();
        if !is_empty {
            self.space(is_padded);
        }
        self.text.push_str(closing);
    }

    fn key(&mut self, key: ValueRef<'_>) {
        match key.as_name().filter(|name| !crate::syntax::is_keyword(name)) {
            Some(name) => self.text.push_str(name),
            None => {
                self.text.push('[');
                self.value(key);
                self.text.push(']');
            }
        }
        self.text.push_str(" = ");
    }

    fn space(&mut self, is_wanted: bool) {
        if self.is_tall {
            _ = write!(self.text, "\n{:1$}", "", self.open.len() * 2);
        } else if is_wanted {
            self.text.push(' ');
        }
    }
}

impl fmt::Display for ValueRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.printed(MOST_BYTES, f.alternate()))
    }
}

impl fmt::Debug for ValueRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
