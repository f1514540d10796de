//! A game's theme: how its menus, its HUD and its screens look. No part of it changes how the game
//! plays. `docs/theme.md` shows each key.

use glam::IVec2;
use twinray_fixed::Rgb;

use crate::limits::MAX_HUD_OFFSET;
use crate::record::{Layout, Reference, record, words};

record! {
    /// The look of everything that the engine draws over the world.
    pub struct Theme as theme {
        /// The sprite that is the icon of the window and of an export. With none, the icon is
        /// icon.png in the game's folder, or else Twinray's own.
        icon: Option<String> = None, refers_to(Reference::Sprite), file_name();
        /// The colours of the menus, the HUD and the screens.
        colours: ThemeColours = ThemeColours::default(), partial(), layout(Layout::Sections);
        /// The title screen.
        title: TitleTheme = TitleTheme::default(), partial(), layout(Layout::Sections);
        /// The panel behind a menu.
        menu: PanelTheme = PanelTheme::new(80), partial(), layout(Layout::Sections);
        /// What is shown during play.
        hud: HudTheme = HudTheme::default(), partial(), layout(Layout::Sections);
        /// The mark in the middle of the first-person view.
        crosshair: Crosshair = Crosshair::default(), partial(), layout(Layout::Sections);
        /// The panel behind a dialog.
        dialog: PanelTheme = PanelTheme::new(90), partial(), layout(Layout::Sections);
        /// The screen that is shown when the player has died.
        death: DeathTheme = DeathTheme::default(), partial(), layout(Layout::Sections);
        /// The statistics at the end of a level.
        tally: TallyTheme = TallyTheme::default(), partial(), layout(Layout::Sections);
    }
}

record! {
    /// The colours that the menus, the HUD and the screens share.
    #[derive(Copy)]
    pub struct ThemeColours as colours {
        /// The colour of text and figures.
        text: Rgb = Rgb(0xf0_e8d4);
        /// The colour of labels, hints and choices that are not selected.
        faint: Rgb = Rgb(0xa8_a090);
        /// The colour of headings, and of whatever is selected.
        accent: Rgb = Rgb(0xff_cc58);
        /// The colour of the edges of panels, and of dividing lines.
        edge: Rgb = Rgb(0x98_7c50);
        /// The colour that fills panels.
        background: Rgb = Rgb(0x0a_0a10);
        /// The colour of low health, of enemies' health bars and of the direction of a hit.
        danger: Rgb = Rgb(0xff_4438);
        /// The colour that the screen's edges flash when the player is hurt.
        hurt_flash: Rgb = Rgb(0xc0_0808);
        /// The colour that the screen's edges flash when the player takes a pickup.
        pickup_flash: Rgb = Rgb(0xff_e090);
        /// The colour of walls on the automap.
        map_wall: Rgb = Rgb(0xc8_b894);
        /// The colour of floors on the automap.
        map_floor: Rgb = Rgb(0x2c_3448);
    }
}

record! {
    /// The look of the title screen.
    pub struct TitleTheme as title {
        /// The sprite that covers the screen. With none, the first level turns slowly there.
        picture: Option<String> = None, refers_to(Reference::Sprite), file_name();
        /// The sprite that is shown in place of the game's title.
        logo: Option<String> = None, refers_to(Reference::Sprite), file_name();
        /// The sound that loops. With none, the first level's music plays.
        music: Option<String> = None, refers_to(Reference::Sound), file_name();
    }
}

record! {
    /// The look of a panel: a rectangle behind some text.
    pub struct PanelTheme as panel {
        /// The sprite that is drawn in place of a plain panel. It is drawn as a nine-slice: its
        /// corners keep their size, and its edges and its middle are stretched.
        frame: Option<String> = None, refers_to(Reference::Sprite), file_name();
        /// The opacity of a plain panel.
        opacity: u32 = 100, range(0..=100), unit("%"), shown_if(panel.frame.is_none());
    }
}

impl PanelTheme {
    fn new(opacity: u32) -> Self {
        Self { frame: None, opacity }
    }
}

record! {
    /// The look and the layout of the HUD.
    pub struct HudTheme as hud {
        /// The panel behind each element, and behind a toast.
        panel: PanelTheme = PanelTheme::new(60), flatten();
        /// Whether the use key is shown when a door, a switch or a talker is in reach. A push wall
        /// never shows it.
        use_hint: bool = true;
        /// Whether an arrow shows where a hit came from.
        hit_direction: bool = true;
        /// The sprite that is shown for a key, in place of the built-in icon. It is tinted with the
        /// key's colour, so draw it in white.
        key_icon: Option<String> = None, refers_to(Reference::Sprite), file_name();
        /// The player's health.
        health: HudMeter = HudMeter::new(HudPlace::BottomLeft, Rgb(0xff_4438)), partial();
        /// The rounds of the weapon in hand.
        ammo: HudMeter = HudMeter::new(HudPlace::BottomRight, Rgb(0xe8_b870)), partial();
        /// The score.
        score: HudMeter = HudMeter::new(HudPlace::TopLeft, Rgb(0xff_cc58)), partial();
        /// The name of the weapon in hand, and the slots that are filled.
        weapon: HudElement = HudElement::at(HudPlace::BottomRight), partial();
        /// The keys that the player has.
        keys: HudElement = HudElement::at(HudPlace::BottomLeft), partial();
        /// The items that the player carries.
        items: HudElement = HudElement::at(HudPlace::TopLeft), partial();
    }
}

record! {
    /// The position of one element of the HUD.
    #[derive(Copy)]
    pub struct HudElement as element {
        /// The corner or the edge that it is at. Elements in the same place are stacked.
        place: HudPlace = HudPlace::TopLeft;
        /// How far it is moved to the right and down from there. The screen is at least 320 by 240
        /// of these pixels.
        offset: IVec2 = IVec2::ZERO, range(-MAX_HUD_OFFSET..=MAX_HUD_OFFSET), unit("pixels");
    }
}

impl HudElement {
    fn at(place: HudPlace) -> Self {
        Self { place, offset: IVec2::ZERO }
    }
}

record! {
    /// An element of the HUD that has an icon and a number.
    pub struct HudMeter as meter {
        /// Its position.
        element: HudElement = HudElement::default(), flatten();
        /// The sprite that is shown in place of the built-in icon.
        icon: Option<String> = None, refers_to(Reference::Sprite), file_name();
        /// The colour of its bar, and of the built-in icon.
        colour: Rgb = Rgb::WHITE;
    }
}

impl HudMeter {
    fn new(place: HudPlace, colour: Rgb) -> Self {
        Self { element: HudElement::at(place), icon: None, colour }
    }
}

/// A corner or an edge of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its own name")]
pub enum HudPlace {
    TopLeft,
    Top,
    TopRight,
    BottomLeft,
    Bottom,
    BottomRight,
    /// Nowhere.
    Hidden,
}

words!(HudPlace {
    "top_left": TopLeft,
    "top": Top,
    "top_right": TopRight,
    "bottom_left": BottomLeft,
    "bottom": Bottom,
    "bottom_right": BottomRight,
    "hidden": Hidden,
});

record! {
    /// The look of the crosshair.
    pub struct Crosshair as crosshair {
        /// The sprite that is shown in place of a shape.
        picture: Option<String> = None, refers_to(Reference::Sprite), file_name();
        /// Its shape.
        shape: CrosshairShape = CrosshairShape::Cross, shown_if(crosshair.picture.is_none());
        /// The colour of the shape, which also has a dark outline.
        colour: Rgb = Rgb::WHITE, shown_if(crosshair.picture.is_none());
        /// Its width and height.
        size: i32 = 15, range(3..=64), unit("pixels");
    }
}

/// A built-in crosshair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrosshairShape {
    /// Four lines around a dot. They spread as the weapon fires.
    Cross,
    /// A small disc.
    Dot,
    /// Nothing.
    Hidden,
}

words!(CrosshairShape { "cross": Cross, "dot": Dot, "hidden": Hidden, });

record! {
    /// The look of the death screen.
    pub struct DeathTheme as death {
        /// The sprite that covers the screen. With none, the world shows.
        picture: Option<String> = None, refers_to(Reference::Sprite), file_name();
        /// The colour that the world is multiplied by.
        tint: Rgb = Rgb(0xe0_6058), shown_if(death.picture.is_none());
        /// The sound that loops. With none, the level's music goes on.
        music: Option<String> = None, refers_to(Reference::Sound), file_name();
    }
}

record! {
    /// The look of the tally.
    pub struct TallyTheme as tally {
        /// The sprite that covers the screen. With none, the world shows.
        picture: Option<String> = None, refers_to(Reference::Sprite), file_name();
        /// The panel behind the figures.
        panel: PanelTheme = PanelTheme::new(92), flatten();
        /// The sound that loops. With none, the level's music goes on.
        music: Option<String> = None, refers_to(Reference::Sound), file_name();
        /// Whether it has a row for the time.
        shows_time: bool = true;
        /// Whether it has a row for the score.
        shows_score: bool = true;
    }
}
