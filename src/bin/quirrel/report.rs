//! Tells the user what went wrong, in colour on a terminal.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::styling::{AnsiColor, Style};
use quirrel::{Error, ErrorKind};

use crate::options::Settings;

const HEADLINE: Style = AnsiColor::Red.on_default().bold();
const NOTE: Style = Style::new().dimmed();

#[derive(Debug)]
pub enum Failure {
    /// One error, or one for each task that failed.
    Script(Vec<Error>),
    BadGlobal(Error),
    Unreadable(PathBuf, io::Error),
    Unwritable(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Script(vec![error])
    }
}

impl Failure {
    /// Prints the report, and tells whether the command succeeded all the same.
    pub fn report(&self, script: &Path, seed: u64, settings: &Settings) -> bool {
        let report = match self {
            Self::Script(errors) => {
                let errors = errors.iter().filter(
                    |error| !matches!(error.kind(), ErrorKind::Output(it) if is_closed_pipe(it)),
                );
                errors.map(|error| describe(error, script, seed, settings)).collect()
            }
            Self::BadGlobal(error) => styled(&format!("quirrel: --global: {error}")),
            Self::Unreadable(file, error) => {
                styled(&format!("quirrel: cannot read {}: {error}", file.display()))
            }
            Self::Unwritable(error) if is_closed_pipe(error) => String::new(),
            Self::Unwritable(error) => {
                styled(&format!("quirrel: cannot write the output: {error}"))
            }
        };
        // With stderr gone too, there is nobody left to tell.
        _ = anstream::stderr().write_all(report.as_bytes());
        report.is_empty()
    }
}

/// A reader such as `head` that has seen enough is no failure of the script.
fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

fn describe(error: &Error, script: &Path, seed: u64, settings: &Settings) -> String {
    let mut report = match error.stack() {
        [] => styled(&format!("{}: {error}", script.display())),
        _ => styled(&error.to_string()),
    };
    let mut note = |text: &str| report += &format!("{NOTE}  {text}{NOTE:#}\n");
    // The library's advice is for a host written in Rust.
    if settings.sandbox
        && ["`vm.grant", "`vm.set_loader"].iter().any(|it| error.message().contains(it))
    {
        note("this command enables it unless it is given --sandbox");
    }
    let nothing_ran = matches!(error.kind(), ErrorKind::Compile { .. }) && error.stack().len() == 1;
    if !nothing_ran {
        note(&format!("replay with --seed {seed}"));
    }
    report
}

/// Makes the first line stand out.
fn styled(text: &str) -> String {
    let (first, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    format!("{HEADLINE}{first}{HEADLINE:#}{rest}\n")
}
