//! Files on disk.
//!
//! A script may never close a file, and nothing is freed until a collection. So opening
//! collects once enough files are open.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use crate::heap::{Payload, Raw, Throw};
use crate::stdlib::iostream::{Buffered, Device};
use crate::stdlib::os;
use crate::vm::Vm;

/// How many files may be left open between two collections.
const MAX_FORGOTTEN: usize = 48;
/// `EMFILE`, which has no `io::ErrorKind`.
const OUT_OF_DESCRIPTORS: i32 = 24;
const WRITE_BUFFER_BYTES: usize = 8 << 10;

/// A mode of C's `fopen`. Text and binary are the same.
#[derive(Clone, Copy)]
pub(super) struct Mode {
    letter: u8,
    is_update: bool,
}

impl Mode {
    pub fn parse(mode: &[u8]) -> Option<Self> {
        let [letter @ (b'r' | b'w' | b'a'), ref options @ ..] = *mode else { return None };
        match options {
            [] | [b'b' | b't'] => Some(Self { letter, is_update: false }),
            b"+" | [b'+', b'b' | b't'] | [b'b' | b't', b'+'] => {
                Some(Self { letter, is_update: true })
            }
            _ => None,
        }
    }

    fn is_writable(self) -> bool {
        self.letter != b'r' || self.is_update
    }

    fn open(self, path: &[u8]) -> io::Result<File> {
        let Self { letter, is_update } = self;
        let mut file = OpenOptions::new()
            .read(letter == b'r' || is_update)
            .write(self.is_writable())
            .create(letter != b'r')
            .truncate(letter == b'w')
            .append(letter == b'a')
            .open(os::string(path)?)?;
        if letter == b'a' && !is_update {
            // Only `tell` sees this, and a pipe has no position to set.
            _ = file.seek(SeekFrom::End(0));
        }
        Ok(file)
    }
}

/// Counts a VM's open files by the clones of `token`.
#[derive(Default)]
struct OpenFiles {
    token: Arc<()>,
    /// The fewest there have been since the last collection that opening ran.
    baseline: usize,
}

impl Payload for OpenFiles {}

/// At most one of its two buffers holds anything.
pub(super) struct DiskFile {
    reader: BufReader<Arc<File>>,
    writer: BufWriter<Arc<File>>,
    _token: Arc<()>,
}

/// Opens the file that the reachable string `path` names. It may collect.
pub(super) fn open(vm: &mut Vm, path: Raw, mode: Mode) -> Result<DiskFile, Throw> {
    vm.finish_deferred()?;
    let files = vm.state::<OpenFiles>();
    let count = Arc::strong_count(&files.token);
    files.baseline = files.baseline.min(count);
    if count > files.baseline + MAX_FORGOTTEN {
        close_forgotten(vm);
    }
    vm.heap.meter.spend(os::CALL_FUEL)?;
    let mut opened = mode.open(vm.heap.bytes(path));
    if opened.as_ref().is_err_and(|error| error.raw_os_error() == Some(OUT_OF_DESCRIPTORS)) {
        close_forgotten(vm);
        opened = mode.open(vm.heap.bytes(path));
    }
    let file =
        opened.map_err(|error| os::failure("cannot open file", vm.heap.bytes(path), error))?;
    // With no buffer, a write to a read-only file fails at once.
    let (file, capacity) =
        (Arc::new(file), if mode.is_writable() { WRITE_BUFFER_BYTES } else { 0 });
    Ok(DiskFile {
        reader: BufReader::new(Arc::clone(&file)),
        writer: BufWriter::with_capacity(capacity, file),
        _token: Arc::clone(&vm.state::<OpenFiles>().token),
    })
}

fn close_forgotten(vm: &mut Vm) {
    vm.collect(&[]);
    let files = vm.state::<OpenFiles>();
    files.baseline = Arc::strong_count(&files.token);
}

impl DiskFile {
    /// Drops what could not be written, so that each failure is reported once.
    fn start_afresh(&mut self) {
        let file = Arc::clone(self.writer.get_ref());
        let fresh = BufWriter::with_capacity(self.writer.capacity(), file);
        _ = std::mem::replace(&mut self.writer, fresh).into_parts();
    }
}

impl Read for DiskFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer)
    }
}

impl Device for DiskFile {
    fn is_at_end(&mut self) -> bool {
        self.reader.buffer().is_empty() && self.position() == self.len()
    }

    fn len(&self) -> Option<u64> {
        self.reader.get_ref().metadata().ok().map(|metadata| metadata.len())
    }

    fn seek(&mut self, to: SeekFrom) -> Option<u64> {
        self.reader.seek(to).ok()
    }

    fn position(&mut self) -> Option<u64> {
        self.reader.stream_position().ok()
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if !self.reader.buffer().is_empty() {
            // Reading ran ahead of the position that the script sees.
            let position = self.reader.stream_position()?;
            self.reader.seek(SeekFrom::Start(position))?;
        }
        self.writer.write_all(bytes).inspect_err(|_| self.start_afresh())
    }

    fn buffered(&self) -> Buffered {
        match (self.reader.buffer(), self.writer.buffer()) {
            ([], []) => Buffered::Nothing,
            (_, []) => Buffered::Input,
            _ => Buffered::Output,
        }
    }

    fn extend_output(&mut self, bytes: &[u8]) -> Option<()> {
        let held = self.writer.buffer().len();
        let fits = held > 0 && bytes.len() <= self.writer.capacity() - held;
        fits.then(|| self.writer.write_all(bytes).ok())?
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().inspect_err(|_| self.start_afresh())
    }

    fn owned_bytes(&self) -> usize {
        size_of::<Self>() + self.reader.capacity() + self.writer.capacity()
    }
}
