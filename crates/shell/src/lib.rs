//! Twinray's window, input and choice of renderer (internal).
