//! The positions that a player meets, with what the teacher makes of every placement.

use linesmith_engine::{Afterstate, Backend, Reader, reader};
use linesmith_features::syntax::{Op, Value};
use linesmith_features::{Feature, Weights};
use linesmith_play::{Bot, Error, Game, Judge, Monitor, Player, PlayerError};
use linesmith_sim::{Aim, Board, Piece, Placement, Randomizer, Size, Stage, Stream, StreamKey};
use rayon::prelude::*;

use crate::positions::Position;

/// The positions of one ensemble, or of one series of games.
const PART: usize = 2000;
/// A net has seen few boards off its shortlist, so their regret is at least this. A greater one than that tells no more.
const LEAST_REGRET_OFF_THE_SHORTLIST: f32 = 0.3;
const MOST_REGRET: f32 = 4.0;
/// Games are lost by bad pieces. So a position counts for e to the power of this share of what its piece adds to the
/// hazard, within these bounds. A weighted sum's hazard is about that share of a net's.
const SHARE_OF_THE_HAZARD: f32 = 0.6;
const ADDED_HAZARD: [f32; 2] = [-2.0, 2.5];
/// A weighted sum's regrets are scaled until the median regret of a second-best placement is this, as it is for a net.
const MEDIAN_REGRET: f32 = 0.45;
/// A player may never dig out of a rare board, such as one with a buried well. So one position in this many is from
/// a game that begins on garbage. Such a game has at most that many moves.
const DIGGING_ONE_IN: usize = 6;
const MOST_MOVES_OF_DIGGING: usize = 60;
/// In that garbage the gap moves to another column in one row of this many.
const ROWS_PER_GAP: usize = 5;
/// A player that expands more positions for a move plays its games without its search.
const MOST_POSITIONS_IN_A_MOVE: u64 = 64;
/// In a game for wins a row of garbage comes with one piece in this many, as if from an opponent.
const PIECES_PER_GARBAGE_ROW: usize = 6;

/// A piece on a board, at a stage.
type Turn = (Board, Piece, Stage);

/// About `count` positions from `players`, who take turns and have one game.
pub(crate) fn positions(
    teacher: &Player,
    players: &[Player],
    count: usize,
    key: StreamKey,
    backend: Backend,
    monitor: &Monitor,
) -> Result<Vec<Position>, Error> {
    let parts = count.div_ceil(PART).max(players.len());
    let part = |part: usize| {
        let (player, key, count) = (&players[part % players.len()], key.child(part as u64), count / parts);
        let turns = match teacher.has_net() && Judge::can_estimate(player.rules()).is_ok() {
            true => turns_in_danger(&mut Bot::on(&player.greedy()?, backend), teacher, key, count, monitor)?,
            false if player.positions_in_a_move() <= MOST_POSITIONS_IN_A_MOVE => {
                turns_of_games(&mut Bot::on(player, backend), key, count, monitor)?
            }
            false => turns_of_games(&mut Bot::on(&player.greedy()?, backend), key, count, monitor)?,
        };
        let mut marker = Marker::new(teacher, player, backend)?;
        Ok(turns.into_iter().filter_map(|turn| marker.position(turn)).collect::<Vec<_>>())
    };
    let parts: Result<Vec<_>, Error> = (0..parts).into_par_iter().with_max_len(1).map(part).collect();
    let mut positions: Vec<Position> = parts?.into_iter().flatten().collect();
    let factor = if teacher.has_net() { 1.0 } else { MEDIAN_REGRET / median_regret(&positions) };
    for (_, regret) in positions.iter_mut().flat_map(|position| &mut position.placements) {
        *regret = (factor * *regret).min(MOST_REGRET);
    }
    Ok(positions)
}

/// That of the second-best placements which are no ties.
fn median_regret(positions: &[Position]) -> f32 {
    let mut regrets: Vec<f32> =
        positions.iter().map(|position| position.placements[1].1).filter(|&regret| regret > 0.0).collect();
    regrets.sort_by(f32::total_cmp);
    regrets.get(regrets.len() / 2).copied().unwrap_or(1.0)
}

/// Those of the estimate's ensemble, and some of digging.
fn turns_in_danger(
    bot: &mut Bot,
    teacher: &Player,
    key: StreamKey,
    count: usize,
    monitor: &Monitor,
) -> Result<Vec<Turn>, Error> {
    let odds = if let Randomizer::Odds(odds) = bot.player().rules().randomizer() { *odds } else { [1.0; 7] };
    let mut stream = key.child(1).stream();
    let mut piece = || {
        let mut left = stream.unit() * odds.iter().sum::<f64>();
        let is_drawn = |&piece: &Piece| {
            left -= odds[piece as usize];
            left < 0.0
        };
        Piece::ALL.into_iter().find(is_drawn).unwrap_or(Piece::I)
    };
    let boards = bot.survey(teacher, key.child(0), count - count / DIGGING_ONE_IN, monitor)?;
    let mut turns: Vec<Turn> =
        boards.into_iter().map(|board| (board, piece(), teacher.rules().stage_after(0))).collect();

    let (rules, mut stream) = (bot.player().rules().clone(), key.child(2).stream());
    while turns.len() < count {
        let mut board = garbage(rules.size(), &mut stream);
        for _ in 0..MOST_MOVES_OF_DIGGING.min(count - turns.len()) {
            let piece = piece();
            turns.push((board, piece, teacher.rules().stage_after(0)));
            let placements = bot.placements(&board, piece);
            let best = bot.scores(&board, &placements).into_iter().zip(placements).max_by(|a, b| a.0.total_cmp(&b.0));
            match best.and_then(|(_, placement)| board.play(placement, &rules)) {
                Some((next, _)) if (0..rules.size().width()).any(|x| next.holes(x) > 0) => board = next,
                _ => break,
            }
        }
    }
    Ok(turns)
}

/// A board that is up to half full of rows with one gap. The top row's gap is not over the next one's.
fn garbage(size: Size, stream: &mut Stream) -> Board {
    let (rows, mut columns) = (2 + stream.below(size.height() as usize / 2 - 1), [0; Size::MAX_WIDTH]);
    let mut gap = stream.below(size.width());
    for y in 0..rows {
        if y == rows - 1 || stream.below(ROWS_PER_GAP) == 0 {
            gap = (gap + 1 + stream.below(size.width() - 1)) % size.width();
        }
        (0..size.width()).filter(|&x| x != gap).for_each(|x| columns[x] |= 1 << y);
    }
    Board::from_columns(columns)
}

fn turns_of_games(bot: &mut Bot, key: StreamKey, count: usize, monitor: &Monitor) -> Result<Vec<Turn>, Error> {
    let rules = bot.player().rules().clone();
    let mut game = Game::new(&rules, key);
    let mut turns = Vec::new();
    for number in 0..count {
        let Some(piece) = game.current() else {
            game = Game::new(&rules, key.child(number as u64));
            continue;
        };
        if rules.aim() == Aim::Wins && number % PIECES_PER_GARBAGE_ROW == 0 {
            game.receive(1);
        }
        let turn = (*game.board(), piece, game.stage());
        let chosen = bot.choose(&mut game);
        // After a hold it is another piece that had to be placed.
        turns.push((turn.0, chosen.map_or(piece, |chosen| chosen.placement.shape().piece()), turn.2));
        game.advance_or_resign(chosen);
        monitor.report(1)?;
    }
    Ok(turns)
}

/// Gives placements their regrets, in one game.
struct Marker<'a> {
    teacher: &'a Player,
    /// Its weighted sum in that game, or its net's prefilter.
    sum: Bot,
    net: Option<Box<dyn Reader>>,
    /// In the Guideline's game, a player whose terms are [`Afterstate::VERSUS_VALUES`].
    versus_values: Option<Bot>,
}

impl<'a> Marker<'a> {
    fn new(teacher: &'a Player, player: &Player, backend: Backend) -> Result<Self, PlayerError> {
        let size = player.rules().size();
        let term = |value| {
            let is_it = |feature: &Feature| matches!(feature.parsed().tree.op, Op::Value(Value::VersusValue(own)) if own == value);
            (Feature::all(size).find(is_it).expect("each is a feature").into(), 1.0)
        };
        let versus_values = || player.with_weights(Weights::new(Afterstate::VERSUS_VALUES.map(term))?);
        let versus_values = player.rules().is_guideline().then(versus_values).transpose()?;
        Ok(Self {
            teacher,
            sum: Bot::on(&player.with_weights(teacher.weights().clone())?, backend),
            net: teacher.net().map(|net| reader(&net.inputs, size, backend)),
            versus_values: versus_values.map(|player| Bot::on(&player, backend)),
        })
    }

    /// `None` unless the piece has two placements that do not lose.
    fn position(&mut self, (board, piece, stage): Turn) -> Option<Position> {
        self.sum.set_stage(stage);
        let rules = self.sum.player().rules();
        let survivor = |placement| Some((placement, board.play(placement, rules)?.0));
        let (placements, mut boards): (Vec<Placement>, Vec<Board>) =
            self.sum.placements(&board, piece).into_iter().filter_map(survivor).unzip();
        let scores = self.sum.scores(&board, &placements);
        let mut ranked: Vec<usize> = (0..scores.len()).filter(|&index| scores[index].is_finite()).collect();
        ranked.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        ranked.get(1)?;

        let (weight, regrets): (f32, Vec<f32>) = match self.net.as_mut().zip(self.teacher.net()) {
            None => (1.0, ranked.iter().map(|&index| scores[ranked[0]] - scores[index]).collect()),
            Some((reader, net)) => {
                boards.push(board);
                let mut hazards = Vec::new();
                reader.hazards(&net.layers, &boards, &mut hazards);
                let hazard = |index: usize| hazards[index].min(0.0);
                let best = ranked.iter().take(net.shortlist.most).map(|&index| hazard(index)).fold(0.0, f32::min);
                let least = |rank: usize| if rank < net.shortlist.most { 0.0 } else { LEAST_REGRET_OFF_THE_SHORTLIST };
                let added = (best - hazard(placements.len())).clamp(ADDED_HAZARD[0], ADDED_HAZARD[1]);
                let regrets = ranked.iter().enumerate().map(|(rank, &index)| (hazard(index) - best).max(least(rank)));
                (libm::expf(SHARE_OF_THE_HAZARD * added), regrets.collect())
            }
        };
        let explained =
            self.versus_values.as_mut().map(|bot| bot.explain(&board, piece).placements).unwrap_or_default();
        let afterstate = |&index: &usize| {
            let placement = placements[index];
            let values = explained.iter().find(|one| one.placement == placement).map_or(&[][..], |one| &one.values);
            let versus_values = std::array::from_fn(|place| values.get(place).map_or(0, |&value| value as u8));
            Afterstate { board: 0, placement, stage, versus_values }
        };
        let mut placements: Vec<_> = ranked.iter().map(afterstate).zip(regrets).collect();
        placements.sort_by(|a, b| a.1.total_cmp(&b.1));
        Some(Position { board, weight, placements })
    }
}
