//! The player whose judgement of placements a search follows.

use std::sync::Arc;

use linesmith_engine::Backend;
use linesmith_features::net::{INPUT_SET, choose_inputs};
use linesmith_hazard::{Course, HazardSettings, Judgement, Learner, Trainer, Watch, empty_net, randomize};
use linesmith_play::{Error, Monitor, Player, PlayerError};
use linesmith_sim::{Aim, KnownGame, Moves, Randomizer, RuleSettings, Rules, StreamKey};

/// The nets that ship, and the weighted sum that makes a new net's shortlist.
const NETS: [&str; 2] = ["hazard", "hazard-10x10"];
const PREFILTER: &str = "dt-20";
/// A net knows only how to survive. These teach a game for points or by taps, and the Guideline's.
const FOR_POINTS: &str = "nes-fast";
const FOR_TETRIO: &str = "tetrio";
const FOR_THE_GUIDELINE: &str = "versus";
/// A new net's steps and walkers for each row of the board. It then lasts far longer than any short weighted sum.
const STEPS_PER_ROW: u64 = 200;
const WALKERS_PER_ROW: usize = 24;
const GENERATIONS: u64 = 4;

fn preset(name: &str) -> Player {
    Player::preset(name).expect("it ships with linesmith")
}

/// The preset that teaches under `rules`, with its name, if one fits them.
pub fn shipped_teacher(rules: &Rules) -> Option<(&'static str, Player)> {
    let name = if rules.family() == Some(KnownGame::Tetrio) {
        FOR_TETRIO
    } else if rules.is_guideline() {
        FOR_THE_GUIDELINE
    } else if rules.aim() == Aim::Points || rules.moves() == Moves::Taps {
        FOR_POINTS
    } else if let Randomizer::Odds(_) = rules.randomizer() {
        return None;
    } else {
        NETS.into_iter().find(|name| preset(name).rules().size() == rules.size())?
    };
    Some((name, preset(name)))
}

/// A net for the board of `rules`, and for their odds.
pub fn train_a_teacher(rules: &Rules, key: StreamKey, backend: Backend, monitor: &Monitor) -> Result<Player, Error> {
    let size = rules.size();
    let mut game = RuleSettings::default().board(size);
    game.odds = RuleSettings::from(rules).odds;
    let prefilter = Player::from_layers(preset(PREFILTER).weights().clone(), &[(&game, &Default::default())])?;
    let steps = STEPS_PER_ROW * u64::from(size.height());
    let settings = HazardSettings::default().steps(steps / GENERATIONS).warm_up(steps / 2).filled();
    let inputs = choose_inputs(INPUT_SET, &[], size).map_err(PlayerError::from)?;
    let (mut net, _) = empty_net(&inputs, size, &settings).map_err(PlayerError::from)?;
    let mut stream = key.stream();
    randomize(&mut net, &mut stream);

    let mut learner = Learner::at(&net, 0);
    let mut watch = Watch::default();
    for _ in 0..GENERATIONS {
        let course = Course {
            model: &net,
            prefilter: prefilter.weights(),
            rules: prefilter.rules(),
            settings: &settings,
            population: WALKERS_PER_ROW * size.height() as usize,
            setbacks: watch.setbacks(),
            backend,
        };
        let flow = Trainer::new(course, &mut learner).train(&mut stream, monitor)?;
        match watch.judge(flow) {
            Judgement::Collapsed => learner = Learner::at(&net, learner.steps()),
            _ => net = learner.averaged(&net),
        }
    }
    Ok(prefilter.with_net(Arc::new(net))?)
}
