use std::fs;
use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::Child;
use std::time::Duration;

use wavemeet::{Cluster, DiskStore, Fingerprint, Search, Stop, from_fn};

use super::{ask, assert_refused, command, finish, wait_for_levels};

fn free_hosts(count: usize) -> Vec<String> {
    let listeners = Vec::from_iter((0..count).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()));
    listeners.iter().map(|listener| listener.local_addr().unwrap().to_string()).collect()
}

fn start(folder: &Path, question: &str, rank: usize, secret: &str) -> Child {
    let arguments =
        format!("{question} --census --store s{rank} --hosts hosts --rank {rank} --threads 1 --max-memory 32M");
    command(folder, &arguments).env("WAVEMEET_SECRET", secret).spawn().unwrap()
}

#[test]
fn three_processes_go_on_after_one_is_killed() {
    for (question, victim, levels) in [
        ("lock 0000000 --turn up --dead 0000123", 1, 20),
        ("lock 0000000 --dead 0000123", 2, 12),
        ("perm --rules cube3 --max-depth 5", 0, 4),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let start_all = || {
            fs::write(folder.path().join("hosts"), free_hosts(3).join("\n")).unwrap();
            [0, 1, 2].map(|rank| start(folder.path(), question, rank, "secret"))
        };
        let mut children = start_all();
        wait_for_levels(&folder.path().join(format!("s{victim}")), levels, &mut children[victim]);
        children[victim].kill().unwrap();
        for (rank, answer) in children.map(finish).into_iter().enumerate() {
            assert!(rank == victim || answer["reason"] == "peer_lost", "{answer}");
        }
        let ([first, second, third], alone) =
            (start_all().map(finish), ask(folder.path(), &format!("{question} --census --method bfs")));
        for field in ["status", "reason", "levels", "farthest"] {
            assert_eq!(first[field], alone[field], "{first}");
        }
        assert!(
            first["resumed_at"].as_u64() >= Some(levels as u64 - 2) && second.is_null() && third.is_null(),
            "{first} {second} {third}"
        );
    }
}

#[test]
fn a_limit_that_one_process_reaches_is_the_reason_of_all() {
    for limits in [["", "--max-states 300"], ["--max-states 300", ""], ["--max-states 300"; 2]] {
        let folder = tempfile::tempdir().unwrap();
        let run = |limits: [&str; 2]| {
            fs::write(folder.path().join("hosts"), free_hosts(2).join("\n")).unwrap();
            [0, 1].map(|rank| start(folder.path(), &format!("lock 0000 {}", limits[rank]), rank, "secret")).map(finish)
        };
        for answer in run(limits) {
            assert_eq!(answer["reason"], "states", "{limits:?}: {answer}");
        }
        assert_eq!(run([""; 2])[0]["states"], 10_000);
    }
}

#[test]
fn stores_from_different_runs_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let run = |stores: [&str; 2], memory: &str| {
        fs::write(folder.path().join("hosts"), free_hosts(2).join("\n")).unwrap();
        let start = |rank: usize| {
            let place = format!("--store {} --hosts hosts --rank {rank} --max-memory {memory}", stores[rank]);
            let mut command = command(folder.path(), &format!("lock 0000000000 --census --max-depth 1 {place}"));
            command.env("WAVEMEET_SECRET", "secret").spawn().unwrap()
        };
        [0, 1].map(start).map(finish)
    };
    assert_eq!((&run(["a", "b"], "32M")[0]["states"], &run(["c", "d"], "256M")[0]["states"]), (&21.into(), &21.into()));
    assert_refused(&run(["a", "d"], "256M")[0], "not from one run");
}

#[test]
fn strangers_are_turned_away_and_the_run_goes_on() {
    let (folder, hosts) = (tempfile::tempdir().unwrap(), free_hosts(2));
    fs::write(folder.path().join("hosts"), format!("# two\r\n{}\r\n\r\n", hosts.join("\r\n"))).unwrap();
    let first = start(folder.path(), "lock 0000", 0, "secret");
    assert_refused(&finish(start(folder.path(), "lock 0000", 1, "guess")), "another secret");
    assert_refused(&finish(start(folder.path(), "lock 0001", 1, "secret")), "another question");
    assert_refused(&finish(start(folder.path(), "lock 0000", 1, "")), "secret is empty");
    assert_refused(&finish(start(folder.path(), "lock 0000", 2, "secret")), "no rank 2");
    let (_silent, mut noisy) = (TcpStream::connect(&hosts[0]).unwrap(), TcpStream::connect(&hosts[0]).unwrap());
    noisy.write_all(&[b'x'; 200]).unwrap();
    assert!(finish(start(folder.path(), "lock 0000", 1, "secret")).is_null());
    assert_eq!(finish(first)["states"], 10_000);
}

#[test]
#[cfg(unix)]
fn a_silent_process_is_lost() {
    let (folder, hosts) = (tempfile::tempdir().unwrap(), free_hosts(2));
    fs::write(folder.path().join("hosts"), hosts.join("\n")).unwrap();
    let mut other = start(folder.path(), "lock 000000000", 1, "secret");
    let lock = wavemeet::puzzles::Lock::<u64>::with_symbols(["0123456789"; 9], wavemeet::puzzles::Turn::Both).unwrap();
    let cluster = Cluster::new(hosts, 0, "secret").unwrap().patience(Duration::from_secs(3));
    let store =
        DiskStore::new(folder.path().join("s0"), wavemeet::Fingerprinted::fingerprint(&lock)).in_cluster(cluster);
    let census = std::thread::scope(|scope| {
        let census = scope
            .spawn(|| Search::new(&lock).max_memory(32 << 20).into_solver().ask(&[0]).census_on_disk(&store).unwrap());
        wait_for_levels(&folder.path().join("s1"), 3, &mut other);
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -STOP {}", other.id())])
                .status()
                .unwrap()
                .success()
        );
        census.join().unwrap()
    });
    other.kill().and_then(|()| other.wait()).unwrap();
    assert_eq!((census.stopped(), &census.levels()[..2]), (Some(Stop::PeerLost), &[1, 18][..]));
}

#[test]
fn a_process_that_never_joins_is_lost() {
    let cluster = Cluster::new(free_hosts(2), 0, "secret").unwrap().patience(Duration::from_millis(20));
    let (folder, line) = (tempfile::tempdir().unwrap(), from_fn(|n: u32| [n / 2]));
    let store = DiskStore::new(folder.path(), Fingerprint::new("halves")).in_cluster(cluster);
    assert_eq!(
        Search::new(&line).into_solver().ask(&[9]).census_on_disk(&store).unwrap().stopped(),
        Some(Stop::PeerLost)
    );
}
