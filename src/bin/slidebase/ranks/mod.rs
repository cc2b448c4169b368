//! `build` under `mpiexec` or `srun`.

#[cfg(feature = "mpi")]
mod mpi_network;

use slidebase::Context;

use crate::failure::Result;
use crate::session::Session;

/// Where launchers put the number of processes, and this one's rank.
const LAUNCHERS: [[&str; 2]; 3] = [
    ["PMI_SIZE", "PMI_RANK"],
    ["OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK"],
    ["SLURM_STEP_NUM_TASKS", "SLURM_PROCID"],
];

#[cfg(feature = "mpi")]
const NO_MPI: &str = "the launcher is not that of the MPI which this slidebase was built with";
#[cfg(not(feature = "mpi"))]
const NO_MPI: &str = "this slidebase was built without MPI (install it with `--features mpi`)";

/// Runs `build` on rank 0, with the other ranks sharing its work, or else simply runs it.
pub(crate) fn on_all_ranks(
    session: &Session,
    build: impl FnOnce(&Context) -> Result<()>,
) -> Result<()> {
    let number = |name: &str| std::env::var(name).ok()?.parse::<usize>().ok();
    let launch = LAUNCHERS
        .iter()
        .find_map(|[ranks, rank]| number(ranks).zip(number(rank)));
    // With `mpiexec -pmi-port`, only MPI itself can tell how many there are.
    let by_port = || std::env::var_os("PMI_PORT").and(number("PMI_ID"));
    if let Some(rank) = launch.filter(|it| it.0 > 1).map(|it| it.1).or_else(by_port) {
        #[cfg(feature = "mpi")]
        if let Some((_universe, network)) = mpi_network::join() {
            // A rank may die of a signal once it is dismissed, and the launcher then kills the rest.
            let lead = |context: &Context| build(context).unwrap_or_else(|it| session.complain(it));
            let share = || session.store.share_builds(network, &session.context, lead);
            return session.patiently(share).map(drop);
        }
        if rank == 0 {
            session.note(format_args!(
                "{NO_MPI}, so the processes cannot share a build: one does it all"
            ));
        }
    }
    build(&session.context)
}
