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

/// The words that version 2 allows in attributes of version 1.
const WORDS_OF_2: [(&str, &str); 8] = [
    ("figure", "tower"),
    ("figure", "marker"),
    ("with", "paths"),
    ("with", "flow"),
    ("with", "sediment"),
    ("with", "wetness"),
    ("with", "materials"),
    ("with", "models"),
];

/// The lowest version that has an element with these attributes and their values.
pub fn needed_by(element: &str, attributes: &[(&str, String)]) -> u32 {
    let known = VERSION_1.iter().find(|(name, _)| *name == element);
    let is_in_first = known.is_some_and(|(_, known)| {
        attributes.iter().all(|(used, value)| {
            known.split(' ').any(|name| name == *used)
                && !value
                    .split([',', ' '])
                    .any(|word| WORDS_OF_2.contains(&(used, word)))
        })
    });
    if is_in_first { 1 } else { 2 }
}
