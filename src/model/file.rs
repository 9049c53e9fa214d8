//! How is a model laid out in its file?
//!
//! A signature, then in little-endian order the format number (4 bytes), the length of the rest (8) and its CRC-32 (4).
//! The rest is [`Contents`] in postcard's encoding, deflated.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};

use super::Contents;
use crate::error::{Error, ModelFault, Result};

const SIGNATURE: &[u8; 12] = b"\x89keyforest\r\n";
pub(super) const FORMAT: u32 = 1;
const HEADER_BYTES: usize = SIGNATURE.len() + 16;

/// Reads no further than the signature of a file that is not a model, which may be huge.
pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut read = || {
        let mut file = File::open(path)?;
        file.by_ref().take(SIGNATURE.len() as u64).read_to_end(&mut bytes)?;
        if bytes == SIGNATURE { file.read_to_end(&mut bytes) } else { Ok(0) }
    };
    read().map_err(Error::io(path))?;
    Ok(bytes)
}

pub(super) fn encode(contents: &Contents) -> Vec<u8> {
    let plain = postcard::to_stdvec(contents).expect("every part of a model has a known length");
    let mut packed = Vec::new();
    DeflateEncoder::new(plain.as_slice(), Compression::default()).read_to_end(&mut packed).expect("memory can be read");
    let (length, checksum) = (packed.len() as u64, crc32fast::hash(&packed));
    [&SIGNATURE[..], &FORMAT.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes(), &packed].concat()
}

pub(super) fn decode(bytes: &[u8]) -> Result<Contents, ModelFault> {
    let corrupt = |what: &str| ModelFault::Corrupt(what.into());
    let truncated = ModelFault::Truncated { found: bytes.len() as u64 };
    if !SIGNATURE.starts_with(&bytes[..bytes.len().min(SIGNATURE.len())]) {
        return Err(ModelFault::Foreign);
    }
    let (header, packed) = bytes.split_at_checked(HEADER_BYTES).ok_or(truncated.clone())?;
    let number = |offset: usize, length: usize| {
        header[SIGNATURE.len() + offset..][..length].iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
    };
    match number(0, 4) as u32 {
        FORMAT => {}
        0 => return Err(corrupt("its format number is zero")),
        found => return Err(ModelFault::TooNew { found, supported: FORMAT }),
    }
    if (packed.len() as u64) < number(4, 8) {
        return Err(truncated);
    }
    if packed.len() as u64 != number(4, 8) || u64::from(crc32fast::hash(packed)) != number(12, 4) {
        return Err(corrupt("its checksum does not match"));
    }
    let mut plain = Vec::with_capacity(3 * packed.len());
    DeflateDecoder::new(packed).read_to_end(&mut plain).map_err(|error| corrupt(&error.to_string()))?;
    postcard::from_bytes(&plain).map_err(|error| corrupt(&error.to_string()))
}
