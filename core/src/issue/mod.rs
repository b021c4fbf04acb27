//! The one error type, and the list in which issues and warnings are collected.

mod code;
mod path;
mod suggest;

use std::fmt::{self, Display};

pub(crate) use code::{Code, Ground, Word, read_word};
pub(crate) use path::{Path, is_within};
use serde::{Deserialize, Serialize};
pub(crate) use suggest::did_you_mean;

/// One thing that is wrong with an input, or worth knowing about a result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Issue {
    /// A JSON Pointer into the input.
    pub path: String,
    /// A stable name for the kind of issue.
    #[serde(deserialize_with = "code::read_code")]
    pub code: Word,
    /// What is wrong, and what to do about it. The wording may change.
    pub message: String,
}

impl Issue {
    pub(crate) fn new(path: &dyn Display, code: Code, message: fmt::Arguments) -> Self {
        Self { path: path.to_string(), code: code.as_str(), message: printable(&fmt::format(message)) }
    }

    pub(crate) fn add_to_message(&mut self, more: fmt::Arguments) {
        self.message += &printable(&fmt::format(more));
    }

    pub(crate) fn is(&self, code: Code) -> bool {
        self.code == code.as_str()
    }
}

/// Every issue with an input, at once. It displays one `path: message` a line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Error {
    /// Never empty.
    pub issues: Vec<Issue>,
}

/// The result of every function that can refuse its input.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(path: &dyn Display, code: Code, message: fmt::Arguments) -> Self {
        Self { issues: vec![Issue::new(path, code, message)] }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, Issue { path, message, .. }) in self.issues.iter().enumerate() {
            let newline = if index == 0 { "" } else { "\n" };
            let colon = if path.is_empty() { "" } else { ": " };
            write!(f, "{newline}{}{colon}{message}", printable(path))?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// In characters. A longer text keeps its start, and its end, where the remedy is.
const LONGEST_MESSAGE: usize = 1000;
const KEPT_AT_START: usize = 120;
const KEPT_AT_END: usize = 240;

/// Users' text cannot move a cursor, or bury the rest of a message.
fn printable(text: &str) -> String {
    let length = text.chars().count();
    let is_kept = |index: usize| length <= LONGEST_MESSAGE || index < KEPT_AT_START || index + KEPT_AT_END >= length;
    let shown = |(index, c): (usize, char)| match is_kept(index) {
        true => Some(if c.is_control() { ' ' } else { c }),
        false => (index == KEPT_AT_START).then_some('…'),
    };
    text.chars().enumerate().filter_map(shown).collect()
}

/// Bounds the report on a hostile input; no real one comes near it.
const MOST_ISSUES: usize = 1000;

#[derive(Clone, Default)]
pub(crate) struct Issues(pub Vec<Issue>);

impl Issues {
    pub fn add(&mut self, path: &dyn Display, code: Code, message: fmt::Arguments) {
        if self.is_full() {
            return;
        }
        let issue = Issue::new(path, code, message);
        // A value that could not be read is absent afterwards, which is no second fault.
        let is_echo = code == Code::Missing && self.0.iter().any(|earlier| is_within(&issue.path, &earlier.path));
        if !is_echo {
            self.0.push(issue);
        }
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MOST_ISSUES
    }

    pub fn absorb<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.0.extend(error.issues)).ok()
    }

    pub fn finish(self) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(Error { issues: self.0 }) }
    }

    /// `built` is absent only where an issue says why.
    pub fn finish_with<T>(self, built: Option<T>) -> Result<T> {
        self.finish()?;
        required(built)
    }
}

/// For what an input that has been checked is sure to have.
pub(crate) fn required<T>(value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Error::new(&"", Code::Missing, format_args!("the input is incomplete")))
}

/// `report!(issues, path, code, "message {operand}")`
macro_rules! report {
    ($issues:expr, $path:expr, $code:expr, $($message:tt)+) => {
        $issues.add(&$path, $code, format_args!($($message)+))
    };
}

/// Returns an error of one issue: `refuse!(path, code, "message {operand}")`.
macro_rules! refuse {
    ($path:expr, $code:expr, $($message:tt)+) => {
        return Err($crate::issue::Error::new(&$path, $code, format_args!($($message)+)))
    };
}

pub(crate) use {refuse, report};
