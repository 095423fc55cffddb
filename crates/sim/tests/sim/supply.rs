//! Each randomizer against the frequencies that its definition gives.

use linesmith_sim::{Piece, Purpose, Rules, StreamKey, Supply};

use crate::{papers, rules};

fn deal(rules: &Rules, count: usize) -> Vec<Piece> {
    let mut stream = StreamKey::new(1, Purpose::Evaluation).stream();
    let mut supply = Supply::new(rules, &mut stream);
    (0..count).map_while(|_| supply.next(rules, &mut stream)).collect()
}

const DRAWS: usize = 700_000;

fn assert_rate(hits: usize, chance: f64) {
    let deviation = (DRAWS as f64 * chance * (1.0 - chance)).sqrt();
    assert!((hits as f64 - DRAWS as f64 * chance).abs() <= 4.0 * deviation, "{hits} hits at chance {chance}");
}

fn assert_shares(pieces: &[Piece], shares: [f64; 7]) {
    for (piece, share) in Piece::ALL.into_iter().zip(shares) {
        assert_rate(pieces.iter().filter(|&&dealt| dealt == piece).count(), share);
    }
}

fn repeats(pieces: &[Piece]) -> usize {
    pieces.windows(2).filter(|pair| pair[0] == pair[1]).count()
}

#[test]
fn uniform_pieces_are_equally_likely_and_repeat_one_time_in_seven() {
    let pieces = deal(&Rules::default(), DRAWS);
    assert_shares(&pieces, [1.0 / 7.0; 7]);
    assert_rate(repeats(&pieces), 1.0 / 7.0);
}

/// The console rolls one of eight. On the spare face or a repeat it rolls again, adds the last piece's
/// orientation number, and takes the remainder by seven.
fn consoles_chance(last: usize, next: usize) -> f64 {
    const ORIENTATIONS: [usize; 7] = [2, 7, 8, 10, 11, 14, 18];
    let rolls = (0..8).flat_map(|first| (0..8).map(move |second| (first, second)));
    let dealt = |(first, second)| if first == 7 || first == last { (second + ORIENTATIONS[last]) % 7 } else { first };
    rolls.filter(|&rolls| dealt(rolls) == next).count() as f64 / 64.0
}

#[test]
fn nes_pieces_follow_each_other_as_on_the_console() {
    let order = Piece::parse_sequence("TJZOSLI").unwrap();
    let pieces = deal(&rules(papers().pieces("NES".into())), 8 * DRAWS);
    for (row, last) in order.iter().enumerate() {
        let after: Vec<Piece> = pieces.windows(2).filter(|pair| pair[0] == *last).map(|pair| pair[1]).collect();
        for (column, next) in order.iter().enumerate() {
            assert_rate(after[..DRAWS].iter().filter(|&piece| piece == next).count(), consoles_chance(row, column));
        }
    }
}

#[test]
fn every_bag_holds_each_piece_once_in_a_random_order() {
    let pieces = deal(&rules(papers().pieces("7-bag".into())), 7 * DRAWS);
    for bag in pieces.chunks(7) {
        assert!(Piece::ALL.iter().all(|piece| bag.contains(piece)));
    }
    for place in 0..7 {
        assert_shares(&pieces[place..].iter().copied().step_by(7).collect::<Vec<_>>(), [1.0 / 7.0; 7]);
    }
}

#[test]
fn odds_are_followed_and_pieces_left_out_never_come() {
    let pieces = deal(&rules(papers().odds("I=1, s=3, Z:4".into())), DRAWS);
    assert_shares(&pieces, [0.125, 0.0, 0.0, 0.5, 0.375, 0.0, 0.0]);
}

#[test]
fn a_fixed_sequence_is_dealt_whole_whatever_the_preview() {
    for preview in 0..=6 {
        let rules = rules(papers().sequence("t s\nZ,I".into()).preview(preview));
        assert_eq!(deal(&rules, 99), [Piece::T, Piece::S, Piece::Z, Piece::I]);
    }
}

#[test]
fn previews_are_the_pieces_that_come_next() {
    let rules = rules(papers().preview(6));
    let mut stream = StreamKey::new(2, Purpose::Evaluation).stream();
    let mut supply = Supply::new(&rules, &mut stream);
    let shown: Vec<Piece> = supply.previews().collect();
    let dealt: Vec<Piece> = (0..6).map(|_| supply.next(&rules, &mut stream).unwrap()).collect();
    assert_eq!(shown, dealt);
    assert_eq!(deal(&rules, 50), deal(&Rules::default(), 50));
}

#[test]
fn a_players_chances_for_the_next_piece_are_the_randomizers() {
    let order = Piece::parse_sequence("TJZOSLI").unwrap();
    let mut stream = StreamKey::new(3, Purpose::Evaluation).stream();
    let nes = rules(papers().pieces("nes".into()));
    let mut supply = Supply::new(&nes, &mut stream);
    for _ in 0..40 {
        let dealt = supply.next(&nes, &mut stream);
        let last = order.iter().position(|&piece| Some(piece) == dealt).unwrap();
        assert!((0..7).all(|next| supply.chances(&nes)[order[next] as usize] == consoles_chance(last, next)));
    }

    let bag = rules(papers().pieces("bag".into()));
    let mut supply = Supply::new(&bag, &mut stream);
    let dealt: Vec<Piece> = (0..3).map(|_| supply.next(&bag, &mut stream).unwrap()).collect();
    assert_eq!(supply.chances(&bag), Piece::ALL.map(|piece| if dealt.contains(&piece) { 0.0 } else { 0.25 }));
}
