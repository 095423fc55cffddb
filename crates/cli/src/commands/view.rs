//! `watch`, `play` and `versus`.

use std::path::{Path, PathBuf};

use clap::Args;
use linesmith_evolve::names_a_run;
use linesmith_lab::requests::contest::{looks_like_a_record, read_record};
use linesmith_lab::{Failure, Force, Lab, PlayerOptions, PlayerSource};
use linesmith_play::{Player, SearchSettings};
use linesmith_settings::{SettingType, random_seed};
use linesmith_sim::{KnownGame, Moves, Purpose, RuleSettings, Rules, StreamKey};

use crate::console::print;
use crate::flags::Flags;
use crate::views::{self, Arena, Following, Mode, Pace, ReplayView, Seat, View};

const USUAL_SPEED: f64 = 15.0;
const USUAL_GRAVITY: f64 = 1.0;

/// A view shows the previews, and the keys that a style presses.
fn is_shown(key: &str) -> bool {
    ["preview", "style"].contains(&key)
}

#[derive(Args)]
struct ViewFlags {
    /// Keys that the computer presses a second [default: 15]
    #[arg(long, value_name = "N", value_parser = within(1.0, Pace::FASTEST))]
    speed: Option<f64>,
    /// Rows that a piece falls a second; 0 for none. With moves by taps the level sets it [default: 1]
    #[arg(long, value_name = "N", value_parser = within(0.0, 50.0))]
    gravity: Option<f64>,
    /// The seed for the pieces [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(skip = random_seed())]
    random_seed: u64,
    #[command(flatten)]
    player: Flags<PlayerOptions>,
}

fn within(low: f64, high: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        text.parse()
            .ok()
            .filter(|number| (low..=high).contains(number))
            .ok_or_else(|| format!("give a number from {low} to {high}"))
    }
}

/// A whole number of at least 1, which may be written `4e8` or `1_000`.
fn count(text: &str) -> Result<u64, String> {
    u64::from_text(text).ok().filter(|&number| number >= 1).ok_or_else(|| "give a whole number, 1 or more".into())
}

impl ViewFlags {
    /// The seed, and the key of its pieces.
    fn seed(&self) -> (u64, StreamKey) {
        let seed = self.seed.unwrap_or(self.random_seed);
        (seed, StreamKey::new(seed, Purpose::Evaluation))
    }

    fn seat(&self, name: &str, player: &Player, lab: &Lab) -> Seat {
        let has_its_own = player.rules().moves() == Moves::Taps;
        lab.warn_if(
            self.gravity.is_some() && has_its_own,
            "gravity",
            "with moves by taps the level sets it, so use --level",
        );
        let name = name.trim_start_matches("preset:");
        let name = Path::new(name).file_name().map_or(name.into(), |name| name.to_string_lossy());
        Seat::new(&name, player, self.seed().1.child(0), self.gravity.unwrap_or(USUAL_GRAVITY))
    }

    fn warn_of_a_clock(&self, lab: &Lab) {
        let reason = "it times two computers against each other, as in versus";
        lab.warn_if(self.player.0.game.rules.clock.is_some(), "clock", reason);
    }

    fn arena(&self, mode: Mode, seats: Vec<Seat>) -> Arena {
        Arena::new(mode, seats, self.seed(), self.pace())
    }

    fn pace(&self) -> Pace {
        Pace::new(self.speed.unwrap_or(USUAL_SPEED))
    }

    fn players(&self, names: &[String], lab: &Lab) -> Result<Vec<Player>, Failure> {
        let sources: Vec<_> = names.iter().cloned().map(PlayerSource::Named).collect();
        Ok(self.player.0.load_all(&sources, &is_shown, lab)?.into_iter().map(|entrant| entrant.player).collect())
    }
}

#[derive(Args)]
pub struct Watch {
    /// A preset, a weights file, a run's folder or a contest record
    #[arg(id = "source", value_name = "PLAYER")]
    source: String,
    /// Hand control to you while the stack is this high [default if given alone: the player's upper threshold]
    #[arg(long, value_name = "ROWS", num_args = 0..=1, conflicts_with = "gif")]
    handover: Option<Option<u32>>,
    /// Record to this file, without a terminal
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    #[command(flatten)]
    force: Flags<Force>,
    /// The length of the recording
    #[arg(long, value_name = "N", default_value = "15", requires = "gif", value_parser = within(0.05, 600.0))]
    seconds: f64,
    #[command(flatten)]
    flags: ViewFlags,
}

impl Watch {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        self.force.0.warn_if_idle(self.gif.as_deref(), lab);
        let Some(path) = &self.gif else { return views::show(&mut *self.view(lab)?, &lab.monitor) };
        let output = self.force.0.file(path, "gif", [Path::new(&self.source)])?;
        output.check()?;
        let mut view = self.view(lab)?;
        output.write(&views::record(&mut *view, self.seconds, lab)?)?;
        print(view.summary())
    }

    fn view(&self, lab: &Lab) -> Result<Box<dyn View>, Failure> {
        let path = Path::new(&self.source);
        if looks_like_a_record(path) {
            self.warn_for_a_record(lab);
            return Ok(Box::new(ReplayView::new(read_record(path, lab)?, self.flags.pace())));
        }
        self.flags.warn_of_a_clock(lab);
        let player = self.flags.player.0.load(
            &self.source.clone().into(),
            &|key| is_shown(key) || (key == "thresholds" && self.handover == Some(None)),
            lab,
        )?;
        let handover = self.handover.map(|rows| rows.unwrap_or(player.thresholds()[1].ceil() as u32));
        let options = self.flags.player.0.weights.options();
        let is_live =
            self.gif.is_none() && options.generation.is_none() && options.terms.is_none() && !options.changes_weights();
        let following = names_a_run(&self.source).filter(|_| is_live).map(Following::new);
        Ok(Box::new(
            self.flags.arena(Mode::Watch { handover, following }, vec![self.flags.seat(&self.source, &player, lab)]),
        ))
    }

    fn warn_for_a_record(&self, lab: &Lab) {
        const REASON: &str = "a contest record is replayed as it was made";
        let ViewFlags { gravity, seed, player: Flags(player), .. } = &self.flags;
        player.game.warn_of_all(REASON, lab);
        player.weights.options().idle_beside(None).iter().for_each(|idle| lab.warn_idle(idle));
        lab.warn_if(player.weights.choice.generation.is_some(), "generation", REASON);
        lab.warn_if(player.weights.choice.terms.is_some(), "terms", REASON);
        lab.warn_if(gravity.is_some(), "gravity", REASON);
        lab.warn_if(seed.is_some(), "seed", REASON);
        lab.warn_if(self.handover.is_some(), "handover", REASON);
    }
}

#[derive(Args)]
pub struct Play {
    /// Set this player beside you: on the same pieces, or in the game guideline as your opponent
    #[arg(long, value_name = "PLAYER")]
    against: Option<String>,
    /// Start with hints on, from this player [default: your opponent, else dt-20, or nes or versus in their games]
    #[arg(long, value_name = "PLAYER", num_args = 0..=1)]
    hint: Option<Option<String>>,
    #[command(flatten)]
    flags: ViewFlags,
}

impl Play {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        lab.warn_if(
            self.flags.speed.is_some() && self.against.is_none(),
            "speed",
            "no computer plays, unless --against is given",
        );
        self.flags.warn_of_a_clock(lab);
        let usual_adviser = match self.flags.player.0.game.rules.game {
            Some(KnownGame::Nes) => "preset:nes",
            Some(KnownGame::Guideline | KnownGame::Jstris) => "preset:versus",
            Some(KnownGame::Tetrio) => "preset:tetrio",
            _ => "preset:dt-20",
        };
        let adviser = self.hint.clone().flatten().or(self.against.clone()).unwrap_or_else(|| usual_adviser.into());
        let players = self.flags.players(&self.against.iter().cloned().chain([adviser]).collect::<Vec<_>>(), lab)?;
        let comforts = self.comforts(players[0].rules());
        let adjusted = |player: &Player| player.adjusted(&comforts, &SearchSettings::default());
        let players = players.iter().map(adjusted).collect::<Result<Vec<_>, _>>()?;
        let mut seats: Vec<Seat> = ["you"]
            .into_iter()
            .chain(self.against.as_deref())
            .zip(players.iter().rev())
            .map(|(name, player)| self.flags.seat(name, player, lab))
            .collect();
        seats[0].by_person = true;
        seats[0].hint = self.hint.is_some();
        views::show(&mut self.flags.arena(Mode::Play, seats), &lab.monitor)
    }

    /// A person moves by keys, and alone gets previews and hold, unless flags say otherwise.
    /// The NES's game and the Guideline's stay as they are.
    fn comforts(&self, rules: &Rules) -> RuleSettings {
        let given = &self.flags.player.0.game.rules;
        let mut comforts = RuleSettings::default();
        if matches!(rules.moves(), Moves::Taps | Moves::Guideline) {
            return comforts;
        }
        comforts.moves = given.moves.or(Some(Moves::Keys));
        if self.against.is_none() {
            comforts.preview = given.preview.or(Some(3));
            comforts.hold = given.hold.or(Some(true));
        }
        comforts
    }
}

#[derive(Args)]
pub struct Versus {
    /// Two presets, weights files or runs' folders; both play under the first one's rules
    #[arg(value_name = "PLAYER", num_args = 2, required = true, action = clap::ArgAction::Set)]
    players: Vec<String>,
    /// Stop after this many rounds
    #[arg(long, value_name = "N", value_parser = count)]
    rounds: Option<u64>,
    /// Pieces after which a round that nobody has lost goes to the one with more points, or in the game guideline
    /// is drawn
    #[arg(long, value_name = "N", default_value = "1000", value_parser = count)]
    round_pieces: u64,
    #[command(flatten)]
    flags: ViewFlags,
}

impl Versus {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        let players = self.flags.players(&self.players, lab)?;
        let seats =
            self.players.iter().zip(&players).map(|(name, player)| self.flags.seat(name, player, lab)).collect();
        views::show(
            &mut self.flags.arena(Mode::Versus { rounds: self.rounds, pieces: self.round_pieces }, seats),
            &lab.monitor,
        )
    }
}
