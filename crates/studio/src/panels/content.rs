//! The content browser: a card for each texture, thing, sprite, effect, prefab, ready-made trigger, sound
//! and level.

use imgui::{MouseButton, StyleVar};
use lucide_icons::Icon;
use twinray_formats::AssetKind;
use twinray_level::ThingRole;

use super::content_menu::ContentMenu;
use super::{PanelContext, labels, prefabs};
use crate::controls::{self, CardFace};
use crate::document::{Edit, ReadyMade};
use crate::project::{ContentId, ContentKind};
use crate::request::{AfterClose, FileRequest, Request};
use crate::tools::{Placeable, Tool};
use crate::widgets::{note, tooltip};
use crate::{panel_names, theme};

/// A category of the content browser.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Category {
    #[default]
    Textures,
    Things,
    Sprites,
    Effects,
    Prefabs,
    Triggers,
    Sounds,
    Fonts,
    Levels,
}

impl Category {
    /// The kind of file that its cards are, if they are files.
    fn kind(self) -> Option<ContentKind> {
        match self {
            Self::Textures => Some(ContentKind::TEXTURE),
            Self::Sprites => Some(ContentKind::SPRITE),
            Self::Sounds => Some(ContentKind::SOUND),
            Self::Fonts => Some(ContentKind::Font),
            Self::Levels => Some(ContentKind::Level),
            _ => None,
        }
    }
}

const IMPORT_HELP: &str = "Adds pictures, sounds and fonts to the game, or all those in a folder. You can also drop them on the window. A picture becomes a sprite while Things, Sprites or Effects is open, and otherwise a texture.";

/// Each category with its icon, its name and its hint.
const CATEGORIES: [(Category, Icon, &str, &str); 9] = [
    (Category::Textures, Icon::BrickWall, "Textures", "Click one to paint with it."),
    (Category::Things, Icon::Skull, "Things", "Click one, then click the map."),
    (Category::Sprites, Icon::Image, "Sprites", "Click one to place it as a decoration."),
    (Category::Effects, Icon::Sparkles, "Effects", "Click one to place an emitter."),
    (
        Category::Prefabs,
        labels::PREFAB_ICON,
        "Prefabs",
        "Click one to place it. Ctrl+G makes one of the selection.",
    ),
    (Category::Triggers, Icon::Zap, "Triggers", "Click one, then click the map."),
    (Category::Sounds, Icon::Volume2, "Sounds", "Click one to hear it."),
    (Category::Fonts, Icon::Type, "Fonts", "Click one to show the game's text in it."),
    (Category::Levels, Icon::Map, "Levels", "Double-click one to open it."),
];

/// The content browser's state.
#[derive(Default)]
pub(crate) struct ContentBrowser {
    category: Category,
    filter: String,
    menu: ContentMenu,
}

impl ContentBrowser {
    /// What an image that is imported now becomes.
    pub(crate) fn image_kind(&self) -> ContentKind {
        match self.category {
            Category::Things | Category::Sprites | Category::Effects => ContentKind::SPRITE,
            Category::Fonts => ContentKind::Font,
            _ => ContentKind::TEXTURE,
        }
    }

    /// Shows the assets that have been `added`. One alone is filtered for.
    pub(crate) fn reveal(&mut self, added: &[ContentId]) {
        let shows = |category: Category| added.iter().any(|id| Some(id.kind) == category.kind());
        let mut categories = [self.category].into_iter().chain(CATEGORIES.map(|it| it.0));
        self.category = categories.find(|&it| shows(it)).unwrap_or(self.category);
        self.filter = if let [one] = added { one.name.clone() } else { String::new() };
    }

    pub(super) fn show(&mut self, ctx: &mut PanelContext<'_>) {
        let ui = ctx.ui;
        ui.child_window("folders").size([112.0, 0.0]).build(|| {
            // In a low panel the lines close up, so that all are in sight.
            let [across, down] = ui.clone_style().item_spacing;
            let each = ui.content_region_avail()[1] / CATEGORIES.len() as f32;
            let gap = (each - ui.text_line_height()).floor().clamp(0.0, down);
            let _spacing = ui.push_style_var(StyleVar::ItemSpacing([across, gap]));
            for (category, icon, name, _) in CATEGORIES {
                let _id = ui.push_id(name);
                if controls::entry(ui, icon, name, category == self.category) {
                    (self.category, self.filter) = (category, String::new());
                }
            }
        });
        ui.same_line();
        let _group = ui.begin_group();
        for (icon, label, is_folder) in
            [(Icon::Upload, "Import…", false), (Icon::FolderOpen, "Folder…", true)]
        {
            if ui.button(controls::captioned(icon, label)) {
                ctx.request(Request::Files(FileRequest::Choose { is_folder }));
            }
            tooltip(ui, IMPORT_HELP);
            ui.same_line();
        }
        ui.set_next_item_width(180.0);
        ui.input_text("##filter", &mut self.filter).hint("Search").build();
        ui.same_line();
        let more = match self.category.kind() {
            Some(ContentKind::TEXTURE | ContentKind::SPRITE) => {
                " Right-click to edit, rename, replace or delete."
            }
            Some(_) => " Right-click to rename, replace or delete.",
            None => "",
        };
        ui.text_disabled(format!("{}{more}", CATEGORIES[self.category as usize].3));
        let _id = ui.push_id(CATEGORIES[self.category as usize].2);
        let Some(_cards) = ui.child_window("cards").begin() else { return };
        let (wanted, mut cards) = (self.filter.trim().to_lowercase(), self.cards(ctx));
        cards.retain(|(name, _)| name.to_lowercase().contains(&wanted));
        if cards.is_empty() {
            note(ui, if ctx.catalogue.is_reading() { "Reading…" } else { "Nothing here" });
        }
        for (index, (name, face)) in cards.into_iter().enumerate() {
            self.card(ctx, index, face, name);
        }
        self.menu.show(ctx);
    }

    fn cards<'a>(&self, ctx: &PanelContext<'a>) -> Vec<(&'a str, CardFace)> {
        let (catalogue, rules) = (ctx.catalogue, ctx.rules());
        let sprite = |name: &str, tint| CardFace::of(catalogue, AssetKind::Sprite, name, tint);
        let images = |kind| {
            catalogue
                .usable(kind)
                .map(|name| (name, CardFace::of(catalogue, kind, name, [1.0; 4])))
                .collect()
        };
        let cards: Vec<(&String, CardFace)> = match self.category {
            Category::Triggers => {
                let card = |it: ReadyMade| (it.label(), CardFace::Icon(Icon::Zap, labels::TRIGGER));
                return ReadyMade::ALL.map(card).into();
            }
            Category::Textures => images(AssetKind::Texture),
            Category::Sprites => images(AssetKind::Sprite),
            Category::Things => {
                let mut kinds = Vec::from_iter(&rules.kinds);
                kinds.sort_by_key(|(_, kind)| match kind.role {
                    ThingRole::Enemy(_) => 0,
                    ThingRole::Pickup(_) => 1,
                    ThingRole::Switch | ThingRole::Talker => 2,
                    ThingRole::Prop(_) => 3,
                });
                let kinds = kinds.into_iter();
                kinds
                    .filter_map(|(name, kind)| {
                        Some((name, sprite(kind.sprite.as_ref()?, theme::colour_of(kind.tint))))
                    })
                    .collect()
            }
            Category::Effects => rules
                .effects
                .keys()
                .map(|name| (name, CardFace::Icon(Icon::Sparkles, labels::EMITTER)))
                .collect(),
            Category::Prefabs => {
                rules.prefabs.keys().map(|name| (name, prefabs::card_face(ctx, name))).collect()
            }
            Category::Sounds => catalogue
                .usable(AssetKind::Sound)
                .map(|name| (name, CardFace::Icon(Icon::Music, theme::GOOD)))
                .collect(),
            Category::Fonts => {
                let face = CardFace::Icon(Icon::Type, theme::TEXT);
                catalogue.fonts.iter().map(|file| (file, face)).collect()
            }
            Category::Levels => {
                let first = &ctx.document.content().manifest.first_level;
                let face = |file| {
                    CardFace::Icon(
                        if file == first { Icon::Star } else { Icon::Map },
                        theme::SELECTED,
                    )
                };
                catalogue.levels.iter().map(|file| (file, face(file))).collect()
            }
        };
        cards.into_iter().map(|(name, face)| (name.as_str(), face)).collect()
    }

    fn card(&mut self, ctx: &mut PanelContext<'_>, index: usize, face: CardFace, name: &str) {
        let ui = ctx.ui;
        let placeable = match self.category {
            Category::Things => Some(Placeable::Thing(name.into())),
            Category::Sprites => Some(Placeable::Decoration(name.into())),
            Category::Effects => Some(Placeable::Emitter(name.into())),
            Category::Prefabs => Some(Placeable::Instance(name.into())),
            Category::Triggers => {
                ReadyMade::ALL.into_iter().find(|it| it.label() == name).map(Placeable::ReadyMade)
            }
            _ => None,
        };
        let tool = placeable.map(Tool::Place);
        let is_selected = match self.category {
            Category::Textures => ctx.tools.palette.texture() == name,
            Category::Fonts => ctx.rules().font.text.file.as_deref() == Some(name),
            Category::Levels => ctx.project.file() == name,
            _ => tool.as_ref() == Some(&ctx.tools.tool),
        };
        let is_clicked = controls::card(ui, index, face, name, is_selected);
        self.menu.watch(ctx, || Some(ContentId::new(self.category.kind()?, name)));
        if let Some(Tool::Place(Placeable::ReadyMade(ready_made))) = tool {
            tooltip(ui, ready_made.help());
        } else if ui.calc_text_size(name)[0] > controls::CARD.x - 6.0 {
            tooltip(ui, name);
        }
        match (self.category, tool) {
            (Category::Levels, _)
                if !is_selected
                    && ui.is_item_hovered()
                    && ui.is_mouse_double_clicked(MouseButton::Left) =>
            {
                ctx.request(Request::Close(AfterClose::Open(
                    ctx.project.levels_folder().join(name),
                )));
            }
            _ if !is_clicked => {}
            (_, Some(tool)) => {
                ctx.tools.set_tool(tool);
                ctx.request(Request::ShowPanel(panel_names::MAP));
            }
            (Category::Sounds, _) => ctx.request(Request::PlaySound(name.into())),
            (Category::Fonts, _) => {
                let mut rules = ctx.rules().clone();
                rules.font.text.file = Some(name.into());
                ctx.edit(Edit::Rules(rules.into(), Vec::new()));
            }
            (Category::Textures, _) => {
                ctx.tools.palette.set_texture(name);
                if !ctx.tools.tool.paints() {
                    ctx.tools.set_tool(Tool::Paint);
                }
                ctx.request(Request::ShowPanel(panel_names::MAP));
            }
            _ => {}
        }
    }
}
