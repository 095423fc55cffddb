//! The flags that say how to read and adjust a PLAYER, and loading players by them.

use clap::Args;
use linesmith_formats::{DEFINITIONS_DIFFER, read_sequence};
use linesmith_play::{Loaded, OUTSIDE_THE_GUIDELINE, Player, SearchSettings};
use linesmith_settings::Settings;
use linesmith_sim::{Aim, KnownGame, Moves, Piece, RuleSettings, Rules};

use crate::failure::Failure;
use crate::host::{Held, held};
use crate::output::{announce_if_a_stream, note, warn_idle_for_all};
use crate::reading::NameFlags;
use crate::setting_flags::Flags;
use crate::sources;

/// The rules and the search.
#[derive(Args, Debug, Clone, Default)]
pub struct GameFlags {
    #[command(flatten)]
    pub rules: Flags<RuleSettings>,
    #[command(flatten)]
    pub search: Flags<SearchSettings>,
}

impl GameFlags {
    /// The keys of the flags that were given.
    pub fn given(&self) -> Vec<&'static str> {
        [self.rules.given(), self.search.given()].concat()
    }

    /// The rules, with the letters in the file that `--sequence` names.
    pub fn rules(&self) -> Result<RuleSettings, Failure> {
        let rules = self.rules.settings.clone();
        let Some(path) = self.rules.file("sequence") else { return Ok(rules) };
        if let Some(Held::Text(letters)) = path.to_str().and_then(held) {
            return Ok(rules.sequence(letters));
        }
        announce_if_a_stream(path);
        let pieces = read_sequence(path).map_err(|error| Failure::in_file(path, error))?;
        Ok(rules.sequence(pieces.into_iter().map(Piece::letter).collect()))
    }
}

/// Everything that says how to read and adjust a PLAYER.
#[derive(Args, Debug, Clone, Default)]
pub struct PlayerFlags {
    #[command(flatten)]
    pub names: NameFlags,
    #[command(flatten)]
    pub game: GameFlags,
}

impl From<NameFlags> for PlayerFlags {
    fn from(names: NameFlags) -> Self {
        Self { names, ..Self::default() }
    }
}

/// One of several players under the same rules.
pub struct Entrant {
    pub player: Player,
    /// How those rules differ from its own, if they do. It has been printed.
    pub warning: Option<String>,
}

impl PlayerFlags {
    /// The player that `name` means, with the flags applied. What there is to say about reading it is printed.
    ///
    /// A flag that changes none of its moves gets a warning, unless the command has a use of its own for that key.
    pub fn load(&self, name: &str, has_a_use_for: &dyn Fn(&str) -> bool) -> Result<Player, Failure> {
        Ok(self.load_all(&[name.to_owned()], has_a_use_for)?.remove(0).player)
    }

    /// The same for `check`, which leaves out the advice to run `check`.
    pub fn load_to_check(&self, name: &str) -> Result<Player, Failure> {
        let is_news = |note: &str| !note.ends_with(DEFINITIONS_DIFFER);
        Ok(self.load_noting(&[name.to_owned()], &|_| false, &is_news)?.remove(0).player)
    }

    /// The same for `tbp`, which has a use for every key, and moves a player to the Guideline's game itself.
    pub fn load_for_a_frontend(&self, name: &str) -> Result<Player, Failure> {
        let is_news = |note: &str| !note.ends_with(OUTSIDE_THE_GUIDELINE);
        Ok(self.load_noting(&[name.to_owned()], &|_| true, &is_news)?.remove(0).player)
    }

    /// Several players, all under the first one's rules. A flag need change only one of them.
    pub fn load_all(&self, names: &[String], has_a_use_for: &dyn Fn(&str) -> bool) -> Result<Vec<Entrant>, Failure> {
        self.load_noting(names, has_a_use_for, &|_| true)
    }

    fn load_noting(
        &self,
        names: &[String],
        has_a_use_for: &dyn Fn(&str) -> bool,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Result<Vec<Entrant>, Failure> {
        let mut options = self.names.options();
        options.rules = self.game.rules()?;
        options.search = self.game.search.settings.clone();
        let mut all = Vec::new();
        for name in names {
            let loaded = sources::player(name, &options)?;
            loaded.notes.iter().filter(|text| is_wanted(text)).for_each(note);
            all.push(loaded);
        }
        let rules = &shared_rules(&all, &options.rules)?;
        let mut entrants: Vec<Entrant> = Vec::new();
        let mut idle_for_each = Vec::new();
        for (name, loaded) in names.iter().zip(all) {
            let player = loaded.player.joining(rules, &options.search).map_err(|error| {
                Failure::Input(format!(
                    "{name} cannot play under the first player's rules, which flags can change: {error}"
                ))
            })?;
            let warning = lost_rules(name, loaded.player.rules(), rules, options.rules.game)
                .or_else(|| moved_net(name, &loaded.player, rules));
            warning.iter().for_each(|warning| note(format!("warning: {warning}")));

            let game_mismatch = player.game_mismatch().map(|game_mismatch| format!("warning: {name}: {game_mismatch}"));
            game_mismatch.into_iter().filter(|text| is_wanted(text)).for_each(note);
            let mut idle = player.idle_settings(&options.rules, &options.search);
            idle.retain(|idle| !has_a_use_for(idle.setting.split(' ').next().unwrap_or_default()));
            idle.extend(loaded.idle);
            idle_for_each.push(idle);
            entrants.push(Entrant { player, warning });
        }
        warn_idle_for_all(&idle_for_each);
        Ok(entrants)
    }
}

/// The first player's rules. If they show no piece, all see as many as any player looks at, unless `flags` say how many.
fn shared_rules(all: &[Loaded], flags: &RuleSettings) -> Result<Rules, Failure> {
    let rules = all.first().map(|first| first.player.rules().clone()).unwrap_or_default();
    let used = |Loaded { player, .. }: &Loaded| player.previews_wanted().min(player.rules().preview());
    let preview = all.iter().map(used).max().unwrap_or(0);
    if rules.preview() > 0 || preview == 0 || flags.preview.is_some() {
        return Ok(rules);
    }
    note(format!("all play with a preview of {preview}, as a player looks that far ahead"));
    Ok(RuleSettings::default().preview(preview).apply(&rules)?)
}

/// Says so if a net, on the board that it has learnt, has to play on another under `shared`.
fn moved_net(name: &str, player: &Player, shared: &Rules) -> Option<String> {
    let learnt = player.net()?.size;
    (learnt == player.rules().size() && learnt != shared.size())
        .then(|| format!("{name} has learnt {learnt}, and takes its top for the top of {}", shared.size()))
}

/// Names the rules that a player records, and has to do without under `shared`. Those that it has from the game that a
/// flag has `named` are not its own.
fn lost_rules(name: &str, own: &Rules, shared: &Rules, named: Option<KnownGame>) -> Option<String> {
    let of_the_game = named.and_then(|game| game.settings().apply(&Rules::default()).ok()).unwrap_or_default();
    let kept = [shared, &of_the_game, &Rules::default()].map(|rules| RuleSettings::from(rules).entries()).concat();
    // What a player is judged by is no part of how it plays in this game, and only two players are timed.
    let is_idle = |key: &str| ["aim", "length"].contains(&key) || (key == "clock" && shared.aim() != Aim::Wins);
    let is_kept = |entry: &(&str, _)| kept.contains(entry) || (own.is_guideline() && is_idle(entry.0));
    let lost = RuleSettings::from(own).entries().into_iter().filter(|entry| !is_kept(entry));
    let flag = |(key, value)| match key {
        "sequence" => "--sequence FILE".to_owned(),
        _ => format!("--{}={value}", key.replace('_', "-")),
    };
    let mut flags: Vec<String> = lost.map(flag).collect();
    let is_its_game = |game: &&KnownGame| game.settings().apply(&Rules::default()).as_ref() == Ok(own);
    // Naming the game changes nothing for a first player that plays it already.
    let is_another_game = own.moves() != shared.moves() || !matches!(own.moves(), Moves::Taps | Moves::Guideline);
    if let Some(game) = KnownGame::ALL.iter().find(is_its_game).filter(|_| !flags.is_empty() && is_another_game) {
        flags = vec![format!("--game {game}")];
    } else if own.is_guideline() && !shared.is_guideline() {
        flags = vec![format!("--game {}", KnownGame::Guideline)];
    }
    (!flags.is_empty()).then(|| {
        format!(
            "{name} plays under the first player's rules and not its own, which may weaken it; for its own, add {}",
            flags.join(" ")
        )
    })
}

/// How a player searches, in a few words.
pub fn describe_search(player: &Player) -> String {
    let mut search = player.search_settings();
    let depth = match (search.lookahead.take(), search.beam_width.take().zip(search.beam_depth.take())) {
        (Some(true), _) => "lookahead".into(),
        (_, Some((width, depth))) => format!("beam {width}/{depth}"),
        _ => "one piece".into(),
    };
    let others = search.entries().into_iter().map(|(key, value)| format!("{} {value}", key.replace('_', " ")));
    [depth].into_iter().chain(others).collect::<Vec<_>>().join(", ")
}
