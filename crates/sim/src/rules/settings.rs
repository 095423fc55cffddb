//! Every rule, declared once. A row here gives the rule its field, flag, help, key and default.

use linesmith_settings::{Flag, Need, Settings, serialize_settings, settings};
use serde::{Deserialize, Serialize, Serializer};

use super::choices::{Aim, HalfTurns, Kicks, KnownGame, Moves, Overflow, Pivot, Reach, Rising, TapGaps};
use super::randomizer::Dealing;
use crate::Size;

/// The pieces in a game for points that has no other limit.
pub(super) const USUAL_LENGTH: u64 = 1000;
/// From this level on a piece falls a row in every frame. The console has no faster one.
pub const FASTEST_LEVEL: u32 = 29;
pub(super) const DOUBLE_GRAVITY_LEVEL: u32 = 39;
/// Ten seconds.
const MOST_FRAMES_TO_REACT: u32 = 600;
/// Where the NES's best players and bots start, and the lines that take them to level 29.
pub(super) const NES_LEVEL: u32 = 18;
const NES_LINES: u64 = 230;
pub(super) const USUAL_TAP_HZ: f64 = 10.0;
/// The taps a second of a player who holds keys, and the shifts a second of a held key.
pub(super) const TAP_HZ_WITH_DAS: f64 = 5.0;
pub(super) const DAS_HZ: f64 = 10.0;
const GUIDELINE_PREVIEW: u32 = 5;
/// About the pace of a good human player.
const USUAL_PPS: f64 = 2.0;
/// The table of combos that is a formula.
pub(super) const MULTIPLIER: &str = "multiplier";
/// The most rows in one entry of a table of attack.
pub(super) const MOST_ATTACK: u32 = 40;

settings! {
    /// Changes to a set of [`Rules`](crate::Rules). Each field is a flag and a key of experiment and weights files.
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    pub struct RuleSettings, filled as pub(crate) RuleValues {
        /// A whole set of rules: papers, nes, guideline, tetrio or jstris. A player of that game keeps its own.
        /// Single rules override it.
        game: KnownGame, flag Flag::taking("NAME");
        /// Columns and rows, from 4x4 to 16x28 [default: the player's, else 10x20].
        board: Size = Size::STANDARD, flag Flag::taking("WxH");
        /// How pieces are dealt: uniform, bag or nes.
        pieces: String = "uniform".into(), flag Flag::taking("KIND"), needs WholeGames;
        /// Deal pieces with these relative odds, as in I=1,O=1,S=3,Z=3. A piece that is left out never comes.
        odds: String, flag Flag::taking("ODDS"), needs WholeGames;
        /// Deal the piece letters in this file, then end the game. A key holds the letters themselves.
        sequence: String, flag Flag::FILE, needs WholeGames;
        /// Coming pieces on show, 0 to 6. A player without a search gets one that uses them.
        preview: u32 = 0, in 0..=6, flag Flag::taking("N"), needs SeveralPieces;
        /// Allow hold, once a piece.
        hold: bool = false, flag Flag::SWITCH, needs SeveralPieces;
        /// Placements allowed: drop (straight from above), keys (whatever the keys reach), taps (the same in
        /// time, as on the NES) or guideline (keys from above the board, with T-spins).
        moves: Moves = Moves::Drop, flag Flag::taking("KIND");
        /// What a blocked rotation tries: srs, srs-plus, none or shifts. Implies moves by keys.
        kicks: Kicks = Kicks::Srs, flag Flag::taking("KIND"), needs Rotation;
        /// Turns by 180 degrees, with the kicks of a game: none, tetrio or jstris [default: none].
        half_turns: HalfTurns, flag Flag::taking("KIND"), needs Guideline;
        /// Any piece that cannot move after its last turn has made a mini spin [default: false].
        all_spins: bool, flag Flag::SWITCH, needs Guideline;
        /// A piece appears in the second row above the board, and may lock up there. Only a blocked spawn loses
        /// [default: false].
        spawn_above: bool, flag Flag::SWITCH, needs Guideline;
        /// After a clear, a piece whose spawn is blocked appears as much higher as it needs [default: false].
        clutch: bool, flag Flag::SWITCH, needs Guideline & SeveralPieces;
        /// Taps a second, 1 to 60 [default: 10; with das 5]. Implies moves by taps.
        tap_hz: f64 = USUAL_TAP_HZ, in 1.0..=60.0, flag Flag::taking("N"), needs Taps;
        /// Frames between taps where 60 / tap_hz is not whole: alternating, which meets the rate, or equal, which rounds
        /// every gap up [default: alternating].
        tap_gaps: TapGaps = TapGaps::Alternating, flag Flag::taking("KIND"), needs Taps;
        /// Left and right can also be held, and then repeat as on the NES [default: false].
        das: bool, flag Flag::SWITCH, needs Taps;
        /// Frames from a spawn until the player can act on the preview. It starts each move without that [default: 0].
        reaction: u32, in 0..=MOST_FRAMES_TO_REACT, flag Flag::taking("FRAMES"), needs Taps & SeveralPieces;
        /// From level 39 a piece falls two rows in a frame, as in tournaments [default: false].
        double_gravity: bool, flag Flag::SWITCH, needs Taps;
        /// The level to start at, 0 to 29, or with double_gravity to 39. Levels rise as on the NES, multiply the points and set the gravity for taps
        /// [default: 18 with taps, else no levels].
        level: u32, in 0..=DOUBLE_GRAVITY_LEVEL, flag Flag::taking("N");
        /// A piece above the top row: fatal, clear-first, or with taps nes, which cuts it off [default: fatal; with taps, nes].
        overflow: Overflow = Overflow::Fatal, flag Flag::taking("KIND");
        /// With straight drops, also lose when the stack covers the place in the top rows where the next piece appears.
        block_out: bool = false, flag Flag::SWITCH, needs Drops & WholeGames;
        /// How a piece gets to a straight drop: above; steered, if it is turned and then shifted from where it appears;
        /// or tried, if the player may also choose a drop that it then cannot reach [default: above].
        reach: Reach, flag Flag::taking("KIND"), needs Drops;
        /// With block_out or a reach, the rows that a piece appears above the board's top rows, -4 to 4 [default: 0].
        spawn_row: i32, in -4..=4, flag Flag::taking("N"), needs Drops & Spawn;
        /// With block_out or a reach, the columns that it appears to the right of the middle, -8 to 8. Its place is then
        /// rounded to the left, so 0.5 rounds to the right [default: 0].
        spawn_column: f64, in -8.0..=8.0, flag Flag::taking("X"), needs Drops & Spawn;
        /// With block_out or a reach, T, J and L appear with their flat side up, as on the NES [default: false].
        spawn_flipped: bool, flag Flag::SWITCH, needs Drops & Spawn;
        /// With a reach, what a piece turns about: its top left corner, or its middle [default: corner].
        pivot: Pivot, flag Flag::taking("corner|middle"), needs Drops & Steering;
        /// With a reach, the rows that a piece falls for each turn or shift, 0 to 4 [default: 0].
        fall: f64, in 0.0..=4.0, flag Flag::taking("X"), needs Drops & Steering;
        /// What counts: lines, or points in a game of fixed length; in the game guideline also attack, or wins.
        aim: Aim = Aim::Lines, flag Flag::taking("AIM"), needs WholeGames;
        /// Points for 1 to 4 rows: nes, guideline, or a list like 1,3,6,10. Implies the points aim.
        points: String = "nes".into(), flag Flag::taking("TABLE"), needs Points & WholeGames;
        /// Pieces in a game for points or attack, and after which one for wins is drawn
        /// [default: 1000, unless its lines are limited].
        length: u64, in 1..=1_000_000_000, flag Flag::taking("N"), needs AnEnd & WholeGames;
        /// Lines after which a game for points ends. Implies the points aim [default: 230 in the game nes].
        lines: u64, in 1..=1_000_000_000, flag Flag::taking("N"), needs Points & WholeGames;
        /// Rows sent for a plain clear of 1 to 4 rows [default: 0,1,2,4].
        clear_attack: String = "0,1,2,4".into(), flag Flag::taking("TABLE"), needs Guideline;
        /// Rows sent for a mini that clears 1 to 3 [default: 0,1,2].
        mini_attack: String = "0,1,2".into(), flag Flag::taking("TABLE"), needs Guideline;
        /// Rows sent for a T-spin that clears 1 to 3 [default: 2,4,6].
        spin_attack: String = "2,4,6".into(), flag Flag::taking("TABLE"), needs Guideline;
        /// Rows added after 0, 1, 2 and more clearing pieces in a row; the last holds from there on. Or multiplier,
        /// as in TETR.IO
        /// [default: 0,0,1,1,2,2,3,3,4,4,4,5].
        combo_attack: String = "0,0,1,1,2,2,3,3,4,4,4,5".into(), flag Flag::taking("TABLE"), needs Guideline;
        /// Rows added for back-to-back [default: 1].
        back_to_back_attack: u32 = 1, in 0..=MOST_ATTACK, flag Flag::taking("N"), needs Guideline & SeveralPieces;
        /// Rows sent for a perfect clear, in place of all that; with 0 it is a clear like any other [default: 10].
        perfect_attack: u32 = 10, in 0..=MOST_ATTACK, flag Flag::taking("N"), needs Guideline;
        /// A perfect clear's rows are added to those of its clear, and it counts for back-to-back [default: false].
        perfect_adds: bool, flag Flag::SWITCH, needs Guideline;
        /// From this many back-to-back bonuses in a row, the clear that ends them sends a row for each; 0 for never
        /// [default: 0].
        surge_from: u32, in 0..=100, flag Flag::taking("N"), needs Guideline & SeveralPieces;
        /// Rows added for a spin or a clear of four that removes garbage [default: 0].
        garbage_bonus: u32, in 0..=MOST_ATTACK, flag Flag::taking("N"), needs Guideline & Garbage & SeveralPieces;
        /// For this many first pieces, the attack of a player who is behind cancels twice its rows [default: 0].
        opener_pieces: u32, in 0..=1000, flag Flag::taking("N"), needs Guideline & Garbage & WholeGames;
        /// Rows of garbage that come in for each piece, 0 to 2. It turns the aim wins into attack [default: 0].
        garbage_rate: f64 = 0.0, in 0.0..=2.0, flag Flag::taking("X"), needs Guideline & WholeGames;
        /// After which moves garbage rises: always, or without-clear [default: always].
        garbage_rises: Rising = Rising::Always, flag Flag::taking("WHEN"), needs Guideline & Garbage & WholeGames;
        /// The chance that the hole moves from one row of an attack to the next [default: 0.3].
        messiness: f64 = 0.3, in 0.0..=1.0, flag Flag::taking("X"), needs Guideline & Garbage & WholeGames;
        /// A hole that is drawn anew may be in the same column as the last [default: false].
        holes_repeat: bool, flag Flag::SWITCH, needs Guideline & Garbage & WholeGames;
        /// The most rows that rise after one move; 0 for no limit [default: 0].
        garbage_cap: u32, in 0..=MOST_ATTACK, flag Flag::taking("N"), needs Guideline & Garbage & WholeGames;
        /// How two players' moves are timed: turns, battletris, tetrio, jstris, or eight numbers of ticks [default: turns].
        clock: String = "turns".into(), flag Flag::taking("CLOCK"), needs Guideline & Opponent & WholeGames;
        /// The most pieces a second, up to 60. A tick of the clock is then a 60th of a second; 0 for no limit [default: 0].
        pps: f64, in 0.0..=60.0, flag Flag::taking("X"), needs Guideline & Opponent & WholeGames;
        /// The seconds after which attacks grow, and by what share of themselves each second, as in 180,0.008
        /// [default: they never do].
        attack_growth: [f64; 2], flag Flag::taking("SECONDS,RATE"), needs Guideline & Opponent & WholeGames;
    }
}

impl Serialize for RuleSettings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_settings(self, serializer)
    }
}

impl KnownGame {
    /// The settings in which it differs from the papers' game.
    pub fn settings(self) -> RuleSettings {
        let papers = RuleSettings::default();
        let online = |half_turns: HalfTurns| {
            let garbage =
                Self::Guideline.settings().garbage_rises(Rising::WithoutClear).messiness(0.0).holes_repeat(true);
            garbage.half_turns(half_turns).clock(self.to_string()).pps(USUAL_PPS)
        };
        match self {
            Self::Papers => papers,
            Self::Nes => {
                let moving = papers.pieces("nes".into()).preview(1).moves(Moves::Taps);
                moving.overflow(Overflow::Nes).level(NES_LEVEL).aim(Aim::Points).lines(NES_LINES)
            }
            Self::Guideline => {
                let dealing = papers.pieces("bag".into()).preview(GUIDELINE_PREVIEW).hold(true);
                dealing.moves(Moves::Guideline).aim(Aim::Wins)
            }
            Self::Tetrio => {
                let moving =
                    online(HalfTurns::Tetrio).kicks(Kicks::SrsPlus).all_spins(true).spawn_above(true).clutch(true);
                let clearing =
                    moving.combo_attack(MULTIPLIER.into()).perfect_attack(5).perfect_adds(true).surge_from(4);
                clearing.garbage_bonus(1).opener_pieces(14).garbage_cap(8).attack_growth([180.0, 0.008])
            }
            Self::Jstris => online(HalfTurns::Jstris).combo_attack("0,0,1,1,1,2,2,3,3,4,4,4,5".into()),
        }
    }
}

/// Some rules are details of another, and mean something only while that has a certain value.
impl RuleSettings {
    /// Whether these rules, all of which are given, meet the need.
    pub(super) fn meet(&self, need: Need) -> bool {
        match need {
            Need::Drops => self.moves == Some(Moves::Drop),
            Need::Spawn => self.block_out == Some(true) || self.meet(Need::Steering),
            Need::Steering => self.reach.is_some_and(|reach| reach != Reach::Above),
            Need::Rotation => matches!(self.moves, Some(Moves::Keys | Moves::Guideline)),
            Need::Taps => self.moves == Some(Moves::Taps),
            Need::Guideline => self.moves == Some(Moves::Guideline),
            Need::Points => self.aim == Some(Aim::Points),
            Need::AnEnd => !matches!(self.aim, None | Some(Aim::Lines)),
            Need::Opponent => self.aim == Some(Aim::Wins),
            _ => true,
        }
    }

    /// The game that they are a variant of, if it is known by its moves and its pieces.
    pub(super) fn family(&self) -> Option<KnownGame> {
        match (self.moves?, self.pieces.as_deref()?.parse().ok()?, self.half_turns) {
            (Moves::Taps, Dealing::Nes, _) => Some(KnownGame::Nes),
            (Moves::Guideline, Dealing::Bag, Some(HalfTurns::Tetrio)) => Some(KnownGame::Tetrio),
            (Moves::Guideline, Dealing::Bag, _) if self.spawn_above == Some(true) => Some(KnownGame::Tetrio),
            (Moves::Guideline, Dealing::Bag, Some(HalfTurns::Jstris)) => Some(KnownGame::Jstris),
            (Moves::Guideline, Dealing::Bag, _) => Some(KnownGame::Guideline),
            _ => None,
        }
    }

    /// The same without the details that lack one of the needs that `matters` picks.
    pub(super) fn without_idle_details(self, matters: impl Fn(Need) -> bool) -> Self {
        let mut kept = self.clone();
        kept.retain(&|row| row.needs.iter().all(|&need| !matters(need) || self.meet(need)));
        // An opponent sends the garbage.
        kept.garbage_rate = kept.garbage_rate.filter(|_| !self.meet(Need::Opponent));
        kept
    }
}

impl RuleSettings {
    /// Each rule that can be switched off, with the value that does so.
    pub fn switched_off() -> Self {
        let hobby = Self::default().block_out(false).spawn_flipped(false).reach(Reach::Above);
        let nes = hobby.das(false).reaction(0).double_gravity(false);
        nes.clock("turns".into()).half_turns(HalfTurns::None).all_spins(false).spawn_above(false).clutch(false)
    }
}

impl RuleValues {
    /// A rule that is switched off is left out, so that equal rules compare equal.
    pub(super) fn drop_what_is_off(&mut self) {
        let Self { all_spins, spawn_above, clutch, perfect_adds, holes_repeat, .. } = self;
        for switch in [all_spins, spawn_above, clutch, perfect_adds, holes_repeat] {
            switch.take_if(|is_on| !*is_on);
        }
        for count in [&mut self.surge_from, &mut self.garbage_bonus, &mut self.opener_pieces, &mut self.garbage_cap] {
            count.take_if(|count| *count == 0);
        }
        let taps = self.moves == Moves::Taps;
        self.reaction.take_if(|frames| *frames == 0 || !taps);
        for switch in [&mut self.das, &mut self.double_gravity] {
            switch.take_if(|is_on| !(*is_on && taps));
        }
        self.half_turns.take_if(|kind| *kind == HalfTurns::None);
        self.pps.take_if(|pps| *pps == 0.0);
        self.attack_growth.take_if(|[_, rate]| *rate == 0.0);
    }
}
