//! Files on disk.
//!
//! A script may never close a file, and nothing is freed until a collection. So writes go
//! straight to the system, and opening collects once enough files are open.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use crate::heap::{Payload, Raw, Throw};
use crate::stdlib::iostream::Device;
use crate::stdlib::os;
use crate::vm::Vm;

/// How many files may be left open between two collections.
const MAX_FORGOTTEN: usize = 48;
/// `EMFILE`, which has no `io::ErrorKind`.
const OUT_OF_DESCRIPTORS: i32 = 24;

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

    fn open(self, path: &[u8]) -> io::Result<File> {
        let Self { letter, is_update } = self;
        let mut file = OpenOptions::new()
            .read(letter == b'r' || is_update)
            .write(letter != b'r' || is_update)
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

pub(super) struct DiskFile {
    reader: BufReader<File>,
    _token: Arc<()>,
}

/// Opens the file that the reachable string `path` names. It may collect.
pub(super) fn open(vm: &mut Vm, path: Raw, mode: Mode) -> Result<DiskFile, Throw> {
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
    Ok(DiskFile { reader: BufReader::new(file), _token: vm.state::<OpenFiles>().token.clone() })
}

fn close_forgotten(vm: &mut Vm) {
    vm.collect(&[]);
    let files = vm.state::<OpenFiles>();
    files.baseline = Arc::strong_count(&files.token);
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
        self.reader.get_mut().write_all(bytes)
    }

    fn owned_bytes(&self) -> usize {
        size_of::<Self>() + self.reader.capacity()
    }
}
