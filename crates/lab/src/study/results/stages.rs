//! The groups as their runs ended, and if they had unequal work, at equal work too.

use super::comparison::{Comparison, GroupResult};
use crate::failure::Failure;
use crate::runs::{Group, Score, Study};
use crate::study::equal_work::Rewound;
use crate::study::work::WorkUnit;

/// A study's groups, compared.
pub struct Results<'a> {
    pub(super) study: &'a Study,
    pub(super) unit: String,
    pub(super) work_unit: WorkUnit,
    pub(super) at_the_end: Comparison<'a>,
    pub(super) at_equal_work: Option<AtEqualWork<'a>>,
}

pub(super) struct AtEqualWork<'a> {
    /// The least pieces or calls that a run had.
    pub(super) work: u64,
    /// Whether the scores are from fresh games. If not, they are read from the runs' curves.
    pub(super) is_measured: bool,
    pub(super) comparison: Comparison<'a>,
}

impl<'a> Results<'a> {
    /// It is an error if the runs count different things.
    pub fn of(study: &'a Study) -> Result<Self, Failure> {
        let work_unit = study.work_unit();
        let outcome = |group: &'a Group| {
            let runs = group.runs.iter().map(|(_, run)| &run.checkpoint);
            let ends = runs.map(|run| (run.verdict().and_then(Score::of), work_unit.spent(run)));
            GroupResult::new(group, &ends.collect::<Vec<_>>())
        };
        let at_the_end = Comparison::new(study.groups.iter().map(outcome).chain(of_curves(study, u64::MAX)).collect());
        let at_equal_work = AtEqualWork::of(study).filter(|_| at_the_end.incomparable().is_none());
        Ok(Self { study, unit: study.unit()?, work_unit, at_the_end, at_equal_work })
    }
}

impl<'a> AtEqualWork<'a> {
    fn of(study: &'a Study) -> Option<Self> {
        let (work, groups) = study.rewound()?;
        let measured = |run: &Rewound| study.scores_at_equal_work.get(&run.key()).copied();
        // All the runs are scored in the same way.
        let is_measured = groups.iter().flatten().all(|run| measured(run).is_some());
        let score = |run: &Rewound| (if is_measured { measured(run) } else { run.on_its_curve() }, run.work);
        let outcome =
            |(group, runs): (_, &Vec<Rewound>)| GroupResult::new(group, &runs.iter().map(score).collect::<Vec<_>>());
        Some(Self {
            work,
            is_measured,
            comparison: Comparison::new(
                study.groups.iter().zip(&groups).map(outcome).chain(of_curves(study, work)).collect(),
            ),
        })
    }
}

fn of_curves(study: &Study, work: u64) -> Vec<GroupResult<'_>> {
    study.groups_of_curves().iter().map(|curves| GroupResult::of_curves(curves, work)).collect()
}
