//! Walls, doors, floors and the sky in `modern`. At 320×240, a wall one cell away is 239 pixels tall.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_grid::Side;
use twinray_level::{Body, Fog, Push, Texture};
use twinray_tests::{BLUE, GREEN, RED, Set, Shot, centre, picture, plain, wall};

/// What a north or south face does to a colour.
fn sideways(colour: Rgb) -> Rgb {
    colour.lit_by(Rgb(0xdf_dfdf))
}

/// Red on the left and blue on the right.
fn flag() -> twinray_level::Picture {
    picture(4, 4, |x, _| Some(if x < 2 { RED } else { BLUE }))
}

/// A wall from the east, south, west and north.
fn from_each_side(mut set: Set) -> [Shot; 4] {
    Side::ALL.map(|side| {
        set.stand(centre(2, 2) + side.step() * 128, side as i32 * 128 + 256);
        set.shoot()
    })
}

fn lone_wall() -> Set {
    Set::new(&[".....", ".....", "..#..", ".....", "....."])
}

#[test]
fn each_face_has_its_own_texture() {
    let mut set = lone_wall();
    set.tile('#').body =
        Body::Wall { faces: ["red", "green", "blue", "white"].map(String::from), push: None };
    assert_eq!(
        from_each_side(set).map(|shot| shot.middle()),
        [RED, sideways(GREEN), BLUE, sideways(Rgb::WHITE)]
    );
}

#[test]
fn no_face_is_mirrored() {
    let mut set = lone_wall();
    set.add_picture("flag", flag());
    set.tile('#').body = wall("flag");
    for shot in from_each_side(set) {
        assert!(matches!(
            (shot.at(150, 120).channels(), shot.at(170, 120).channels()),
            ([1..=255, 0, 0], [0, 0, 1..=255])
        ));
    }
}

#[test]
fn an_overlay_covers_only_its_face_and_only_where_it_is_solid() {
    let mut set = lone_wall();
    set.tile('#').overlays[Side::West as usize] = Some("railing".into());
    let [east, _, west, _] = from_each_side(set);
    assert_eq!(
        [west.at(160, 100), west.at(160, 140), east.at(160, 140)],
        [Rgb::WHITE, BLUE, Rgb::WHITE]
    );
}

#[test]
fn each_cell_has_its_own_floor_and_ceiling() {
    let mut set = Set::new(&["@ab#"]);
    (set.tile('a').floor, set.tile('a').ceiling) = (Some("red".into()), Some("green".into()));
    set.tile('b').floor = Some("blue".into());
    let shot = set.shoot();
    // The cells meet at a depth of 1.5, which is 79.7 rows from the horizon.
    assert_eq!([shot.at(160, 200), shot.at(160, 199)], [RED, BLUE]);
    assert_eq!([shot.at(160, 39), shot.at(160, 40)], [GREEN, Rgb::BLACK]);
}

#[test]
fn the_sky_goes_once_round_and_takes_no_fog() {
    let mut set = Set::new(&["@"]);
    set.add_picture("sky", picture(512, 2, |x, y| Some(Rgb(y << 16 | x))));
    set.level.sky = Some("sky".into());
    set.level.fog = Some(Fog { colour: GREEN, start: 0, end: 1 });
    set.tile('@').open_to_sky = true;
    for angle in [0, 100, 511] {
        set.stand(centre(0, 0), angle);
        let shot = set.shoot();
        assert_eq!(shot.at(160, 110), Rgb(1 << 16 | angle as u32));
        assert_eq!(shot.at(319, 110), Rgb(1 << 16 | ((angle as u32 + 47) % 512)));
    }
    set.moment.pitch = Fixed::HALF;
    assert_eq!(set.shoot().at(160, 0), Rgb(511));
}

#[test]
fn an_animated_texture_follows_the_tick_in_any_order() {
    let mut set = Set::new(&["@#"]);
    set.art.textures.insert(
        "white".into(),
        Texture { frames: [RED, GREEN, BLUE].map(plain).into(), ticks_per_frame: 5 },
    );
    let mut viewer = set.viewer();
    for (tick, colour) in
        [(0, RED), (4, RED), (5, GREEN), (14, BLUE), (15, RED), (9, GREEN), (u64::MAX, RED)]
    {
        set.moment.tick = tick;
        assert_eq!(Shot::of(viewer.scene(&set.moment, set.size)).middle(), colour, "{tick}");
    }
}

#[test]
fn a_door_is_thin_and_slides_between_its_jambs() {
    let mut set = Set::new(&["###.", "@.D.", "###."]);
    let mut viewer = set.viewer();
    for (open, left) in [(0, 100), (0x4000, 130), (0xc000, 190), (0, 100)] {
        set.moment.moved =
            if open == 0 { Vec::new() } else { vec![(IVec2::new(2, 1), Fixed(open))] };
        let shot = Shot::of(viewer.scene(&set.moment, set.size));
        assert_eq!(shot.bounds(RED), Some([left, 60, 220, 180]), "{open}");
        assert_eq!([shot.at(70, 120), shot.at(90, 120)], [sideways(Rgb::WHITE), sideways(GREEN)]);
    }
    set.moment.moved = vec![(IVec2::new(2, 1), Fixed::ONE)];
    assert_eq!(set.shoot().bounds(RED), None);
}

#[test]
fn a_doors_texture_travels_with_it() {
    let mut set = Set::new(&["###.", "@.D.", "###."]);
    set.add_picture("red", flag());
    set.moment.moved = vec![(IVec2::new(2, 1), Fixed(0x4000))];
    let shot = set.shoot();
    assert_eq!(
        [shot.bounds(RED), shot.bounds(BLUE)],
        [Some([130, 60, 190, 180]), Some([190, 60, 220, 180])]
    );
}

#[test]
fn there_is_no_gap_beside_a_distant_door() {
    let row = |end: &str| format!("{}{end}", ".".repeat(600));
    let mut set = Set::new(&[row("#B"), row("#B"), row("DB"), row("DB"), row("#B"), row("#B")]);
    set.tile('B').body = wall("blue");
    set.size = IVec2::new(9, 2160);
    let mut viewer = set.viewer();
    let mut doors = 0;
    for (x, step) in
        [1, 300, 500, 580].into_iter().flat_map(|x| (0..150).map(move |step| (x, step)))
    {
        set.moment.eye = IVec2::new(x << 16, (1 << 16) + step * 1747);
        set.moment.angle =
            Angle::of(IVec2::new(600 << 16 | 0x8000, (2 + step % 3) << 16) - set.moment.eye);
        let shot = Shot::of(viewer.scene(&set.moment, set.size));
        assert_eq!(shot.count(BLUE), 0, "{x} {step}");
        doors += usize::from(shot.count(RED) > 0);
    }
    assert_eq!(doors, 600);
}

#[test]
fn a_push_wall_stands_at_any_offset_whichever_way_it_goes() {
    for toward in Side::ALL {
        let mut set = lone_wall();
        let push = Some(Push { toward, cells: 2, offset: Fixed(0x4000) });
        set.tile('#').body = Body::Wall { faces: ["red"; 4].map(String::from), push };
        set.stand(centre(2, 2) - toward.step() * 96, toward as i32 * 128);
        for (moved, half) in
            [(None, 96), (Some(0x1_0000), 60), (Some(0x1_8000), 48), (Some(0x2_0000), 40)]
        {
            set.moment.moved = Vec::from_iter(moved.map(|offset| (IVec2::splat(2), Fixed(offset))));
            let shot = set.shoot();
            assert_eq!(
                shot.bounds(shot.middle()),
                Some([160 - half, 120 - half, 160 + half, 120 + half])
            );
        }
    }
}

#[test]
fn the_flank_of_a_push_wall_carries_its_texture_across_cells() {
    let mut set = lone_wall();
    set.add_picture("flag", flag());
    let push = Some(Push { toward: Side::South, cells: 1, offset: Fixed(0x4000) });
    set.tile('#').body = Body::Wall { faces: ["flag"; 4].map(String::from), push };
    set.stand(IVec2::new(0, 176), 0);
    let shot = set.shoot();
    assert_eq!(
        [shot.bounds(RED), shot.bounds(BLUE)],
        [Some([100, 60, 160, 180]), Some([160, 60, 220, 180])]
    );
}

#[test]
fn the_sixteenth_span_of_a_column_is_opaque() {
    let seen_through = |gratings: usize| {
        let mut set = Set::new(&[format!("@{}#", "|.".repeat(gratings))]);
        set.add_picture("railing", picture(1, 1, |_, _| None));
        set.shoot().middle()
    };
    assert_eq!([seen_through(15), seen_through(16)], [Rgb::WHITE, Rgb(0xff_00ff)]);
}

#[test]
fn a_portal_and_tinted_glass_blend_with_what_is_behind() {
    let mut set = Set::new(&["@P#"]);
    assert_eq!(set.shoot().middle(), BLUE);
    let blue = &mut set.art.textures.get_mut("blue").unwrap().frames[0];
    std::sync::Arc::make_mut(&mut blue.pixels).fill([0, 0, 255, 132]);
    assert_eq!(set.shoot().middle(), Rgb(0x7b_7bff));
}

#[test]
fn fog_runs_from_its_start_to_its_end() {
    let mut set = Set::new(&["@.........#"]);
    set.level.fog = Some(Fog { colour: BLUE, start: 100, end: 300 });
    for (distance, colour) in [(100, Rgb::WHITE), (200, Rgb(0x7f_7fff)), (300, BLUE), (600, BLUE)] {
        set.stand(IVec2::new(640 - distance, 32), 0);
        assert_eq!(set.shoot().middle(), colour);
    }
}

#[test]
fn looking_up_moves_the_whole_picture_down() {
    let mut set = Set::new(&["#####", "@.D.#", "#####"]);
    set.add_thing("blue", centre(1, 1) + 10).scale = Fixed(0x9000);
    let level = set.shoot();
    set.moment.pitch = Fixed(0x4000);
    let raised = set.shoot();
    assert!((0..240 - 59).all(|y| raised.row(y + 59) == level.row(y)));
}

#[test]
fn a_wider_picture_shows_more_and_stretches_nothing() {
    let demo = twinray_formats::load(None).unwrap();
    let moment = twinray_view::Moment::start(&demo.level);
    let mut set =
        Set { level: demo.level, art: demo.art, moment, size: IVec2::new(640, 360), ..lone_wall() };
    set.level.things.clear();
    let narrow = set.shoot();
    for width in [840, 1280] {
        let wide = Set { size: IVec2::new(width, 360), ..set.clone() }.shoot();
        let margin = (width as usize - 640) / 2;
        assert!((0..360).all(|y| wide.row(y)[margin..][..640] == *narrow.row(y)), "{width}");
    }
}

#[test]
fn distant_walls_and_floors_do_not_shimmer() {
    let mut set = Set::new(&vec![format!("{}#", ".".repeat(20)); 40]);
    set.add_picture("white", picture(128, 128, |x, y| Some(Rgb(0xff_ffff * ((x ^ y) & 1)))));
    set.tile('.').floor = Some("white".into());
    for step in 0..20 {
        set.moment.eye = IVec2::new(10 << 16, 20 << 16) + step * 999;
        let shot = set.shoot();
        // The wall, and the floor from a depth of 2.
        assert!((112..180).all(|y| shot.row(y).iter().all(|&pixel| pixel == Rgb(0x80_8080))));
    }
    set.stand(IVec2::new(20 * 64 - 40, 1280), 0);
    assert_eq!(set.shoot().count(Rgb(0x80_8080)), 0, "a near wall keeps its detail");
}

#[test]
fn three_doors_in_a_corridor_all_stand_across_it() {
    let set = Set::new(&["#####", "@DDD.", "#####"]);
    assert_eq!([1, 2, 3].map(|x| set.level.panel_axis(IVec2::new(x, 1))), [0; 3]);
}
