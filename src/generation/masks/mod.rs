//! What the stages measure on the painted maps: borders, each terrain's weight, and distances from shores.

pub mod bank;
pub mod bleed;
pub mod coverage;
pub mod crumble;
mod meander;
mod outline;
mod rivers;
pub mod sculpting;
pub mod shares;
pub mod shore;
