use crate::foundation::Size;
use crate::model::Landscape;
use crate::preview::Look;

/// What the user chose for a picture of the land from above.
#[derive(Clone, Copy)]
pub struct PictureChoice {
    pub longer_side: u32,
    pub look: Look,
}

impl PictureChoice {
    pub fn new(landscape: &Landscape, look: Look) -> Self {
        Self {
            longer_side: landscape.size().longer_side().max(2048),
            look,
        }
    }

    pub fn size(&self, landscape: &Landscape) -> Size {
        landscape.size().with_longer_side(self.longer_side)
    }
}
