//! Named lists of terms.

use linesmith_settings::words::{nearest, squash};
use linesmith_settings::{Diagnose, Message, flag_with, message};
use linesmith_sim::Size;

use crate::{Error, Feature, Formulas, Term, Weights};

/// Each set's members, which may be other sets.
const SETS: &[(&str, &str)] = &[
    ("dellacherie", "landing_height,eroded_cells,row_transitions,column_transitions,holes,cumulative_wells"),
    ("bcts", "dellacherie,hole_depth,rows_with_holes"),
    (
        "extended",
        "bcts,has_flat,flat_pairs,unit_step_kinds,double_step_kinds,steps_of_1,steps_of_2,steps_of_3_or_more,\
         bumpiness,max_height,snakes_without_fit,edge_dips,edge_rises,edges_over_centre,wells_of_2,deep_wells,\
         extra_deep_wells,hole_columns,top_hole_height,top_hole_cover,second_lowest_gap,max_height*max_height,\
         landing_height*landing_height,has_flat*max_height,snakes_without_fit*max_height",
    ),
    (
        "champion",
        "extended,holes*max_height,rows_with_holes*max_height,row_transitions*max_height,column_transitions*max_height,\
         cumulative_wells*max_height,landing_height*max_height,eroded_cells*max_height,edges_over_centre*max_height,\
         top_hole_cover*max_height,top_hole_height*max_height,rows_with_holes*rows_with_holes,rows_cleared,inner_well_depth",
    ),
    (
        "nes",
        "holes,rows_with_holes,hole_depth,column_transitions,row_transitions,top_hole_cover,hole_columns,\
         cumulative_wells,bumpiness,steps_of_1,steps_of_2,steps_of_3_or_more,has_flat,flat_pairs,\
         double_step_kinds,snakes_without_fit,wells_of_2,extra_deep_wells,inner_well_depth,aggregate_height,\
         max_height,height_1,rim_height,last_height,step_1,landing_height,last_column_cells,tetris_rows,\
         tetris_ready,left_dip,rim_rise,right_excess,left_barrier,right_barrier,tetris_clear,single_clear,\
         double_clear,triple_clear,digging_burns,right_blocked,left_blocked,rim_excess,stack_floor,\
         reach_deficit*burnt_rows,reach_deficit*aggregate_height,reach_deficit*height_1,\
         tetris_ready*aggregate_height,left_excess*left_excess,right_excess*right_excess,\
         reach_deficit*tetris_clear,reach_deficit*left_dip,reach_deficit*last_height,left_dip*left_excess,\
         floor_excess*floor_excess",
    ),
    (
        "versus",
        "holes,capped_hole_cover,open_holes,rows_with_holes,row_transitions,column_transitions,bumpiness,\
         second_lowest_gap,extra_deep_wells,well_rows,aggregate_height,max_height,height_over_half,\
         height_over_three_quarters,centre_height,t_slots_0,t_slots_1,t_slots_2,t_slots_3,back_to_back,holds_t,\
         holds_i,plain_single,plain_double,plain_triple,tetris_clear,mini_single,mini_double,t_spin_single,\
         t_spin_double,t_spin_triple,back_to_back_clear,combo_pairs,perfect_clear,wasted_t,attack,key_presses,\
         soft_drop_rows",
    ),
    (
        "tetrio",
        "versus,-key_presses,-soft_drop_rows,-height_over_three_quarters,-combo_pairs,-t_slots_0,combo,mini_triple,\
         difficult_clears,surge_rows,garbage_cleared,incoming_rows,threat,centre_threat,landing_height,steps_of_1,\
         steps_of_2,cumulative_wells",
    ),
    // Preceded by each column's height and step, whose number depends on the board.
    ("bertsekas", "max_height,holes"),
];

/// The names of the feature sets.
pub fn set_names() -> impl Iterator<Item = &'static str> {
    SETS.iter().map(|&(name, _)| name)
}

/// Reads a comma-separated list of sets, features and products, for a board of this size.
/// An entry after a minus sign is taken out again: `extended,-edge_dips`.
pub fn parse_terms(list: &str, size: Size) -> Result<Vec<Term>, Error> {
    Formulas::default().terms(list, size)
}

impl Formulas {
    /// Like [`parse_terms`], with these features among the names. One that hides a member of a set takes its place.
    pub fn terms(&self, list: &str, size: Size) -> Result<Vec<Term>, Error> {
        let entries = || list.split(',').map(str::trim).filter(|entry| !entry.is_empty());
        let faults = entries().filter_map(|entry| self.expand(entry.trim_start_matches('-'), size).err());
        let faults: Vec<Message> = faults.map(|fault| fault.diagnostic().text()).collect();
        if faults.len() > 1 {
            return Err(Error::Invalid(message!(
                "{} names need a meaning:\n  {}",
                faults.len(),
                Message::joined(&faults, "\n  ")
            )));
        }
        let mut terms = Vec::new();
        for entry in entries() {
            match entry.strip_prefix('-') {
                None => terms.extend(self.expand(entry, size)?),
                Some(unwanted) => {
                    for term in self.expand(unwanted, size)? {
                        let absent =
                            || Error::Invalid(message!("{term} is not in the list, so it cannot be taken out"));
                        terms.remove(terms.iter().position(|other| *other == term).ok_or_else(absent)?);
                    }
                }
            }
        }
        Weights::new(terms.iter().map(|term| (term.clone(), 0.0)))?.check_board(size)?;
        Ok(terms)
    }

    fn expand(&self, entry: &str, size: Size) -> Result<Vec<Term>, Error> {
        let set = SETS.iter().find(|(name, _)| *name == squash(entry));
        match (self.term(entry), set) {
            (Ok(term), _) => Ok(vec![term]),
            (Err(_), Some(&(name, members))) => {
                let per_column = Feature::per_column(size).filter(|_| name == "bertsekas");
                let mut terms =
                    per_column.map(|feature| self.term(&feature.to_string())).collect::<Result<Vec<_>, _>>()?;
                terms.extend(self.terms(members, size)?);
                Ok(terms)
            }
            (Err(Error::Unknown { name, .. }), None) if entry.contains('(') => Err(Error::Unknown {
                name,
                hint: message!("a formula needs a name, from {}; ", flag_with("define", "\"NAME=FORMULA\"")),
            }),
            (Err(Error::Unknown { name, hint }), None) if hint == Message::default() => {
                let set = nearest(entry, set_names());
                let hint = set.map(|set| message!("did you mean the set \"{set}\"? ")).unwrap_or_default();
                Err(Error::Unknown { name, hint })
            }
            (Err(error), None) => Err(error),
        }
    }
}
