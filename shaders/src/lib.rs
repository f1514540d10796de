//! Twinray's WGSL shaders (internal).
