//! The `datetime` module.

use std::sync::LazyLock;
use std::time::Instant;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::{BuiltinModule, Capability, system};
use crate::heap::{Raw, Throw};
use crate::vm::{Builtin, Call, Group, Vm};

static FUNCTIONS: Group = Group::functions(&[
    Builtin::leaf("clock(): float", |_, _| Ok(Raw::float(ORIGIN.elapsed().as_secs_f64()))),
    Builtin::leaf("time(): int", |_, _| Ok(Raw::int(Timestamp::now().as_second()))),
    Builtin::full("date([time: int, format: int]): table", date),
]);

pub(super) const GROUPS: &[&Group] = &[&FUNCTIONS];

pub(super) const MODULE: BuiltinModule =
    BuiltinModule { name: "datetime", needs: &[Capability::Clock], build };

/// What `clock` counts from. It is elapsed time: a process's CPU time would include the host's
/// other threads.
static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);

fn build(vm: &mut Vm) -> Result<Raw, Throw> {
    LazyLock::force(&ORIGIN);
    vm.table_of_group(&FUNCTIONS)
}

fn date(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let moment =
        call.get(vm, 0).as_int().map_or_else(|| Ok(Timestamp::now()), Timestamp::from_second);
    let moment =
        moment.map_err(|error| Throw::message(error.to_string()).reworded("crt api failure"))?;
    let is_utc = call.get(vm, 1).as_int() == Some(b'u'.into());
    let date = if is_utc { TimeZone::UTC } else { local_zone(vm)? }.to_datetime(moment);
    let fields = [
        ("sec", date.second().into()),
        ("min", date.minute().into()),
        ("hour", date.hour().into()),
        ("day", date.day().into()),
        ("month", i16::from(date.month()) - 1),
        ("year", date.year()),
        ("wday", date.weekday().to_sunday_zero_offset().into()),
        ("yday", date.day_of_year() - 1),
    ];
    vm.heap.table_of(&fields.map(|(name, value)| (name, Raw::int(value.into()))))
}

/// The system's zone, or the one that a script put in `TZ`. As in C, an unknown one is UTC.
fn local_zone(vm: &Vm) -> Result<TimeZone, Throw> {
    Capability::Environment.require(vm, "the local time zone")?;
    let Some(name) = system::assigned_variable(vm, "TZ") else { return Ok(TimeZone::system()) };
    let name = name.to_str().unwrap_or_default();
    Ok(TimeZone::get(name).or_else(|_| TimeZone::posix(name)).unwrap_or(TimeZone::UTC))
}
