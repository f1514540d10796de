//! Twinray's scalar renderer, the specification of every pixel (internal).
