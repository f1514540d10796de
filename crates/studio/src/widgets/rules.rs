//! The editor for a game's rules: a page for each table of `game.toml`.

use imgui::Ui;
use twinray_effects::{Effect, Emitter};
use twinray_fixed::{Fixed, Rgb};
use twinray_level::limits::{MAX_ENTRIES, MAX_SLOT};
use twinray_level::record::{Property, Reference, Reflect, Scope};
use twinray_level::{KeyKind, Kind, Pickup, Prefab, Rules, ThingRole, Weapon};

use super::button::{reset_button, tab_row};
use super::named_list::NamedList;
use super::particles::first_sprite;
use super::state::with_state;
use super::theme_editor::theme_editor;
use super::{Form, WidgetHost, effect_editor, label, note, prefab_editor, sheet_preview};
use crate::document::Renaming;

/// All of a game's rules, in what is left of the window. The entries of `built_in` keep their
/// names. The rules follow a rename or a deletion at once; levels must follow `renamings`.
pub fn rules_editor(
    ui: &Ui,
    host: &dyn WidgetHost,
    rules: &mut Rules,
    built_in: &Rules,
    renamings: &mut Vec<Renaming>,
) -> bool {
    let mut pages = Scope::default().properties(&mut Rules::default());
    // The first is chosen when a game is made, and the second follows the renaming of levels.
    pages.retain(|(page, _)| !["blank", "saved_names"].contains(&page.key));
    let page = with_state(ui, |selected: &mut usize| {
        tab_row(ui, selected, pages.iter().map(|(page, _)| (label(page.key), page.help)));
        pages[*selected].0
    });
    ui.separator();
    let (known, before, mut form) = (renamings.len(), rules.clone(), Form::new(ui, host));
    // The rules hold in every level, so they are offered the names of all.
    (form.rules, form.level) = (Some(&before), None);
    let changed = show_page(form, &page, rules, built_in, renamings);
    renamings[known..].iter().for_each(|renaming| renaming.follow(rules));
    changed
}

fn show_page(
    form: Form<'_>,
    page: &Property,
    rules: &mut Rules,
    built_in: &Rules,
    renamings: &mut Vec<Renaming>,
) -> bool {
    let Form { ui, host, .. } = form;
    let most = MAX_ENTRIES;
    match page.key {
        "player" => resettable(form, &mut rules.player, &built_in.player),
        "difficulty" => resettable(form, &mut rules.difficulties, &built_in.difficulties),
        "default_textures" => {
            resettable(form, &mut rules.default_textures, &built_in.default_textures)
        }
        "theme" => theme_editor(form, &mut rules.theme, &built_in.theme),
        "ammo" => {
            let mut limit = page.entry();
            (limit.key, limit.help) = ("limit", "The most rounds that the player can carry.");
            NamedList::new(Reference::Ammo, "ammo", most, &mut rules.ammo, &built_in.ammo).show(
                ui,
                renamings,
                || Some(50),
                |rounds| form.key(&limit, rounds),
            )
        }
        "keys" => {
            let fresh = KeyKind { label: "new key".into(), kept: true, ..KeyKind::default() };
            NamedList::new(Reference::Key, "key", most, &mut rules.keys, &built_in.keys).show(
                ui,
                renamings,
                || Some(fresh),
                |key| form.show(key),
            )
        }
        "weapons" => {
            let slot = (rules.weapons.len() + 1).min(MAX_SLOT.into()) as u8;
            let fresh = || {
                let sprite = first_sprite(host, "pistol_in_hand")?;
                Some(Weapon { sprite, slot, ..Weapon::named("New weapon") })
            };
            NamedList::new(Reference::Weapon, "weapon", most, &mut rules.weapons, &built_in.weapons)
                .show(ui, renamings, fresh, |weapon| {
                    sheet_preview(ui, host, &weapon.sprite, Rgb::WHITE);
                    form.show(weapon)
                })
        }
        "effects" => {
            let emitters = || Vec::from_iter(first_sprite(host, "spark").map(Emitter::new));
            let fresh = || Some(Effect { emitters: emitters() });
            NamedList::new(Reference::Effect, "effect", most, &mut rules.effects, &built_in.effects)
                .show(ui, renamings, fresh, |effect| effect_editor(ui, host, effect))
        }
        "prefabs" => {
            NamedList::new(Reference::Prefab, "prefab", most, &mut rules.prefabs, &built_in.prefabs)
                .show(
                    ui,
                    renamings,
                    || Some(Prefab::default()),
                    |prefab| {
                        note(
                            ui,
                            "To edit its parts, place it, select it and press Edit the prefab.",
                        );
                        prefab_editor(form, prefab)
                    },
                )
        }
        "font" => resettable(form, &mut rules.font, &built_in.font),
        "words" => resettable(form, &mut rules.words, &built_in.words),
        "triggers" => list_page(form, page, &mut rules.triggers),
        "ending" => list_page(form, page, &mut rules.ending),
        table => kinds(form, table, rules, built_in, renamings),
    }
}

/// Enemies, pickups and props share their names, so a name is free only if none of them has it.
fn kinds(
    form: Form<'_>,
    table: &str,
    rules: &mut Rules,
    built_in: &Rules,
    renamings: &mut Vec<Renaming>,
) -> bool {
    let Form { ui, host, .. } = form;
    let (noun, sprite, role, scale, radius) = match table {
        "enemies" => ("enemy", "guard", ThingRole::Enemy(Box::default()), Fixed(3 << 14), 16),
        "pickups" => ("pickup", "treasure", ThingRole::Pickup(Pickup::default()), Fixed::HALF, 0),
        "props" => ("prop", "barrel", ThingRole::Prop(None), Fixed(3 << 14), 16),
        _ => unreachable!("the table {table} of game.toml needs a page"),
    };
    let fresh = || Some(Kind { scale, radius, ..Kind::named(&first_sprite(host, sprite)?, role) });
    let is_listed =
        &|name: &str, kind: &Kind| kind.role.table() == table && !Kind::FIXED.contains(&name);
    let all = NamedList::new(Reference::Kind, noun, MAX_ENTRIES, &mut rules.kinds, &built_in.kinds);
    let known = renamings.len();
    let changed = NamedList { is_listed, ..all }.show(ui, renamings, fresh, |kind| {
        kind.sprite.iter().for_each(|sprite| sheet_preview(ui, host, sprite, kind.tint));
        form.show(kind)
    });
    // A new kind takes the sprite of its first real name, unless one has been chosen for it.
    if let [Renaming { from, to: Some(name), .. }] = &renamings[known..]
        && from.split('_').next() == Some(noun)
        && host.sheet(name).is_some()
        && let Some(kind) = rules.kinds.get_mut(name)
        && kind.sprite == first_sprite(host, sprite)
    {
        kind.sprite = Some(name.clone());
    }
    changed
}

/// A page for a list. Only a level's own trigger can wait for a switch by its index.
fn list_page(mut form: Form<'_>, page: &Property, list: &mut dyn Reflect) -> bool {
    form.excluded = "switch";
    form.ui.child_window("page").build(|| form.key(page, list)) == Some(true)
}

/// A page for one record, with a button that resets it.
fn resettable<T: Reflect + Clone + PartialEq>(form: Form<'_>, value: &mut T, built_in: &T) -> bool {
    let page = form.ui.child_window("page").build(|| {
        let changed = form.show(value);
        form.ui.separator();
        reset_button(form.ui, "Goes back to the built-in values.", value, built_in) || changed
    });
    page == Some(true)
}
