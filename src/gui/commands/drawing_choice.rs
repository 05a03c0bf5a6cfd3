use std::path::PathBuf;
use std::sync::Arc;

use crate::editing::import::{Drawing, Import};
use crate::foundation::Picture;

/// A drawing, and how it is to become a landscape.
pub struct DrawingChoice {
    pub path: PathBuf,
    pub picture: Arc<Picture>,
    pub drawing: Arc<Drawing>,
    pub import: Import,
}
