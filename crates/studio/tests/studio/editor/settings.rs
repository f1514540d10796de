//! Tests of `studio.toml`. The editor must start whatever it holds, and destroy nothing in it.

use std::fs;
use std::path::Path;

use twinray_shell::UserDirs;
use twinray_studio::ViewLayout;

use super::stored::sample;
use super::{HALL, PROGRAM, TestFolder, TestStudio};

fn temp_with(settings: impl AsRef<[u8]>) -> TestFolder {
    let temp = TestFolder::new(HALL);
    fs::create_dir(temp.path("home")).unwrap();
    temp.write("home/studio.toml", settings);
    temp
}

impl TestStudio {
    /// Saves the preferences, as closing the window does.
    fn store_settings(&mut self, temp: &TestFolder) -> anyhow::Result<()> {
        let mut layout = String::new();
        self.context().save_ini_settings(&mut layout);
        self.state.preferences.layout = layout;
        self.state.preferences.save(&UserDirs::at(temp.path("home")))
    }

    /// The sample layout has the outliner on the left, and the default layout has it on the right.
    fn has_outliner_on_the_left(&self) -> bool {
        self.find("Outliner").min.x < self.cell(0, 0).x
    }
}

#[test]
fn the_first_version_of_the_settings_is_read_with_its_layout() {
    let written = sample("1/studio.toml");
    for text in [format!("\u{feff}{}", written.replace('\n', "\r\n")), written] {
        let temp = temp_with(text);
        let mut studio = TestStudio::open(&temp);
        let preferences = &studio.state.preferences;
        assert_eq!((preferences.window, preferences.maximised), ([1280, 800], true));
        assert_eq!((preferences.views, preferences.animate), (ViewLayout::Map, false));
        assert_eq!(preferences.recent[1], Path::new("/games/keep/levels/cellar.toml"));
        assert!(studio.has_outliner_on_the_left());
        studio.click_on("Window");
        studio.click_on("Reset the layout");
        studio.frames(3);
        assert!(!studio.has_outliner_on_the_left());
    }
}

#[test]
fn settings_that_cannot_be_understood_are_explained_and_left_alone() {
    let cases: [(&[u8], _); 6] = [
        (b"format = 1\nwindow = 'large'", "line 2"),
        (b"format = 1\nanimat = false", "unknown field `animat`"),
        (b"format = 3\nwindow = 'large'", "format 3"),
        (b"animate = false", "must start with the line `format = 1`"),
        (b"format = 1 # caf\xe9", "not UTF-8"),
        (&[b'#'; 2 << 20], "over 1 MiB"),
    ];
    let temp = temp_with("");
    for (text, cause) in cases {
        temp.write("home/studio.toml", text);
        let mut studio = TestStudio::start(&temp, PROGRAM.as_ref());
        assert!(studio.shows_wrapped(cause), "{:?}", studio.texts());
        assert!(studio.store_settings(&temp).is_err());
        assert!(fs::read(temp.path("home/studio.toml")).unwrap() == text);
    }
}

#[test]
fn settings_that_a_newer_studio_wrote_meanwhile_are_left_alone() {
    let temp = temp_with("format = 1\n");
    let mut studio = TestStudio::start(&temp, PROGRAM.as_ref());
    temp.write("home/studio.toml", "format = 3\n");
    assert!(studio.store_settings(&temp).is_err());
    assert_eq!(temp.read("home/studio.toml"), "format = 3\n");
}

#[test]
fn hand_typed_settings_keep_their_comments() {
    let typed = "# Mine.\nformat = 1\nwindow = [ 1_000,700 ] # The laptop.\nviews = 'map' # Quiet.\n\n\
                 # Lately.\nrecent = [\n  'a.toml', # The best.\n]\n# The end.\n";
    for typed in [typed.into(), typed.replace('\n', "\r\n")] {
        let temp = temp_with(&typed);
        let mut studio = TestStudio::open(&temp);
        studio.click_on("Game");
        studio.store_settings(&temp).unwrap();
        let preferences = studio.state.preferences.clone();
        drop(studio);
        let text = temp.read("home/studio.toml");
        let kept = ["# Mine.", "[ 1_000,700 ] # The laptop.", "\"game\" # Quiet.", "# Lately."];
        for part in kept.into_iter().chain(["# The best.", "# The end."]) {
            assert_eq!(text.matches(part).count(), 1, "{part} in {text}");
        }
        assert_eq!(text.contains('\r'), typed.contains('\r'));
        assert_eq!(TestStudio::start(&temp, PROGRAM.as_ref()).state.preferences, preferences);
    }
}

#[test]
fn a_layout_that_imgui_cannot_use_is_explained_and_the_default_is_used() {
    let good = sample("1/studio.toml");
    let line = good.lines().find(|line| line.contains("ID=0x00000002")).unwrap();
    let twice = format!("{line}\n{line}");
    let cases = [
        (line, "", "node 0x00000004 is split in two, but has 1 in it"),
        (line, &twice, "node 0x00000002 is there twice"),
        ("Parent=0x00000005", "Parent=0x00000007", "its parent is not above it"),
        ("1121,542 Split=X", "1121,542", "node 0x00000005 has nodes in it, but is not split"),
        ("SizeRef=316,812", "SizeRef=-316,812", "line 56 of the layout: it is not a dock node"),
        ("SizeRef=1122,812", "SizeRef=0,812", "node 0x00000004 has no space"),
        ("Size=1440,812", "Size=1440,0812", "it is not a dock node"),
        (" Selected", " CentralNode=1 Selected", "has too many central nodes"),
        ("Collapsed=0", "ViewportId=0x00000001", "it is not a window's setting"),
        ("[Window][Inspector]", "[Table][0x00000001,-1]", "it is in no section"),
    ];
    let temp = temp_with("");
    for (old, new, cause) in cases {
        temp.write("home/studio.toml", good.replace(old, new));
        let studio = TestStudio::start(&temp, PROGRAM.as_ref());
        assert!(studio.shows_wrapped(cause), "{cause} is not in {:?}", studio.texts());
    }

    let damaged = good.replace(line, "");
    temp.write("home/studio.toml", &damaged);
    let mut studio = TestStudio::start(&temp, PROGRAM.as_ref());
    studio.click_on("OK");
    studio.state.preferences.recent.clear();
    studio.store_settings(&temp).unwrap();
    assert_eq!(temp.read("home/studio.toml.bak"), damaged);
    drop(studio);
    assert!(!TestStudio::start(&temp, PROGRAM.as_ref()).shows("The layout cannot be used"));

    temp.write("home/studio.toml", &damaged);
    let studio = TestStudio::open(&temp);
    assert!(
        !studio.has_outliner_on_the_left() && studio.state.preferences.views == ViewLayout::Map
    );
}

#[test]
fn a_layout_with_a_floating_panel_is_used_again() {
    let temp = temp_with("");
    let mut studio = TestStudio::open(&temp);
    let docked = studio.find("Outliner");
    studio.drag(docked, [200.0, 200.0]);
    let floating = studio.find("Outliner").centre();
    assert!(floating.x < 400.0);
    studio.store_settings(&temp).unwrap();
    drop(studio);
    assert_eq!(TestStudio::open(&temp).find("Outliner").centre(), floating);
}
