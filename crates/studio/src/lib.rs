//! The editor for Twinray's games.
