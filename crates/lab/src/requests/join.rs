use crate::failure::Failure;
use crate::lab::Lab;
use crate::runs::Study;
use crate::sources::RunSource;
use crate::study::gather;

/// Runs, sweeps and the user's own curves as one study. If their work differs, the runs are scored at equal work too.
pub fn join(sources: &[RunSource], lab: &Lab) -> Result<Study, Failure> {
    let mut study = gather(sources, lab)?;
    study.score_tetris_at_equal_work(lab)?;
    Ok(study)
}
