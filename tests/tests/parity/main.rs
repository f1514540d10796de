//! Every renderer equals the reference, the scenes are worth comparing, and a fault would be seen.

mod adapters;
mod agreement;
mod coverage;
mod faults;
mod games;
mod hashes;
mod wide;
