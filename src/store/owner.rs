//! Which process a side file belongs to, and whether that has ended.

use std::sync::LazyLock;

use twox_hash::XxHash3_64;

use crate::runtime::{has_ended, machine_name};

/// Tells apart the machines and containers that number their processes separately.
static HOST: LazyLock<u64> = LazyLock::new(|| {
    let marks = (
        machine_name(),
        std::fs::read("/etc/machine-id").ok(),
        std::fs::read_link("/proc/self/ns/pid").ok(),
    );
    XxHash3_64::oneshot(format!("{marks:?}").as_bytes())
});

#[derive(Clone, Copy, derive_more::Display)]
#[display("{host:016x}-{process}")]
pub(super) struct Owner {
    host: u64,
    process: u32,
}

/// What is known of the build that made a side file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Build {
    Ended,
    Running,
    /// It is another host's, whose locks may not show here.
    Unknown,
}

impl Owner {
    pub fn this_process() -> Self {
        let (host, process) = (*HOST, std::process::id());
        Self { host, process }
    }

    /// Reads the start of `text`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text.split('-');
        let host = parts.next().filter(|digits| digits.len() == 16)?;
        Some(Self {
            host: u64::from_str_radix(host, 16).ok()?,
            process: parts.next()?.parse().ok()?,
        })
    }

    pub fn build(self) -> Build {
        match self.host == *HOST {
            true if has_ended(self.process) => Build::Ended,
            true => Build::Running,
            false => Build::Unknown,
        }
    }
}
