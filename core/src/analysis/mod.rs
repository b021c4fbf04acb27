//! The answers to users' questions, with a folder for each kind of question.

pub(crate) mod calculators;
pub(crate) mod checked;
pub(crate) mod comparing;
pub(crate) mod planning;
pub(crate) mod quoting;
pub(crate) mod selling;
pub(crate) mod serving;
pub(crate) mod training;
pub(crate) mod what_ifs;
