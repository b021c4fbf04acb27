/// A JSON value. Numbers keep their text, so that no digit passes through a float.
#[derive(Debug, PartialEq)]
pub(crate) enum Tree {
    Null,
    Flag(bool),
    Number(String),
    Text(String),
    List(Vec<Tree>),
    Object(Vec<(String, Tree)>),
}

impl Tree {
    /// No valid input nests a third as deep.
    pub const MOST_DEPTH: usize = 32;

    pub fn get(&self, key: &str) -> Option<&Tree> {
        match self {
            Tree::Object(entries) => entries.iter().find(|(name, _)| name == key).map(|(_, value)| value),
            _ => None,
        }
    }

    pub fn items(&self) -> &[Tree] {
        match self {
            Tree::List(items) => items,
            _ => &[],
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Tree::Text(text) | Tree::Number(text) => Some(text),
            _ => None,
        }
    }

    /// The text under a key, or "".
    pub fn word(&self, key: &str) -> &str {
        self.get(key).and_then(Tree::text).unwrap_or_default()
    }

    /// The items under a key, or none.
    pub fn list(&self, key: &str) -> &[Tree] {
        self.get(key).map_or(&[], Tree::items)
    }

    pub fn description(&self) -> &'static str {
        match self {
            Tree::Null => "null",
            Tree::Flag(true) => "true",
            Tree::Flag(false) => "false",
            Tree::Number(_) => "a number",
            Tree::Text(_) => "text",
            Tree::List(_) => "a list",
            Tree::Object(_) => "an object",
        }
    }
}
