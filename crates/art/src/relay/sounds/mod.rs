//! The sounds. Each is a few [`synth`] voices and struck [`instruments`](crate::instruments) laid out
//! in time, and heard between steel walls.

mod combat;
mod interface;
mod machinery;
mod music;
mod robots;
mod synth;

use crate::Generator;

pub(super) const ALL: &[Generator] = &[
    ("alarm", machinery::alarm),
    ("boss_theme", music::boss_theme),
    ("checkpoint", interface::checkpoint),
    ("crawler_alert", robots::crawler_alert),
    ("crawler_bite", robots::crawler_bite),
    ("crawler_death", || robots::death(900.0, 0.4)),
    ("data_core", interface::data_core),
    ("death", combat::death),
    ("door_close", || machinery::door(&[210.0, 200.0, 170.0, 110.0], 1.0)),
    ("door_open", || machinery::door(&[110.0, 190.0, 220.0, 225.0], 0.35)),
    ("drone_alert", robots::drone_alert),
    ("drone_death", || robots::death(1500.0, 0.6)),
    ("drone_shot", || combat::enemy_shot(1.6)),
    ("empty", combat::empty),
    ("explosion", combat::explosion),
    ("heal", interface::heal),
    ("hurt", combat::hurt),
    ("impact", combat::impact),
    ("keycard", interface::keycard),
    ("lift", || machinery::motor(2.3, 82.0)),
    ("locked", interface::locked),
    ("menu", interface::menu),
    ("overseer_alert", robots::overseer_alert),
    ("overseer_death", robots::overseer_death),
    ("overseer_shot", || combat::enemy_shot(0.45)),
    ("page", interface::page),
    ("pickup", interface::pickup),
    ("pistol", combat::pistol),
    ("portal", machinery::portal),
    ("power_up", machinery::power_up),
    ("push_wall", || machinery::motor(1.2, 62.0)),
    ("robot_pain", robots::pain),
    ("scatter", combat::scatter),
    ("sentry_alert", robots::sentry_alert),
    ("sentry_death", || robots::death(420.0, 0.85)),
    ("sentry_shot", || combat::enemy_shot(0.85)),
    ("station_theme", music::station_theme),
    ("switch", machinery::switch),
    ("tally", interface::tally),
    ("title_theme", music::title_theme),
    ("unlock", interface::unlock),
];
