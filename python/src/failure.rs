//! The library's errors as Python's exceptions, with remedies in Python's words.

use std::any::Any;
use std::io;

use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyValueError};
use slidebase::{Error, ErrorKind, Problem};

pyo3::import_exception!(slidebase, GaveUpError);

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// An exception, which any thread can make.
pub(crate) struct Failure(PyErr);

impl Failure {
    pub fn bad_value(message: String) -> Self {
        Self(PyValueError::new_err(message))
    }

    pub fn out_of_memory(message: String) -> Self {
        Self(PyMemoryError::new_err(message))
    }

    /// An ordinary exception, which `except Exception` catches and a worker process can send home.
    pub fn of_panic(panic: &(dyn Any + Send)) -> Self {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let cause = formatted.or(panic.downcast_ref::<&str>().copied());
        let message = format!("a bug in slidebase: {}", cause.unwrap_or("a panic"));
        Self(PyRuntimeError::new_err(message))
    }

    /// The error, followed by `remedy` if there is one.
    pub fn advised(error: &Error, remedy: Option<&str>) -> Self {
        let message = remedy.map_or(error.to_string(), |remedy| format!("{error}; {remedy}"));
        Self(match (error.problem(), error.kind()) {
            (Problem::Io { source, .. } | Problem::NotOpened { source, .. }, _) => {
                io::Error::new(source.kind(), message).into()
            }
            (&Problem::Stopped { lower_bound, .. }, _) => {
                GaveUpError::new_err((message, lower_bound, None::<u64>, error.upper_bound()))
            }
            (_, ErrorKind::Input) => PyValueError::new_err(message),
            (_, ErrorKind::TooLarge) => PyMemoryError::new_err(message),
            _ => PyOSError::new_err(message),
        })
    }
}

fn remedy(error: &Error) -> Option<&'static str> {
    Some(match error.problem() {
        Problem::Damaged { .. } => "build() on a Solver for that goal replaces it",
        Problem::NewerFormat { .. } => "upgrade slidebase, or use another db_dir",
        Problem::DoesNotFit { .. } => {
            "this needs the complete table, though distances() and solve() do not"
        }
        Problem::SearchOutOfMemory { .. } => {
            "give the Solver more memory=, or settle for solve(quick=True)"
        }
        Problem::AllocationFailed { .. } => "give the Solver a lower memory=",
        Problem::Io { action, .. } if *action != "read" => "choose another folder with db_dir=",
        _ => return None,
    })
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::advised(&error, remedy(&error))
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}
