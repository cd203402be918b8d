//! Where scripts print.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError};

/// Standard output, buffered unless it is a terminal, and flushed after the VM is gone.
#[derive(Clone)]
pub struct SharedOutput(Arc<Mutex<BufWriter<io::Stdout>>>);

impl Default for SharedOutput {
    fn default() -> Self {
        let capacity = if io::stdout().is_terminal() { 0 } else { 16 << 10 };
        Self(Arc::new(Mutex::new(BufWriter::with_capacity(capacity, io::stdout()))))
    }
}

impl Write for SharedOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).flush()
    }
}

/// Standard error, which lets standard output go first so that the two stay in order.
pub struct ErrorOutput(pub SharedOutput);

impl Write for ErrorOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.flush()?;
        io::stderr().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}
