//! The settings that say how to read and adjust a player, and loading players by them.

use std::path::PathBuf;

use linesmith_formats::read_sequence;
use linesmith_play::{Loaded, Player, SearchSettings};
use linesmith_settings::{Code, Diagnostic, Message, Need, Setting, Settings, flag_with, message, switch_with};
use linesmith_sim::{Aim, KnownGame, Moves, Piece, RuleSettings, Rules};

use crate::failure::Failure;
use crate::form::{Form, Section};
use crate::lab::Lab;
use crate::reading::WeightOptions;
use crate::sources::PlayerSource;

/// The rules and the search.
#[derive(Debug, Clone, Default)]
#[allow(missing_docs)]
pub struct GameOptions {
    pub rules: RuleSettings,
    /// The file with the letters of `rules.sequence`.
    pub sequence_file: Option<PathBuf>,
    pub search: SearchSettings,
}

impl Form for GameOptions {
    fn sections(&mut self) -> Vec<Section<'_>> {
        vec![
            Section::under("Rules", &mut self.rules).with_file(&mut self.sequence_file),
            Section::under("Search", &mut self.search),
        ]
    }
}

impl GameOptions {
    /// For a request that has no search.
    pub(crate) fn section_of_the_rules(&mut self) -> Section<'_> {
        self.sections().swap_remove(0)
    }

    /// The rows of the settings that are given.
    pub fn given(&self) -> Vec<&'static Setting> {
        let mut rules = self.rules.clone();
        rules.sequence = rules.sequence.or(self.sequence_file.as_ref().map(|_| String::new()));
        [rules.given(), self.search.given()].concat()
    }

    /// Warns of each that is given and has one of these needs, which a request does not meet for this reason.
    pub fn warn_without(&self, needs: &[Need], reason: impl Into<Message>, lab: &Lab) {
        let reason = reason.into();
        for row in self.given() {
            lab.warn_if(needs.iter().any(|&need| row.has(need)), row.key, &reason);
        }
    }

    /// Warns of all that are given.
    pub fn warn_of_all(&self, reason: &str, lab: &Lab) {
        self.given().into_iter().for_each(|row| lab.warn_if(true, row.key, reason));
    }

    /// The rules, with the letters in the file of the sequence.
    pub(crate) fn rules(&self, lab: &Lab) -> Result<RuleSettings, Failure> {
        let Some(path) = &self.sequence_file else { return Ok(self.rules.clone()) };
        lab.announce_if_a_stream(path);
        let pieces = read_sequence(path).map_err(|error| Failure::of_file(path, error))?;
        Ok(self.rules.clone().sequence(pieces.into_iter().map(Piece::letter).collect()))
    }
}

/// Everything that says how to read and adjust a player.
#[derive(Debug, Clone, Default)]
#[allow(missing_docs)]
pub struct PlayerOptions {
    pub weights: WeightOptions,
    pub game: GameOptions,
}

impl Form for PlayerOptions {
    fn sections(&mut self) -> Vec<Section<'_>> {
        self.weights.sections().into_iter().chain(self.game.sections()).collect()
    }
}

/// One of several players under the same rules.
pub struct Entrant {
    /// What it is called.
    pub name: String,
    /// The player, under those rules.
    pub player: Player,
    /// How those rules differ from its own, if they do. The user has been told.
    pub warning: Option<Message>,
}

impl PlayerOptions {
    /// The player that `source` means, with the options applied. The user is told what there is to say about reading it.
    ///
    /// A setting that changes none of its moves gets a warning, unless the request has a use of its own for that key.
    pub fn load(
        &self,
        source: &PlayerSource,
        has_a_use_for: &dyn Fn(&str) -> bool,
        lab: &Lab,
    ) -> Result<Player, Failure> {
        Ok(self.load_all(std::slice::from_ref(source), has_a_use_for, lab)?.remove(0).player)
    }

    /// Several players, all under the first one's rules. A setting need change only one of them.
    pub fn load_all(
        &self,
        sources: &[PlayerSource],
        has_a_use_for: &dyn Fn(&str) -> bool,
        lab: &Lab,
    ) -> Result<Vec<Entrant>, Failure> {
        let mut options = self.weights.options();
        options.rules = self.game.rules(lab)?;
        options.search = self.game.search.clone();
        let mut all = Vec::new();
        for source in sources {
            let loaded = source.load(&options, lab)?;
            loaded.notes.iter().for_each(|note| lab.tell(note.clone()));
            all.push(loaded);
        }
        let rules = &shared_rules(&all, &options.rules, lab)?;
        let mut entrants: Vec<Entrant> = Vec::new();
        let mut idle_for_each = Vec::new();
        for (name, loaded) in sources.iter().map(PlayerSource::name).zip(all) {
            let player = loaded.player.joining(rules, &options.search).map_err(|error| {
                Failure::from(error)
                    .within(format!("{name} cannot play under the first player's rules, which flags can change"))
            })?;
            let warning = lost_rules(name, loaded.player.rules(), rules, options.rules.game)
                .or_else(|| moved_net(name, &loaded.player, rules));
            warning.iter().for_each(|warning| lab.warn(Code::OtherRules, warning));
            player.game_mismatch().into_iter().for_each(|mismatch| lab.tell(mismatch.within(name)));

            let mut idle = player.idle_settings(&options.rules, &options.search);
            idle.retain(|idle| !has_a_use_for(&idle.key));
            idle.extend(loaded.idle);
            idle_for_each.push(idle);
            entrants.push(Entrant { name: name.to_owned(), player, warning });
        }
        lab.warn_idle_for_all(&idle_for_each);
        Ok(entrants)
    }
}

/// The first player's rules. If they show no piece, all see as many as any player looks at, unless `given` says how many.
fn shared_rules(all: &[Loaded], given: &RuleSettings, lab: &Lab) -> Result<Rules, Failure> {
    let rules = all.first().map(|first| first.player.rules().clone()).unwrap_or_default();
    let used = |Loaded { player, .. }: &Loaded| player.previews_wanted().min(player.rules().preview());
    let preview = all.iter().map(used).max().unwrap_or(0);
    if rules.preview() > 0 || preview == 0 || given.preview.is_some() {
        return Ok(rules);
    }
    let text = format!("all play with a preview of {preview}, as a player looks that far ahead");
    lab.tell(Diagnostic::info(Code::Assumed, text).about("preview"));
    Ok(RuleSettings::default().preview(preview).apply(&rules)?)
}

/// Says so if a net, on the board that it has learnt, has to play on another under `shared`.
fn moved_net(name: &str, player: &Player, shared: &Rules) -> Option<Message> {
    let learnt = player.net()?.size;
    (learnt == player.rules().size() && learnt != shared.size())
        .then(|| message!("{name} has learnt {learnt}, and takes its top for the top of {}", shared.size()))
}

/// Names the rules that a player records, and has to do without under `shared`. Those that it has from the game that a
/// flag has `named` are not its own.
fn lost_rules(name: &str, own: &Rules, shared: &Rules, named: Option<KnownGame>) -> Option<Message> {
    let of_the_game = named.and_then(|game| game.settings().apply(&Rules::default()).ok()).unwrap_or_default();
    let kept = [shared, &of_the_game, &Rules::default()].map(|rules| RuleSettings::from(rules).entries()).concat();
    // What a player is judged by is no part of how it plays in this game, and only two players are timed.
    let is_idle = |key: &str| ["aim", "length"].contains(&key) || (key == "clock" && shared.aim() != Aim::Wins);
    let is_kept = |entry: &(&str, _)| kept.contains(entry) || (own.is_guideline() && is_idle(entry.0));
    let lost = RuleSettings::from(own).entries().into_iter().filter(|entry| !is_kept(entry));
    let as_flag = |(key, value)| if key == "sequence" { flag_with(key, "FILE") } else { switch_with(key, value) };
    let mut flags: Vec<Message> = lost.map(as_flag).collect();
    let is_its_game = |game: &&KnownGame| game.settings().apply(&Rules::default()).as_ref() == Ok(own);
    // Naming the game changes nothing for a first player that plays it already.
    let is_another_game = own.moves() != shared.moves() || !matches!(own.moves(), Moves::Taps | Moves::Guideline);
    if let Some(game) = KnownGame::ALL.iter().find(is_its_game).filter(|_| !flags.is_empty() && is_another_game) {
        flags = vec![flag_with("game", game)];
    } else if let Some(game) = own.game_of_versus().filter(|&game| shared.game_of_versus() != Some(game)) {
        flags = vec![flag_with("game", game)];
    }
    (!flags.is_empty()).then(|| {
        message!(
            "{name} plays under the first player's rules and not its own, which may weaken it; for its own, add {}",
            Message::joined(&flags, " ")
        )
    })
}

/// How a player searches, in a few words.
pub fn describe_search(player: &Player) -> String {
    if player.has_a_policy() {
        return "your policy".into();
    }
    let mut search = player.search_settings();
    let depth = match (search.lookahead.take(), search.beam_width.take().zip(search.beam_depth.take())) {
        (Some(true), _) => "lookahead".into(),
        (_, Some((width, depth))) => format!("beam {width}/{depth}"),
        _ => "one piece".into(),
    };
    let others = search.entries().into_iter().map(|(key, value)| format!("{} {value}", key.replace('_', " ")));
    [depth].into_iter().chain(others).collect::<Vec<_>>().join(", ")
}
