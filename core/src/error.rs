//! The one error type, and the list in which issues and warnings are collected.

use std::fmt::{self, Display};

use crate::wire::{apply, output};

/// One thing that is wrong with an input, or worth knowing about a result.
#[apply(output)]
pub struct Issue {
    /// A JSON Pointer into the input.
    pub path: String,
    /// A stable name for the kind of issue.
    pub code: &'static str,
    /// What is wrong, and what to do about it. The wording may change.
    pub message: String,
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
    #[inline(never)]
    pub(crate) fn new(path: &dyn Display, code: &'static str, message: fmt::Arguments) -> Self {
        let mut issues = Issues::default();
        issues.add(path, code, message);
        Self { issues: issues.0 }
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

/// Users' text cannot move a cursor, or bury the rest of a message.
fn printable(text: &str) -> String {
    let length = text.chars().count();
    let shown = |(index, c): (usize, char)| match index {
        _ if length <= 1000 || index < 120 || index + 240 >= length => Some(if c.is_control() { ' ' } else { c }),
        120 => Some('…'),
        _ => None,
    };
    text.chars().enumerate().filter_map(shown).collect()
}

/// Bounds the report on a hostile input; no real one comes near it.
const MOST_ISSUES: usize = 1000;

#[derive(Default)]
pub(crate) struct Issues(pub Vec<Issue>);

impl Issues {
    #[inline(never)]
    pub fn add(&mut self, path: &dyn Display, code: &'static str, message: fmt::Arguments) {
        if self.is_full() {
            return;
        }
        let path = path.to_string();
        // A value that could not be read is absent afterwards, which is no second fault.
        if code == "missing" && self.0.iter().any(|issue| is_within(&path, &issue.path)) {
            return;
        }
        self.0.push(Issue { path, code, message: printable(&fmt::format(message)) });
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MOST_ISSUES
    }

    pub fn absorb<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.0.extend(error.issues)).ok()
    }

    #[inline(never)]
    pub fn finish(self) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(Error { issues: self.0 }) }
    }
}

pub(crate) fn is_within(path: &str, ancestor: &str) -> bool {
    path.strip_prefix(ancestor).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// `report!(issues, path, "code", "message {operand}")`
macro_rules! report {
    ($issues:expr, $path:expr, $code:expr, $($message:tt)+) => {
        $issues.add(&$path, $code, format_args!($($message)+))
    };
}

/// Returns an error of one issue: `refuse!(path, "code", "message {operand}")`.
macro_rules! refuse {
    ($path:expr, $code:expr, $($message:tt)+) => {
        return Err($crate::Error::new(&$path, $code, format_args!($($message)+)))
    };
}

pub(crate) use {refuse, report};
