//! The sounds. Each is a few [`instruments`](crate::instruments) laid out in time, and heard in a stone hall.

mod building;
mod combat;
mod rewards;
mod theme;
mod voices;

use crate::Generator;

pub(super) const ALL: &[Generator] = &[
    ("belfry_theme", theme::belfry_theme),
    ("bell", building::bell),
    ("bite", voices::bite),
    ("crypt_theme", theme::crypt_theme),
    ("death", voices::death),
    ("door_close", building::door_close),
    ("door_open", building::door_open),
    ("empty", combat::empty),
    ("explosion", combat::explosion),
    ("fireball", combat::fireball),
    ("guard_alert", voices::guard_alert),
    ("guard_death", voices::guard_death),
    ("guard_pain", voices::guard_pain),
    ("guard_shot", combat::guard_shot),
    ("heal", rewards::heal),
    ("hound_alert", voices::hound_alert),
    ("hound_death", voices::hound_death),
    ("hound_pain", voices::hound_pain),
    ("hurt", voices::hurt),
    ("keep_theme", theme::keep_theme),
    ("key", rewards::key),
    ("locked", building::locked),
    ("menu", rewards::menu),
    ("page", rewards::page),
    ("pickup", rewards::pickup),
    ("pistol", combat::pistol),
    ("portal", building::portal),
    ("push_wall", building::push_wall),
    ("sorcerer_alert", voices::sorcerer_alert),
    ("sorcerer_death", voices::sorcerer_death),
    ("switch", building::switch),
    ("sword", combat::sword),
    ("tally", rewards::tally),
    ("treasure", rewards::treasure),
    ("unlock", building::unlock),
    ("warden_alert", voices::warden_alert),
    ("warden_death", voices::warden_death),
];
