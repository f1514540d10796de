//! The export for macOS: an application bundle, with the game as its resources.
//!
//! The program is not stripped. On Apple silicon it runs only with a signature that covers every
//! byte, so it is changed only if that signature can be renewed.

use std::path::{Path, PathBuf};

use icns::{IconElement, IconFamily, IconType};
use quick_xml::escape::escape;
use twinray_formats::stable_hash;

use super::desktop::FIXED_NAME;
use super::{CheckedGame, Runtime, StagedExport, erase, macho_signature};
use crate::folder::{write_new, write_program};
use crate::{Icon, Result};

const ICON_FILE: &str = "icon.icns";

pub(super) fn write(
    game: &mut CheckedGame,
    runtime: &Runtime,
    folder: &Path,
) -> Result<StagedExport> {
    let application = PathBuf::from(format!("{}.app", game.file_name()));
    let executable = application.join("Contents/MacOS").join(FIXED_NAME);
    let contents = folder.join(&application).join("Contents");
    game.write_game_folder(&contents.join("Resources"), runtime)?;
    write_new(&contents.join("Resources").join(ICON_FILE), &icns(&game.icon))?;
    write_new(&contents.join("Info.plist"), property_list(game).as_bytes())?;
    let mut program = runtime.bytes.clone();
    erase::unused_parts(&mut program, game, runtime)?;
    let is_renewed = macho_signature::renew(&mut program, &runtime.bytes).is_some();
    write_program(&folder.join(&executable), if is_renewed { &program } else { &runtime.bytes })?;
    Ok(StagedExport { entry: application, executable: Some(executable) })
}

fn property_list(game: &CheckedGame) -> String {
    // An identifier allows fewer characters than a game's id does.
    let identifier = format!("twinray.game.{:016x}", stable_hash(game.id.as_str().as_bytes()));
    let title = game.title();
    let strings = [
        ("CFBundleDisplayName", title.as_str()),
        ("CFBundleExecutable", FIXED_NAME),
        ("CFBundleIconFile", ICON_FILE),
        ("CFBundleIdentifier", &identifier),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleName", &title),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleShortVersionString", env!("CARGO_PKG_VERSION")),
        ("CFBundleVersion", env!("CARGO_PKG_VERSION")),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ]
    .map(|(key, text)| format!("  <key>{key}</key><string>{}</string>\n", escape(text)));
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n{}  \
         <key>NSHighResolutionCapable</key><true/>\n</dict>\n</plist>\n",
        strings.concat()
    )
}

fn icns(icon: &Icon) -> Vec<u8> {
    use IconType::*;
    let sizes = [RGBA32_16x16_2x, RGBA32_32x32_2x, RGBA32_128x128, RGBA32_256x256, RGBA32_512x512];
    let elements = sizes.map(|size| IconElement::new(size.ostype(), icon.png(size.pixel_width())));
    let mut file = Vec::new();
    IconFamily { elements: elements.into() }.write(&mut file).expect("it is written to memory");
    file
}
