//! What events carry, when they are refused, and how they are appraised.

mod appraisals;
mod conditions;
mod details;
