//! The program, as scripts run it.

#[cfg(unix)]
mod evaluator;
mod flags;
mod results;
mod statuses;
mod training;

/// The five pieces of this contest record score 20.
const RECORD: &str = "N,R3,D19,N,L1,D19,R1,N,L4,D19,N,R5,D18,N,C1,L2,D18";
