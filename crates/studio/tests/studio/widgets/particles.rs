use twinray_effects::{
    ActiveEffect, Burst, Effect, EffectPose, Emitter, EmitterShape, ParticleModifier,
    ParticleWorld, RandomRange,
};
use twinray_studio::widgets::effect_editor;

use super::{WidgetDriver, fixed, harness};

pub(super) fn fountain() -> WidgetDriver<Effect> {
    editor(Emitter::new("spark"))
}

fn editor(emitter: Emitter) -> WidgetDriver<Effect> {
    harness(
        [900.0, 1300.0],
        Effect { emitters: vec![emitter] },
        |effect| effect.validate().is_ok(),
        |ui, host, effect| effect_editor(ui, host, effect),
    )
}

#[test]
fn an_emitter_s_fields_are_edited() {
    let mut user = fountain();
    user.choose("State", "walk");
    user.choose("Sprite", "smoke");
    user.fill("Circle", "12");
    user.choose("Area", "Rectangle");
    user.click_on("Add burst");
    user.click_on("Add effect");
    user.click_on("Gravity");
    user.enter(user.find("64.00"), "-9.5");
    let expected = Emitter {
        area: EmitterShape::Rectangle { length: 24, width: 24 },
        bursts: vec![Burst { tick: 0, count: 20 }],
        effects: vec![ParticleModifier::Gravity(fixed(-9.5))],
        ..Emitter::new("smoke")
    };
    assert_eq!(user.value().emitters, [expected], "the old sheet's state goes with it");
}

#[test]
fn an_emitter_cannot_stop_before_its_burst_or_make_too_many() {
    let bursts = vec![Burst { tick: 30, count: 1 }];
    let mut user = editor(Emitter {
        bursts,
        emits_for: Some(3600),
        life: RandomRange::exactly(3600),
        ..Emitter::new("spark")
    });
    user.fill("Rate", "30000");
    assert_eq!(
        user.value().emitters[0].rate,
        fixed(300.0),
        "3000 a second for a minute are too many"
    );
    user.fill("Emits for", "5");
    assert_eq!(user.value().emitters[0].emits_for, Some(31));
    user.fill("Tick", "99");
    assert_eq!(user.value().emitters[0].bursts[0].tick, 30);
}

#[test]
fn emitters_and_modifiers_are_added_reordered_and_removed() {
    let mut user = fountain();
    user.click_on("Copy emitter");
    for modifier in ["Gravity", "Size"] {
        user.click_on("Add effect");
        user.click_on(modifier);
    }
    user.click_icon("Move up", 0);
    assert!(matches!(
        user.value().emitters[1].effects[..],
        [ParticleModifier::Size(_), ParticleModifier::Gravity(_)]
    ));
    user.click_icon("Remove", 0);
    user.click_on("1 spark");
    user.click_on("Delete emitter");
    let [emitter] = &user.value().emitters[..] else { panic!("one emitter") };
    assert!(matches!(emitter.effects[..], [ParticleModifier::Gravity(_)]));
}

/// Returns the preview's tick, and checks that it shows as many particles as a fresh simulation has
/// then.
#[track_caller]
fn checked_tick(user: &WidgetDriver<Effect>) -> u32 {
    let shown = user.texts().into_iter().find_map(|text| text.strip_prefix("tick ")).unwrap();
    let tick = shown.split(' ').next().unwrap().parse().unwrap();
    let mut field = ParticleWorld::new([user.value()]);
    (0..tick).for_each(|_| {
        field.tick([ActiveEffect { id: 1, preset: 0, pose: EffectPose::default() }], |_| {
            twinray_effects::ParticleCell::default()
        });
    });
    user.find(&format!("{} particles", field.len()));
    tick
}

#[test]
fn the_preview_plays_slows_scrubs_and_follows_an_edit() {
    let mut user = fountain();
    let ticks_in_40_frames = |user: &mut WidgetDriver<Effect>| {
        let before = checked_tick(user);
        user.frames(40);
        checked_tick(user) - before
    };
    assert_eq!(ticks_in_40_frames(&mut user), 40);
    user.click_on("×1");
    user.click_on("×1/4");
    assert_eq!(ticks_in_40_frames(&mut user), 10);

    let slider = user.beside("×1/4").1;
    user.click(slider);
    let paused = checked_tick(&user);
    assert!(paused > 200 && !user.state.host.wants_frames.get());
    user.fill("Rate", "500");
    assert_eq!(checked_tick(&user), paused);
    user.drag(slider, slider.centre() - glam::Vec2::X * 120.0);
    assert!(checked_tick(&user) < 60);
}

#[test]
fn the_preview_zooms_toward_the_mouse() {
    const WHITE: [f32; 4] = [1.0; 4];
    let mut user = editor(Emitter {
        rate: fixed(0.0),
        bursts: vec![Burst { tick: 0, count: 1 }],
        speed: RandomRange::exactly(fixed(0.0)),
        lift: 48,
        ..Emitter::new("spark")
    });
    user.frames(2);
    let before = user.shapes(WHITE)[0];
    user.move_to(before.centre());
    user.scroll(4.0);
    user.frames(2);
    let after = user.shapes(WHITE)[0];
    assert!(after.size().y > before.size().y * 1.5);
    assert!(after.centre().distance(before.centre()) < 3.0, "{before:?} {after:?}");
}
