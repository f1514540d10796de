use std::fs;

use twinray_formats::write_png;

use crate::folder::Folder;

const PIXELS: [u32; 2] = [0x12_3456, 0xff_00ff];

fn assert_holds_the_pixels(png: &[u8]) {
    let image = image::load_from_memory(png).unwrap().into_rgba8();
    assert_eq!(image.dimensions(), (1, 2));
    assert_eq!(image.into_raw(), [0x12, 0x34, 0x56, 255, 255, 0, 255, 255]);
}

#[test]
fn a_png_replaces_the_old_file_and_leaves_nothing_else_behind() {
    let folder = Folder::new();
    let path = folder.write("a.png", "old").path("a.png");
    write_png(&path, 1, 2, &PIXELS).unwrap();
    assert_holds_the_pixels(&fs::read(path).unwrap());
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_failure_names_the_file_and_leaves_the_old_one_whole() {
    let folder = Folder::new();
    let old = folder.write("a.png", "old").path("a.png");
    for (path, size) in [(&old, 3), (&old.join("b.png"), 2), (&folder.path(""), 2)] {
        let message = write_png(path, 1, size, &PIXELS).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("{}: cannot be written", path.display())),
            "{message}"
        );
    }
    assert!(write_png(&old, 0, 0, &[]).is_err());
    assert_eq!(fs::read(old).unwrap(), b"old");
}

#[cfg(unix)]
#[test]
fn a_new_png_has_ordinary_permissions_and_a_replaced_one_keeps_its_own() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    let path = folder.write("ordinary", "").path("a.png");
    write_png(&path, 1, 2, &PIXELS).unwrap();
    assert_eq!(mode("a.png"), mode("ordinary"));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    write_png(&path, 1, 2, &PIXELS).unwrap();
    assert_eq!(mode("a.png"), 0o640);
    fs::set_permissions(&path, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(write_png(&path, 1, 2, &PIXELS).unwrap_err().to_string().ends_with("read-only"));
}

#[cfg(unix)]
#[test]
fn a_pipe_or_a_link_is_written_through_and_not_replaced() {
    let folder = Folder::new();
    let (pipe, link) = (folder.path("pipe"), folder.path("link"));
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || fs::read(pipe).unwrap());
    write_png(&folder.path("pipe"), 1, 2, &PIXELS).unwrap();
    assert!(!folder.path("pipe").is_file());
    assert_holds_the_pixels(&reader.join().unwrap());

    std::os::unix::fs::symlink(folder.write("a.png", "old").path("a.png"), &link).unwrap();
    write_png(&link, 1, 2, &PIXELS).unwrap();
    assert!(link.is_symlink());
    assert_holds_the_pixels(&fs::read(folder.path("a.png")).unwrap());
}
