//! The names of database files: `LABEL-FINGERPRINT.sdb`.

use crate::index::Fingerprint;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
#[display("{label}-{fingerprint}.sdb")]
pub(crate) struct FileName {
    pub label: String,
    pub fingerprint: Fingerprint,
}

impl FileName {
    /// Only letters, digits and hyphens of `label` are kept, so it cannot lead out of the folder.
    pub fn new(label: &str, fingerprint: Fingerprint) -> Self {
        let label = label.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "");
        Self { label, fingerprint }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (label, digits) = text.strip_suffix(".sdb")?.rsplit_once('-')?;
        let name = Self::new(label, Fingerprint(u64::from_str_radix(digits, 16).ok()?));
        (name.to_string() == text).then_some(name)
    }
}
