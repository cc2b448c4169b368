//! Builds shared among ranks, which here are threads. `tests/mpi.rs` has real ones.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, Mutex};
use std::thread;

use slidebase::{Context, ErrorKind, Network, Problem, Store};

use crate::common::Sandbox;
use crate::oracle::builds::{Build, files_in};

struct Post {
    boxes: Mutex<Vec<Vec<Vec<u64>>>>,
    barrier: Barrier,
    ranks: usize,
}

/// A rank, and what it does before each exchange.
struct Thread(usize, Arc<Post>, Box<dyn Fn() + Send + Sync>);

impl Network for Thread {
    fn rank(&self) -> usize {
        self.0
    }

    fn ranks(&self) -> usize {
        self.1.ranks
    }

    fn exchange(&self, outgoing: Vec<Vec<u64>>) -> Vec<Vec<u64>> {
        let Self(rank, post, before) = self;
        before();
        post.boxes.lock().unwrap()[*rank] = outgoing;
        post.barrier.wait();
        let take = |sent: &mut Vec<Vec<u64>>| std::mem::take(&mut sent[*rank]);
        let incoming = post.boxes.lock().unwrap().iter_mut().map(take).collect();
        post.barrier.wait();
        incoming
    }
}

/// How one rank is set up.
pub struct Member {
    pub store: Store,
    pub context: Context,
    pub before_exchange: Box<dyn Fn() + Send + Sync>,
}

impl Member {
    pub fn new(sandbox: &Sandbox, context: &Context) -> Self {
        Self {
            store: Store::at(sandbox.db_dir()),
            context: context.clone().with_threads(2),
            before_exchange: Box::new(|| ()),
        }
    }
}

/// Carries out a build on these ranks, and says how many of them built each new file.
pub fn share(
    build: &Build,
    sandbox: &Sandbox,
    members: Vec<Member>,
) -> slidebase::Result<Vec<usize>> {
    let post = Arc::new(Post {
        boxes: Mutex::new(vec![Vec::new(); members.len()]),
        barrier: Barrier::new(members.len()),
        ranks: members.len(),
    });
    let lead = |context: &Context| {
        let (plan, mut ranks) = (build.plan(sandbox, context), Vec::new());
        plan.carry_out(context, |_, built| {
            ranks.extend(built.is_new.then_some(built.ranks))
        })?;
        Ok(ranks)
    };
    thread::scope(|scope| {
        let start = |(rank, member): (usize, Member)| {
            let network = Thread(rank, post.clone(), member.before_exchange);
            scope.spawn(move || {
                member
                    .store
                    .share_builds(network, &member.context, lead)
                    .unwrap()
            })
        };
        let ranks = Vec::from_iter(members.into_iter().enumerate().map(start));
        ranks.into_iter().find_map(|it| it.join().unwrap()).unwrap()
    })
}

pub fn members(count: usize, sandbox: &Sandbox, context: &Context) -> Vec<Member> {
    (0..count).map(|_| Member::new(sandbox, context)).collect()
}

#[test]
fn any_number_of_ranks_write_the_files_of_one_process() {
    let chosen = Build::chosen()
        .into_iter()
        .zip([2, 3, 5, 40].into_iter().cycle());
    let random = Build::random(24).map(|(build, mut rng)| (build, rng.usize(2..=7)));
    let mut shared = 0;
    for (build, count) in chosen.chain(random) {
        let sandbox = build.sandbox();
        let ranks = share(&build, &sandbox, members(count, &sandbox, &Context::new())).unwrap();
        shared += usize::from(ranks.contains(&count));
        assert!(
            files_in(&sandbox) == build.expected(),
            "{count} ranks: {build:?}"
        );
    }
    assert!(shared >= 20, "only {shared} were shared out");
}

#[test]
fn a_rank_that_stops_at_any_moment_stops_them_all_and_leaves_no_table() {
    let build = &Build::chosen()[0];
    let (expected, mut failures) = (build.expected(), 0);
    for (moment, rank) in (0..12).chain((12..260).step_by(7)).zip((0..3).cycle()) {
        let (sandbox, flag) = (build.sandbox(), Arc::new(AtomicBool::new(false)));
        let mut members = members(3, &sandbox, &Context::new());
        members[rank].context = Context::new().with_cancel_flag(flag.clone());
        let count = AtomicUsize::new(0);
        let stop = move || flag.store(count.fetch_add(1, SeqCst) >= moment + 3, SeqCst);
        members[rank].before_exchange = Box::new(stop);
        let Err(error) = share(build, &sandbox, members) else {
            assert!(files_in(&sandbox) == expected);
            continue;
        };
        failures += 1;
        assert_eq!(error.kind(), ErrorKind::Interrupted);
        let is_named = matches!(error.problem(), Problem::OnRank { rank: it, .. } if *it == rank);
        assert_eq!(is_named, rank > 0, "{error}");
        assert!(files_in(&sandbox).is_empty());
    }
    assert!(failures > 20);
}

#[test]
fn a_rank_with_another_folder_is_named_before_any_work() {
    let build = &Build::chosen()[0];
    let (sandbox, other) = (build.sandbox(), Sandbox::new());
    let mut members = members(3, &sandbox, &Context::new());
    members[2].store = Store::at(other.path());
    let error = share(build, &sandbox, members).unwrap_err().to_string();
    assert!(error.starts_with("rank 2: cannot write in "), "{error}");
    assert!(error.ends_with("it is not the folder that rank 0 writes in"));
    assert!(files_in(&sandbox).is_empty());
}

#[test]
fn a_refusal_names_the_fewest_ranks_whose_plan_fits() {
    let sandbox = Sandbox::new();
    let plan = |ranks: &str| {
        let build = "build 5x5 --patterns 1,2,3,6,7,8,11 --memory 400MB --dry-run --json --ranks";
        sandbox.run(&Vec::from_iter(build.split(' ').chain([ranks])))
    };
    let refusal = plan("1").exits(1).stderr;
    let (_, count) = refusal.split_once("`mpiexec -n ").unwrap();
    let count: usize = count.split_once('`').unwrap().0.parse().unwrap();
    assert!((5..=8).contains(&count), "{refusal}");
    plan(&(count - 1).to_string()).exits(1);
    let forecast = &plan(&count.to_string()).exits(0).json()[0];
    assert_eq!(forecast["ranks"], count);
    assert!(forecast["memory"].as_f64().unwrap() <= 400e6);
    assert!(forecast["traffic"].as_f64().unwrap() > 1e9);
}

#[test]
fn only_a_plan_that_fits_speaks_of_its_checkpoints() {
    let plan = |line: &str| Sandbox::new().run(&Vec::from_iter(line.split(' ')));
    let fitting = plan("build 2x5 --dry-run --checkpoint 0").exits(0);
    assert!(fitting.stderr.contains("checkpoints take up to"));
    let beyond_any_cluster = plan("build 8x8 --complete --dry-run --ranks 4 --json").exits(1);
    assert!(!beyond_any_cluster.stderr.contains("checkpoints"));
    assert_eq!(beyond_any_cluster.json()[0]["ranks"], 1);
}

#[test]
#[cfg(not(feature = "mpi"))]
fn a_program_without_mpi_says_so_once_under_a_launcher() {
    let sandbox = Sandbox::new();
    for rank in ["0", "1"] {
        let mut command = sandbox.command(&["build", "3x3"]);
        let output = command
            .envs([("PMI_SIZE", "2"), ("PMI_RANK", rank)])
            .output();
        let run = crate::common::Run::from(output.unwrap()).exits(0);
        assert_eq!(run.stderr.contains("--features mpi"), rank == "0");
    }
}
