//! Names for new entries.

/// The first of `stem`, `stem_2`, `stem_3` and so on that is not taken.
pub fn unique_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    if !is_taken(stem) {
        return stem.into();
    }
    let numbered = stem.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
    let stem = numbered.map_or(stem, |(stem, _)| stem);
    let mut names = (2_u32..).map(|number| format!("{stem}_{number}"));
    names.find(|name| !is_taken(name)).expect("there are more numbers than names")
}
