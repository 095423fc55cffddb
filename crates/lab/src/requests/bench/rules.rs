//! What each kind of rule and search costs, beside the papers' game.

use linesmith_play::{Player, SearchSettings};
use linesmith_sim::{Aim, KnownGame, Moves, RuleSettings};

use super::case::preset;
use crate::failure::Failure;

/// The label of the case that the others are compared with.
pub(super) const PLAIN: &str = "plain";

/// A player to time, with its games and the pieces in each, which come to a few tenths of a second.
pub(super) struct Variant {
    pub(super) label: &'static str,
    pub(super) player: Player,
    pub(super) size: (u64, u64),
}

/// `bcts` under each kind of rule, and the presets for the NES and versus.
pub(super) fn variants() -> Result<Vec<Variant>, Failure> {
    let papers = RuleSettings::default;
    let greedy = SearchSettings::default;
    let keys = || papers().moves(Moves::Keys);
    let lookahead = || greedy().lookahead(true);
    let changes = [
        (PLAIN, papers(), greedy(), (512, 2000)),
        ("hold", papers().hold(true), greedy(), (512, 1000)),
        ("keys", keys(), greedy(), (512, 1000)),
        ("taps", papers().game(KnownGame::Nes), greedy().lookahead(false), (512, 500)),
        ("lookahead", papers(), lookahead(), (128, 500)),
        ("lookahead, keys", keys(), lookahead(), (128, 250)),
        ("lookahead, hold", papers().hold(true), lookahead(), (128, 125)),
        ("beam 16/3", papers().preview(2), greedy().beam_width(16).beam_depth(3), (128, 250)),
    ];
    let bcts = preset("bcts")?;
    let mut variants = Vec::new();
    for (label, rules, search, size) in changes {
        variants.push(Variant { label, player: bcts.adjusted(&rules, &search)?, size });
    }
    variants.push(Variant { label: "the preset nes-fast", player: preset("nes-fast")?, size: (256, 100) });
    variants.push(Variant { label: "the preset nes", player: preset("nes")?, size: (32, 50) });
    for (label, rules, size) in [
        ("nes-fast, reaction 18", papers().reaction(18), (32, 50)),
        ("nes-fast, DAS", papers().das(true), (32, 100)),
        ("nes-fast, DAS, reaction 18", papers().das(true).reaction(18), (8, 50)),
    ] {
        variants.push(Variant { label, player: preset("nes-fast")?.adjusted(&rules, &greedy())?, size });
    }
    // One search under each game of versus. Alone, it lasts the whole game.
    for (label, game) in [
        ("versus, guideline", KnownGame::Guideline),
        ("versus, jstris", KnownGame::Jstris),
        ("versus, tetrio", KnownGame::Tetrio),
    ] {
        let player = preset("versus")?.adjusted(&papers().game(game).preview(5).aim(Aim::Attack), &greedy())?;
        variants.push(Variant { label, player, size: (2, 100) });
    }
    Ok(variants)
}
