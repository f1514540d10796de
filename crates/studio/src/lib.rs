//! The editor for Twinray's games.

pub mod widgets;
