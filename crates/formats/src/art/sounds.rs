//! Finds and reads the sounds that a level can ask for. Whatever plays them decodes them.

use std::collections::BTreeMap;

use twinray_level::limits::{MAX_SOUND_BYTES, MAX_SOUNDS_BYTES};
use twinray_level::{Needs, Sound};

use super::Library;
use crate::error::{Error, Result};
use crate::game::Manifest;
use crate::load::Places;
use crate::location::Location;

/// A game can be played without a sound, so one that is missing or unreadable is only a warning.
pub(crate) fn gather(
    needs: &Needs<'_>,
    game: &Manifest,
    library: &Library,
    places: &dyn Places,
    warnings: &mut Vec<Error>,
) -> Result<BTreeMap<String, Sound>> {
    let (mut sounds, mut total) = (BTreeMap::new(), 0);
    for (&name, &item) in &needs.sounds {
        let place = || match item {
            Some(item) => places.of_name(item, name),
            None => game.place_of_name("sound", name),
        };
        let found = library.sound(name).map_err(|cause| Error::new(place(), cause));
        match found.and_then(read) {
            Ok(sound) => {
                total += sound.bytes.len() as u64;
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
    Ok(sounds)
}

pub(crate) fn read(file: &Location) -> Result<Sound> {
    Ok(Sound { file: file.to_string(), bytes: file.read(MAX_SOUND_BYTES >> 20)?.into() })
}
