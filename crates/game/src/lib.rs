//! Twinray's simulation (internal).
