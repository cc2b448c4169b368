//! Why a command ends early.

use std::io;

use slidebase::Error;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

pub(crate) enum Failure {
    /// With a remedy, where the command knows a better one than the usual.
    Library(Error, Option<String>),
    Usage(String),
    Io(String),
    Interrupted,
    /// Whoever was reading has all they want, as with `| head`.
    ReaderGone,
}

impl Failure {
    pub fn advised(error: Error, remedy: impl Into<String>) -> Self {
        Self::Library(error, Some(remedy.into()))
    }

    pub fn cannot(action: &str, cause: &io::Error) -> Self {
        Self::Io(format!("cannot {action}: {cause}"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error, None)
    }
}

/// Returns early with a [`Failure::Usage`].
macro_rules! reject {
    ($($message:tt)*) => {
        return Err($crate::failure::Failure::Usage(format!($($message)*)))
    };
}
pub(crate) use reject;
