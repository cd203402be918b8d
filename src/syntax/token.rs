//! The words and marks of the language.

use super::{BinaryOp, Symbol};

#[derive(Clone, Copy, Debug, PartialEq)]
#[rustfmt::skip]
pub(super) enum Token {
    Name(Symbol), Int(i64), Float(f64), String(Symbol), Docstring(Symbol), Directive(Symbol),
    /// `$"`. The parser asks the lexer for the text that follows.
    TemplateStart,
    /// A character that begins no token.
    Stray,
    End,

    Async, Await, Base, Break, Case, Catch, Class, Clone, Const, Constructor, Continue, Default,
    Delete, Do, Else, Enum, False, File, For, Foreach, Function, Global, If, In, InstanceOf, Let,
    Line, Local, Not, Null, Resume, Return, Static, Switch, This, Throw, True, Try, TypeOf, While,
    Yield,

    OpenBrace, CloseBrace, OpenParen, CloseParen, OpenBracket, CloseBracket,
    /// `$${`
    OpenBlockExpression,
    Semicolon, Comma, Colon, DoubleColon, Question, At, Ellipsis, Bang, Tilde,
    Dot, NullSafeDot, TypeMethodDot, NullSafeTypeMethodDot, NullSafeBracket, NullSafeParen,
    And, Or, Coalesce, Increment, Decrement, Assign, NewSlot,
    Operator(BinaryOp),
    /// `+=` and its kin.
    Compound(BinaryOp),
}

impl Token {
    #[inline(always)]
    pub fn keyword(word: &[u8]) -> Option<Self> {
        Some(match word {
            b"async" => Self::Async,
            b"await" => Self::Await,
            b"base" => Self::Base,
            b"break" => Self::Break,
            b"case" => Self::Case,
            b"catch" => Self::Catch,
            b"class" => Self::Class,
            b"clone" => Self::Clone,
            b"const" => Self::Const,
            b"constructor" => Self::Constructor,
            b"continue" => Self::Continue,
            b"default" => Self::Default,
            b"delete" => Self::Delete,
            b"do" => Self::Do,
            b"else" => Self::Else,
            b"enum" => Self::Enum,
            b"false" => Self::False,
            b"for" => Self::For,
            b"foreach" => Self::Foreach,
            b"function" => Self::Function,
            b"global" => Self::Global,
            b"if" => Self::If,
            b"in" => Self::In,
            b"instanceof" => Self::InstanceOf,
            b"let" => Self::Let,
            b"local" => Self::Local,
            b"not" => Self::Not,
            b"null" => Self::Null,
            b"resume" => Self::Resume,
            b"return" => Self::Return,
            b"static" => Self::Static,
            b"switch" => Self::Switch,
            b"this" => Self::This,
            b"throw" => Self::Throw,
            b"true" => Self::True,
            b"try" => Self::Try,
            b"typeof" => Self::TypeOf,
            b"while" => Self::While,
            b"yield" => Self::Yield,
            b"__FILE__" => Self::File,
            b"__LINE__" => Self::Line,
            _ => return None,
        })
    }

    /// The longest mark that `text` starts with, and its length.
    #[inline(always)]
    pub fn mark(text: &[u8]) -> (Self, usize) {
        use BinaryOp as B;
        match text {
            [b'(', ..] => (Self::OpenParen, 1),
            [b')', ..] => (Self::CloseParen, 1),
            [b'{', ..] => (Self::OpenBrace, 1),
            [b'}', ..] => (Self::CloseBrace, 1),
            [b'[', ..] => (Self::OpenBracket, 1),
            [b']', ..] => (Self::CloseBracket, 1),
            [b',', ..] => (Self::Comma, 1),
            [b';', ..] => (Self::Semicolon, 1),
            [b'~', ..] => (Self::Tilde, 1),
            [b'@', ..] => (Self::At, 1),
            [b'^', ..] => (Self::Operator(B::BitXor), 1),
            [b'.', b'.', b'.', ..] => (Self::Ellipsis, 3),
            [b'.', b'$', ..] => (Self::TypeMethodDot, 2),
            [b'.', ..] => (Self::Dot, 1),
            [b'=', b'=', ..] => (Self::Operator(B::Equal), 2),
            [b'=', ..] => (Self::Assign, 1),
            [b'!', b'=', ..] => (Self::Operator(B::NotEqual), 2),
            [b'!', ..] => (Self::Bang, 1),
            [b'<', b'=', b'>', ..] => (Self::Operator(B::Compare), 3),
            [b'<', b'=', ..] => (Self::Operator(B::LessEqual), 2),
            [b'<', b'-', ..] => (Self::NewSlot, 2),
            [b'<', b'<', ..] => (Self::Operator(B::ShiftLeft), 2),
            [b'<', ..] => (Self::Operator(B::Less), 1),
            [b'>', b'>', b'>', ..] => (Self::Operator(B::ShiftRightUnsigned), 3),
            [b'>', b'>', ..] => (Self::Operator(B::ShiftRight), 2),
            [b'>', b'=', ..] => (Self::Operator(B::GreaterEqual), 2),
            [b'>', ..] => (Self::Operator(B::Greater), 1),
            [b'?', b'.', b'$', ..] => (Self::NullSafeTypeMethodDot, 3),
            [b'?', b'.', ..] => (Self::NullSafeDot, 2),
            [b'?', b'[', ..] => (Self::NullSafeBracket, 2),
            [b'?', b'(', ..] => (Self::NullSafeParen, 2),
            [b'?', b'?', ..] => (Self::Coalesce, 2),
            [b'?', ..] => (Self::Question, 1),
            [b':', b':', ..] => (Self::DoubleColon, 2),
            [b':', ..] => (Self::Colon, 1),
            [b'&', b'&', ..] => (Self::And, 2),
            [b'&', ..] => (Self::Operator(B::BitAnd), 1),
            [b'|', b'|', ..] => (Self::Or, 2),
            [b'|', ..] => (Self::Operator(B::BitOr), 1),
            [b'+', b'+', ..] => (Self::Increment, 2),
            [b'+', b'=', ..] => (Self::Compound(B::Add), 2),
            [b'+', ..] => (Self::Operator(B::Add), 1),
            [b'-', b'-', ..] => (Self::Decrement, 2),
            [b'-', b'=', ..] => (Self::Compound(B::Sub), 2),
            [b'-', ..] => (Self::Operator(B::Sub), 1),
            [b'*', b'=', ..] => (Self::Compound(B::Mul), 2),
            [b'*', ..] => (Self::Operator(B::Mul), 1),
            [b'/', b'=', ..] => (Self::Compound(B::Div), 2),
            [b'/', ..] => (Self::Operator(B::Div), 1),
            [b'%', b'=', ..] => (Self::Compound(B::Mod), 2),
            [b'%', ..] => (Self::Operator(B::Mod), 1),
            [b'$', b'"', ..] => (Self::TemplateStart, 2),
            [b'$', b'$', b'{', ..] => (Self::OpenBlockExpression, 3),
            _ => (Self::Stray, 1),
        }
    }

    /// How an "expected" message spells a token that the grammar can require.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::OpenBrace => "{",
            Self::CloseBrace => "}",
            Self::OpenParen => "(",
            Self::CloseParen => ")",
            Self::CloseBracket => "]",
            Self::Semicolon => ";",
            Self::Colon => ":",
            Self::Assign => "=",
            Self::In => "in",
            Self::While => "while",
            Self::Catch => "catch",
            _ => "token",
        }
    }
}
