//! JSON text to a [`Tree`]. Unlike serde_json it keeps every digit and lets `NaN` through to the reader, which
//! names the field.

use super::Tree;
use crate::Result;
use crate::error::refuse;

/// Holds a 30 MB price catalog, and bounds the memory that any text can take.
const MOST_VALUES: usize = 2_000_000;

struct Parser<'a> {
    rest: &'a str,
    values: usize,
}

/// What was expected where the parser stopped.
type Parsed<T> = std::result::Result<T, &'static str>;

const TOO_DEEP: &str = "at most 32 levels of nesting";
const TOO_MANY: &str = "at most 2,000,000 values";

impl Tree {
    pub fn parse(text: &str) -> Result<Tree> {
        let mut parser = Parser { rest: text.strip_prefix('\u{feff}').unwrap_or(text), values: 0 };
        let expected = match parser.value(0) {
            Ok(tree) if parser.rest.trim_ascii().is_empty() => return Ok(tree),
            Ok(_) => "the end of the text",
            Err(expected) => expected,
        };
        let before = text.get(..text.len() - parser.rest.len()).unwrap_or_default();
        let (line, column) = before
            .chars()
            .fold((1usize, 1usize), |(line, column), c| if c == '\n' { (line + 1, 1) } else { (line, column + 1) });
        let code = if expected == TOO_DEEP || expected == TOO_MANY { "limit" } else { "invalid-json" };
        refuse!("", code, "cannot read the JSON at line {line}, column {column}: expected {expected}")
    }
}

impl<'a> Parser<'a> {
    fn eat(&mut self, byte: u8) -> bool {
        self.rest = self.rest.trim_ascii_start();
        let found = self.rest.as_bytes().first() == Some(&byte);
        if found {
            self.take(1);
        }
        found
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at_checked(length).unwrap_or(("", self.rest));
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, keep: impl Fn(u8) -> bool) -> &'a str {
        self.take(self.rest.bytes().position(|byte| !keep(byte)).unwrap_or(self.rest.len()))
    }

    fn value(&mut self, depth: usize) -> Parsed<Tree> {
        self.values += 1;
        if depth > Tree::MOST_DEPTH {
            Err(TOO_DEEP)
        } else if self.values > MOST_VALUES {
            Err(TOO_MANY)
        } else if self.eat(b'"') {
            self.string().map(Tree::Text)
        } else if self.eat(b'[') {
            self.list(depth)
        } else if self.eat(b'{') {
            self.object(depth)
        } else {
            self.word()
        }
    }

    fn word(&mut self) -> Parsed<Tree> {
        let start = self.rest;
        match self.take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.')) {
            "null" => Ok(Tree::Null),
            "true" => Ok(Tree::Flag(true)),
            "false" => Ok(Tree::Flag(false)),
            word if is_number(word) => Ok(Tree::Number(word.into())),
            _ => {
                self.rest = start;
                Err("a value (text goes in double quotes)")
            }
        }
    }

    fn list(&mut self, depth: usize) -> Parsed<Tree> {
        let mut items = Vec::new();
        while !self.eat(b']') {
            if !items.is_empty() && !self.eat(b',') {
                return Err("a comma or ]");
            }
            items.push(self.value(depth + 1)?);
        }
        Ok(Tree::List(items))
    }

    fn object(&mut self, depth: usize) -> Parsed<Tree> {
        let mut entries = Vec::new();
        while !self.eat(b'}') {
            if !entries.is_empty() && !self.eat(b',') {
                return Err("a comma or }");
            }
            if !self.eat(b'"') {
                return Err("a key in double quotes (JSON has no comments or trailing commas)");
            }
            let key = self.string()?;
            if !self.eat(b':') {
                return Err("a colon");
            }
            entries.push((key, self.value(depth + 1)?));
        }
        Ok(Tree::Object(entries))
    }

    fn string(&mut self) -> Parsed<String> {
        let mut text = String::new();
        loop {
            text.push_str(self.take_while(|byte| byte != b'"' && byte != b'\\' && byte >= b' '));
            match self.take(1) {
                "\"" => return Ok(text),
                "\\" => text.push(self.escape().ok_or("an escape such as \\n or \\u00e9")?),
                _ => return Err("a closing quote"),
            }
        }
    }

    fn escape(&mut self) -> Option<char> {
        Some(match *self.take(1).as_bytes().first()? {
            byte @ (b'"' | b'\\' | b'/') => byte.into(),
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            b'b' => '\u{8}',
            b'f' => '\u{c}',
            b'u' => {
                let mut code = self.hex()?;
                if (0xd800..0xdc00).contains(&code) && self.rest.starts_with("\\u") {
                    self.take(2);
                    code = 0x10000 + ((code & 0x3ff) << 10) + (self.hex()? & 0x3ff);
                }
                char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
            }
            _ => return None,
        })
    }

    fn hex(&mut self) -> Option<u32> {
        let digits = self.take(4);
        digits.chars().try_fold(0, |code, digit| Some(code * 16 + digit.to_digit(16)?)).filter(|_| digits.len() == 4)
    }
}

fn is_number(word: &str) -> bool {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let numeric = |byte: u8| byte.is_ascii_digit() || matches!(byte, b'.' | b'e' | b'E' | b'+' | b'-');
    matches!(unsigned, "NaN" | "Infinity")
        || (unsigned.as_bytes().first().is_some_and(u8::is_ascii_digit) && unsigned.bytes().all(numeric))
}
