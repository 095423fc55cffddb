//! Rules, their settings, random streams and the supply of pieces.

use std::fmt::{Debug, Display};
use std::sync::Arc;

use linesmith_sim::{
    Aim, Error, Kicks, Moves, Overflow, Piece, Purpose, Randomizer, RuleSettings, Rules, Size, Stream, StreamKey,
    Supply,
};

implements!(Rules, RuleSettings, Randomizer: Debug + Clone + PartialEq + Send + Sync);
implements!(Rules, RuleSettings, Supply: Default);
implements!(Rules: Display);
implements!(RuleSettings: for<'a> From<&'a Rules>);
implements!(Purpose, StreamKey, Supply: Debug + Copy + Eq + Send + Sync);
implements!(Stream: Debug + Clone + Send + Sync);

const _: fn(Size) -> Rules = Rules::reference;
const _: fn(&Rules) -> Size = Rules::size;
const _: fn(&Rules) -> &Randomizer = Rules::randomizer;
const _: fn(&Rules) -> u32 = Rules::preview;
const _: fn(&Rules) -> bool = Rules::hold;
const _: fn(&Rules) -> Moves = Rules::moves;
const _: fn(&Rules) -> Kicks = Rules::kicks;
const _: fn(&Rules) -> Overflow = Rules::overflow;
const _: fn(&Rules) -> Aim = Rules::aim;
const _: fn(&Rules, u32) -> u32 = Rules::points;
const _: fn(&Rules) -> Option<u64> = Rules::length;
const _: fn([f64; 7]) -> Randomizer = Randomizer::Odds;
const _: fn(Arc<[Piece]>) -> Randomizer = Randomizer::Sequence;

const _: fn(&RuleSettings, &Rules) -> Result<Rules, Error> = RuleSettings::apply;
fields!(RuleSettings {
    board: Option<Size>,
    pieces: Option<String>,
    odds: Option<String>,
    sequence: Option<String>,
    preview: Option<u32>,
    hold: Option<bool>,
    moves: Option<Moves>,
    kicks: Option<Kicks>,
    overflow: Option<Overflow>,
    aim: Option<Aim>,
    points: Option<String>,
    length: Option<u64>,
});

const _: fn(u64, Purpose) -> StreamKey = StreamKey::new;
const _: fn(StreamKey, u64) -> StreamKey = StreamKey::child;
const _: fn(StreamKey) -> u64 = StreamKey::number;
const _: fn(StreamKey) -> Stream = StreamKey::stream;
const _: fn(&mut Stream, usize) -> usize = Stream::below;
const _: fn(&mut Stream) -> f64 = Stream::unit;

const _: fn(&Rules, &mut Stream) -> Supply = Supply::new;
const _: [fn(&mut Supply, &Rules, &mut Stream) -> Option<Piece>; 2] = [Supply::next, Supply::guess];
const _: fn(&mut Supply, Option<Piece>, &Rules) -> Option<Piece> = Supply::next_after_drawing;
const _: fn(&Supply) -> Option<Piece> = Supply::held;
const _: fn(&mut Supply, Piece) -> Option<Piece> = Supply::hold;

fn rules(settings: &str) -> Result<Rules, Error> {
    round_trip!(RuleSettings, settings).apply(&Rules::default())
}

fn stream() -> Stream {
    StreamKey::new(1, Purpose::Evaluation).stream()
}

#[test]
fn rules_keep_their_names() {
    assert_names!(Moves: Drop = "drop", Keys = "keys");
    assert_names!(Kicks: Srs = "srs", None = "none", Shifts = "shifts");
    assert_names!(Overflow: Fatal = "fatal", ClearFirst = "clear-first");
    assert_names!(Aim: Lines = "lines", Points = "points");
}

#[test]
fn the_default_rules_are_the_papers() {
    let rules = Rules::default();
    assert_eq!(rules, Rules::reference(Size::STANDARD));
    assert_eq!(*rules.randomizer(), Randomizer::Uniform);
    assert_eq!((rules.preview(), rules.hold(), rules.length()), (0, false, None));
    assert_eq!((rules.moves(), rules.kicks()), (Moves::Drop, Kicks::Srs));
    assert_eq!((rules.overflow(), rules.aim()), (Overflow::Fatal, Aim::Lines));
    assert_eq!([0, 1, 2, 3, 4].map(|lines| rules.points(lines)), [0, 40, 100, 300, 1200]);
}

#[test]
fn settings_make_rules_and_come_back_from_them() {
    let rules = rules(
        r#"{"board": "6x8", "pieces": "bag", "preview": 6, "hold": true, "moves": "keys", "kicks": "none",
            "overflow": "clear-first", "aim": "points", "points": "1,3,6,10", "length": 50}"#,
    )
    .unwrap();
    assert_eq!(rules.size(), Size::new(6, 8).unwrap());
    assert_eq!(*rules.randomizer(), Randomizer::Bag);
    assert_eq!((rules.preview(), rules.hold(), rules.length()), (6, true, Some(50)));
    assert_eq!((rules.kicks(), rules.overflow(), rules.points(3)), (Kicks::None, Overflow::ClearFirst, 6));
    assert_eq!(RuleSettings::from(&rules).apply(&Rules::default()), Ok(rules));
}

#[test]
fn a_detail_implies_its_rule() {
    assert_eq!(rules(r#"{"kicks": "shifts"}"#).unwrap().moves(), Moves::Keys);
    let for_points = rules(r#"{"points": "guideline"}"#).unwrap();
    assert_eq!((for_points.aim(), for_points.length(), for_points.points(4)), (Aim::Points, Some(1000), 800));
    for (settings, randomizer) in [
        (r#"{"odds": "I=1,S=3"}"#, Randomizer::Odds([1.0, 0.0, 0.0, 0.0, 3.0, 0.0, 0.0])),
        (r#"{"sequence": "it"}"#, Randomizer::Sequence([Piece::I, Piece::T].into())),
        (r#"{"pieces": "nes"}"#, Randomizer::Nes),
        (r#"{"pieces": "7-bag"}"#, Randomizer::Bag),
        (r#"{"pieces": "random"}"#, Randomizer::Uniform),
    ] {
        assert_eq!(*rules(settings).unwrap().randomizer(), randomizer);
    }
}

#[test]
fn bad_settings_give_the_released_errors() {
    for settings in [r#"{"preview": 1000}"#, r#"{"length": 0}"#, r#"{"pieces": "?"}"#, r#"{"odds": "I=0"}"#] {
        assert!(matches!(rules(settings), Err(Error::Rule(_))), "{settings}");
    }
    for settings in [r#"{"moves": "drop", "kicks": "srs"}"#, r#"{"pieces": "bag", "odds": "I=1"}"#] {
        assert!(matches!(rules(settings), Err(Error::Contradiction { .. })), "{settings}");
    }
    assert!(matches!(rules(r#"{"sequence": "I?"}"#), Err(Error::Syntax { .. })));
}

#[test]
fn a_key_names_one_repeatable_stream() {
    use Purpose::{Evaluation, Optimizer, Survey, Test, Training, Validation};
    let purposes = [Training, Validation, Test, Evaluation, Optimizer, Survey];
    assert_eq!(purposes.map(|purpose| purpose as u64), [1, 2, 3, 4, 5, 6]);

    let key = StreamKey::new(7, Training);
    assert_ne!(key, StreamKey::new(7, Test));
    assert_ne!(key.child(0), key.child(1));
    assert_eq!(round_trip!(StreamKey, &key.number().to_string()), key);
    assert_eq!(key.stream().unit(), key.stream().unit());
    assert!((0.0..1.0).contains(&key.stream().unit()));
    assert!(key.stream().below(3) < 3);
}

#[test]
fn a_bag_deals_all_seven_pieces() {
    let rules = rules(r#"{"pieces": "bag"}"#).unwrap();
    let mut stream = stream();
    let mut supply = Supply::new(&rules, &mut stream);
    let mut dealt = [(); 7].map(|()| supply.next(&rules, &mut stream).unwrap());
    dealt.sort();
    assert_eq!(dealt, Piece::ALL);
}

#[test]
fn a_supply_shows_previews_holds_a_piece_and_runs_out() {
    let rules = rules(r#"{"sequence": "IOT", "preview": 2}"#).unwrap();
    let mut stream = stream();
    let mut supply = Supply::new(&rules, &mut stream);
    let mut copy = supply;

    // The previews do not borrow the supply.
    let previews = supply.previews();
    assert_eq!(supply.next(&rules, &mut stream), Some(Piece::I));
    assert_eq!(previews.collect::<Vec<Piece>>(), [Piece::I, Piece::O]);
    assert_eq!([(); 3].map(|()| supply.next(&rules, &mut stream)), [Some(Piece::O), Some(Piece::T), None]);
    assert_eq!(supply.hold(Piece::S), None);
    assert_eq!(supply.hold(Piece::Z), Some(Piece::S));
    assert_eq!(supply.held(), Some(Piece::Z));

    assert!(copy.guess(&rules, &mut stream).is_some());
    assert_eq!(copy.next_after_drawing(Some(Piece::L), &rules), Some(Piece::I));
    assert_eq!(copy.previews().last(), Some(Piece::L));
}
