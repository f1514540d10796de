//! The editor, as the widgets see it.

use std::cell::{Cell, RefCell};

use glam::Vec2;
use imgui::TextureId;
use twinray_fixed::Rgb;
use twinray_formats::AssetKind;

use crate::catalogue::Catalogue;
use crate::paint::Pictures;
use crate::widgets::{Host, SheetPlan};

/// What widgets asked for in the last frame.
#[derive(Default)]
pub(crate) struct Wishes {
    keeps_drawing: Cell<bool>,
    sounds: RefCell<Vec<String>>,
    probe: Cell<Option<Vec2>>,
    /// The colour at the last probe.
    pub(crate) probed: Option<Rgb>,
}

impl Wishes {
    pub(crate) fn begin_frame(&mut self) {
        self.keeps_drawing.set(false);
        if self.probe.take().is_none() {
            self.probed = None;
        }
    }

    pub(crate) fn keeps_drawing(&self) -> bool {
        self.keeps_drawing.get()
    }

    pub(crate) fn take_sounds(&self) -> Vec<String> {
        self.sounds.take()
    }

    pub(crate) fn probe(&self) -> Option<Vec2> {
        self.probe.get()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Services<'a> {
    pub(crate) catalogue: &'a Catalogue,
    pub(crate) pictures: &'a RefCell<Pictures>,
    pub(crate) wishes: &'a Wishes,
}

impl Host for Services<'_> {
    fn sprites(&self) -> Vec<String> {
        self.catalogue.usable(AssetKind::Sprite).cloned().collect()
    }

    fn sounds(&self) -> Vec<String> {
        self.catalogue.usable(AssetKind::Sound).cloned().collect()
    }

    fn sheet(&self, sprite: &str) -> Option<SheetPlan> {
        self.catalogue.sheet(sprite).map(SheetPlan::from)
    }

    fn picture(&self, sprite: &str, frame: usize, side: usize) -> Option<TextureId> {
        self.catalogue.cutting(sprite, frame, side, &mut self.pictures.borrow_mut())
    }

    fn pixel(&self, point: Vec2) -> Option<Rgb> {
        self.wishes.probe.set(Some(point));
        self.wishes.probed
    }

    fn play(&self, sound: &str) {
        self.wishes.sounds.borrow_mut().push(sound.into());
    }

    fn keep_drawing(&self) {
        self.wishes.keeps_drawing.set(true);
    }
}
