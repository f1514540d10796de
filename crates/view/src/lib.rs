//! Turns a Twinray level and a moment of play into a scene (internal).
