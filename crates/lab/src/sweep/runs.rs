//! Training a sweep's runs, one after another. Each has all the threads.

use std::sync::Arc;
use std::time::Duration;

use linesmith_evolve::{Checkpoint, FinalScore, Run};
use web_time::Instant;

use super::equal_work::EqualWork;
use super::plan::{Planned, SweepPlan};
use crate::destinations::Force;
use crate::failure::Failure;
use crate::lab::Lab;
use crate::progress::describe_time;
use crate::report;
use crate::rounding::three_digits;
use crate::runs::Member;
use crate::standing::Mean;
use crate::text::plural;
use crate::training::{Training, TrainingOptions};

/// Trains the runs that have not finished. `groups` gets each group's runs as they finish, so a failure loses none.
pub fn train_all(
    mut plan: SweepPlan,
    groups: &mut Vec<Vec<Arc<Member>>>,
    options: &TrainingOptions,
    force: Force,
    lab: &Lab,
) -> Result<(), Failure> {
    let final_score = options.score.final_score()?;
    let given = saved_runs(&plan).into_iter().find_map(EqualWork::given_to).filter(|_| plan.chooses_the_work());
    given.map(|work| plan.limit_to(work, lab)).transpose()?;
    let finds_the_work = plan.chooses_the_work() && given.is_none();
    for run in plan.runs.iter().filter(|run| finds_the_work || run.finished(final_score).is_none()) {
        run.folder.as_deref().map(|folder| force.make_way_for_a_run(folder)).transpose()?;
    }
    if finds_the_work {
        let work = find_equal_work(&mut plan, options, lab)?;
        lab.say(format!("Every run trains on {} {}", three_digits(work.amount as f64), work.unit.name()));
        plan.limit_to(work, lab)?;
    }

    let all = plan.runs.len();
    groups.resize(plan.groups.len(), Vec::new());
    let to_train = plan.runs.iter().filter(|run| run.finished(final_score).is_none()).count();
    let earlier =
        if to_train < all { format!(", of which {} finished earlier", all - to_train) } else { String::new() };
    let [group_count, seeds] = [groups.len(), all / groups.len()].map(|count| count as u64);
    lab.say(format!(
        "Sweeping {group_count} group{} of {seeds} seed{}: {all} run{}{earlier}",
        plural(group_count),
        plural(seeds),
        plural(all as u64)
    ));

    let started = Instant::now();
    let mut trained = 0;
    for (index, planned) in plan.runs.iter().enumerate() {
        lab.monitor.report(0)?;
        if let Some(run) = planned.finished(final_score) {
            groups[planned.group].push(run);
            continue;
        }
        let place = format!("run {} of {all}", index + 1);
        let run = planned.train(&place, final_score, options, lab)?;
        trained += 1;
        let score = run.checkpoint.verdict().and_then(|verdict| Mean::from(verdict).describe());
        let time_left = started.elapsed().mul_f64((to_train - trained) as f64 / trained as f64);
        let left = (time_left > Duration::ZERO).then(|| format!(" | {} left in all", describe_time(time_left)));
        let score = score.unwrap_or("no score".into());
        lab.say(format!("{place} | {} | {score}{}", planned.name, left.unwrap_or_default()));
        groups[planned.group].push(run);
    }
    Ok(())
}

/// The most work that a group's first run takes under its default limits, or that a saved run has had.
fn find_equal_work(plan: &mut SweepPlan, options: &TrainingOptions, lab: &Lab) -> Result<EqualWork, Failure> {
    let count = plan.groups.len();
    lab.say("Finding the work to give every run: each group's first run trains to its default limits");
    for (index, planned) in plan.runs[..count].iter_mut().enumerate() {
        let limits = planned.experiment.limits();
        if planned.saved.as_ref().is_none_or(|run| run.checkpoint.limit_reached(limits).is_none()) {
            let place = format!("group {} of {count}", index + 1);
            planned.saved = Some(planned.train(&place, FinalScore::Skipped, options, lab)?);
            lab.say(format!("{place} | {}", planned.name));
        }
    }
    Ok(EqualWork::most_of(&saved_runs(plan)))
}

fn saved_runs<'a>(plan: &'a SweepPlan) -> Vec<&'a Checkpoint> {
    plan.runs.iter().filter_map(|run| Some(&run.saved.as_ref()?.checkpoint)).collect()
}

impl Planned {
    /// The saved run, if it is all that training would give.
    fn finished(&self, final_score: FinalScore) -> Option<Arc<Member>> {
        let (saved, folder) = self.saved.as_ref().zip(self.folder.as_ref())?;
        saved.checkpoint.verdict()?;
        // A run does not record how much time its score had.
        let is_wanted_again = matches!(final_score, FinalScore::Within(_));
        let has_its_limits = saved.checkpoint.experiment().limits() == self.experiment.limits();
        // The report is the last of a run's files.
        (has_its_limits && !is_wanted_again && report::is_current_in(folder)).then(|| saved.clone())
    }

    fn train(
        &self,
        place: &str,
        final_score: FinalScore,
        options: &TrainingOptions,
        lab: &Lab,
    ) -> Result<Arc<Member>, Failure> {
        // A saved run's objective follows its own settings.
        let experiment = self.saved.as_ref().map_or(&self.experiment, |run| run.checkpoint.experiment());
        let objective = options.own_game.objective(experiment, lab)?;
        let run = match (&self.folder, &self.saved) {
            (Some(folder), Some(_)) => {
                let mut run = Run::open(folder)?;
                run.notes().iter().cloned().for_each(|note| lab.tell(note));
                run.set_limits(self.experiment.limits())?;
                run
            }
            (None, Some(begun)) => {
                let mut run = Run::from_checkpoint(begun.checkpoint.clone());
                run.set_limits(self.experiment.limits())?;
                run
            }
            (Some(folder), None) => Run::create(folder, self.experiment.clone(), &*objective)?,
            (None, None) => Run::in_memory(self.experiment.clone(), &*objective)?,
        };
        let own_code = options.own_code.clone();
        Training { run, folder: self.folder.clone(), objective: &*objective, final_score, own_code }
            .among_others(place, lab)
    }
}
