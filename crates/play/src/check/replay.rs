//! A whole log against one player.

use linesmith_settings::{Message, SettingError, flag, flag_with, message, switch_with};
use linesmith_sim::{MAX_LEVEL, Piece};

use super::chance;
use super::fit::{self, ImpossibleMove, Played};
use super::log::{FULL_CHARGE, LoggedMove};
use super::referee::{Case, Referee, Side, Verdict};
use crate::bot::update_mode;
use crate::{Error, Monitor, Player};

/// The differences that a report describes in full.
const DESCRIBED: usize = 3;
/// A letter is taken to mean another piece only on the evidence of this many moves.
const FEWEST_MISNAMED: usize = 3;

/// Is told how many steps of some work are done, and how many there are.
pub(super) type Progress<'a> = &'a dyn Fn(u64, u64);

/// What is wrong with a logged move.
#[derive(Debug, Clone, PartialEq)]
pub enum Finding {
    /// No allowed move gives its board.
    Impossible(ImpossibleMove),
    /// The player has a better one.
    Worse {
        /// The logged move.
        logged: Side,
        /// The player's.
        own: Side,
    },
}

/// A logged move that the player would not make.
#[derive(Debug, Clone, PartialEq)]
pub struct Difference {
    /// The line of the log.
    pub logged: LoggedMove,
    /// What is wrong with it.
    pub finding: Finding,
}

/// How a log stands to a player.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Report {
    /// The moves that were judged.
    pub moves: usize,
    /// Those that are a best move.
    pub agreed: usize,
    /// Of those, the ones where the player breaks a tie another way.
    pub tied: usize,
    /// The moves that were not judged, as they fill an empty hold, which the player does without choosing.
    pub skipped: usize,
    /// The moves that were not judged, as the game was lost before the piece could move.
    pub blocked: usize,
    /// Of the moves that were judged, those after which garbage rose.
    pub with_garbage: usize,
    /// The share of all placements on the log's boards that would have agreed.
    pub by_chance: f64,
    /// The moves whose board no allowed move gives, counted by their likely reason, commonest first.
    pub impossible: Vec<(ImpossibleMove, usize)>,
    /// Each letter that mostly stands for another piece, with that piece.
    pub misnamed: Vec<(Piece, Piece)>,
    /// The line of each move that does not agree.
    pub differing_lines: Vec<usize>,
    /// The first few of those.
    pub differences: Vec<Difference>,
}

impl Report {
    /// Whether agreement says nothing of the bot, as no move was judged, or most placements would have agreed.
    pub fn proves_nothing(&self) -> bool {
        self.moves == 0 || self.by_chance > 0.5
    }

    /// The number of moves whose board no allowed move gives.
    pub fn impossible_moves(&self) -> usize {
        self.impossible.iter().map(|(_, count)| count).sum()
    }

    /// Whether those are most of the log, or its letters mean other pieces. The rest then say nothing of the bot.
    pub fn is_misread(&self) -> bool {
        2 * self.impossible_moves() > self.moves || !self.misnamed.is_empty()
    }
}

/// A log that was replayed.
pub struct Replay {
    pub(super) player: Player,
    pub(super) monitor: Monitor,
    /// The moves that the rules allow.
    pub(super) cases: Vec<Case>,
    /// The indices of those that do not agree.
    pub(super) misses: Vec<usize>,
    report: Report,
}

impl Replay {
    /// Fails if no log could tell whether it holds this player's moves.
    pub fn can_check(player: &Player) -> Result<(), Error> {
        if !player.rules().has_spins() {
            return Ok(());
        }
        let fix = message!(
            "a log holds no spins, combos or garbage, so that game cannot be checked; compare your bot's features \
             with the test positions of linesmith export, or add {}",
            flag_with("game", "papers")
        );
        Err(SettingError::contradiction("a log of moves", "the game guideline", fix))
    }

    /// Judges each move of `log`. Fails if the log does not show the pieces that the player looks at.
    pub fn run(player: &Player, log: Vec<LoggedMove>, monitor: &Monitor, progress: Progress) -> Result<Self, Error> {
        Self::can_check(player)?;
        check_previews(player, &log)?;
        log.iter().try_for_each(|logged| check_the_stage(player, logged))?;
        let mut replay = Self {
            player: player.clone(),
            monitor: monitor.clone(),
            cases: Vec::new(),
            misses: Vec::new(),
            report: Report::default(),
        };
        let mut referee = Referee::new(player, monitor);
        let mut cautious = false;
        let total = log.len() as u64;
        let letters: Vec<Piece> = log.iter().map(|logged| logged.piece).collect();
        let mut moves = (0..).zip(log).peekable();
        while let Some((done, logged)) = moves.next() {
            progress(done, total);
            update_mode(player, &logged.board, &mut cautious);
            let is_held_next = moves.peek().is_some_and(|(_, next)| next.held == Some(logged.piece));
            if player.rules().hold() && logged.held.is_none() && is_held_next {
                replay.report.skipped += 1;
                continue;
            }
            let played = fit::played(&logged, moves.peek().map(|(_, next)| next), player.rules());
            replay.report.moves += usize::from(!matches!(played, Played::Nothing));
            replay.report.with_garbage += usize::from(matches!(played, Played::BeforeGarbage(_)));
            match played {
                Played::OneOf(fits) | Played::BeforeGarbage(fits) => {
                    replay.add_possible(Case { logged, fits, cautious }, &mut referee)?;
                }
                Played::Nothing => replay.report.blocked += 1,
                Played::Impossible(impossible_move) => {
                    monitor.report(0)?;
                    replay.add_impossible(logged, impossible_move);
                }
            }
        }
        replay.report.by_chance = chance::share(&replay.cases, player.rules(), &mut referee)?;
        replay.report.impossible.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        replay.report.misnamed = misnamed(&replay.report.impossible, &letters);
        Ok(replay)
    }

    /// What it found.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Whether every move shows its next piece, so that lookahead can be tried.
    pub fn has_previews(&self) -> bool {
        self.cases.iter().all(|case| !case.logged.previews.is_empty())
    }

    fn add_impossible(&mut self, logged: LoggedMove, impossible_move: ImpossibleMove) {
        match self.report.impossible.iter_mut().find(|(other, _)| *other == impossible_move) {
            Some((_, count)) => *count += 1,
            None => self.report.impossible.push((impossible_move, 1)),
        }
        self.add_difference(&logged, || Finding::Impossible(impossible_move));
    }

    fn add_possible(&mut self, case: Case, referee: &mut Referee) -> Result<(), Error> {
        match referee.judge(&case)? {
            Verdict::Same => self.report.agreed += 1,
            Verdict::Tie => {
                self.report.agreed += 1;
                self.report.tied += 1;
            }
            Verdict::Worse(lines) => {
                let (own, rival) = *lines;
                self.misses.push(self.cases.len());
                let finding =
                    || Finding::Worse { logged: referee.side(&case, rival), own: referee.side(&case, Some(own)) };
                self.add_difference(&case.logged, finding);
            }
        }
        self.cases.push(case);
        Ok(())
    }

    fn add_difference(&mut self, logged: &LoggedMove, finding: impl FnOnce() -> Finding) {
        self.report.differing_lines.push(logged.line);
        if self.report.differences.len() < DESCRIBED {
            self.report.differences.push(Difference { logged: logged.clone(), finding: finding() });
        }
    }
}

/// `letters` has the piece that each move names.
fn misnamed(impossible: &[(ImpossibleMove, usize)], letters: &[Piece]) -> Vec<(Piece, Piece)> {
    let if_usual = |&(impossible_move, count): &(ImpossibleMove, usize)| {
        let ImpossibleMove::OtherPiece { named, played } = impossible_move else { return None };
        let uses = letters.iter().filter(|&&letter| letter == named).count();
        (count >= FEWEST_MISNAMED && 2 * count > uses).then_some((named, played))
    };
    impossible.iter().filter_map(if_usual).collect()
}

/// Fails for a level, a count of lines or a charge that the player needs and cannot use.
fn check_the_stage(player: &Player, logged: &LoggedMove) -> Result<(), Error> {
    let (rules, reads_the_lines) = (player.rules(), player.weights().reads_the_lines_left());
    let refuse = |problem: Message| Err(Error::on_line(logged.line, problem));
    for (key, is_needed, advice) in [
        ("level", rules.start_level().is_some(), format!("no level; write a whole number from 0 to {MAX_LEVEL}")),
        ("total_lines", reads_the_lines, "no count of lines; write a whole number".into()),
        ("charge", rules.das(), format!("no charge; write a whole number from 0 to {FULL_CHARGE}")),
    ] {
        if is_needed && logged.unreadable.contains(&key) {
            return refuse(format!("\"{key}\" is {advice}").into());
        }
    }
    let (Some(lines), Some(start)) = (logged.total_lines.filter(|_| reads_the_lines), rules.start_level()) else {
        return Ok(());
    };
    match (rules.level_after(lines.into()), logged.level.unwrap_or(start)) {
        (own, level) if own == level => Ok(()),
        (own, level) => refuse(message!(
            "after {lines} lines the player's game is at level {own}, not {level}; log the \"level\" and the lines \
             before the move, and give the level that your game starts at with {}",
            flag("level")
        )),
    }
}

fn check_previews(player: &Player, log: &[LoggedMove]) -> Result<(), Error> {
    let wanted = player.previews_wanted() as usize;
    let Some(short) = log.iter().find(|logged| logged.previews.len() < wanted) else { return Ok(()) };
    let shown = short.previews.len();
    let fix =
        if player.search.lookahead { switch_with("lookahead", false) } else { flag_with("beam_depth", shown + 1) };
    let problem = message!(
        "\"preview\" has {shown} of the coming pieces, and the player looks at {wanted}; log them, as in \
         \"preview\": \"T\", or use {}",
        fix
    );
    Err(Error::on_line(short.line, problem))
}
