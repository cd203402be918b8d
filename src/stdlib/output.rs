//! Where `print` and `error` write.

use std::io::{self, Write};
use std::sync::Arc;

use crate::heap::{Fault, Payload, Raw, Throw};
use crate::vm::Vm;

#[derive(Clone, Copy)]
pub(super) enum Channel {
    Print,
    Error,
}

#[derive(Default)]
struct Sinks {
    /// By channel. Without one, the process's own stream is used.
    writers: [Option<Box<dyn Write + Send>>; 2],
    captured: Option<Vec<u8>>,
}

impl Payload for Sinks {
    fn owned_bytes(&self) -> usize {
        self.captured.as_ref().map_or(0, Vec::capacity)
    }
}

/// Writes the bytes of the string `text`. A failure stops the script, since nobody is listening.
pub(super) fn write(vm: &mut Vm, channel: Channel, text: Raw) -> Result<(), Throw> {
    let len = vm.heap.bytes(text).len();
    vm.heap.meter.spend_on_bytes(len)?;
    if let (Channel::Print, Some(_)) = (channel, &vm.state::<Sinks>().captured) {
        vm.with_room(&[text], |vm| vm.heap.meter.request(len * 2))?;
        let bytes = vm.heap.bytes(text).to_vec();
        vm.state::<Sinks>().captured.get_or_insert_default().extend(bytes);
        return Ok(());
    }
    use_writer(vm, channel, |vm, writer| writer.write_all(vm.heap.bytes(text)))
}

/// Pushes out what a channel has buffered, before something else writes to the same place.
pub(super) fn flush(vm: &mut Vm, channel: Channel) -> Result<(), Throw> {
    use_writer(vm, channel, |_, writer| writer.flush())
}

fn use_writer(
    vm: &mut Vm,
    channel: Channel,
    work: impl FnOnce(&Vm, &mut dyn Write) -> io::Result<()>,
) -> Result<(), Throw> {
    let mut writer = vm.state::<Sinks>().writers[channel as usize].take();
    let result = vm.contain_panic(|vm| {
        let written = match (&mut writer, channel) {
            (Some(writer), _) => work(vm, writer),
            (None, Channel::Print) => work(vm, &mut io::stdout()),
            (None, Channel::Error) => work(vm, &mut io::stderr()),
        };
        written.map_err(|error| Fault::Output(Arc::new(error)).into())
    });
    vm.state::<Sinks>().writers[channel as usize] = writer;
    result
}

impl Vm {
    /// Sends what `print`, `println` and `printf` write to `writer` instead of to stdout.
    ///
    /// A write that fails ends the script with [`ErrorKind::Output`](crate::ErrorKind::Output).
    pub fn set_output(&mut self, writer: impl Write + Send + 'static) {
        self.state::<Sinks>().writers[Channel::Print as usize] = Some(Box::new(writer));
    }

    /// Sends what `error` and `errorln` write to `writer` instead of to stderr.
    pub fn set_error_output(&mut self, writer: impl Write + Send + 'static) {
        self.state::<Sinks>().writers[Channel::Error as usize] = Some(Box::new(writer));
    }

    /// Runs `work`, and gives what scripts printed meanwhile along with its result.
    ///
    /// The text counts against the memory limit. Bytes that are not UTF-8 become U+FFFD.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let (result, printed) = vm.capture_output(|vm| vm.eval::<()>(r#"println("hello", 1)"#));
    /// assert_eq!((result?, printed.as_str()), ((), "hello 1\n"));
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    pub fn capture_output<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, String) {
        let outer = self.state::<Sinks>().captured.replace(Vec::new());
        let result = work(self);
        let captured = std::mem::replace(&mut self.state::<Sinks>().captured, outer);
        (result, String::from_utf8_lossy(&captured.unwrap_or_default()).into_owned())
    }
}
