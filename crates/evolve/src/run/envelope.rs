//! The bytes of a checkpoint. This is the only module that knows of bincode.
//!
//! Eight bytes of magic, the format version and a CRC-32 of everything else (both little-endian
//! `u32`), then the settings as text and a list of sections. The first 16 bytes keep their meaning
//! in every version.

use std::marker::PhantomData;

use bincode::config::{self, Configuration, Limit, LittleEndian, Varint};
use serde::Serialize;
use serde::de::{DeserializeOwned, DeserializeSeed};

use crate::error::Fault;

pub(crate) const MAGIC: &[u8; 8] = b"LINESMTH";
/// A few wrong bytes in the magic are damage. More than this many make it another program's file.
const MOST_DAMAGED_BYTES: usize = 4;
const VERSION: u32 = 1;
/// The largest checkpoint that is read.
pub(crate) const MAX_CHECKPOINT_BYTES: usize = 1 << 30;
const CONFIG: Configuration<LittleEndian, Varint, Limit<MAX_CHECKPOINT_BYTES>> = config::standard().with_limit();

/// One part of a run's state. Its bytes are positional, so a change to its type needs a new version.
/// The types hold no strings: only for those does bincode allocate before it has seen the data.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Section {
    name: String,
    version: u32,
    bytes: Vec<u8>,
}

impl Section {
    pub(super) fn new((name, version): (&str, u32), value: &impl Serialize) -> Self {
        Self { name: name.to_owned(), version, bytes: to_bytes(value) }
    }

    pub(super) fn is(&self, label: (&str, u32)) -> bool {
        (self.name.as_str(), self.version) == label
    }

    /// The value, if this is that version of that section and nothing is left over.
    pub(super) fn open<T: DeserializeOwned>(&self, label: (&str, u32)) -> Result<T, Fault> {
        self.open_with(label, PhantomData)
    }

    /// The same, for a value whose type `reader` knows.
    pub(super) fn open_with<'a, R: DeserializeSeed<'a>>(
        &'a self,
        label: (&str, u32),
        reader: R,
    ) -> Result<R::Value, Fault> {
        if !self.is(label) {
            return Err(Fault::NewerPart);
        }
        from_bytes(&self.bytes, reader).ok_or(Fault::Damaged)
    }
}

type Body<'a> = (&'a str, Vec<(&'a str, u32, &'a [u8])>);

fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, CONFIG).expect("plain data always encodes")
}

fn from_bytes<'a, R: DeserializeSeed<'a>>(bytes: &'a [u8], reader: R) -> Option<R::Value> {
    let (value, used) = bincode::serde::seed_decode_from_slice(reader, bytes, CONFIG).ok()?;
    (used == bytes.len()).then_some(value)
}

fn checksum(version: &[u8], body: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    [MAGIC, version, body].iter().for_each(|part| hasher.update(part));
    hasher.finalize().to_le_bytes()
}

pub(super) fn seal(settings: &str, sections: &[Section]) -> Vec<u8> {
    let body: Body =
        (settings, sections.iter().map(|part| (part.name.as_str(), part.version, &part.bytes[..])).collect());
    let version = VERSION.to_le_bytes();
    let body = to_bytes(&body);
    [&MAGIC[..], &version, &checksum(&version, &body), &body].concat()
}

pub(super) fn unseal(bytes: &[u8]) -> Result<(&str, Vec<Section>), Fault> {
    // The zeros that a power cut leaves are damage too.
    let strange = bytes.iter().zip(MAGIC).filter(|&(&byte, &magic)| byte != magic && byte != 0).count();
    let fault = if strange > MOST_DAMAGED_BYTES { Fault::Foreign } else { Fault::Damaged };
    let Some((header, body)) = bytes.split_first_chunk::<16>() else { return Err(fault) };
    if &header[..8] != MAGIC || header[12..] != checksum(&header[8..12], body) {
        return Err(fault);
    }
    match u32::from_le_bytes([header[8], header[9], header[10], header[11]]) {
        VERSION => {
            let (settings, sections): Body = from_bytes(body, PhantomData).ok_or(Fault::Damaged)?;
            let section = |(name, version, bytes): (&str, u32, &[u8])| Section {
                name: name.into(),
                version,
                bytes: bytes.into(),
            };
            Ok((settings, sections.into_iter().map(section).collect()))
        }
        0 => Err(Fault::Damaged),
        newer => Err(Fault::Newer(newer)),
    }
}
