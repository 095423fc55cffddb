//! The rules of the host's room.

use linesmith_settings::words::quote;
use linesmith_sim::{HalfTurns, Kicks, RuleSettings, Size};
use serde::Deserialize;

/// What `config` says of them. One that it leaves out stays the player's own, whose board is 10x20.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Room {
    board_width: Option<usize>,
    board_height: Option<u32>,
    kicks: Option<String>,
    spins: Option<String>,
    combo_table: Option<String>,
    b2b_charging: Option<bool>,
    b2b_charge_at: Option<u32>,
    b2b_charge_base: Option<u32>,
    b2b_chaining: Option<bool>,
    garbage_special_bonus: Option<bool>,
    pc_b2b: Option<u32>,
    pc_garbage: Option<u32>,
    pub garbage_multiplier: Option<f64>,
}

impl Room {
    /// Its rules, or why no move would be sure to be legal there. `doubts` gets those of its attack that are not known.
    pub fn rules(&self, doubts: &mut Vec<String>) -> Result<RuleSettings, String> {
        let mut rules = RuleSettings::default();
        let size = Size::new(
            self.board_width.unwrap_or(Size::STANDARD.width()),
            self.board_height.unwrap_or(Size::STANDARD.height()),
        );
        rules.board = Some(size.map_err(|error| error.to_string())?);
        match self.kicks.as_deref() {
            None => {}
            Some("SRS+") => rules = rules.kicks(Kicks::SrsPlus),
            Some("SRS") => rules = rules.kicks(Kicks::Srs).half_turns(HalfTurns::None),
            Some(other) => return Err(format!("its kicks are {}; set them to SRS+ or SRS", quote(other))),
        }
        let mut doubt =
            |key: &str| doubts.push(format!("linesmith lacks this room's rule for {key}, so it may miscount attacks"));
        match self.spins.as_deref() {
            None => {}
            Some("all-mini+" | "all-mini") => rules = rules.all_spins(true),
            Some("T-spins") => rules = rules.all_spins(false),
            Some(_) => doubt("spins"),
        }
        rules.combo_attack = match self.combo_table.as_deref() {
            None => None,
            Some("multiplier") => Some("multiplier".into()),
            Some("none") => Some("0".into()),
            Some("classic guideline") => Some("0,0,1,1,2,2,3,3,4,4,4,5".into()),
            Some("modern guideline") => Some("0,0,1,1,2,2,2,3,3,3,3,3,3,4".into()),
            Some(_) => {
                doubt("comboTable");
                None
            }
        };
        let is_charging = self.b2b_charging == Some(true);
        rules.surge_from = if is_charging { self.b2b_charge_at } else { self.b2b_charging.and(Some(0)) };
        // With that base a surge has a row for each bonus.
        if is_charging
            && self.b2b_charge_base.zip(self.b2b_charge_at).is_some_and(|(base, at)| base.checked_add(1) != Some(at))
        {
            doubt("b2bChargeBase");
        }
        if self.b2b_chaining == Some(true) {
            doubt("b2bChaining");
        }
        if self.pc_b2b.is_some_and(|count| count != 1) {
            doubt("pcB2b");
        }
        rules.garbage_bonus = self.garbage_special_bonus.map(u32::from);
        rules.perfect_attack = self.pc_garbage;
        Ok(rules)
    }
}
