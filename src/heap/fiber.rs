//! Suspended and running calls: the frames of a thread, and the one frame of a generator.

use super::{CodeId, Heap, Kind, Object, Raw, body, buffer_bytes};

/// The registers that a frame can name. The stack always has this many beyond a frame's base.
pub(crate) const WINDOW: usize = 256;

/// What happens when a frame returns. It is a whole word, so that a frame has no padding to copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub(crate) enum FrameKind {
    /// The caller's frame goes on.
    Call,
    /// As `Call`, and the result is `this`.
    Constructor,
    /// The `foreach` or `resume` of the frame below goes on. The generator is below the base.
    Generator,
    /// The Rust code that made the call goes on.
    Entry,
    /// As `Entry`, and the result is `this`.
    EntryConstructor,
    /// As `Entry`, for a generator or a task.
    EntryGenerator,
}

impl FrameKind {
    pub fn is_entry(self) -> bool {
        matches!(self, Self::Entry | Self::EntryConstructor | Self::EntryGenerator)
    }

    pub fn is_generator(self) -> bool {
        matches!(self, Self::Generator | Self::EntryGenerator)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub code: CodeId,
    /// The next instruction. That of the running frame is only stored when the loop is left.
    pub pc: u32,
    pub base: u32,
    pub kind: FrameKind,
}

#[derive(Default)]
pub(crate) struct Fiber {
    pub stack: Vec<Raw>,
    pub frames: Vec<Frame>,
    /// Where the live values end. Beyond it the stack may hold keys of collected objects.
    pub top: usize,
}

impl Fiber {
    pub fn bytes(&self) -> usize {
        buffer_bytes::<Raw>(self.stack.capacity()) + buffer_bytes::<Frame>(self.frames.capacity())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunState {
    Suspended,
    Running,
    /// A generator that has ended, or a thread that is not in a call.
    Stopped,
}

/// `code` and `pc` lie apart, or they would be read as one just after `pc` was stored, and stall.
#[repr(C)]
pub(crate) struct Generator {
    /// As many as its frame has. The first `live` are saved while it is suspended.
    pub registers: Box<[Raw]>,
    pub code: CodeId,
    pub live: u16,
    pub state: RunState,
    pub pc: u32,
}

pub(crate) struct Thread {
    pub function: Raw,
    /// Its own frames, except while it runs: then those of whoever called it.
    pub fiber: Fiber,
    pub state: RunState,
}

impl Heap {
    #[inline]
    pub fn new_generator(&mut self, generator: Generator) -> Raw {
        let bytes = buffer_bytes::<Raw>(generator.registers.len());
        self.allocate_with(Kind::Generator, bytes, || Object::Generator(generator))
    }

    #[inline(always)]
    pub fn generator(&self, value: Raw) -> Option<&Generator> {
        body!(self, value, Generator)
    }

    #[inline(always)]
    pub fn generator_mut(&mut self, value: Raw) -> Option<&mut Generator> {
        body!(mut self, value, Generator)
    }

    pub fn new_thread(&mut self, function: Raw) -> Raw {
        let thread = Thread { function, fiber: Fiber::default(), state: RunState::Stopped };
        self.allocate(Kind::Thread, Object::Thread(Box::new(thread)), buffer_bytes::<Thread>(1))
    }

    pub fn thread(&self, value: Raw) -> Option<&Thread> {
        body!(self, value, Thread).map(|thread| &**thread)
    }

    pub fn thread_mut(&mut self, value: Raw) -> Option<&mut Thread> {
        body!(mut self, value, Thread).map(|thread| &mut **thread)
    }
}
