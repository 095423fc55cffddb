//! A player's bots: one for each thing that a caller may know, which can be less than the player's rules show.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Mutex;

use linesmith_play::{Bot, Player, SearchSettings};
use linesmith_sim::{RuleSettings, Setup};

use super::turn::SoFar;
use crate::failure::Failure;
use crate::locking::lock;

/// Gets a bot, and an empty board with the caller's progress.
type Work<'a, T> = &'a mut dyn FnMut(&mut Bot, Setup) -> Result<T, Failure>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Sight {
    previews: u32,
    has_hold: bool,
    level: u32,
    /// Whether the lines are past the limit of the player's game.
    is_past_the_end: bool,
}

pub(super) struct Bots {
    player: Player,
    /// Each with the lines that its games are set up with, where those are not the caller's.
    known: Mutex<HashMap<Sight, (Bot, Option<u32>)>>,
}

impl Bots {
    pub(super) fn new(player: Player) -> Self {
        Self { player, known: Mutex::default() }
    }

    pub(super) fn player(&self) -> &Player {
        &self.player
    }

    /// With the previews and the hold of the player's rules.
    pub(super) fn with_full_sight<T>(&self, so_far: SoFar, work: Work<T>) -> Result<T, Failure> {
        self.with_sight((self.player.rules().preview(), self.player.rules().hold()), so_far, work)
    }

    pub(super) fn with_sight<T>(
        &self,
        (previews, has_hold): (u32, bool),
        so_far: SoFar,
        work: Work<T>,
    ) -> Result<T, Failure> {
        let (level, lines) = so_far.level_and_lines(self.player.rules())?;
        let is_past_the_end = self.player.rules().line_limit().is_some_and(|limit| u64::from(lines) >= limit);
        let mut known = lock(&self.known);
        let (bot, other_lines) = match known.entry(Sight { previews, has_hold, level, is_past_the_end }) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let (player, own_lines) = self.within(previews, has_hold)?.for_a_turn_at(level, Some(lines));
                new.insert((Bot::new(&player), is_past_the_end.then_some(own_lines)))
            }
        };
        let mut setup = Setup::default();
        setup.lines = other_lines.unwrap_or(lines);
        so_far.charge.inspect(|&charge| setup.set_charge(charge));
        bot.set_stage(bot.player().rules().stage_after(setup.lines.into()));
        work(bot, setup)
    }

    /// Short of previews, the search ends at the last that is known, as a generated player's does.
    fn within(&self, previews: u32, has_hold: bool) -> Result<Player, Failure> {
        let own = self.player.search_settings();
        let is_short = previews < self.player.previews_wanted().min(self.player.rules().preview());
        let search = match own.lookahead {
            _ if !is_short => SearchSettings::default(),
            Some(true) => SearchSettings::default().lookahead(false),
            _ => SearchSettings::default().beam_depth(previews as usize + 1),
        };
        Ok(self.player.adjusted(&RuleSettings::default().preview(previews).hold(has_hold), &search)?)
    }
}
