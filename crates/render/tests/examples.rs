//! The examples run, and draw what they say. `cargo test` builds them, unless it is given `--test`.
#![cfg(target_os = "linux")]

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use image::{GenericImageView, RgbaImage};
use twinray_xvfb::{Process, Xvfb};

fn example(name: &str) -> PathBuf {
    std::env::current_exe().unwrap().with_file_name("../examples").join(name)
}

fn picture_of(name: &str, file: &str) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    assert!(Command::new(example(name)).current_dir(&folder).output().unwrap().status.success());
    image::open(folder.path().join(file)).unwrap().into_rgba8()
}

#[test]
fn the_png_example_draws_a_room_in_30_lines() {
    let room = picture_of("png", "room.png");
    assert_eq!(room.dimensions(), (960, 540));
    assert!(HashSet::<_>::from_iter(room.pixels()).len() > 500);
    assert!(include_str!("../examples/png.rs").lines().count() <= 30);
}

#[test]
fn the_contact_sheet_has_256_different_views() {
    let sheet = picture_of("contact_sheet", "sheet.png");
    let views = (0..256).map(|nth| sheet.view(nth % 16 * 128, nth / 16 * 128, 128, 128).to_image());
    assert_eq!(HashSet::<_>::from_iter(views).len(), 256);
}

#[test]
fn the_pillar_hides_the_middle_of_the_triangle() {
    let display = Xvfb::start((800, 600)).unwrap();
    let mut program = Process::spawn(&mut display.command(example("own_device"))).unwrap();
    let triangle_in_row = || {
        let window =
            String::from_utf8(display.run("xdotool", "search --name Own.device")?).unwrap();
        let row = display.pixels(window.trim())?.chunks(800).nth(340)?.to_vec();
        Some(Vec::from_iter(row.iter().map(|&pixel| pixel == 0xff_00ff)))
            .filter(|it| it.contains(&true))
    };
    let mut tries = (0..1200).map(|_| {
        assert!(program.0.try_wait().unwrap().is_none(), "the example has ended");
        std::thread::sleep(Duration::from_millis(100));
        triangle_in_row()
    });
    let mut row = tries.find_map(|it| it).expect("the triangle is drawn");
    row.dedup();
    assert_eq!(row, [false, true, false, true, false]);
}
