//! Twinray's SIMD and multi-threaded renderer (internal).
