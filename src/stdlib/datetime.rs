//! The `datetime` module.

use std::sync::LazyLock;
use std::time::Instant;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::{BuiltinModule, Capability, system};
use crate::heap::{Raw, Throw};
use crate::vm::{Builtin, Call, Group, Vm};

static FUNCTIONS: Group = Group::functions(&[
    Builtin::leaf("clock(): float", |_, _| Ok(Raw::float(ORIGIN.elapsed().as_secs_f64())))
        .documented("Elapsed seconds, for measuring intervals"),
    Builtin::leaf("time(): int", |_, _| Ok(Raw::int(Timestamp::now().as_second())))
        .documented("The seconds since 1970 began"),
    Builtin::full("date([time: int, format: int]): table", date)
        .documented("The calendar fields of a time, in UTC if format is 'u' and otherwise local"),
]);

pub(super) const GROUPS: &[&Group] = &[&FUNCTIONS];

pub(super) const MODULE: BuiltinModule =
    BuiltinModule { name: "datetime", needs: &[Capability::Clock], build };

/// What `clock` counts from. It is elapsed time: a process's CPU time would include the host's
/// other threads.
static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The period of the Gregorian calendar, weekdays included.
const CYCLE_YEARS: i64 = 400;
const CYCLE_SECONDS: i64 = 146_097 * 24 * 60 * 60;
const CYCLES_KEPT: i64 = 10;

fn build(vm: &mut Vm) -> Result<Raw, Throw> {
    LazyLock::force(&ORIGIN);
    vm.table_of_group(&FUNCTIONS)
}

fn date(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let second = call.get(vm, 0).as_int().unwrap_or_else(|| Timestamp::now().as_second());
    // The calendar repeats, so a year beyond the library's range is moved into it and back.
    let kept = second.clamp(-CYCLES_KEPT * CYCLE_SECONDS, CYCLES_KEPT * CYCLE_SECONDS);
    let cycles = (second - kept) / CYCLE_SECONDS;
    let out_of_range = || Throw::message("the time is out of range").reworded("crt api failure");
    let moment =
        Timestamp::from_second(second - cycles * CYCLE_SECONDS).map_err(|_| out_of_range())?;
    let is_utc = call.get(vm, 1).as_int() == Some(b'u'.into());
    let date = if is_utc { TimeZone::UTC } else { local_zone(vm)? }.to_datetime(moment);
    let year = i64::from(date.year()) + cycles * CYCLE_YEARS;
    let year = i32::try_from(year).map_err(|_| out_of_range())?;
    let fields = [
        ("sec", date.second().into()),
        ("min", date.minute().into()),
        ("hour", date.hour().into()),
        ("day", date.day().into()),
        ("month", i32::from(date.month()) - 1),
        ("year", year),
        ("wday", date.weekday().to_sunday_zero_offset().into()),
        ("yday", i32::from(date.day_of_year()) - 1),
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
