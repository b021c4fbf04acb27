//! A file that is too large to hold, read once from start to end.

use std::cell::Cell;
use std::io::{self, Cursor, ErrorKind, Read};
use std::rc::Rc;

use flate2::read::MultiGzDecoder;

use super::sheet::{MOST_BYTES, decode};
use crate::issue::{Code, Error, Result, message};

/// The first bytes of a gzip file.
pub(crate) const GZIP_START: &[u8] = &[0x1f, 0x8b];
/// Enough for title lines, a wide header and some hundred rows.
const HEAD_BYTES: u64 = 256 << 10;
const MOST_STREAMED_BYTES: u64 = 8 << 30;
/// Bills and price lists pack 10 to 50 times, and a file of one repeated byte about 1,000 times.
const MOST_UNPACKING_RATIO: u64 = 500;
/// Below this, any ratio is harmless.
const ALWAYS_UNPACKED_BYTES: u64 = 16 << 20;

/// A file, unpacked if it is gzip, whose start can be looked at before it is read.
pub(crate) struct Stream<'a> {
    head: Vec<u8>,
    rest: Box<dyn Read + 'a>,
}

impl<'a> Stream<'a> {
    pub fn open(file: impl Read + 'a) -> Result<Stream<'a>> {
        let packed = Rc::new(Cell::new(0));
        let stream = Stream::with_head(Metered { file, bytes: Rc::clone(&packed), limit: None, is_at_end: false })?;
        let text: Box<dyn Read> = match stream.head.starts_with(GZIP_START) {
            true => Box::new(MultiGzDecoder::new(stream.into_reader())),
            false => Box::new(stream.into_reader()),
        };
        let stream = Stream::with_head(Limited { text, bytes: 0, packed })?;
        // Only spreadsheets and shells save UTF-16, and their files are small.
        if matches!(stream.head[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=255, 0, ..] | [0, 1..=255, ..]) {
            return Stream::with_head(Cursor::new(decode(&stream.into_bytes()?)?.into_owned()));
        }
        Ok(stream)
    }

    fn with_head(mut file: impl Read + 'a) -> Result<Stream<'a>> {
        let mut head = Vec::new();
        file.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(refusal)?;
        Ok(Stream { head, rest: Box::new(file) })
    }

    /// Its first bytes, up to the end of a line where there is one.
    pub fn head(&self) -> &[u8] {
        let is_whole = (self.head.len() as u64) < HEAD_BYTES;
        let last_line_end = self.head.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')).filter(|_| !is_whole);
        last_line_end.and_then(|end| self.head.get(..end)).unwrap_or(&self.head)
    }

    /// Pass its errors to [`refusal`].
    pub fn into_reader(self) -> impl Read + 'a {
        Cursor::new(self.head).chain(self.rest)
    }

    /// For a reader that needs the whole file. It stops just past the limit of [`decode`].
    pub fn into_bytes(self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.into_reader().take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(refusal)?;
        Ok(bytes)
    }
}

/// Why a stream could not be read.
pub(crate) fn refusal(error: io::Error) -> Error {
    match error.kind() {
        ErrorKind::FileTooLarge => Error::new(&"", Code::Limit, message!("{error}")),
        _ => Error::new(&"", Code::InvalidValue, message!("the file is damaged or cut short: {error}", error)),
    }
}

/// Counts the bytes that it reads, and fails once they pass a limit. The count's other owner may reset it.
pub(crate) struct Metered<R> {
    pub file: R,
    pub bytes: Rc<Cell<u64>>,
    /// The most bytes, and the message for passing them.
    pub limit: Option<(usize, &'static str)>,
    /// Whether the latest read found the file's end.
    pub is_at_end: bool,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.limit {
            Some((most, why)) if self.bytes.get() > most as u64 => Err(io::Error::new(ErrorKind::FileTooLarge, why)),
            _ => self.file.read(buffer).inspect(|count| {
                self.bytes.set(self.bytes.get() + *count as u64);
                self.is_at_end = *count == 0;
            }),
        }
    }
}

struct Limited<R> {
    text: R,
    bytes: u64,
    packed: Rc<Cell<u64>>,
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.text.read(buffer)?;
        self.bytes += count as u64;
        check_unpacked(self.bytes, self.packed.get()).map(|()| count)
    }
}

/// Fails once the bytes that a packed file has given pass the limits.
pub(crate) fn check_unpacked(bytes: u64, packed: u64) -> io::Result<()> {
    let limit = if bytes > MOST_STREAMED_BYTES {
        "the limit is 8 GB of text in one file"
    } else if bytes > ALWAYS_UNPACKED_BYTES.max(packed * MOST_UNPACKING_RATIO) {
        "the limit for a gzip or ZIP file is 500 times its packed size; unpack it yourself if it is sound"
    } else {
        return Ok(());
    };
    Err(io::Error::new(ErrorKind::FileTooLarge, limit))
}
