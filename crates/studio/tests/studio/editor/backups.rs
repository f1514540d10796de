//! Tests of undoing changes to a game's files, and of the limits on their backups.

use imgui::Key;

use super::content::station;
use super::importing::{BLUE, RED};
use super::{TestFolder, TestStudio};

impl TestStudio {
    fn open_backups(&mut self) {
        self.click_on("File");
        self.answer("Backups…");
    }

    /// Selects the backup of `change`, whatever its age.
    #[track_caller]
    pub(super) fn select_backup(&mut self, change: &str) {
        let line = self.find_starting(&format!("{change} ("));
        self.click(line);
    }
}

impl TestFolder {
    /// Writes the backups `numbers`, each of a deleted texture or else of an imported one.
    fn add_backups(&self, numbers: std::ops::Range<u32>, is_deletion: bool) {
        for number in numbers {
            let folder = format!("game/.backups/{number}");
            std::fs::create_dir_all(self.path(&folder)).unwrap();
            let mut record = super::stored::sample("1/change.toml");
            if is_deletion {
                self.picture(&format!("{folder}/files/textures/old.png"), [1, 1], BLUE);
            } else {
                record = record.replace("Deleted", "Imported").replace("before", "after");
            }
            self.write(&format!("{folder}/change.toml"), record);
        }
    }

    fn backups(&self) -> Vec<u32> {
        let entries = self.path("game/.backups").read_dir().unwrap();
        let numbers = entries.filter_map(|it| it.ok()?.file_name().to_str()?.parse().ok());
        Vec::from_iter(numbers.collect::<std::collections::BTreeSet<_>>())
    }
}

#[test]
fn a_rename_is_undone_in_files_that_have_been_saved_since() {
    let temp = station();
    let mut studio = TestStudio::open(&temp);
    studio.rename("Textures", "hull", "plate");
    assert!(!studio.is_dirty());
    studio.paint_wall();
    studio.command(Key::S);
    temp.write("game/levels/new.toml", temp.annex());
    studio.undo();
    studio.undo();
    assert!(!temp.level().contains("plate") && studio.is_dirty(), "{:?}", studio.texts());
    assert!(temp.read("game/levels/new.toml").contains("wall = \"hull\""));
    temp.check();
}

#[test]
fn a_change_that_fails_half_way_leaves_every_file_as_it_was() {
    let temp = station();
    let (before, last) = (temp.files(), temp.path("game/levels/hall.toml"));
    let mut studio = TestStudio::open(&temp);
    let (level, writable) = (studio.level().clone(), last.metadata().unwrap().permissions());
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    std::fs::set_permissions(&last, read_only).unwrap();
    studio.rename("Textures", "hull", "plate");
    assert!(studio.shows("It was not renamed") && studio.shows_wrapped("read-only"));
    assert!(temp.files() == before && *studio.level() == level && studio.steps() == 0);
    std::fs::set_permissions(&last, writable).unwrap();
}

#[test]
fn a_stored_backup_is_restored_and_one_that_leads_out_of_the_game_is_not_listed() {
    let stored = super::stored::sample("1/change.toml");
    let temp = station();
    for (number, record) in [(1, &stored), (2, &stored.replace("textures/old", "../out"))] {
        temp.picture(&format!("game/.backups/{number}/files/textures/old.png"), [1, 1], BLUE);
        temp.write(&format!("game/.backups/{number}/change.toml"), record);
    }
    let mut studio = TestStudio::open(&temp);
    studio.open_backups();
    let is_listed = |text: &&str| text.starts_with("Deleted the texture old (");
    assert_eq!(studio.texts().into_iter().filter(is_listed).count(), 1);
    studio.select_backup("Deleted the texture old");
    studio.answer("Undo it");
    assert_eq!(temp.colour("old"), BLUE);
}

#[test]
fn a_rename_that_was_cut_short_leaves_a_game_that_opens_and_can_be_undone() {
    let temp = station();
    let before = temp.files();
    TestStudio::open(&temp).rename("Textures", "hull", "plate");
    // The hall is written last, and the old files are removed after that.
    for file in ["levels/hall.toml", "textures/hull.png", "textures/hull.glow.png"] {
        let kept = temp.path("game/.backups/1/files").join(file);
        std::fs::copy(kept, temp.path("game").join(file)).unwrap();
    }
    temp.check();
    let mut studio = TestStudio::open(&temp);
    studio.open_backups();
    studio.select_backup("Renamed the texture hull to plate");
    studio.answer("Undo it");
    assert!(temp.files() == before, "{:?}", studio.texts());
}

#[test]
fn a_rename_is_not_undone_onto_a_newer_asset_of_the_old_name() {
    let temp = station();
    let mut studio = TestStudio::open(&temp);
    studio.rename("Textures", "hull", "plate");
    temp.picture("game/textures/hull.bmp", [2, 2], BLUE);
    studio.undo();
    assert!(studio.shows("The name hull is taken now"), "{:?}", studio.texts());
    assert_eq!((temp.colour("hull"), temp.colour("plate")), (BLUE, RED));
}

#[test]
fn undoing_an_import_takes_the_settings_that_were_made_since_and_redo_brings_them_back() {
    let temp = station();
    temp.picture("mesh.png", [4, 2], RED);
    let mut studio = TestStudio::open(&temp);
    studio.drop_files(&temp, &["mesh.png"]);
    temp.write("game/textures/mesh.toml", "format = 1\nframes = 2\n");
    studio.undo();
    assert_eq!(temp.has(["textures/mesh.png", "textures/mesh.toml"]), [false; 2]);
    studio.redo();
    assert_eq!(temp.game().texture("mesh").unwrap().frames.len(), 2);
}

#[test]
fn old_backups_that_hold_nothing_go_with_no_question() {
    let temp = station();
    temp.add_backups(1..3, true);
    temp.add_backups(3..100, false);
    let mut studio = TestStudio::open(&temp);
    studio.rename("Textures", "hull", "plate");
    assert_eq!(temp.backups().len(), 100);
    studio.rename("Textures", "plate", "sheet");
    assert_eq!(temp.backups(), Vec::from_iter([1, 2].into_iter().chain(52..102)));
    assert!(!studio.shows("Remove old backups?"));
}

#[test]
fn old_backups_of_deleted_files_go_only_when_the_user_says_so() {
    let temp = station();
    temp.add_backups(1..101, true);
    let mut studio = TestStudio::open(&temp);
    studio.rename("Textures", "hull", "plate");
    assert!(studio.shows("Deleted the texture old ("), "{:?}", studio.texts());
    studio.keys(&[Key::Enter]);
    studio.answer("Keep");
    studio.rename("Textures", "plate", "sheet");
    assert!(temp.backups().len() == 102 && !studio.shows("Remove old backups?"));
    drop(studio);

    let mut studio = TestStudio::open(&temp);
    studio.rename("Textures", "sheet", "hull");
    studio.answer("Remove");
    assert_eq!(temp.backups(), Vec::from_iter(54..104));
}

#[test]
fn a_backup_over_the_limit_of_size_is_kept_while_it_can_be_undone_with_the_keys() {
    let temp = station();
    let mut studio = TestStudio::open(&temp);
    studio.card_menu("Sounds", "beep", "Delete…");
    studio.answer("Delete");
    let kept = temp.path("game/.backups/1/files/sounds/beep.wav");
    std::fs::File::options().write(true).open(kept).unwrap().set_len(257 << 20).unwrap();
    studio.rename("Textures", "hull", "plate");
    assert!(!studio.shows("Remove old backups?"));
    drop(studio);

    let mut studio = TestStudio::open(&temp);
    studio.rename("Textures", "plate", "hull");
    assert!(studio.shows_wrapped("would free 257.1 MiB"), "{:?}", studio.texts());
}
