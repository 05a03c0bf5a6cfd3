use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::shown;

use crate::foundation::mesh::MeshError;
use crate::generation::SizeError;

/// Why opening, saving or exporting failed. Its text is one message, written for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("cannot {action} {}: {}", shown(path), plain_words(cause))]
    #[non_exhaustive]
    Io {
        /// What was being done to it.
        action: &'static str,
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// A file's content is not allowed.
    #[error("{}: {message}", Place(path, *line))]
    #[non_exhaustive]
    Invalid {
        /// The file.
        path: PathBuf,
        /// Counted from 1, in a text file.
        line: Option<usize>,
        /// What is wrong, and what is allowed.
        message: String,
    },
    /// The picture that `terrainmap` names is not there.
    #[error("{}: its terrain map, {}, is missing", shown(landscape), shown(map))]
    #[non_exhaustive]
    MissingMap {
        /// The XML file.
        landscape: PathBuf,
        /// Where the picture should be.
        map: PathBuf,
    },
    /// An output has the name of a landscape's own file, or of the heightmap that it is made from.
    #[error("will not overwrite {}: it is a source file", shown(path))]
    #[non_exhaustive]
    OverwritesSource {
        /// The file.
        path: PathBuf,
    },
    /// The output size does not suit the map.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// An export's settings do not suit its preset, each other or the landscape.
    #[error("{message}")]
    #[non_exhaustive]
    Unsuitable {
        /// What is wrong, and what would do.
        message: String,
    },
    /// The heights cannot be meshed as requested.
    #[error(transparent)]
    Mesh(#[from] MeshError),
    /// The caller asked to stop.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// For `map_err`.
    pub(crate) fn io(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self + use<> {
        let path = path.to_owned();
        move |cause| Self::Io {
            action,
            path: path.clone(),
            cause,
        }
    }

    /// For `map_err`, from a message about a file's content.
    pub(crate) fn about<M: Into<String>>(path: &Path) -> impl Fn(M) -> Self {
        move |message| Self::invalid(path, message)
    }

    /// The message without its path or command-line hint, for dialogs.
    pub(crate) fn cause_text(&self) -> String {
        match self {
            Self::Invalid { message, .. } | Self::Unsuitable { message } => without_flags(message),
            other => other.to_string(),
        }
    }

    /// For an error about a file that was unpacked from `archive`.
    pub(crate) fn within(mut self, archive: &Path) -> Self {
        if let Self::Io { path, .. } | Self::Invalid { path, .. } = &mut self {
            *path = archive.join(super::name_of(path));
        }
        self
    }

    pub(crate) fn unsuitable(message: impl Into<String>) -> Self {
        Self::Unsuitable {
            message: message.into(),
        }
    }

    pub(crate) fn invalid(path: &Path, message: impl Into<String>) -> Self {
        Self::Invalid {
            path: path.to_owned(),
            line: None,
            message: message.into(),
        }
    }
}

/// Something the user should know about a file that was still read or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) path: PathBuf,
    pub(crate) line: Option<usize>,
    pub(crate) message: String,
}

impl Warning {
    /// Like [`Error::cause_text`].
    pub(crate) fn cause_text(&self) -> String {
        without_flags(&self.message)
    }

    pub(crate) fn new(path: &Path, message: impl Into<String>) -> Self {
        Self {
            path: path.to_owned(),
            line: None,
            message: message.into(),
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", Place(&self.path, self.line), self.message)
    }
}

struct Place<'a>(&'a Path, Option<usize>);

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", shown(self.0))?;
        self.1.map_or(Ok(()), |line| write!(f, ", line {line}"))
    }
}

/// The system's message without its error number.
fn plain_words(error: &io::Error) -> String {
    let text = error.to_string();
    let words = text.split(" (os error").next();
    words.unwrap_or_default().to_owned()
}

/// Cuts off a command-line hint, which always comes last and in brackets.
fn without_flags(message: &str) -> String {
    message.split(" (--").next().unwrap_or_default().to_owned()
}
