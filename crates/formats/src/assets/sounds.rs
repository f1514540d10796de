//! Sound loading: finding and reading the files that a level can play. The audio system decodes
//! them.

use std::collections::BTreeMap;

use twinray_level::limits::{MAX_SOUND_BYTES, MAX_SOUNDS_BYTES};
use twinray_level::{AssetReferences, LevelPart, Sound, SoundData};

use super::AssetIndex;
use crate::error::{Error, Result, report_first};
use crate::manifest::GameManifest;
use crate::source_map::SourceMap;
use crate::vfs::VfsPath;

/// A larger file is left on disk, and read as it plays.
const MAX_BYTES_IN_MEMORY: u64 = 1 << 20;

/// Loads a level's sounds. One that is missing or unreadable is only a warning, since the game can
/// be played without it.
pub(crate) fn load_sounds(
    level: &VfsPath,
    needs: &AssetReferences,
    manifest: &GameManifest,
    assets: &AssetIndex,
    source_map: &dyn SourceMap,
    warnings: &mut Vec<Error>,
) -> Result<BTreeMap<String, Sound>> {
    let (mut sounds, mut total) = (BTreeMap::new(), 0);
    for name in needs.sounds.keys() {
        let Ok(file) = assets.sound(name) else { continue };
        match read(file) {
            Ok(sound) => {
                total += sound.size();
                if total > MAX_SOUNDS_BYTES {
                    let limit = MAX_SOUNDS_BYTES >> 20;
                    let cause =
                        format!("takes the level's sounds over {limit} MiB; save it as Ogg");
                    return Err(Error::new(sound.file, cause));
                }
                sounds.insert(name.into(), sound);
            }
            Err(warning) => warnings.push(warning),
        }
    }
    let required = needs.required_sounds(&manifest.rules);
    let missing = required.filter_map(|(name, item)| Some((name, item, assets.sound(name).err()?)));
    let describe = |(name, item, cause): (&str, Option<LevelPart>, String)| match item {
        Some(item) => Error::new(source_map.locate_name(item, name), cause),
        None => Error::new(manifest.place_of_name("sound", name), cause),
    };
    warnings.extend(report_first(missing.collect(), describe, level, "sounds are missing"));
    Ok(sounds)
}

pub(crate) fn read(file: &VfsPath) -> Result<Sound> {
    let data = if let VfsPath::Disk(path) = file
        && let Ok(metadata) = path.metadata()
        && (MAX_BYTES_IN_MEMORY + 1..=MAX_SOUND_BYTES).contains(&metadata.len())
    {
        // One that cannot be opened is reported now, as a small one is.
        file.open()?;
        let (size, modified) = (metadata.len(), metadata.modified().ok());
        SoundData::Disk { path: path.clone(), size, modified }
    } else {
        SoundData::Memory(file.read(MAX_SOUND_BYTES >> 20)?.into())
    };
    Ok(Sound { file: file.to_string(), data })
}
