//! The export for the web: a page, the runtime and the packed game.

use std::fs;
use std::path::Path;

use twinray_formats::{GameFiles, Pack, stable_hash};
use twinray_level::{Words, fill_placeholders};

use super::{CheckedGame, Runtime, StagedExport};
use crate::copy::copy_fonts;
use crate::folder::{files_under, temporary_folder, write_new};
use crate::{Icon, Result, cannot_be};

const PAGE: &str = include_str!("../../web/index.html");
const PAGE_SCRIPT: &str = include_str!("../../web/page.js");
const PAGE_FILE: &str = "index.html";
const MODULE_FILE: &str = "twinray_bg.wasm";
/// wasm-bindgen's script, which belongs to one build of the module.
const BINDINGS_FILE: &str = "twinray.js";
/// The folder of the scripts that a game's own code has wasm-bindgen include.
const SNIPPETS: &str = "snippets";
/// A phone's home screen shows the icon at about this size.
const ICON_SIDE: u32 = 192;

pub(super) fn write(
    game: &mut CheckedGame,
    runtime: &Runtime,
    folder: &Path,
) -> Result<StagedExport> {
    let bindings = runtime.path.with_file_name(BINDINGS_FILE);
    if !bindings.is_file() {
        return Err(runtime.damaged(format_args!("it has no {BINDINGS_FILE} beside it")));
    }
    let bindings = fs::read(&bindings).map_err(cannot_be("read", &bindings))?;
    let copy = temporary_folder()?;
    copy_fonts(&game.root, copy.path())?;
    game.copy_files_to(copy.path(), runtime)?;
    game.remove_metadata(copy.path())?;
    let game_files = GameFiles::open(Some(copy.path()))?.with_own_code(runtime.has_own_code);
    let pack = game_files.pack(&game.id, game.levels.iter().map(String::as_str))?;
    let page = page(&game.title(), &game.files.rules()?.words, [&bindings, &runtime.bytes, &pack]);
    game.copy_notices_to(folder)?;
    game.remove_metadata(folder)?;
    let files: [(&str, &[u8]); 5] = [
        (PAGE_FILE, page.as_bytes()),
        (Icon::FILE, &game.icon.png(ICON_SIDE)),
        (BINDINGS_FILE, &bindings),
        (MODULE_FILE, &runtime.bytes),
        (Pack::FILE, &pack),
    ];
    files.iter().try_for_each(|(name, bytes)| write_new(&folder.join(name), bytes))?;
    let snippets = runtime.path.with_file_name(SNIPPETS);
    for file in if snippets.is_dir() { files_under(&snippets)? } else { Vec::new() } {
        let script = fs::read(snippets.join(&file)).map_err(cannot_be("read", &snippets))?;
        write_new(&folder.join(SNIPPETS).join(file), &script)?;
    }
    Ok(StagedExport { entry: PAGE_FILE.into(), executable: None })
}

/// The page that downloads three files: the bindings, the module and the pack.
fn page(title: &str, words: &Words, files: [&[u8]; 3]) -> String {
    let hashes = files.map(|file| stable_hash(file).to_le_bytes());
    let page_words = words.texts().filter(|(key, _)| key.starts_with("page_"));
    let page_words = serde_json::Value::from_iter(page_words).to_string();
    let value = |name: &str| {
        let text = match name {
            "script" => return Some(PAGE_SCRIPT.into()),
            "build" => &format!("{:016x}", stable_hash(hashes.as_flattened())),
            "runtime_size" => &files[1].len().to_string(),
            "pack_size" => &files[2].len().to_string(),
            "title" => title,
            "words" => &page_words,
            key => words.texts().find(|(own, _)| *own == key)?.1,
        };
        Some(quick_xml::escape::escape(text).into())
    };
    fill_placeholders(PAGE, value).into()
}

#[cfg(test)]
mod tests {
    use twinray_level::Word;

    use super::*;

    #[test]
    fn the_title_and_the_words_stay_text() {
        let (text, mut words) = ("</title>\"{script}&", Words::default());
        words.set(Word::PageLoading, text);
        let page = page(text, &words, [b""; 3]);
        let escaped = "&lt;/title&gt;&quot;{script}&amp;<";
        assert!(page.contains(&format!("<title>{escaped}/title>")), "{page}");
        assert!(page.contains(&format!("{escaped}/p>")) && page.matches("</title>").count() == 1);
        assert!(!PAGE_SCRIPT.contains("</script"));
    }

    #[test]
    fn the_page_shows_only_the_games_words_and_uses_each_of_its_own() {
        let mut words = Words::default();
        Word::ALL.iter().for_each(|&word| words.set(word, "Ж"));
        let page = page("Ж", &words, [b""; 3]);
        let body = page.split_once("<body").unwrap().1.split_once("<script").unwrap().0;
        let between_tags = body.split('<').filter_map(|tag| Some(tag.split_once('>')?.1.trim()));
        assert!(between_tags.into_iter().all(|text| ["", "Ж"].contains(&text)), "{body}");
        for word in Word::ALL.iter().filter(|word| word.key().starts_with("page_")) {
            assert!(PAGE.contains(word.key()) || PAGE_SCRIPT.contains(word.key()), "{word:?}");
        }
    }

    #[test]
    fn a_change_to_any_file_changes_the_addresses() {
        let page = |files: [&str; 3]| page("", &Words::default(), files.map(str::as_bytes));
        let others = [["b", "a", "a"], ["a", "b", "a"], ["a", "a", "b"]].map(page);
        assert!(!others.contains(&page(["a"; 3])));
    }
}
