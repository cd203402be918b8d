//! Reads the signature of a row while the crate compiles, so a malformed one fails the build.

use super::{Body, Builtin, MAX_PARAMETERS};
use crate::heap::Kind;
use crate::syntax::TypeMask;

impl Builtin {
    pub(super) const fn parse(signature: &'static str, body: Body) -> Self {
        let mut text = Scanner(signature);
        let mut name = text.word();
        let is_pure = text.eat(b' ');
        if is_pure {
            assert!(same(name, "pure"));
            name = text.word();
        }
        assert!(text.eat(b'('));
        let mut parameters = [("", TypeMask::ANY); MAX_PARAMETERS];
        let (mut count, mut required, mut is_optional, mut variadic) = (0, 0, false, None);
        while !text.eat(b')') {
            is_optional |= text.eat(b'[');
            if text.eat(b'.') {
                assert!(text.eat(b'.') && text.eat(b'.'));
                variadic = Some(text.annotation());
            } else {
                parameters[count] = (text.word(), text.annotation());
                count += 1;
                required += !is_optional as usize;
            }
            text.eat(b']');
            assert!(!text.eat(b',') || text.eat(b' '));
        }
        let further = if let Some(mask) = variadic { mask } else { TypeMask::ANY };
        let mut kinds = [Kind::set_of(further); MAX_PARAMETERS + 1];
        let mut at = 0;
        while at < count {
            kinds[at] = Kind::set_of(parameters[at].1);
            at += 1;
        }
        let (result, takes_more) = (text.annotation(), is_optional || variadic.is_some());
        let parameter_count = count;
        Self {
            body,
            shortcut: None,
            kinds,
            required,
            takes_more,
            name,
            parameters,
            parameter_count,
            variadic,
            result,
            is_pure,
            doc: None,
        }
    }
}

struct Scanner(&'static str);

impl Scanner {
    const fn eat(&mut self, byte: u8) -> bool {
        let found = !self.0.is_empty() && self.0.as_bytes()[0] == byte;
        self.0 = self.0.split_at(found as usize).1;
        found
    }

    const fn word(&mut self) -> &'static str {
        let (bytes, mut len) = (self.0.as_bytes(), 0);
        while len < bytes.len() && (bytes[len].is_ascii_alphanumeric() || bytes[len] == b'_') {
            len += 1;
        }
        assert!(len > 0);
        let word;
        (word, self.0) = self.0.split_at(len);
        word
    }

    const fn annotation(&mut self) -> TypeMask {
        if !self.eat(b':') {
            return TypeMask::ANY;
        }
        let mut mask = TypeMask::empty();
        while self.eat(b' ') || self.eat(b'|') {
            let (word, mut at) = (self.word(), 0);
            while !same(word, TypeMask::NAMES[at].0) {
                at += 1;
            }
            mask = mask.union(TypeMask::NAMES[at].1);
        }
        mask
    }
}

const fn same(left: &str, right: &str) -> bool {
    left.as_bytes().eq_ignore_ascii_case(right.as_bytes())
}
