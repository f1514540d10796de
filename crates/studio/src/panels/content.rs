//! The content drawer: a card for everything that can be painted, placed, heard or opened.

use imgui::MouseButton;
use lucide_icons::Icon;
use twinray_formats::AssetKind;
use twinray_level::Role;

use super::form::{self, Face};
use super::{Desk, naming};
use crate::dialogs::{Browser, Dialog};
use crate::hand::{Piece, Tool};
use crate::request::{Departure, Request};
use crate::widgets::{note, tip};
use crate::{raw, theme};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Folder {
    #[default]
    Textures,
    Things,
    Sprites,
    Effects,
    Sounds,
    Levels,
}

/// Each with its icon, its name, and what a click on one of its cards does.
const FOLDERS: [(Folder, Icon, &str, &str); 6] = [
    (Folder::Textures, Icon::BrickWall, "Textures", "Click one to paint with it."),
    (Folder::Things, Icon::Skull, "Things", "Click one, then click the map."),
    (Folder::Sprites, Icon::Image, "Sprites", "Click one to place it as a decoration."),
    (Folder::Effects, Icon::Sparkles, "Effects", "Click one to place an emitter."),
    (Folder::Sounds, Icon::Volume2, "Sounds", "Click one to hear it."),
    (Folder::Levels, Icon::Map, "Levels", "Double-click one to open it."),
];

#[derive(Default)]
pub(crate) struct Content {
    folder: Folder,
    filter: String,
}

impl Content {
    /// Whether a picture that is imported now is meant as a sprite.
    pub(crate) fn shows_sprites(&self) -> bool {
        matches!(self.folder, Folder::Things | Folder::Sprites | Folder::Effects)
    }

    /// Shows one asset.
    pub(crate) fn point_at(&mut self, kind: AssetKind, name: &str) {
        self.folder = [Folder::Textures, Folder::Sprites, Folder::Sounds][kind as usize];
        self.filter = name.into();
    }

    pub(super) fn show(&mut self, desk: &mut Desk<'_>) {
        let ui = desk.ui;
        ui.child_window("folders").size([112.0, 0.0]).build(|| {
            for (folder, icon, name, _) in FOLDERS {
                let _id = ui.push_id(name);
                if form::entry(ui, icon, name, folder == self.folder) {
                    (self.folder, self.filter) = (folder, String::new());
                }
            }
        });
        ui.same_line();
        let _group = ui.begin_group();
        if ui.button(form::captioned(Icon::Upload, "Import…")) {
            desk.ask(Request::Ask(Dialog::Browse(Browser::import())));
        }
        tip(
            ui,
            "Adds a PNG, BMP, WAV or Ogg file to the game; so does dropping it on the window. A picture is a texture, unless things, sprites or effects are on show.",
        );
        ui.same_line();
        ui.set_next_item_width(180.0);
        ui.input_text("##filter", &mut self.filter).hint("Search").build();
        ui.same_line();
        ui.text_disabled(FOLDERS[self.folder as usize].3);
        let _id = ui.push_id(FOLDERS[self.folder as usize].2);
        let Some(_cards) = ui.child_window("cards").begin() else { return };
        let (wanted, mut cards) = (self.filter.trim().to_lowercase(), self.cards(desk));
        cards.retain(|(name, _)| name.to_lowercase().contains(&wanted));
        if cards.is_empty() {
            note(ui, if desk.catalogue.is_reading() { "Reading…" } else { "Nothing here" });
        }
        for (index, (name, face)) in cards.into_iter().enumerate() {
            self.card(desk, index, face, name);
        }
    }

    fn cards<'a>(&self, desk: &Desk<'a>) -> Vec<(&'a String, Face)> {
        let (catalogue, rules) = (desk.catalogue, desk.rules());
        let sprite = |name: &str, tint| Face::of(catalogue, AssetKind::Sprite, name, tint);
        let pictures = |kind| {
            catalogue
                .usable(kind)
                .map(|name| (name, Face::of(catalogue, kind, name, [1.0; 4])))
                .collect()
        };
        match self.folder {
            Folder::Textures => pictures(AssetKind::Texture),
            Folder::Sprites => pictures(AssetKind::Sprite),
            Folder::Things => {
                let mut kinds = Vec::from_iter(&rules.kinds);
                kinds.sort_by_key(|(_, kind)| match kind.role {
                    Role::Enemy(_) => 0,
                    Role::Pickup(_) => 1,
                    Role::Switch | Role::Talker => 2,
                    Role::Prop(_) => 3,
                });
                let kinds = kinds.into_iter();
                kinds
                    .filter_map(|(name, kind)| {
                        Some((name, sprite(kind.sprite.as_ref()?, theme::colour_of(kind.tint))))
                    })
                    .collect()
            }
            Folder::Effects => rules
                .effects
                .keys()
                .map(|name| (name, Face::Icon(Icon::Sparkles, naming::EMITTER)))
                .collect(),
            Folder::Sounds => catalogue
                .usable(AssetKind::Sound)
                .map(|name| (name, Face::Icon(Icon::Music, theme::GOOD)))
                .collect(),
            Folder::Levels => {
                let first = &desk.document.content().manifest.first_level;
                let face = |file| {
                    Face::Icon(if file == first { Icon::Star } else { Icon::Map }, theme::SELECTED)
                };
                catalogue.levels.iter().map(|file| (file, face(file))).collect()
            }
        }
    }

    fn card(&self, desk: &mut Desk<'_>, index: usize, face: Face, name: &String) {
        let ui = desk.ui;
        let piece = match self.folder {
            Folder::Things => Some(Piece::Thing(name.clone())),
            Folder::Sprites => Some(Piece::Decoration(name.clone())),
            Folder::Effects => Some(Piece::Emitter(name.clone())),
            _ => None,
        };
        let tool = piece.map(Tool::Place);
        let is_chosen = match self.folder {
            Folder::Textures => desk.hand.palette.texture() == name,
            Folder::Levels => desk.project.file() == *name,
            _ => tool.as_ref() == Some(&desk.hand.tool),
        };
        let is_clicked = form::card(ui, index, face, name, is_chosen);
        if ui.calc_text_size(name)[0] > form::CARD.x - 6.0 {
            tip(ui, name);
        }
        match (self.folder, tool) {
            (Folder::Levels, _)
                if !is_chosen
                    && ui.is_item_hovered()
                    && ui.is_mouse_double_clicked(MouseButton::Left) =>
            {
                desk.ask(Request::Leave(Departure::Open(desk.project.levels_folder().join(name))));
            }
            _ if !is_clicked => {}
            (_, Some(tool)) => {
                desk.hand.take_up(tool);
                desk.ask(Request::Show(raw::MAP));
            }
            (Folder::Sounds, _) => desk.ask(Request::Listen(name.clone())),
            (Folder::Textures, _) => {
                desk.hand.palette.set_texture(name);
                if !desk.hand.tool.paints() {
                    desk.hand.take_up(Tool::Paint);
                }
                desk.ask(Request::Show(raw::MAP));
            }
            _ => {}
        }
    }
}
