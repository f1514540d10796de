//! Twinray's compute-shader renderer (internal).
