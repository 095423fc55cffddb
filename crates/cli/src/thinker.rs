//! Searching on a thread of its own, from the moment that a position is known.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use linesmith_play::{Bot, Game, MAX_BEAM_WIDTH, Monitor, Move, Player};

/// Against the clock, the first search is this wide, and each later one this many times as wide as the last.
const FIRST_WIDTH: usize = 2;
const WIDENING: usize = 3;

/// What a finished search found.
#[derive(Debug, Clone, Default)]
pub struct Thought {
    /// The search's choice, and then the other moves that survive, as they rank without a search.
    pub moves: Vec<Move>,
    /// The moves that all the searches of the position have scored.
    pub nodes: u64,
    pub width: usize,
}

struct Job {
    game: Game,
    monitor: Monitor,
    /// It is dropped after the last search.
    thoughts: Sender<Thought>,
}

/// The searches of one position.
struct Thinking {
    started: Instant,
    monitor: Monitor,
    thoughts: Receiver<Thought>,
    best: Option<Thought>,
}

impl Drop for Thinking {
    fn drop(&mut self) {
        self.monitor.interrupt();
    }
}

pub struct Thinker {
    jobs: Sender<Job>,
    /// The time for a move, if the beam widens.
    time: Option<Duration>,
    thinking: Option<Thinking>,
}

impl Thinker {
    /// With a `time` it searches with ever wider beams, up to `widest` if that is given. Else it searches once, at the
    /// player's own width.
    pub fn new(player: &Player, time: Option<Duration>, widest: Option<usize>) -> Self {
        let own = player.beam_width();
        let widths: Vec<usize> = match time.filter(|_| player.previews_wanted() > 0) {
            None => vec![own],
            Some(_) => {
                let widest = widest.unwrap_or(MAX_BEAM_WIDTH);
                let wider = |&width: &usize| (width < widest).then(|| widest.min(WIDENING * width));
                std::iter::successors(Some(FIRST_WIDTH.min(widest)), wider).collect()
            }
        };
        let (jobs, waiting) = mpsc::channel();
        let mut bot = Bot::new(player);
        thread::spawn(move || waiting.into_iter().for_each(|job| search(&mut bot, job, &widths)));
        Self { jobs, time, thinking: None }
    }

    /// Drops the position that it was searching, and starts on this one, if any.
    pub fn think_of(&mut self, game: Option<Game>) {
        self.thinking = None;
        self.thinking = game.and_then(|game| {
            let monitor = Monitor::default();
            let (found, thoughts) = mpsc::channel();
            self.jobs.send(Job { game, monitor: monitor.clone(), thoughts: found }).ok()?;
            Some(Thinking { started: Instant::now(), monitor, thoughts, best: None })
        });
    }

    /// The widest search so far. It waits for the first, and then until the time for the move is up.
    pub fn answer(&mut self) -> Thought {
        let Some(thinking) = &mut self.thinking else { return Thought::default() };
        thinking.best = thinking.best.take().or_else(|| thinking.thoughts.recv().ok());
        let time_left = || self.time.unwrap_or_default().saturating_sub(thinking.started.elapsed());
        while let Ok(thought) = thinking.thoughts.recv_timeout(time_left()) {
            thinking.best = Some(thought);
        }
        thinking.best.clone().unwrap_or_default()
    }
}

fn search(bot: &mut Bot, Job { game, monitor, thoughts }: Job, widths: &[usize]) {
    bot.watch(&monitor);
    let ranked = bot.ranked_moves(&game);
    let mut nodes = 0;
    for &width in widths {
        let (chosen, scored) = bot.choose_with_width(&mut game.clone(), width);
        nodes += scored;
        // The protocol names no hold: the piece tells it.
        let is_another =
            |one: &&Move| chosen.is_none_or(|best| (best.placement, best.spin) != (one.placement, one.spin));
        let moves = chosen.iter().chain(ranked.iter().filter(is_another)).copied().collect();
        if monitor.is_interrupted() || thoughts.send(Thought { moves, nodes, width }).is_err() {
            return;
        }
    }
}
