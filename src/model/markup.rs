/// An element's comments and unknown XML, kept as written so that saving loses nothing.
///
/// It belongs to its element, so a comment moves with the terrain that it stands above.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Markup {
    /// Comments and unknown elements just before the element.
    pub before: Vec<String>,
    /// Unknown attributes, each as `name="value"`.
    pub attributes: Vec<String>,
    /// Comments and unknown elements after its last known child.
    pub closing: Vec<String>,
    /// The `<texture>` element around it, if there was one.
    pub wrapper: Option<Box<Markup>>,
}

impl Markup {
    pub const LONGEST_CAPTION: usize = 20;

    /// The comment just above the element, if it is short enough to serve as a name.
    pub fn caption(&self) -> Option<&str> {
        let comment = self.before.last()?.strip_prefix("<!--")?;
        let text = comment.strip_suffix("-->")?.trim();
        (!text.is_empty() && text.chars().count() <= Self::LONGEST_CAPTION && !text.contains('\n'))
            .then_some(text)
    }

    /// Replaces the caption. An empty one removes it.
    pub fn set_caption(&mut self, caption: &str) {
        if self.caption().is_some() {
            self.before.pop();
        }
        // A comment may not hold two hyphens in a row.
        let caption = caption.replace("--", "–").replace(char::is_control, " ");
        if !caption.trim().is_empty() {
            self.before.push(format!("<!-- {} -->", caption.trim()));
        }
    }
}
