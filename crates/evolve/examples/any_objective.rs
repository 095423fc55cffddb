//! Trains something that is not Tetris: the angle and the speed that land a ball on a target, in a gusty wind.
//!
//! `cargo run --release -p linesmith-evolve --example any_objective`

use std::path::Path;

use linesmith_evolve::{Checkpoint, Error, Experiment, Monitor, Run, objective_fn};

const SETTINGS: &str = r#"
    objective = "throw"
    optimizer = "cma-es"
    generations = 30
    games = 8

    [start]
    degrees = 20
    speed = 30
"#;

fn main() -> Result<(), Error> {
    // Greater is better. Any randomness must come from the seed, so that runs repeat and resume exactly.
    let throw = objective_fn(|weights, seed| {
        let angle = weights[0].to_radians();
        let speed = weights[1];
        let wind = (seed % 100) as f64 / 50.0 - 1.0;
        let flight = 2.0 * speed * angle.sin() / 9.81;
        -((speed * angle.cos() + wind) * flight - 100.0).abs()
    });

    let folder = Path::new("checkpoints/throw");
    let mut run = if Checkpoint::exists(folder) {
        Run::open(folder)?
    } else {
        Run::create(folder, Experiment::parse(SETTINGS)?, &throw)?
    };
    let stop = run.train(&throw, &Monitor::default(), |_| {})?;
    println!("Stopped by {stop}: {:?}. The plots are in {}.", run.checkpoint().champion(), folder.display());
    Ok(())
}
