//! The syntax tree.
//!
//! A node names its children by id and never owns them, so dropping a tree does not recurse.

use std::ops::{Index, IndexMut};

pub(crate) use super::list::List;
use super::list::Lists;
use super::symbol::Symbols;
use super::{BinaryOp, LanguageFlags, Offset, Symbol, TypeMask, UnaryOp};

macro_rules! arenas {
    ($($id:ident => $field:ident: $node:ty,)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $id(pub u32);

        impl $id {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$id> for Tree {
            type Output = $node;

            fn index(&self, id: $id) -> &$node {
                &self.$field[id.index()]
            }
        }

        impl IndexMut<$id> for Tree {
            fn index_mut(&mut self, id: $id) -> &mut $node {
                &mut self.$field[id.index()]
            }
        }
    )*};
}

arenas! {
    ExprId => expressions: Expr,
    StmtId => statements: Stmt,
    VariableId => variables: Variable,
    FunctionId => functions: Function,
    MembersId => bodies: Members,
}

macro_rules! lists {
    ($($field:ident: $item:ty,)*) => {$(
        impl Index<List<$item>> for Tree {
            type Output = [$item];

            fn index(&self, list: List<$item>) -> &[$item] {
                self.$field.get(list)
            }
        }
    )*};
}

lists! {
    expression_lists: ExprId,
    statement_lists: StmtId,
    binding_lists: Binding,
    arm_lists: Arm,
    member_lists: Member,
}

#[derive(Debug, Default)]
pub(crate) struct Tree {
    pub symbols: Symbols,
    pub expressions: Vec<Expr>,
    pub statements: Vec<Stmt>,
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    pub bodies: Vec<Members>,
    pub expression_lists: Lists<ExprId>,
    pub statement_lists: Lists<StmtId>,
    pub binding_lists: Lists<Binding>,
    pub arm_lists: Lists<Arm>,
    pub member_lists: Lists<Member>,
    pub imports: Vec<Import>,
    /// The `#default:` directives, in order.
    pub default_directives: Vec<Directive>,
}

impl Tree {
    /// Where the text of an expression begins, which is before its operator if that is infix.
    pub fn start_of(&self, mut id: ExprId) -> Offset {
        loop {
            id = match self[id].kind {
                ExprKind::Binary(_, first, _)
                | ExprKind::Logical(_, first, _)
                | ExprKind::Conditional { test: first, .. }
                | ExprKind::Assign { target: first, .. }
                | ExprKind::Step { target: first, is_postfix: true, .. }
                | ExprKind::Access(Access { object: first, .. })
                | ExprKind::Call(Call { callee: first, .. }) => first,
                _ => return self[id].at,
            };
        }
    }
}

#[derive(Debug)]
pub(crate) struct Variable {
    pub name: Symbol,
    pub at: Offset,
    pub mask: TypeMask,
    /// How many functions enclose the one that declares it.
    pub level: usize,
    /// The variable that had this name until the declaration.
    pub shadows: Option<VariableId>,
    pub is_assignable: bool,
    pub is_used: bool,
    pub is_captured: bool,
    pub is_reassigned: bool,
}

impl Variable {
    /// Whether closures must share the variable instead of copying its value.
    pub fn needs_cell(&self) -> bool {
        self.is_captured && self.is_reassigned
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Name {
    pub symbol: Symbol,
    /// The innermost visible variable of this name.
    pub variable: Option<VariableId>,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    /// The operator, the key or the opening bracket of a call; otherwise the start.
    pub at: Offset,
    pub is_parenthesized: bool,
    /// In some positions (a statement, a receiver, an operand of `&&`) the language neither folds
    /// nor auto-freezes an expression, so `1 / 0` fails only when it runs.
    pub is_deferred: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ExprKind {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(Symbol),
    Name(Name),
    This,
    Base,
    Root,
    Unary(UnaryOp, ExprId),
    Binary(BinaryOp, ExprId, ExprId),
    Logical(LogicalOp, ExprId, ExprId),
    Conditional {
        test: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    Assign {
        op: AssignOp,
        target: ExprId,
        value: ExprId,
    },
    /// `++` or `--`.
    Step {
        target: ExprId,
        by: i8,
        is_postfix: bool,
    },
    Access(Access),
    Call(Call),
    Interpolation(List<ExprId>),
    Array(List<ExprId>),
    Table(MembersId),
    Class {
        base: Option<ExprId>,
        members: MembersId,
    },
    Function(FunctionId),
    Block(List<StmtId>),
    Resume(ExprId),
    Await(ExprId),
    Static(ExprId),
    Const(ExprId),
    Delete(ExprId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LogicalOp {
    And,
    Or,
    Coalesce,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AssignOp {
    Set,
    NewSlot,
    Compound(BinaryOp),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Access {
    pub object: ExprId,
    /// A string, unless the kind is `Index`.
    pub key: ExprId,
    pub kind: AccessKind,
    pub is_null_safe: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AccessKind {
    Field,
    TypeMethod,
    Index,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Call {
    pub callee: ExprId,
    pub arguments: List<ExprId>,
    pub is_null_safe: bool,
}

/// The body of a table or a class.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Members {
    pub list: List<Member>,
    pub doc: Option<Symbol>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub key: ExprId,
    pub value: ExprId,
    pub is_static: bool,
}

#[derive(Debug)]
pub(crate) struct Function {
    pub name: Symbol,
    /// Whether the name is made up from the file and the line.
    pub is_anonymous: bool,
    pub at: Offset,
    pub body_at: Offset,
    pub end: Offset,
    pub parameters: Vec<Parameter>,
    pub vargv: Option<Vargv>,
    pub result: TypeMask,
    pub attributes: Attributes,
    pub is_generator: bool,
    pub doc: Option<Symbol>,
    pub body: List<StmtId>,
}

impl Function {
    /// One with no parameters and no body yet.
    pub(super) fn new(name: Symbol, at: Offset, attributes: Attributes) -> Self {
        Self {
            name,
            is_anonymous: false,
            at,
            body_at: at,
            end: at,
            parameters: Vec::new(),
            vargv: None,
            result: TypeMask::ANY,
            attributes,
            is_generator: false,
            doc: None,
            body: List::EMPTY,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Attributes {
    pub is_pure: bool,
    pub is_nodiscard: bool,
    pub is_async: bool,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub variable: VariableId,
    pub default: Option<ExprId>,
    pub pattern: Option<Pattern>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Vargv {
    pub variable: VariableId,
    pub element_mask: TypeMask,
}

/// A variable with its initial value or, in a pattern, its default.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Binding {
    pub variable: VariableId,
    pub value: Option<ExprId>,
}

#[derive(Debug)]
pub(crate) struct Pattern {
    pub is_array: bool,
    pub fields: Vec<Binding>,
    /// Whether a default or the source reads a field, which then needs a value early.
    pub reads_own_fields: bool,
}

#[derive(Debug)]
pub(crate) struct Stmt {
    pub kind: StmtKind,
    pub at: Offset,
}

#[derive(Debug)]
pub(crate) enum StmtKind {
    Empty,
    Directive(Directive),
    Expression(ExprId),
    Block(List<StmtId>),
    Declare(List<Binding>),
    Destructure { pattern: Box<Pattern>, source: ExprId },
    Const { name: Name, value: ExprId, is_global: bool },
    Enum { name: Name, members: MembersId, is_global: bool },
    If { arms: List<Arm>, otherwise: Option<StmtId> },
    Loop(Box<Loop>),
    Foreach(Box<Foreach>),
    Switch(Box<Switch>),
    Try { body: StmtId, clauses: Box<[Catch]> },
    Break,
    Continue,
    Return(Option<ExprId>),
    Yield(Option<ExprId>),
    Throw(ExprId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Directive {
    pub set: LanguageFlags,
    pub clear: LanguageFlags,
}

impl Directive {
    pub fn apply(self, flags: &mut LanguageFlags) {
        *flags = (*flags | self.set) - self.clear;
    }
}

/// An `if` or an `else if`. Its declaration stays visible in the arms after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arm {
    pub declaration: Option<Binding>,
    pub test: ExprId,
    pub body: StmtId,
}

/// A `for`, a `while` or a `do`.
#[derive(Debug)]
pub(crate) struct Loop {
    pub setup: List<StmtId>,
    pub test: Option<ExprId>,
    pub steps: List<ExprId>,
    pub body: StmtId,
    pub tests_first: bool,
}

#[derive(Debug)]
pub(crate) struct Foreach {
    pub key: Option<VariableId>,
    pub value: Element,
    pub container: ExprId,
    pub body: StmtId,
}

#[derive(Debug)]
pub(crate) enum Element {
    Variable(VariableId),
    Pattern(Pattern),
}

#[derive(Debug)]
pub(crate) struct Switch {
    pub subject: ExprId,
    pub cases: Vec<Case>,
    pub default: Option<StmtId>,
}

#[derive(Debug)]
pub(crate) struct Case {
    pub value: ExprId,
    pub body: StmtId,
}

#[derive(Debug)]
pub(crate) struct Catch {
    pub class: Option<ExprId>,
    pub variable: VariableId,
    pub body: StmtId,
}

#[derive(Debug)]
pub(crate) struct Import {
    pub module: Symbol,
    pub at: Offset,
    pub items: Vec<(Offset, Imported)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Imported {
    Module { alias: Symbol },
    Member { name: Symbol, alias: Symbol },
    Everything,
}

// Fresh memory is a large part of what compiling costs.
const _: () = assert!(size_of::<Expr>() <= 24 && size_of::<Stmt>() <= 32);
