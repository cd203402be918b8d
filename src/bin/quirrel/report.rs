//! Tells the user what went wrong, in colour on a terminal.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::styling::{AnsiColor, Style};
use quirrel::ErrorKind;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Script(#[from] quirrel::Error),
    #[error("quirrel: cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("quirrel: cannot write the output: {0}")]
    Unwritable(io::Error),
}

impl Failure {
    /// Prints the report, and tells whether the command succeeded all the same.
    pub fn report(&self, seed: u64) -> bool {
        if self.is_closed_pipe() {
            return true;
        }
        let (headline, detail) = (AnsiColor::Red.on_default().bold(), Style::new().dimmed());
        let text = self.to_string();
        let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
        let mut report = format!("{headline}{first}{headline:#}\n");
        report.extend(rest.lines().flat_map(|line| [line, "\n"]));
        if matches!(self, Self::Script(error) if !matches!(error.kind(), ErrorKind::Compile { .. }))
        {
            report += &format!("{detail}  replay with --seed {seed}{detail:#}\n");
        }
        // With stderr gone too, there is nobody left to tell.
        _ = anstream::stderr().write_all(report.as_bytes());
        false
    }

    /// A reader such as `head` that has seen enough is no failure of the script.
    fn is_closed_pipe(&self) -> bool {
        let error = match self {
            Self::Unwritable(error) => error,
            Self::Script(error) if let ErrorKind::Output(error) = error.kind() => error,
            _ => return false,
        };
        error.kind() == io::ErrorKind::BrokenPipe
    }
}
