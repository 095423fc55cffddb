//! The logs of three public bots, in the folder that `LINESMITH_SHARED` names.

use linesmith_import::Fit;
use linesmith_play::Judge;
use linesmith_sim::{Purpose, StreamKey};

use crate::{identified, named, weights};

#[test]
#[ignore = "needs the reference data"]
fn public_bots_are_found_with_the_weights_of_their_sources() {
    let folder = std::path::Path::new(&std::env::var("LINESMITH_SHARED").unwrap()).join("tune");
    let steering = [
        ("aggregate_height", -0.7),
        ("rows_cleared_squared", 4.0),
        ("holes", -1.7),
        ("bumpiness", -0.3),
        ("inner_well_depth", 0.2),
    ];
    let skipping = [
        ("rows_cleared", 0.22568649650722883),
        ("max_height_to_1_5", -0.08679520494876472),
        ("aggregate_height", -0.6152727732730796),
        ("height_range", 0.15842464424735841),
        ("holes", -0.15452215909537684),
        ("bumpiness", -0.021586109522043928),
    ];
    let least = [("max_height", -0.03), ("holes", -0.75), ("bumpiness", -0.09), ("holes_below_top", -3.0848e-4)];
    // The means are those of the bots' own games. One of `least`'s features shows in only two turns.
    for (name, ending, own, fit, mean) in [
        ("steering", "py", &steering[..], Fit::Exact, Some(22.3)),
        ("skipping", "js", &skipping, Fit::Exact, None),
        ("least", "java", &least, Fit::Partial, Some(96.6)),
    ] {
        let read = |ending: &str| std::fs::read_to_string(folder.join(name).with_extension(ending)).unwrap();
        let bot = identified(&read("jsonl"), Some((ending, &read(ending))));
        assert_eq!((bot.fit, weights(&bot)), (fit, named(own)));
        let measured = Judge::default().games(&bot.player, StreamKey::new(1, Purpose::Test), 2000, 100_000).unwrap();
        assert!(mean.is_none_or(|mean| (measured.lines.unwrap().mean / mean - 1.0f64).abs() < 0.25), "{name}");
    }
}
