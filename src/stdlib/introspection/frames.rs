//! The levels of a call stack, and the variables that each one sees.

use std::sync::Arc;

use crate::bytecode::{CALLEE, CaptureSource, Op, THIS};
use crate::heap::{CallSite, Fiber, Frame, Heap, Kind, Raw, Throw};
use crate::vm::Vm;

type Variable = (Arc<str>, Raw);

/// One call in progress.
#[derive(Clone, Copy)]
pub(in crate::stdlib) enum Level {
    Script(Frame),
    Native(Raw),
}

/// What a script may learn about a [`Level`].
pub(in crate::stdlib) struct Inspected {
    pub function: Arc<str>,
    /// `None` for a native.
    site: Option<CallSite>,
    /// `this`, the locals in order of declaration, then the captured variables from last to first.
    pub variables: Vec<Variable>,
}

/// The calls in progress on `fiber`, innermost first. A native has no frame, so it is found as
/// the callee of a frame that is waiting for Rust code.
pub(in crate::stdlib) fn levels<'a>(vm: &'a Vm, fiber: &'a Fiber) -> impl Iterator<Item = Level> {
    fiber.frames.iter().enumerate().rev().flat_map(|(depth, &frame)| {
        let waits_for_rust = fiber.frames.get(depth + 1).is_none_or(|next| next.kind.is_entry());
        let native = waits_for_rust.then(|| native_callee(vm, fiber, frame)).flatten();
        native.map(Level::Native).into_iter().chain([Level::Script(frame)])
    })
}

/// The call at `depth` on the chosen stack, whose variables are frozen if `through` is.
pub(in crate::stdlib) fn inspect(
    vm: &mut Vm,
    depth: i64,
    fiber_of: impl Fn(&Vm) -> Option<&Fiber>,
    through: Raw,
) -> Result<Option<Inspected>, Throw> {
    let (Ok(depth), Some(fiber)) = (usize::try_from(depth), fiber_of(vm)) else { return Ok(None) };
    let level = levels(vm, fiber).nth(depth).map(|level| level.inspect(vm, fiber, through));
    vm.heap.meter.spend(depth.min(fiber.frames.len())).map(|()| level)
}

fn native_callee(vm: &Vm, fiber: &Fiber, frame: Frame) -> Option<Raw> {
    let (Op::Call { base, .. }
    | Op::CallLocal { base, .. }
    | Op::CallCapture { base, .. }
    | Op::CallConstant { base, .. }
    | Op::TailCall { base, .. }) =
        *vm.program.get(frame.code)?.ops.get(frame.pc.checked_sub(1)? as usize)?
    else {
        return None;
    };
    let callee = *fiber.stack.get(frame.base as usize + usize::from(base))?;
    matches!(callee.kind(), Kind::Builtin | Kind::Native).then_some(callee)
}

/// The variables that a function captured, frozen if it is.
pub(super) fn free_variables(vm: &Vm, function: Raw) -> impl DoubleEndedIterator<Item = Variable> {
    let closure = vm.heap.closure(function);
    let declared = closure.and_then(|closure| Some((closure, vm.program.get(closure.code)?)));
    declared
        .into_iter()
        .flat_map(|(closure, code)| code.proto.captures.iter().zip(&closure.captures))
        .filter(|(capture, _)| capture.source != CaptureSource::BaseClass)
        .map(move |(capture, &stored)| {
            (Arc::clone(&capture.name), content(&vm.heap, stored).seen_through(function))
        })
}

/// The value of a variable, which may be kept in a cell.
fn content(heap: &Heap, stored: Raw) -> Raw {
    let value = heap.cell(stored).map_or(stored, |value| value.seen_through(stored));
    let is_internal = matches!(value.kind(), Kind::Vacant | Kind::Cell | Kind::Cursor);
    if is_internal || !heap.is_live(value) { Raw::NULL } else { value }
}

impl Level {
    /// The variables are frozen if `through` is.
    pub fn inspect(self, vm: &Vm, fiber: &Fiber, through: Raw) -> Inspected {
        let mut inspected = Inspected { function: Arc::default(), site: None, variables: vec![] };
        match self {
            Self::Native(function) => {
                inspected.function = vm.function_name(function).unwrap_or_default().into();
            }
            Self::Script(frame) => {
                let Some(code) = vm.program.get(frame.code) else { return inspected };
                let at = |register| fiber.stack[frame.base as usize + usize::from(register)];
                let running = frame.pc.saturating_sub(1);
                let locals = code.proto.locals.iter().filter(|local| local.live.contains(&running));
                inspected.variables = std::iter::once(("this".into(), THIS))
                    .chain(locals.map(|local| (Arc::clone(&local.name), local.register)))
                    .map(|(name, register)| (name, content(&vm.heap, at(register))))
                    .chain(free_variables(vm, at(CALLEE)).rev())
                    .map(|(name, value)| (name, value.seen_through(through)))
                    .collect();
                inspected.function = Arc::clone(&code.proto.signature.name);
                inspected.site = Some(code.site(frame.pc));
            }
        }
        inspected
    }
}

impl Inspected {
    /// The name of the source, and the line.
    pub fn position(&self) -> (&str, i64) {
        let of_site = |site: &CallSite| site.source.line(site.offset).into();
        (
            self.site.as_ref().map_or("NATIVE", |site| site.source.name()),
            self.site.as_ref().map_or(-1, of_site),
        )
    }

    /// A table of the variables whose names are `wanted`.
    pub fn locals(&self, heap: &mut Heap, wanted: impl Fn(&str) -> bool) -> Result<Raw, Throw> {
        heap.meter.spend(self.variables.len())?;
        let variables = self.variables.iter().map(|(name, value)| (&**name, *value));
        heap.table_of(&variables.filter(|(name, _)| wanted(name)).collect::<Vec<_>>())
    }

    /// The result of `getstackinfos`.
    pub fn to_table(&self, heap: &mut Heap) -> Result<Raw, Throw> {
        let (source, line) = self.position();
        let fields = [
            ("func", heap.intern(&*self.function)),
            ("src", heap.intern(source)),
            ("line", Raw::int(line)),
            ("locals", self.locals(heap, |_| true)?),
        ];
        heap.table_of(&fields)
    }
}
