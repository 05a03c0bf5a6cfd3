/// What an XML element carried that has no meaning to us, kept as written so that saving loses none.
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
    /// The comment just above the element, if it is short enough to serve as a name.
    pub fn caption(&self) -> Option<&str> {
        let text = self
            .before
            .last()?
            .strip_prefix("<!--")?
            .strip_suffix("-->")?
            .trim();
        (!text.is_empty() && text.chars().count() <= 20 && !text.contains('\n')).then_some(text)
    }
}
