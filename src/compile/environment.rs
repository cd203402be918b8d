//! What the compiler needs from a VM: outer names, imports, and the evaluation of constants.

use std::sync::Arc;

use crate::bytecode::{Constant, Proto};
use crate::syntax::{BinaryOp, LanguageFlags, TypeMask, UnaryOp};

/// A result, or the message of a failure. Compiling must stop at the first failure: it may be
/// a limit, which the environment remembers and reports in place of the diagnostic.
pub(crate) type Evaluated<T = Constant> = Result<T, String>;

/// The meaning of a name that the script did not declare.
#[derive(Debug)]
pub(crate) enum OuterName {
    /// A built-in function, or a binding of this script alone. No declaration may reuse it.
    Binding(Constant),
    /// An entry of the constant table. Only another global declaration may reuse it.
    GlobalConstant(Constant),
    /// A name of the host's. Its value may change, so it is never a constant. A script may
    /// shadow it for itself, but not with a global declaration.
    Host { slot: u32 },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ConstantInfo {
    pub mask: TypeMask,
    pub is_frozen: bool,
    pub is_pure: bool,
    pub is_async: bool,
    /// For a function, its declared result; otherwise any.
    pub result: TypeMask,
}

/// Every object that these methods make or find in a container comes back frozen.
pub(crate) trait Environment {
    /// Charges for work done and memory taken. Called at least every few thousand tokens or nodes.
    fn spend(&mut self, fuel: u64, bytes: usize) -> Evaluated<()>;

    /// Applies a `#default:` directive.
    fn change_default_flags(&mut self, set: LanguageFlags, clear: LanguageFlags);

    fn resolve(&mut self, name: &str) -> Option<OuterName>;

    /// Every name that `resolve` knows, for spelling help.
    fn known_names(&mut self) -> Vec<String>;

    fn define_global(&mut self, name: &str, value: &Constant) -> Evaluated<()>;

    /// Loads a module and gives its exports.
    fn import(&mut self, module: &[u8]) -> Evaluated;

    /// The string-keyed own slots of a table or a class, or `None` for any other value.
    fn members(&mut self, exports: &Constant) -> Option<Vec<(Arc<[u8]>, Constant)>>;

    fn describe(&mut self, value: &Constant) -> ConstantInfo;

    /// Whether two constants are the same value, as table keys are.
    fn is_identical(&mut self, left: &Constant, right: &Constant) -> bool;

    fn unary(&mut self, op: UnaryOp, operand: &Constant) -> Evaluated;

    fn binary(&mut self, op: BinaryOp, left: &Constant, right: &Constant) -> Evaluated;

    /// `object.key`, type methods included, or `None` on a miss.
    fn get(&mut self, object: &Constant, key: &Constant) -> Evaluated<Option<Constant>>;

    /// `object.$key`, or `None` on a miss.
    fn type_method(&mut self, object: &Constant, key: &[u8]) -> Option<Constant>;

    fn call(&mut self, callee: &Constant, this: &Constant, arguments: &[Constant]) -> Evaluated;

    fn array(&mut self, items: &[Constant]) -> Evaluated;

    fn table(&mut self, slots: &[(Constant, Constant)]) -> Evaluated;

    /// Makes a closure of a function that captures nothing.
    fn function(&mut self, proto: Proto, defaults: &[Constant]) -> Evaluated;
}
