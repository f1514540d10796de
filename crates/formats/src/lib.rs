//! Reads Twinray's levels and pictures (internal).
