//! The `datetime` module.

use std::ffi::OsString;
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Instant, SystemTime};

use tz::{DateTime, TimeZone, TimeZoneRef, TimeZoneSettings};

use super::{BuiltinModule, Capability, os, system};
use crate::heap::{Payload, Raw, Throw};
use crate::vm::{Builtin, Call, Group, Vm};

static FUNCTIONS: Group = Group::functions(&[
    Builtin::leaf("clock(): float", |_, _| Ok(Raw::float(ORIGIN.elapsed().as_secs_f64())))
        .documented("Elapsed seconds, for measuring intervals"),
    Builtin::leaf("time(): int", |_, _| Ok(Raw::int(now())))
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

const LONGEST_ZONE: usize = 255;
const ZONE_FOLDERS: &[&str] = TimeZoneSettings::DEFAULT_DIRECTORIES;

/// `TZ` may be a path, but the right to set it is not the right to have any file read.
const INSTALLED_ZONES: TimeZoneSettings<'_> = TimeZoneSettings::new(ZONE_FOLDERS, |path| {
    let is_inside = ZONE_FOLDERS.iter().any(|folder| Path::new(path).starts_with(folder));
    if is_inside && !path.contains("..") { Ok(std::fs::read(path)?) } else { Err("no zone".into()) }
});

/// The zone that a VM read last, with the value of its `TZ` at the time.
#[derive(Default)]
struct RecentZone(Option<(Option<OsString>, TimeZone)>);

impl Payload for RecentZone {}

fn build(vm: &mut Vm) -> Result<Raw, Throw> {
    LazyLock::force(&ORIGIN);
    vm.table_of_group(&FUNCTIONS)
}

fn now() -> i64 {
    match SystemTime::UNIX_EPOCH.elapsed() {
        Ok(since) => since.as_secs().cast_signed(),
        Err(before) => -before.duration().as_secs().cast_signed(),
    }
}

fn date(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let second = call.get(vm, 0).as_int().unwrap_or_else(now);
    let is_utc = call.get(vm, 1).as_int() == Some(b'u'.into());
    let zone = if is_utc { TimeZoneRef::utc() } else { local_zone(vm, second)? };
    let date = DateTime::from_timespec(second, 0, zone)
        .map_err(|_| Throw::message("the time is out of range").reworded("crt api failure"))?;
    let fields = [
        ("sec", date.second().into()),
        ("min", date.minute().into()),
        ("hour", date.hour().into()),
        ("day", date.month_day().into()),
        ("month", i32::from(date.month()) - 1),
        ("year", date.year()),
        ("wday", date.week_day().into()),
        ("yday", date.year_day().into()),
    ];
    vm.heap.table_of(&fields.map(|(name, value)| (name, Raw::int(value.into()))))
}

/// The system's zone, or the one that a script put in `TZ`. As in C, an unknown one is no error.
fn local_zone(vm: &mut Vm, second: i64) -> Result<TimeZoneRef<'_>, Throw> {
    Capability::Environment.require(vm, "the local time zone")?;
    let name = system::assigned_variable(vm, "TZ");
    let name =
        name.map(|name| if name.len() > LONGEST_ZONE { OsString::new() } else { name.clone() });
    let recent = vm.state::<RecentZone>().0.take();
    let zone = match recent.filter(|(known, _)| *known == name && cfg!(not(windows))) {
        Some((_, zone)) => zone,
        None => {
            vm.heap.meter.spend(os::CALL_FUEL)?;
            let named = |name: &OsString| INSTALLED_ZONES.parse_posix_tz(name.to_str()?).ok();
            name.as_ref().map_or_else(|| system_zone(second), named).unwrap_or_else(TimeZone::utc)
        }
    };
    Ok(vm.state::<RecentZone>().0.insert((name, zone)).1.as_ref())
}

#[cfg(not(windows))]
fn system_zone(_second: i64) -> Option<TimeZone> {
    std::env::var("TZ")
        .map_or_else(|_| TimeZone::local(), |name| TimeZone::from_posix_tz(&name))
        .ok()
}

/// Windows has no zone files, so this is only the offset in force at `second`.
#[cfg(windows)]
fn system_zone(second: i64) -> Option<TimeZone> {
    let moment = jiff::Timestamp::from_second(second).unwrap_or_default();
    TimeZone::fixed(jiff::tz::TimeZone::system().to_offset(moment).seconds()).ok()
}
