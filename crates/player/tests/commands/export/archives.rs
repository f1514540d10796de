//! `export --zip`.

use super::*;

/// The name and the permissions of each entry.
fn entries(path: &Path) -> Vec<String> {
    let mut archive = zip::ZipArchive::new(fs::File::open(path).unwrap()).unwrap();
    Vec::from_iter((0..archive.len()).map(|index| {
        let mut entry = archive.by_index(index).unwrap();
        // Reading it checks its CRC.
        std::io::copy(&mut entry, &mut std::io::sink()).unwrap();
        assert_eq!(entry.last_modified().unwrap().year(), 1980);
        format!("{} {:o}", entry.name().unwrap(), entry.unix_mode().unwrap() & 0o777)
    }))
}

#[test]
fn an_archive_is_one_folder_with_a_program_that_may_run_and_is_always_the_same() {
    let folder = folder();
    folder.write("dist/notes.txt", "mine");
    for flags in ["dist --target windows", "dist --target macos", "new/a.zip --target windows"] {
        export(&folder, &format!("--zip -o {flags}"), 0);
    }
    assert_eq!(folder.files("dist"), ["Rats-macos.zip", "Rats-windows.zip", "notes.txt"]);
    let [first, second] = ["dist/Rats-windows.zip", "new/a.zip"].map(|name| folder.path(name));
    assert!(fs::read(&first).unwrap() == fs::read(second).unwrap());
    let wanted = [
        "ENGINE-LICENCES.txt 644",
        "Rats.exe 755",
        "game.toml 644",
        "id.toml 644",
        "levels/start.toml 644",
    ];
    assert_eq!(entries(&first), wanted.map(|entry| format!("Rats/{entry}")));
    let program = "Rats/Rats.app/Contents/MacOS/play 755".to_owned();
    assert!(entries(&folder.path("dist/Rats-macos.zip")).contains(&program));
}

#[test]
fn an_archive_replaces_only_an_earlier_exports() {
    let folder = folder();
    export(&folder, "--zip -o a.zip --target windows", 0);
    folder.write("game/README", "words");
    export(&folder, "--zip -o a.zip --target windows", 0);
    assert!(entries(&folder.path("a.zip")).contains(&"Rats/README 644".into()));

    zip::ZipWriter::new(fs::File::create(folder.path("mine.zip")).unwrap()).finish().unwrap();
    let before = contents(&folder.path(""));
    assert!(export(&folder, "--zip -o mine.zip --target windows", 1).contains("not an earlier"));
    assert!(export(&folder, "--zip -o game/README --target windows", 1).contains("is a file"));
    assert!(contents(&folder.path("")) == before);
}

#[test]
fn an_archive_that_was_changed_by_hand_is_kept() {
    let folder = folder();
    export(&folder, "--zip -o a.zip --target windows", 0);
    let file = fs::File::options().read(true).write(true).open(folder.path("a.zip")).unwrap();
    let mut archive = zip::ZipWriter::new_append(file).unwrap();
    archive.start_file("manual.pdf", zip::write::SimpleFileOptions::default()).unwrap();
    archive.finish().unwrap();
    let before = fs::read(folder.path("a.zip")).unwrap();
    assert!(export(&folder, "--zip -o a.zip --target windows", 1).contains("has been changed"));
    assert!(fs::read(folder.path("a.zip")).unwrap() == before);
}

#[test]
fn the_webs_archive_has_its_page_at_the_top_and_no_unused_asset() {
    let folder = folder();
    folder.write("runtimes/web/twinray_bg.wasm", format!("\0asm{}", stamps("player plain")));
    folder.write("runtimes/web/twinray.js", "");
    folder.write("runtimes/web/snippets/own/inline0.js", "");
    folder.write("game/sounds/credits.ogg", "unused");
    folder.write("game/sounds/CREDITS.txt", "words");
    let args = "export game -o a.zip --zip --target web --runtime runtimes/web";
    folder.run(TWINRAY, &Vec::from_iter(args.split(' ')), 0);
    let wanted = "ENGINE-LICENCES.txt game.pack icon.png index.html snippets/own/inline0.js \
                  sounds/CREDITS.txt twinray.js twinray_bg.wasm";
    assert_eq!(entries(&folder.path("a.zip")).join(" ").replace(" 644", ""), wanted);
}
