//! A database file taken apart, and put together again with valid checksums.

use xxhash_rust::xxh3::xxh3_64;

const BLOCK: usize = 4096;

#[derive(Clone)]
pub struct Parts {
    pub version: u32,
    pub header: Vec<u8>,
    pub body: Vec<u8>,
}

pub fn little_endian(bytes: &[u8]) -> u64 {
    (bytes.iter().rev()).fold(0, |number, &byte| number << 8 | u64::from(byte))
}

impl Parts {
    pub fn of(file: &[u8]) -> Self {
        let number = |at: usize, len: usize| little_endian(&file[at..at + len]) as usize;
        Self {
            version: number(8, 4) as u32,
            header: file[40..][..number(12, 4)].to_vec(),
            body: file[file.len() - number(16, 8)..].to_vec(),
        }
    }

    pub fn sealed(&self) -> Vec<u8> {
        let mut file = b"\x89SDB\r\n\x1a\n".to_vec();
        file.extend(self.version.to_le_bytes());
        file.extend((self.header.len() as u32).to_le_bytes());
        file.extend((self.body.len() as u64).to_le_bytes());
        file.extend(xxh3_64(&self.header).to_le_bytes());
        file.extend(xxh3_64(&file).to_le_bytes());
        file.extend(&self.header);
        let fingerprint = little_endian(self.header.get(..8).unwrap_or_default());
        for (number, block) in (0..).zip(self.body.chunks(BLOCK)) {
            file.extend((xxh3_64(block) ^ fingerprint.wrapping_add(number)).to_le_bytes());
        }
        file.resize(file.len().next_multiple_of(BLOCK), 0);
        file.extend(&self.body);
        file
    }
}
