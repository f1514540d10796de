//! Twinray's built-in demo and art (internal).
