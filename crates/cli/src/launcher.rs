//! Mistakes in starting the program under `mpirun` or `srun`, which would otherwise only waste the machines.

/// Where Open MPI, MPICH and Slurm say how many copies they started.
const SIZE_VARIABLES: [&str; 3] = [OPEN_MPI_SIZE, "PMI_SIZE", "SLURM_STEP_NUM_TASKS"];
const OPEN_MPI_SIZE: &str = "OMPI_COMM_WORLD_SIZE";
/// One core can show as two processors.
const PROCESSORS_OF_A_CORE: usize = 2;

/// A warning about the way that this process was launched.
pub fn warning(has_threads_flag: bool) -> Option<String> {
    let processors = std::thread::available_parallelism().map_or(1, usize::from);
    warning_for(&number, cfg!(feature = "mpi"), has_threads_flag, processors)
}

/// Fails if several copies were launched, and MPI has joined this one with none of the others.
/// Each would then do all the work, and all would write to one folder.
#[cfg(feature = "mpi")]
pub fn check_world(ranks: usize) -> Result<(), linesmith_lab::Failure> {
    copies(&number).filter(|_| ranks == 1).map_or(Ok(()), |copies| {
        Err(linesmith_lab::Failure::input(format!(
            "{copies} copies were launched, but MPI has not joined them, so each would work alone; give srun \
             --mpi=pmix or --mpi=pmi2, or use the mpirun of the MPI library that linesmith was built with"
        )))
    })
}

fn number(variable: &str) -> Option<usize> {
    std::env::var(variable).ok()?.parse().ok()
}

/// How many copies the launcher started, if it started several.
fn copies(variable: &dyn Fn(&str) -> Option<usize>) -> Option<usize> {
    SIZE_VARIABLES.into_iter().find_map(variable).filter(|&copies| copies > 1)
}

fn warning_for(
    variable: &dyn Fn(&str) -> Option<usize>,
    has_mpi: bool,
    has_threads_flag: bool,
    processors: usize,
) -> Option<String> {
    if !has_mpi {
        let copies = copies(variable)?;
        return Some(format!(
            "{copies} copies were launched, but this linesmith was built without MPI, so each works alone; \
             to share the work, build it with --features mpi"
        ));
    }
    let is_bound = variable(OPEN_MPI_SIZE).is_some() && processors <= PROCESSORS_OF_A_CORE && !has_threads_flag;
    is_bound.then(|| {
        "this rank may use only one core, as Open MPI binds it to one; give mpirun --bind-to none, or \
         run a rank for each core with --threads 1"
            .into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rank_that_open_mpi_has_bound_to_a_core_is_told_how_to_get_the_others() {
        let under = |launcher: &'static str| move |name: &str| (name == launcher).then_some(2);
        assert!(warning_for(&under(OPEN_MPI_SIZE), true, false, 2).unwrap().contains("--bind-to none"));
        assert_eq!(warning_for(&under(OPEN_MPI_SIZE), true, false, 64), None);
        assert_eq!(warning_for(&under(OPEN_MPI_SIZE), true, true, 1), None);
        assert_eq!(warning_for(&under("PMI_SIZE"), true, false, 1), None);
    }
}
