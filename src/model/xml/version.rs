//! The format's versions. A file is saved with the lowest version that its content needs, so an
//! older program refuses exactly the files that it would generate differently.

/// The newest version that is read.
pub const NEWEST: u32 = 2;

/// Every element of version 1 with its attributes. Any other name belongs to version 2.
const VERSION_1: [(&str, &str); 14] = [
    (
        "equislandscape",
        "terrainmap groundmap hfsmooth cellsize minheight maxheight seed originx originy",
    ),
    ("terrain", "name mapcolour cover follow material"),
    ("water", "kind level depth shelf"),
    ("edge", "bleed crumble interlock"),
    (
        "height",
        "scale bottom top offset onimage shape roughness rise erosion image encoding fractions \
         min max rawsize bigendian nodata stretch lift area transposed",
    ),
    (
        "scatter",
        "name density bottom top minslope maxslope minscale maxscale figure",
    ),
    ("texture", ""),
    ("colour", "value weight"),
    ("noisycolour", "scale weight offset"),
    ("weightedcolour", "pattern size offset"),
    ("heightbasedcolour", ""),
    ("slopebasedcolour", ""),
    ("range", "bottom top gullies ragged material"),
    (
        "export",
        "preset size texturesize height with triangles tiles printwidth out",
    ),
];

/// The lowest version that has an element with these attributes.
pub fn needed_by<'a>(element: &str, mut attributes: impl Iterator<Item = &'a str>) -> u32 {
    let is_in_first = VERSION_1.iter().any(|(name, known)| {
        *name == element && attributes.all(|used| known.split(' ').any(|name| name == used))
    });
    if is_in_first { 1 } else { 2 }
}
