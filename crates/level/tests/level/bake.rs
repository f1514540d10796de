use glam::IVec2;
use twinray_fixed::{Fixed, Rgb};
use twinray_level::{Level, Light, LightKind, bake_cells};

use crate::{centre, eastward_push, open_doors, sketch};

/// `rows`, with a white light in the top left cell.
fn lit(rows: &[&str]) -> Level {
    Level { lights: vec![Light::new(centre(0, 0), 1024)], ..sketch(rows) }
}

fn reaches(level: &Level, x: i32, y: i32) -> bool {
    bake_cells(level)[IVec2::new(x, y)] != Rgb::BLACK
}

#[test]
fn light_falls_off_and_is_smoothed_among_open_cells() {
    let mut level = lit(&["...#"]);
    level.lighting.ambient = Rgb(0x00_0010);
    level.lights[0] = Light { colour: Rgb(0xff_0000), ..Light::new(centre(0, 0), 128) };
    // Before smoothing, the reds are 255, 127 and 0.
    let reds = [(2 * 255 + 127) / 3, (255 + 2 * 127) / 4, 127 / 3, 0];
    assert_eq!(bake_cells(&level).values(), reds.map(|red| Rgb::from_channels([red, 0, 16])));
}

#[test]
fn channels_saturate_separately() {
    let mut level = lit(&["."]);
    level.lights[0].colour = Rgb(0xc0_4001);
    level.lights.push(level.lights[0].clone());
    assert_eq!(bake_cells(&level).values(), [Rgb(0xff_8002)]);
    level.lights[0].intensity = 4096;
    assert_eq!(bake_cells(&level).values(), [Rgb(0xff_ff11)]);
}

#[test]
fn only_static_lights_are_baked() {
    let mut level = lit(&["."]);
    level.lights[0].kind = LightKind::Point;
    assert!(!reaches(&level, 0, 0));
}

#[test]
fn a_light_of_no_radius_gives_nothing() {
    let mut level = lit(&["."]);
    level.lights[0].radius = 0;
    assert!(!reaches(&level, 0, 0));
}

#[test]
fn walls_stop_light_unless_it_ignores_them() {
    let mut level = lit(&[".#."]);
    assert!(!reaches(&level, 2, 0));
    level.lights[0].shadows = false;
    assert!(reaches(&level, 2, 0) && !reaches(&level, 1, 0));
}

#[test]
fn gratings_and_portals_pass_light() {
    assert!(reaches(&lit(&[".|P.."]), 4, 0));
}

#[test]
fn a_door_passes_light_from_half_open() {
    let mut level = lit(&[".D."]);
    open_doors(&mut level, Fixed(Fixed::HALF.0 - 1));
    assert!(!reaches(&level, 2, 0));
    open_doors(&mut level, Fixed::HALF);
    assert!(reaches(&level, 2, 0));
}

#[test]
fn a_push_wall_is_solid_in_the_cell_that_it_has_mostly_reached() {
    let mut level = sketch(&[".>.."]);
    for (offset, solid) in [(0x7fff, 1), (0x8000, 2), (0x1_7fff, 2), (0x2_0000, 3)] {
        eastward_push(&mut level).offset = Fixed(offset);
        assert_eq!(level.solid_cells().values(), [0, 1, 2, 3].map(|x| x == solid));
    }
}

#[test]
fn either_cell_beside_a_corner_blocks_a_ray_through_it() {
    // The far cell's open neighbour is lit, so the far cell gets a third of that by smoothing.
    for (rows, open) in [([".#", ".."], IVec2::Y), (["..", "#."], IVec2::X)] {
        let level = lit(&rows);
        let [direct, beside] = [255, (1024 - 64) * 255 / 1024];
        let bake = bake_cells(&level);
        assert_eq!(bake[IVec2::ONE].channels()[0], beside / 3);
        assert_eq!(bake[open].channels()[0], (direct + 2 * beside) / 4);
    }
}

#[test]
fn a_light_on_a_walls_face_lights_only_its_own_side() {
    let mut level = lit(&[".#."]);
    for (x, lit_cell) in [(64, 0), (128, 2)] {
        level.lights[0].position.x = x;
        assert!(reaches(&level, lit_cell, 0) && !reaches(&level, 2 - lit_cell, 0));
    }
}
