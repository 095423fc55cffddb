mod case;
mod rules;
mod tasks;
mod timed;
mod training;

use linesmith_engine::Backend;
use linesmith_features::{Formulas, Term, Weights};
use linesmith_play::{Judge, Method, Player};
use linesmith_settings::{Flag, Idle, Repeated, flag, message, settings};
use serde::Serialize;

use self::case::{Case, Work, preset};
use self::timed::Timed;
use crate::answer::Answer;
use crate::failure::Failure;
use crate::form::{Form, Section, Threads, refuse_together};
use crate::lab::Lab;
use crate::reading::{FormulaSettings, HEADING};

settings! {
    /// What is timed.
    pub struct BenchSettings {
        /// Time this set or list of features, and no rules, nets or beams; may be repeated
        /// [default: bcts, extended, and two with formulas].
        features: Repeated<String>, flag Flag::repeating("SET|a,b,c");
        /// Time only what each kind of rule and search costs.
        rules: bool, flag Flag::ALONE;
        /// Time only the tasks of a default run, to see how many cores it can fill.
        tasks: bool, flag Flag::ALONE;
        /// Times that every case is timed, in turn; the median is reported [default: 3].
        rounds: u64, in 1..=65_535, flag Flag::taking("N");
    }
}

/// Times the engine on this machine.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Bench {
    pub settings: BenchSettings,
    pub formulas: FormulaSettings,
    /// The only number of threads to time.
    pub threads: Threads,
}

/// What [`Bench`] gives.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Timings {
    /// The speed of each case.
    Cases(timed::Speeds),
    /// The times of a default run's tasks.
    Tasks(tasks::TaskTimes),
}

impl Form for Bench {
    fn sections(&mut self) -> Vec<Section<'_>> {
        vec![Section::own(&mut self.settings), Section::under(HEADING, &mut self.formulas)]
    }
}

const USUAL_ROUNDS: u64 = 3;
/// The label of BCTS with each of its six board features computed from its formula.
const AS_FORMULAS: &str = "bcts as formulas";
const USUAL_SETS: [&str; 4] = ["bcts", "extended", "bcts,plain_well_depth", AS_FORMULAS];
/// A weight too small to change BCTS's game.
const SLIGHT: f64 = -1e-3;
/// The presets that are timed as nets.
const NETS: [&str; 2] = ["hazard-fast", "hazard"];

impl Bench {
    /// Times it.
    pub fn run(self, lab: &Lab) -> Result<Answer<Timings>, Failure> {
        let (threads, rounds) = (self.threads.threads, self.settings.rounds.unwrap_or(USUAL_ROUNDS));
        let [only_rules, only_tasks] = [self.settings.rules, self.settings.tasks].map(|switch| switch == Some(true));
        let has_features = self.settings.features.is_some();
        for other in [("features", has_features), ("define", self.formulas.define.is_some())] {
            refuse_together(("rules", only_rules), other)?;
            refuse_together(("tasks", only_tasks), other)?;
        }
        for other in [("rules", only_rules), ("rounds", self.settings.rounds.is_some())] {
            refuse_together(("tasks", only_tasks), other)?;
        }
        if only_tasks {
            return Ok(tasks::time_a_default_run(lab)?.map(Timings::Tasks));
        }
        let [mut cases, mut training, mut beams, mut rules] = Default::default();
        if !only_rules {
            cases = self.cases(threads, lab)?;
        }
        if !has_features {
            rules = rule_cases(threads)?;
        }
        if !has_features && !only_rules {
            beams = beam_cases()?;
            let case = |threads| Case::new(Backend::default(), "a net from zero", Work::TrainANet, threads);
            training = thread_counts(threads).into_iter().map(case).collect();
        }
        let mut all: Vec<&mut Case> =
            [&mut cases, &mut training, &mut rules, &mut beams].into_iter().flatten().collect();
        let progress = lab.progress("timing");
        let per_round = all.len() as u64;
        for round in 0..rounds {
            for (done, case) in (round * per_round..).zip(&mut all) {
                progress.set_count((done, rounds * per_round, "cases"));
                case.time(lab)?;
            }
        }
        drop(progress);

        let timed = Timed { cases, training, rules, beams };
        Ok(Answer::new(
            Timings::Cases(timed.speeds()),
            format!("Rules: {}\n\n{}", preset("bcts")?.rules(), timed.tables()),
        ))
    }

    fn cases(&self, threads: Option<usize>, lab: &Lab) -> Result<Vec<Case>, Failure> {
        let measure =
            |player: &Player, method| Work::Measure { player: Box::new(player.clone()), method, size: (512, 2000) };
        let mut works = Vec::new();
        for (label, player) in self.players(lab)? {
            works.extend([Method::Games, Method::Estimate].map(|method| (label.clone(), measure(&player, method))));
        }
        if self.settings.features.is_none() {
            for net in NETS {
                works.push((format!("the net {net}"), measure(&preset(net)?, Method::Games)));
            }
        }
        let mut cases = Vec::new();
        for backend in backends() {
            for (label, work) in &works {
                let case = |threads| Case::new(backend, label, work.clone(), threads);
                cases.extend(thread_counts(threads).into_iter().map(case));
            }
        }
        Ok(cases)
    }

    /// For each set of features, a player who plays BCTS's game and pays for them all.
    fn players(&self, lab: &Lab) -> Result<Vec<(String, Player)>, Failure> {
        let bcts = preset("bcts")?;
        let formulas = Formulas::new(&self.formulas.definitions())?;
        formulas.notes().into_iter().for_each(|note| lab.tell(note));
        let mut unused = formulas.entries();
        let mut players = Vec::new();
        for label in self.settings.features.clone().map_or(USUAL_SETS.map(String::from).to_vec(), |sets| sets.0) {
            let weights = if label == AS_FORMULAS {
                let of_the_board = bcts.weights().terms().skip(2).flat_map(Term::factors);
                let definitions: Vec<_> =
                    of_the_board.map(|feature| (feature.to_string(), feature.formula())).collect();
                bcts.weights().redefined(&definitions)?
            } else {
                // By name, so that a formula in the place of one of BCTS's features has its weight.
                let weight = |term: &Term| term.to_string().parse().ok().and_then(|term| bcts.weights().get(&term));
                let terms = formulas.terms(&label, bcts.rules().size())?;
                Weights::new(terms.iter().map(|term| (term.clone(), weight(term).unwrap_or(SLIGHT))))?
            };
            unused.retain(|entry| !weights.formulas().entries().contains(entry));
            players.push((label, bcts.with_weights(weights)?));
        }
        for (name, _) in unused {
            lab.warn_idle(&Idle::value("define", name, message!("it is in no {}", flag("features"))));
        }
        Ok(players)
    }
}

/// The one that the environment names, or else all.
fn backends() -> Vec<Backend> {
    let is_chosen = std::env::var_os("LINESMITH_BACKEND").is_some();
    if is_chosen { vec![Backend::default()] } else { Backend::available() }
}

/// Each kind of rule in whole games, and in the estimate where that applies, by default on one thread.
fn rule_cases(threads: Option<usize>) -> Result<Vec<Case>, Failure> {
    let variants = rules::variants()?;
    let mut cases = Vec::new();
    for backend in backends() {
        for method in [Method::Games, Method::Estimate] {
            for rules::Variant { label, player, size } in &variants {
                if method == Method::Games || Judge::can_estimate(player.rules()).is_ok() {
                    let work = Work::Measure { player: Box::new(player.clone()), method, size: *size };
                    cases.push(Case::new(backend, label, work, threads.unwrap_or(1)));
                }
            }
        }
    }
    Ok(cases)
}

/// The number that was asked for, or else one and all.
fn thread_counts(threads: Option<usize>) -> Vec<usize> {
    let mut counts = threads.map_or(vec![1, rayon::current_num_threads()], |threads| vec![threads]);
    counts.dedup();
    counts
}

/// One game at a time on one thread, as a bot would play it.
fn beam_cases() -> Result<Vec<Case>, Failure> {
    let case = |(width, depth)| {
        let search = linesmith_play::SearchSettings::default().beam_width(width).beam_depth(depth);
        let label = format!("{width}/{depth}");
        let player = preset("beam")?.adjusted(&Default::default(), &search)?;
        let work = Work::OneGame(Box::new(player));
        Ok(Case::new(Backend::default(), &label, work, 1))
    };
    [(1, 1), (8, 2), (16, 3), (32, 3)].into_iter().map(case).collect()
}
