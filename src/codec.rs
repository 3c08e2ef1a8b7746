//! The bytes that games and batches are stored as: a format version, then little-endian fields.
//!
//! Users keep these bytes in pickles. A change of layout takes a new version, and every older one
//! must still be read.

use crate::{Error, Result, memory};

const VERSION: u8 = 3;

pub(crate) struct Encoder(Vec<u8>);

impl Encoder {
    pub fn new() -> Self {
        Self(vec![VERSION])
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        memory::extend(&mut self.0, bytes)
    }

    pub fn numbers(&mut self, numbers: &[u64]) -> Result<()> {
        numbers.iter().try_for_each(|number| self.bytes(&number.to_le_bytes()))
    }

    pub fn finish(self) -> Vec<u8> {
        self.0
    }
}

pub(crate) struct Decoder<'a> {
    /// Each game's `stored.rs` says what the older versions lack.
    pub version: u8,
    rest: &'a [u8],
}

impl<'a> Decoder<'a> {
    /// Reads all of `bytes` with `read`. Whatever rule they break, they are reported as damaged.
    pub fn read<T>(bytes: &'a [u8], read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let &[version @ 1..=VERSION, ref rest @ ..] = bytes else { return Err(Error::Damaged) };
        let mut decoder = Self { version, rest };
        match read(&mut decoder) {
            Ok(value) if decoder.rest.is_empty() => Ok(value),
            Err(error @ (Error::Memory | Error::Stopped)) => Err(error),
            _ => Err(Error::Damaged),
        }
    }

    /// `count` records of `size` bytes each.
    pub fn bytes(&mut self, count: usize, size: usize) -> Result<&'a [u8]> {
        count.checked_mul(size).and_then(|total| self.rest.split_off(..total)).ok_or(Error::Damaged)
    }

    pub fn number<T: TryFrom<u64>>(&mut self) -> Result<T> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or(Error::Damaged)?;
        self.rest = rest;
        T::try_from(u64::from_le_bytes(*bytes)).map_err(|_| Error::Damaged)
    }

    pub fn flag(&mut self) -> Result<bool> {
        let flag: u8 = self.number()?;
        ensure_valid(flag <= 1).map(|()| flag == 1)
    }
}

pub(crate) fn ensure_valid(holds: bool) -> Result<()> {
    holds.then_some(()).ok_or(Error::Damaged)
}
