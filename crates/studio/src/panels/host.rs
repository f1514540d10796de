//! The editor's implementation of [`WidgetHost`].

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use glam::Vec2;
use imgui::{Id, TextureId};
use twinray_fixed::Rgb;
use twinray_formats::AssetKind;
use twinray_level::record::Reference;
use twinray_level::{Level, Rules};

use crate::catalogue::AssetCatalogue;
use crate::document::{DocumentContent, variables_in};
use crate::tools::PickRequest;
use crate::ui_render::UiImages;
use crate::widgets::{MapPick, SheetInfo, ThemeScreen, WidgetHost};

/// The requests that widgets made in the last frame.
#[derive(Default)]
pub(crate) struct WidgetRequests {
    wants_redraw: Cell<bool>,
    wants_room: Cell<bool>,
    sounds: RefCell<Vec<String>>,
    /// The screen that the theme's page has asked the game view to show.
    pub(super) theme_screen: Cell<Option<ThemeScreen>>,
    eyedropper_point: Cell<Option<Vec2>>,
    /// The colour at the eyedropper's last point.
    pub(crate) eyedropper_colour: Option<Rgb>,
    /// The field that has asked for a pick on the map, and how far that has got.
    map_pick: RefCell<Option<(Id, MapPick)>>,
    /// A change to that request, which the tools have yet to follow.
    new_map_pick: Cell<Option<Option<PickRequest>>>,
    /// The panel that has the field.
    asking_panel: Cell<Option<&'static str>>,
}

impl WidgetRequests {
    pub(crate) fn begin_frame(&mut self) {
        self.wants_redraw.set(false);
        if self.eyedropper_point.take().is_none() {
            self.eyedropper_colour = None;
        }
    }

    pub(crate) fn wants_redraw(&self) -> bool {
        self.wants_redraw.get()
    }

    /// Whether a widget has asked for more room since the last call.
    pub(super) fn take_room_request(&self) -> bool {
        self.wants_room.take()
    }

    pub(crate) fn take_sounds(&self) -> Vec<String> {
        self.sounds.take()
    }

    /// Keeps a field's request and the map's in step, once `panel` has been drawn. Returns whether a
    /// pick has just begun.
    pub(super) fn sync_map_pick(
        &self,
        panel: &'static str,
        pick_request: &mut Option<PickRequest>,
    ) -> bool {
        let new = self.new_map_pick.take();
        if let Some(new) = new {
            *pick_request = new;
            self.asking_panel.set(Some(panel));
        }
        if !matches!(pick_request, Some(PickRequest::Field(_) | PickRequest::FieldIn(_))) {
            self.map_pick.borrow_mut().take_if(|(_, pick)| *pick == MapPick::Waiting);
        }
        new.flatten().is_some()
    }

    /// Gives the field that is waiting what was clicked, and returns its panel. The field takes the
    /// answer when it is next drawn.
    pub(super) fn answer_map_pick(&self, answer: MapPick) -> Option<&'static str> {
        self.map_pick.borrow_mut().as_mut()?.1 = answer;
        self.asking_panel.take()
    }

    pub(crate) fn eyedropper_point(&self) -> Option<Vec2> {
        self.eyedropper_point.get()
    }
}

/// The [`WidgetHost`] of the real editor.
#[derive(Clone, Copy)]
pub(crate) struct EditorServices<'a> {
    pub(crate) catalogue: &'a AssetCatalogue,
    pub(crate) content: &'a DocumentContent,
    pub(crate) images: &'a RefCell<UiImages>,
    pub(crate) widget_requests: &'a WidgetRequests,
}

impl WidgetHost for EditorServices<'_> {
    fn sprites(&self) -> Vec<String> {
        self.catalogue.usable(AssetKind::Sprite).cloned().collect()
    }

    fn sounds(&self) -> Vec<String> {
        self.catalogue.usable(AssetKind::Sound).cloned().collect()
    }

    fn sheet(&self, sprite: &str) -> Option<SheetInfo> {
        self.catalogue.sheet(sprite).map(SheetInfo::from)
    }

    fn sprite_image(&self, sprite: &str, frame: usize, side: usize) -> Option<TextureId> {
        self.catalogue.sprite_image(sprite, frame, side, &mut self.images.borrow_mut())
    }

    fn pixel(&self, point: Vec2) -> Option<Rgb> {
        self.widget_requests.eyedropper_point.set(Some(point));
        self.widget_requests.eyedropper_colour
    }

    fn play(&self, sound: &str) {
        self.widget_requests.sounds.borrow_mut().push(sound.into());
    }

    fn preview_theme(&self, screen: ThemeScreen) {
        self.widget_requests.theme_screen.set(Some(screen));
    }

    fn request_redraw(&self) {
        self.widget_requests.wants_redraw.set(true);
    }

    fn request_room(&self) {
        self.widget_requests.wants_room.set(true);
    }

    fn level(&self) -> Option<&Level> {
        Some(&self.content.level)
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.content.rules)
    }

    fn names(&self, of: Reference) -> Vec<String> {
        let levels = self.catalogue.other_levels.values().flatten().chain([&self.content.level]);
        let names: BTreeSet<String> = match of {
            Reference::Texture | Reference::MaskedTexture => {
                self.catalogue.usable(AssetKind::Texture).cloned().collect()
            }
            Reference::Level => self.catalogue.levels.iter().cloned().collect(),
            Reference::Font => self.catalogue.fonts.iter().cloned().collect(),
            Reference::Variable => {
                let uses = levels.flat_map(Level::name_uses).chain(self.content.rules.name_uses());
                variables_in(uses).map(|(name, _)| name).collect()
            }
            _ => levels.filter_map(|level| level.names(of)).flatten().map(String::from).collect(),
        };
        names.into_iter().collect()
    }

    fn request_map_pick(&self, field: Id, to: Option<Reference>, level: Option<&str>) {
        self.widget_requests.map_pick.replace(to.map(|_| (field, MapPick::Waiting)));
        let other = self.catalogue.levels.iter().position(|file| Some(file.as_str()) == level);
        let request = to.map(|to| other.map_or(PickRequest::Field(to), PickRequest::FieldIn));
        self.widget_requests.new_map_pick.set(Some(request));
    }

    fn map_pick(&self, field: Id) -> MapPick {
        let mut request = self.widget_requests.map_pick.borrow_mut();
        let pick = request.as_ref().filter(|(id, _)| *id == field).map(|(_, pick)| pick.clone());
        request.take_if(|_| pick.as_ref().is_some_and(|pick| *pick != MapPick::Waiting));
        pick.unwrap_or(MapPick::Idle)
    }
}
