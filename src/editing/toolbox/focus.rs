use crate::model::{Description, Point};

/// The one thing that the tool's panel edits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Focus {
    #[default]
    Nothing,
    /// By its index in the description, and maybe one of its points.
    Path(usize, Option<usize>),
    Object(usize),
    /// A place whose height can be typed.
    Ground(Point),
    /// The lake at this point.
    Lake(Point),
}

impl Focus {
    /// Without what `description` no longer has, as after an undo.
    pub fn within(self, description: &Description) -> Self {
        match self {
            Self::Path(index, point) => {
                description.paths.get(index).map_or(Self::Nothing, |path| {
                    Self::Path(index, point.filter(|point| *point < path.points.len()))
                })
            }
            Self::Object(index) if index >= description.objects.len() => Self::Nothing,
            Self::Nothing | Self::Object(_) | Self::Ground(_) | Self::Lake(_) => self,
        }
    }
}
