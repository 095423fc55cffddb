//! Scoring the moves of many positions at once.
//!
//! Those that play the same piece at the same stage go to the move scorer together.

use linesmith_engine::{Backend, FATAL, Listed, MoveScorer, ScoredMove};
use linesmith_features::syntax::OfTheStage;
use linesmith_sim::keys::DasEnd;
use linesmith_sim::{Board, MAX_LEVEL, Piece, Position, Rules, Stage};

use super::memory::PlayerMemory;
use super::styles;
use crate::{Monitor, Player};

/// The boards that are scored between two looks at the monitor.
const BOARDS_AT_A_TIME: usize = 512;
/// The place of a piece that cannot be played, which is past the end of any list.
const NOWHERE: u32 = u32::MAX;

/// Who scores, and how.
pub(crate) struct Scoring<'a> {
    pub(super) player: &'a Player,
    pub(super) backend: Backend,
    pub(super) move_scorer: &'a mut dyn MoveScorer,
    /// What may cut it short. The positions that are left then have no moves.
    pub(super) monitor: Option<&'a Monitor>,
}

impl Scoring<'_> {
    pub(super) fn is_cut_short(&self) -> bool {
        self.monitor.is_some_and(Monitor::should_stop)
    }
}

/// The positions that play one piece at one stage.
#[derive(Default)]
struct Group {
    picks: Vec<u32>,
    /// It is the current piece of this many, and the held piece of those after them.
    current: usize,
}

/// The stages at which a player makes the same moves count as one. Fewer stages make fuller vectors.
struct Alike {
    first: Stage,
    /// For each level, the lowest that is like it. It is empty if all stages are alike.
    levels: Vec<u32>,
    reads_the_lines: bool,
}

impl Alike {
    fn of(player: &Player) -> Self {
        let rules = player.rules();
        let reads = |value| player.weights().factors().any(|feature| feature.parsed().reads_of_the_stage(value));
        let reads_the_lines = player.weights().reads_the_lines_left();
        let levels = match rules.start_level() {
            None => [0].into_iter().filter(|_| reads_the_lines).collect(),
            Some(_) if reads(OfTheStage::Level) => (0..=MAX_LEVEL).collect(),
            Some(_) => (0..=MAX_LEVEL).map(|level| rules.first_level_like(level)).collect(),
        };
        Self { first: rules.stage_after(0), levels, reads_the_lines }
    }

    #[inline(always)]
    fn stage(&self, position: &Position, rules: &Rules) -> Stage {
        if self.levels.is_empty() {
            return self.first;
        }
        let own = position.stage(rules);
        let mut stage = if self.reads_the_lines { own } else { self.first };
        stage.level = self.levels[own.level as usize];
        stage
    }
}

/// The moves of some positions. Each has those of its current piece, and those of its held one.
pub(crate) struct Options {
    alike: Alike,
    /// The positions' boards, side by side as a move scorer takes them.
    boards: Vec<Board>,
    /// For each stage that a position is at, a group for each piece.
    groups: Vec<(Stage, [Group; 7])>,
    listed: Listed,
    best: Vec<ScoredMove>,
    /// For each position, the places of its two pieces in `listed` or in `best`.
    places: Vec<[u32; 2]>,
    /// With DAS, the ends of the moves from each position that a search last started at.
    pub(super) das_ends: Vec<Vec<DasEnd>>,
}

impl Options {
    pub(super) fn new(player: &Player) -> Self {
        let alike = Alike::of(player);
        Self {
            alike,
            boards: vec![],
            groups: vec![],
            listed: Listed::default(),
            best: vec![],
            places: vec![],
            das_ends: vec![],
        }
    }

    /// Scores every move of `positions`. If they are where searches start, each comes with its mind.
    pub(super) fn find_all(&mut self, scoring: &mut Scoring, positions: &[Position], minds: Option<&[PlayerMemory]>) {
        let player = scoring.player;
        let has_own_moves = styles::has_own_moves(player, minds.is_some());
        let holds_keys = minds.is_some() && player.rules().das();
        let mut das_ends = vec![Vec::new(); if holds_keys { positions.len() } else { 0 }];
        self.listed.clear();
        self.for_each_group(scoring, positions, &mut |scoring, (piece, stage), boards, picks, listed, _| {
            if !has_own_moves {
                let first = listed.boards();
                scoring.move_scorer.score_moves(piece, boards, picks, listed);
                return styles::narrow(player, piece, boards, picks, listed, first);
            }
            for &pick in picks {
                let board = &boards[pick as usize];
                let placements = match das_ends.get_mut(pick as usize) {
                    Some(ends) => {
                        *ends = styles::das_ends(player, &positions[pick as usize], piece);
                        ends.iter().map(|&(placement, _)| placement).collect()
                    }
                    None => styles::placements(player, board, piece, stage.level),
                };
                let mut scores = Vec::new();
                scoring.move_scorer.score_placements(board, &placements, &mut scores);
                if let Some(minds) = minds {
                    styles::rescore(player, board, minds[pick as usize].mode.cautious, &placements, &mut scores);
                }
                let scored = placements.into_iter().zip(scores);
                listed.add(scored.map(|(placement, score)| ScoredMove { score, placement }));
                listed.end_board();
            }
        });
        if holds_keys {
            self.das_ends = das_ends;
        }
    }

    /// The same, where only the best move of each piece is wanted.
    pub(super) fn find_best(&mut self, scoring: &mut Scoring, positions: &[Position], minds: Option<&[PlayerMemory]>) {
        self.best.clear();
        if styles::takes_any_move(scoring.player, minds.is_some()) {
            return self.for_each_group(scoring, positions, &mut |scoring, (piece, _), boards, picks, _, best| {
                scoring.move_scorer.best_moves(piece, boards, picks, best);
            });
        }
        self.find_all(scoring, positions, minds);
        self.best.extend((0..self.listed.boards()).map(|board| self.listed.best_of(board)));
    }

    /// After [`find_all`](Self::find_all), the moves of a position's current piece or of its held one.
    #[inline]
    pub(super) fn all(&self, position: usize, hold: bool) -> &[ScoredMove] {
        let place = self.places[position][usize::from(hold)];
        if place == NOWHERE { &[] } else { self.listed.of(place as usize) }
    }

    /// After [`find_best`](Self::find_best), the best of those.
    #[inline]
    pub(super) fn best(&self, position: usize, hold: bool) -> Option<ScoredMove> {
        self.best.get(self.places[position][usize::from(hold)] as usize).copied().filter(|best| best.score > FATAL)
    }

    /// Calls `score` with a piece and a stage, and with some of the boards that face those. It adds an answer for each.
    fn for_each_group(&mut self, scoring: &mut Scoring, positions: &[Position], score: ScoreGroup) {
        scoring.backend.enabled(
            #[inline(always)]
            || self.sort_into_groups(scoring.player.rules(), positions),
        );
        self.places.clear();
        self.places.resize(positions.len(), [NOWHERE; 2]);
        let mut place = 0;
        for (stage, groups) in &self.groups {
            scoring.move_scorer.set_stage(*stage);
            for (piece, group) in Piece::ALL.into_iter().zip(groups) {
                let first_held = place + group.current as u32;
                for picks in group.picks.chunks(BOARDS_AT_A_TIME) {
                    if place > 0 && scoring.is_cut_short() {
                        return;
                    }
                    score(scoring, (piece, *stage), &self.boards, picks, &mut self.listed, &mut self.best);
                    for &pick in picks {
                        self.places[pick as usize][usize::from(place >= first_held)] = place;
                        place += 1;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn sort_into_groups(&mut self, rules: &Rules, positions: &[Position]) {
        self.boards.clear();
        self.boards.extend(positions.iter().map(Position::board));
        self.groups.retain(|(_, groups)| groups.iter().any(|group| !group.picks.is_empty()));
        self.groups.iter_mut().flat_map(|(_, groups)| groups).for_each(|group| group.picks.clear());
        self.add_to_groups(rules, positions, Position::current);
        self.groups.iter_mut().flat_map(|(_, groups)| groups).for_each(|group| group.current = group.picks.len());
        if rules.hold() {
            self.add_to_groups(rules, positions, |position| {
                let current = position.current().filter(|_| position.may_hold())?;
                position.supply().held().filter(|&held| held != current)
            });
        }
    }

    /// Neighbours are often siblings, which play the same piece, so they are added a run at a time.
    #[inline(always)]
    fn add_to_groups(&mut self, rules: &Rules, positions: &[Position], played: impl Fn(&Position) -> Option<Piece>) {
        let faced = |position: &Position| (played(position), self.alike.stage(position, rules));
        let mut start = 0;
        while start < positions.len() {
            let (piece, stage) = faced(&positions[start]);
            let run = 1 + positions[start + 1..].iter().take_while(|&next| faced(next) == (piece, stage)).count();
            if let Some(piece) = piece {
                let at = self.groups.iter().position(|&(known, _)| known == stage).unwrap_or_else(|| {
                    self.groups.push((stage, Default::default()));
                    self.groups.len() - 1
                });
                self.groups[at].1[piece as usize].picks.extend(start as u32..(start + run) as u32);
            }
            start += run;
        }
    }
}

/// Given a piece with its stage, all the boards and the picked ones, it adds to one of the two lists.
type ScoreGroup<'a> =
    &'a mut dyn FnMut(&mut Scoring, (Piece, Stage), &[Board], &[u32], &mut Listed, &mut Vec<ScoredMove>);
