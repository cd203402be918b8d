//! Why a future faulted, and the call stack that leads from there through each `await`.

use std::collections::VecDeque;

use super::future::State;
use crate::heap::{CallSite, Fault, Heap, Raw, Throw, Tracer, buffer_bytes};
use crate::vm::Vm;

/// The most `await`s, and the most frames of a `reject`, that a call stack lists.
pub(super) const LONGEST_TRACE: usize = 48;

pub(super) struct Failure {
    /// What an `await` throws.
    pub value: Raw,
    cause: Cause,
}

enum Cause {
    Thrown(Throw),
    /// It took over the failure of the future `from`.
    Relayed {
        from: Raw,
        hop: Hop,
    },
}

/// How a failure passed from one future to the next.
#[derive(Clone)]
pub(super) enum Hop {
    /// Through an `await` at which a task was parked, outside any `try`.
    Parked(CallSite),
    /// Through any other `await`. A script's error handler is not shown these.
    Resumed(CallSite),
    /// Through `Future.all` or `Future.race`.
    Combined,
}

impl Failure {
    pub fn thrown(value: Raw, throw: Throw) -> Self {
        Self { value, cause: Cause::Thrown(throw) }
    }

    pub fn message(vm: &mut Vm, text: &str) -> Self {
        Self::thrown(vm.heap.intern(text), Throw::message(text))
    }

    pub fn relayed(value: Raw, from: Raw, hop: Hop) -> Self {
        Self { value, cause: Cause::Relayed { from, hop } }
    }

    pub fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.value(self.value);
        match &self.cause {
            Cause::Thrown(throw) => tracer.values(throw.fault().values()),
            Cause::Relayed { from, .. } => tracer.value(*from),
        }
    }

    pub fn bytes(&self) -> usize {
        buffer_bytes::<Self>(1)
            + match &self.cause {
                Cause::Thrown(throw) => throw.bytes(),
                Cause::Relayed { hop: Hop::Parked(site) | Hop::Resumed(site), .. } => site.bytes(),
                Cause::Relayed { hop: Hop::Combined, .. } => 0,
            }
    }
}

/// The way that a failure took to reach one future.
pub(super) struct History {
    /// What that future throws.
    pub value: Raw,
    origin: Throw,
    /// Those nearest to the origin, innermost first.
    hops: VecDeque<Hop>,
    /// The hops in all, listed or not.
    pub length: usize,
}

impl History {
    /// Gives `None` unless `future` has faulted.
    pub fn of(heap: &Heap, future: Raw) -> Option<Self> {
        let value = super::future::settled_value(heap, future)?.err()?;
        let (mut hops, mut length, mut current) = (VecDeque::new(), 0, future);
        loop {
            match &heap.payload::<State>(current)?.failure()?.cause {
                Cause::Thrown(throw) => {
                    return Some(Self { value, origin: throw.clone(), hops, length });
                }
                Cause::Relayed { from, hop } => {
                    hops.truncate(LONGEST_TRACE - 1);
                    hops.push_front(hop.clone());
                    (length, current) = (length + 1, *from);
                }
            }
        }
    }

    /// The error as the host gets it.
    pub fn into_throw(self) -> Throw {
        let Self { value, origin: mut throw, hops, length } = self;
        if let Fault::Value(thrown) = &mut throw.0.fault {
            *thrown = value;
        }
        throw.0.omitted += length - hops.len();
        throw.0.trace.extend(hops.into_iter().filter_map(|hop| match hop {
            Hop::Parked(site) | Hop::Resumed(site) => Some(site),
            Hop::Combined => None,
        }));
        throw
    }

    /// The array of frames that a script's error handler gets. It does not collect.
    pub fn to_array(&self, vm: &mut Vm, future: Raw) -> Result<Raw, Throw> {
        let mut frames: Vec<_> = self.origin.0.trace.iter().map(|at| (at.clone(), None)).collect();
        for hop in &self.hops {
            if let Hop::Parked(site) = hop {
                frames.push((site.clone(), Some(("awaited", Raw::bool(true)))));
            }
        }
        if let Some(task) = vm.heap.payload::<State>(future).and_then(State::task) {
            let code = vm.heap.generator(task.body).and_then(|body| vm.program.get(body.code));
            let ends =
                [(code.map(|code| code.site(0)), "taskroot"), (task.launch.clone(), "launched")];
            for (site, kind) in ends {
                frames.extend(site.map(|site| (site, Some(("kind", vm.heap.intern(kind))))));
            }
        }
        let tables = frames.into_iter().map(|(site, mark)| {
            let mut fields = vec![
                ("func", vm.heap.intern(&*site.function)),
                ("source", vm.heap.intern(site.source.name())),
                ("line", Raw::int(site.source.line(site.offset).into())),
            ];
            fields.extend(mark);
            vm.heap.table_of(&fields)
        });
        let tables = tables.collect::<Result<_, _>>()?;
        Ok(vm.heap.adopt_array(tables))
    }
}
