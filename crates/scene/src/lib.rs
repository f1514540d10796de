//! What one Twinray frame shows, as plain data (internal).
