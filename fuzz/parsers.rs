//! Feeds the parser that `PARSER` names: `PARSER=weights cargo fuzz run -O -a -s none parsers`.

#![no_main]

use std::sync::LazyLock;

use linesmith_formats::decode;
use linesmith_sim::{Board, Piece, Rules, Size};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match PARSER.as_str() {
        "weights" => {
            let mut options = linesmith_play::ReadOptions::default();
            if bytes.len() % 2 == 1 {
                options.features = Some("holes,_,bumpiness,rows_cleared".into());
                options.pick = Some(linesmith_formats::Pick::Best);
            }
            _ = linesmith_play::Player::from_text(&decode(bytes), &options);
        }
        "formula" => {
            // A formula a line, each of which can name the others. What is accepted is compiled and played.
            let lines = decode(bytes).lines().map(str::to_owned).collect::<Vec<_>>();
            let definitions: Vec<_> = ["a", "b", "holes"].map(String::from).into_iter().zip(lines).collect();
            let size = Size::new(5, 6).unwrap();
            match linesmith_features::Formulas::new(&definitions).and_then(|formulas| formulas.terms("a", size)) {
                Ok(terms) => {
                    let weights = linesmith_features::Weights::new([(terms[0].clone(), 1.0)]).unwrap();
                    let player = linesmith_play::Player::new(weights, Rules::reference(size)).unwrap();
                    linesmith_play::Bot::new(&player).explain(&Board::parse("XX..X\nX.XXX", size).unwrap(), Piece::T);
                }
                Err(error) => _ = error.to_string(),
            }
        }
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
        "log" => _ = linesmith_import::Log::read(&decode(bytes), &Default::default()),
        "source" => {
            let ending = ["py", "js", "lua", "txt"][bytes.len() % 4];
            if let Ok(source) = linesmith_import::Source::new(bytes.to_vec(), ending) {
                let changes = |factor: f64| source.literals().iter().map(|own| (own, factor * own.value)).collect::<Vec<_>>();
                assert_eq!(source.rewritten(&changes(1.0)), bytes);
                source.rewritten(&changes(-0.5));
            }
        }
        _ => panic!(
            "set PARSER to weights, formula, named, experiment, position, sequence, record, checkpoint, log or source"
        ),
    }
});
