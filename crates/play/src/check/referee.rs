//! Whether one logged move is among a player's best.

use linesmith_sim::{Move, Position, Purpose, RuleSettings, Setup, StreamKey};

use super::log::LoggedMove;
use crate::bot::Line;
use crate::{Bot, Error, Monitor, PathValue, Player, SearchSettings, Style};

/// Two values tie if they differ by at most this share of the sum of their terms' sizes. A bot adds in
/// 64 bits and we in 32, which rounds each term by up to 6e-8 of its size.
pub const TOLERANCE: f64 = 1e-6;

/// A logged move, with all that is the same for any weights and depth of search.
pub(super) struct Case {
    pub(super) logged: LoggedMove,
    /// The moves that give its board.
    pub(super) fits: Vec<Move>,
    /// A risk-taker's mode.
    pub(super) cautious: bool,
}

/// How a logged move stands to the player's own.
pub(super) enum Verdict {
    Same,
    Tie,
    /// The player's own path, and the best that starts with the logged move, if any does.
    Worse(Box<(Line, Option<Line>)>),
}

/// One of the two moves at a difference.
#[derive(Debug, Clone, PartialEq)]
pub struct Side {
    /// The move.
    pub chosen: Move,
    /// Whether it loses the game.
    pub fatal: bool,
    /// The value of each term. Empty if it is ruled out as fatal.
    pub values: Vec<f64>,
    /// Its own score, unless it is ruled out as fatal.
    pub score: Option<f64>,
    /// What was compared: the value of its best path, unless the search kept none.
    pub path_value: Option<f64>,
    /// The value of each term at the end of that path.
    pub last_values: Vec<f64>,
}

pub(super) struct Referee<'a> {
    player: Player,
    /// It plays at the level of the last move that was looked at.
    bot: Bot,
    monitor: &'a Monitor,
}

impl<'a> Referee<'a> {
    /// Every case must show the pieces that `player` looks at.
    pub(super) fn new(player: &Player, monitor: &'a Monitor) -> Self {
        // A logged move was played, so its game did not end at the spawn, wherever ours would have.
        let playing_on = player.adjusted(&RuleSettings::default().block_out(false), &SearchSettings::default());
        let player = playing_on.unwrap_or_else(|_| player.clone());
        let mut bot = Bot::new(&player);
        bot.watch(monitor);
        Self { player, bot, monitor }
    }

    /// A move that logs no level is at the one that the game starts at. This gives the lines of the bot's game there.
    fn go_to_the_level_of(&mut self, case: &Case) -> u32 {
        let lines = case.logged.total_lines.filter(|_| self.player.weights().reads_the_lines_left());
        let level = self.player.rules().start_level().map(|start| case.logged.level.unwrap_or(start));
        if level.is_none() && lines.is_none() {
            return 0;
        }
        let (player, lines) = self.player.for_a_turn_at(level.unwrap_or(0), lines);
        if self.bot.player().rules() != player.rules() {
            self.bot = Bot::new(&player);
            self.bot.watch(self.monitor);
        }
        self.bot.set_stage(player.rules().stage_after(lines.into()));
        lines
    }

    /// `case` must have a fitting move.
    pub(super) fn judge(&mut self, case: &Case) -> Result<Verdict, Error> {
        self.judge_moves(case, &case.fits)
    }

    /// The verdict if the case's move had been one of these.
    pub(super) fn judge_moves(&mut self, case: &Case, moves: &[Move]) -> Result<Verdict, Error> {
        let lines_so_far = self.go_to_the_level_of(case);
        let rules = self.bot.player().rules();
        let logged = &case.logged;
        let mut setup = Setup::new(logged.board).with_pieces(&[logged.piece]);
        setup.pieces.extend(logged.previews.iter().take(rules.preview() as usize));
        setup.lines = lines_so_far;
        logged.charge.inspect(|&charge| setup.set_charge(charge));
        setup.held = logged.held.filter(|_| rules.hold());
        // The search never looks at what is drawn from this.
        let mut stream = StreamKey::new(0, Purpose::Survey).stream();
        let position = Position::set_up(&setup, rules, &mut stream)
            .map_err(|error| Error::on_line(logged.line, error.to_string()))?;

        let lines = self.bot.best_lines(&position, case.cautious, moves, stream);
        self.monitor.report(1)?;
        Ok(match lines {
            // Where every move loses, one is as good as another.
            [None, _] => Verdict::Same,
            [Some(own), _] if moves.contains(&own.first) => Verdict::Same,
            [Some(own), Some(rival)] if self.is_tie(case, &own, &rival) => Verdict::Tie,
            [Some(own), rival] => Verdict::Worse(Box::new((own, rival))),
        })
    }

    fn is_tie(&mut self, case: &Case, own: &Line, rival: &Line) -> bool {
        // Ranks and hazards are whole numbers, which any program gets exactly.
        let is_exact = self.bot.player().style() == Style::Staged || self.bot.player().has_net();
        if own.value == rival.value || is_exact {
            return own.value == rival.value;
        }
        let gap = self.bot.move_scorer.scale().undo(f64::from(own.value) - f64::from(rival.value));
        gap <= TOLERANCE * self.size_of(case, own).max(self.size_of(case, rival))
    }

    /// About the sum of the sizes of the terms in a path's value. Its first and last moves stand for all.
    fn size_of(&mut self, case: &Case, line: &Line) -> f64 {
        let search = &self.bot.player().search;
        let summed_moves = if search.path_value == PathValue::Sum { search.beam_depth } else { 1 };
        let mut size_at = |board, placement| -> f64 {
            let values = self.bot.move_scorer.term_values(board, &[placement]).remove(0);
            self.bot.player().weights().iter().zip(values).map(|((_, weight), value)| (weight * value).abs()).sum()
        };
        let last = size_at(&line.before_last, line.last);
        if summed_moves == 1 {
            return last;
        }
        let first = size_at(&case.logged.board, line.first.placement);
        (first + last) / 2.0 * summed_moves as f64
    }

    /// Describes the first move of `line`, or without one a move that fits the case.
    pub(super) fn side(&mut self, case: &Case, line: Option<Line>) -> Side {
        self.go_to_the_level_of(case);
        let chosen = line.map_or(case.fits[0], |line| line.first);
        let seen = self.bot.explain_placements(&case.logged.board, &[chosen.placement]).placements.remove(0);
        let move_scorer = &mut self.bot.move_scorer;
        Side {
            chosen,
            fatal: seen.fatal,
            score: seen.is_scored().then_some(seen.score),
            values: seen.values,
            path_value: line.map(|line| move_scorer.scale().undo(line.value.into())),
            last_values: line
                .map_or_else(Vec::new, |line| move_scorer.term_values(&line.before_last, &[line.last]).remove(0)),
        }
    }
}
