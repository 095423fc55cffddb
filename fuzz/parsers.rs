//! Feeds the parser that `PARSER` names: `PARSER=weights cargo fuzz run -O -a -s none parsers`.

#![no_main]

use std::sync::LazyLock;

use linesmith_formats::decode;
use linesmith_sim::{Board, Piece, Size};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match PARSER.as_str() {
        "weights" => _ = linesmith_play::Player::parse(&decode(bytes), &Default::default()),
        "named" => _ = linesmith_formats::parse_named(&decode(bytes)),
        // Without a slash, `from` cannot name a device.
        "experiment" => _ = linesmith_evolve::Experiment::parse(&decode(bytes).replace(['/', '\\'], "_")),
        "position" => _ = Board::parse(&decode(bytes), Size::STANDARD),
        "sequence" => _ = Piece::parse_sequence(&decode(bytes)),
        "record" => _ = decode(bytes).parse().map(|record: linesmith_contest::Record| record.replay().finish()),
        "checkpoint" => {
            // With a checksum that fits, or the fuzzer would never get past it.
            let mut bytes = bytes.to_vec();
            if bytes.len() >= 16 {
                let checksum = crc32fast::hash(&[&bytes[..12], &bytes[16..]].concat());
                bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
            }
            _ = linesmith_evolve::Checkpoint::decode(&bytes).map(|checkpoint| checkpoint.player());
        }
        _ => panic!("set PARSER to weights, named, experiment, position, sequence, record or checkpoint"),
    }
});
