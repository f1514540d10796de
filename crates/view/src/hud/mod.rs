//! The HUD: everything that is drawn over the world. `docs/hud.md` has the rules.
//!
//! It is all ordinary commands in the draw list, so it is as bit-exact as the rest. Flashes and
//! fades are commands too, because the post pass would also cover the menus that are drawn
//! afterwards.

mod aiming;
mod automap;
mod dialog;
mod endings;
pub(crate) mod font;
mod icons;
mod layout;
mod painter;
mod status;
mod story;
mod text;
pub(crate) mod theme;
pub(crate) mod viewmodel;

use glam::IVec2;
use twinray_fixed::{FULL, Fixed, Rgb};
use twinray_font::{FontFace, Fonts};
use twinray_game::{Modal, Simulation, Tally};
use twinray_grid::Rect;
use twinray_level::Word;
use twinray_scene::{Atlas, BlendMode, Look, PostProcess, Projection, Scene, TileMap};

use self::layout::HudLayout;
use self::painter::{HudAssets, HudPainter, MARGIN, PROMPT_HEIGHT};
use crate::assets::sheets::AtlasSheets;
use crate::{AtlasTheme, Font, RenderSnapshot, View, ViewOptions, VisualState};

/// The height of each of a cutscene's bars, in 240ths of the frame's.
const BAR: i32 = 52;

/// The inputs of the HUD for one frame.
pub(crate) struct HudFrame<'a> {
    pub(crate) simulation: &'a Simulation,
    pub(crate) visual_state: &'a VisualState,
    pub(crate) options: &'a ViewOptions<'a>,
    pub(crate) snapshot: &'a RenderSnapshot,
    pub(crate) sheets: &'a AtlasSheets,
    /// How far through the tick the frame is. It is always 1 in `classic`.
    pub(crate) fraction: Fixed,
}

/// The HUD's assets and cached values.
#[derive(Debug)]
pub(crate) struct Hud {
    assets: HudAssets,
    pub(crate) theme: AtlasTheme,
    /// The tick of play at which the tally opened, the tally, and whether it is the whole game's. It
    /// is cached because counting visits the whole level.
    tally: Option<(u64, Tally, bool)>,
    /// The pixels of each choice of the dialog that was last drawn.
    pub(crate) choice_areas: Vec<Rect>,
}

impl Hud {
    pub(crate) fn new(atlas: &mut Atlas, fonts: &Fonts, theme: AtlasTheme) -> Self {
        Self { assets: HudAssets::new(atlas, fonts), theme, tally: None, choice_areas: Vec::new() }
    }

    pub(crate) fn font(&self, face: FontFace) -> &Font {
        &self.assets.fonts[face as usize]
    }

    pub(crate) fn draw(&mut self, frame: &HudFrame<'_>, scene: &mut Scene) {
        let (&HudFrame { simulation, options, .. }, look) = (frame, scene.projection.look());
        let (state, words) = (simulation.state(), &simulation.prepared().rules.words);
        // The level's clock stops while a panel is read, and the theme's animations go on.
        self.theme.tick = state.tick;
        let painter = &mut HudPainter::new(
            &mut scene.atlas,
            &mut scene.draw_list,
            &mut self.assets,
            words,
            &self.theme,
        );
        let level = &state.level;
        self.tally.take_if(|it| level.modal != Some(Modal::Tally) || it.0 != level.played);
        self.choice_areas.clear();
        // The clock stops while a panel is read, and the flash would stop with it.
        if let Some(flash) = level.screen_flash.filter(|_| level.modal.is_none() && !state.paused) {
            let (colour, weight) = flash.at(level.clock);
            painter.tint_frame(colour, weight);
        }
        if level.playhead.is_some() {
            frame.cutscene(painter, look);
        } else {
            frame.play(painter, &scene.map);
        }
        painter
            .tint_frame(Rgb::BLACK, u32::from(state.darkness()) * FULL / PostProcess::FADE_STEPS);
        match level.modal.as_ref().filter(|_| options.hud) {
            Some(Modal::Tally) => {
                let (_, tally, is_whole_game) = self.tally.get_or_insert_with(|| {
                    let whole = simulation.game_tally().filter(|_| !simulation.has_next_level());
                    (level.played, whole.unwrap_or_else(|| simulation.tally()), whole.is_some())
                });
                let name = if *is_whole_game {
                    &words[Word::WholeGame]
                } else {
                    &simulation.prepared().level.name
                };
                endings::tally(painter, simulation, tally, name, options.prompts.turn_page);
            }
            Some(Modal::Story { screens, .. }) if let Some(screen) = screens.first() => {
                story::draw(painter, frame, screen);
            }
            Some(Modal::Dialog { .. }) if let Some(page) = simulation.page() => {
                dialog::draw(painter, frame, &page, &mut self.choice_areas);
            }
            _ => {}
        }
    }
}

impl HudFrame<'_> {
    fn cutscene(&self, painter: &mut HudPainter<'_>, look: Look) {
        let size = painter.draw_list.size();
        let bar = size.y * BAR / Projection::CLASSIC_SIZE.y;
        for y in [0, size.y - bar] {
            painter.draw_list.rectangle(
                IVec2::Y * y,
                size.with_y(bar),
                BlendMode::Solid(Rgb::BLACK),
            );
        }
        if let Some(text) = self.simulation.subtitle() {
            text::subtitle(painter, &text, bar / painter.unit, look);
        }
        if self.options.hud && self.simulation.state().level.modal.is_none() {
            painter.opacity = FULL / 2;
            painter.prompt(
                painter.size() - MARGIN - IVec2::Y * PROMPT_HEIGHT,
                2,
                self.options.prompts.skip,
                Word::Skip,
            );
            painter.opacity = FULL;
        }
    }

    fn play(&self, painter: &mut HudPainter<'_>, map: &TileMap) {
        let Self { simulation, options, snapshot, .. } = *self;
        let (player, level) = (&simulation.state().player, &simulation.state().level);
        let (is_dead, is_reading) = (player.health <= 0, level.modal.is_some());
        let is_aiming =
            options.view == View::FirstPerson && !is_dead && !is_reading && !options.automap;
        if options.automap {
            automap::draw(painter, simulation, map, snapshot);
        }
        if !options.hud || is_reading {
            return;
        }
        if is_aiming {
            let sway = self.visual_state.sway.offset.point(self.fraction);
            viewmodel::weapon(painter.draw_list, simulation, self.sheets, snapshot.eye, sway);
            aiming::crosshair(painter, player.attack_age);
        }
        if is_dead {
            endings::death(painter, &options.prompts);
        } else {
            viewmodel::flashes(painter.draw_list, player, &painter.colours);
        }
        if is_aiming {
            aiming::hit_directions(painter, &self.visual_state.hits, snapshot.angle, level.clock);
        }
        if simulation.is_player_in_control() && !is_dead && !options.automap {
            aiming::use_hint(painter, simulation, options.prompts.use_thing);
        }
        let mut layout = HudLayout::new(painter.size());
        if !is_dead || painter.theme.death.picture.is_none() {
            status::draw(painter, &mut layout, player, &simulation.prepared().rules, level.clock);
        }
        let bars = simulation.health_bars().filter(|_| !options.automap);
        let top = status::health_bars(painter, &mut layout, bars);
        if let Some(toast) = &level.toast {
            // It stops short of the death screen's prompt, or else of the health.
            let bottom = if is_dead { painter.size().y / 2 + 4 } else { painter.size().y - 50 };
            text::toast(painter, toast, top, bottom);
        }
    }
}
