use std::collections::HashSet;

/// A file-safe name for each of `names`, unique even where letter case is ignored.
pub fn slugs<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    const LONGEST: usize = 32;
    let mut taken = HashSet::new();
    let slug = |name: &str| {
        let is_unsafe = |c: char| !c.is_alphanumeric() && c != '-';
        let short: String = name.chars().take(LONGEST).collect();
        let safe = match short.as_str() {
            "" => "unnamed".to_owned(),
            short => short.replace(is_unsafe, "_"),
        };
        let mut slug = safe.clone();
        for number in 2.. {
            if taken.insert(slug.to_lowercase()) {
                break;
            }
            slug = format!("{safe}_{number}");
        }
        slug
    };
    names.map(slug).collect()
}
