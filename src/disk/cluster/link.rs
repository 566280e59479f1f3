//! The dataflow that joins the processes of a census.
//!
//! One thread in each process runs a timely worker, in rounds. In a round it sends what its process has queued, and
//! waits until timely's progress tracking says that all processes' messages of that round have arrived. So no process
//! can run ahead and fill another's memory, and a round that does not end means that a process has fallen silent.

use std::collections::VecDeque;
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use serde_bytes::ByteBuf;
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::{Allocator, Hooks};
use timely::dataflow::operators::vec::Map;
use timely::dataflow::operators::{Exchange, Input, Probe};
use timely::dataflow::{InputHandle, ProbeHandle};
use timely::worker::{Config, Worker};

use super::handshake::connect;
use super::hosts::Cluster;
use super::stream::QuietStream;
use crate::disk::exchange::Peers;
use crate::disk::inbox::{Inbox, LARGEST_FRAME};
use crate::files::error::StorageError;
use crate::files::fingerprint::Fingerprint;
use crate::runtime::budget::Budget;
use crate::runtime::cancel::Cancel;
use crate::runtime::reservation::Reservation;
use crate::runtime::stop::Stop;
use crate::runtime::threads::lock;

/// The frames that may wait to be sent, or to be stored, and the most that a process sends in a round.
const QUEUED: usize = 16;
/// A process waits for frames to fill a round. The wait doubles while nothing arrives, within these bounds.
const IDLE: [Duration; 2] = [Duration::from_millis(2), Duration::from_millis(8)];
const POLL: Duration = Duration::from_millis(20);
/// A process that reaches one of these limits tells the others, so that all give the same reason.
const LIMITS: [Stop; 4] = [Stop::States, Stop::Time, Stop::Memory, Stop::Disk];
/// It waits at most so long for them to hear it.
const LAST_WAIT: Duration = Duration::from_secs(1);

/// The rank that it is for, its kind, a number, and its bytes.
type Message = (u64, u8, u64, ByteBuf);
/// The number is the frame's place.
const FRAME: u8 = 0;
/// A share of a gathering. The number is the sender's rank.
const SHARE: u8 = 1;
/// The number is a place in [`LIMITS`].
const LIMIT: u8 = 2;

/// The first limit that any process reached, as its place in [`LIMITS`], and when this process learnt of it.
type Reached = OnceLock<(usize, Instant)>;

/// The share of each process, or why there are none.
type Gathering = Result<Vec<Vec<u8>>, StorageError>;

enum Outgoing {
    Frame {
        rank: usize,
        place: usize,
        frame: Vec<u8>,
    },
    Share(Vec<u8>),
    /// This process has finished, as all do together.
    End,
}

/// Arrivals keep their order, so a gathering is complete only after the frames before it are stored.
enum Arrival {
    Frame { place: usize, frame: Vec<u8> },
    Gathered(Vec<Vec<u8>>),
}

pub(in crate::disk) struct Link<'a> {
    cluster: &'a Cluster,
    outgoing: SyncSender<Outgoing>,
    arrivals: Mutex<Receiver<Arrival>>,
    /// While an inbox takes the arrivals, gatherings and its own failure come this way.
    passed_on: Mutex<Option<Receiver<Gathering>>>,
    is_lost: &'a Cancel,
    reached: &'a Reached,
    budget: &'a Budget<'a>,
}

/// Joins a cluster, and does `work` in it. If that fails, the other processes stop too.
pub(in crate::disk) fn join(
    cluster: &Cluster,
    question: Fingerprint,
    budget: &Budget,
    work: impl FnOnce(&Link) -> Result<(), StorageError>,
) -> Result<(), StorageError> {
    let _buffers = Reservation::new((2 + cluster.hosts.len()) * QUEUED * LARGEST_FRAME / 2, budget)?;
    let (sockets, is_lost) = (connect(cluster, question, budget)?, Cancel::new());
    let quiet = |socket: &TcpStream| {
        // On Windows, shutting a socket down wakes no thread that waits on it. A live link is never silent this long.
        let silence = Some(cluster.patience.saturating_mul(2).max(POLL));
        socket.set_read_timeout(silence).and_then(|()| socket.set_write_timeout(silence))?;
        socket.try_clone().map(|own| QuietStream::new(own, &is_lost))
    };
    let streams: Result<Vec<_>, _> = sockets.iter().map(|socket| socket.as_ref().map(quiet).transpose()).collect();
    let streams = streams.map_err(|_| Stop::PeerLost)?;
    let ((outgoing, queued), (arrived, arrivals)) = (sync_channel(QUEUED), sync_channel(QUEUED));
    let reached = &Reached::new();
    std::thread::scope(|scope| {
        let rounds = Rounds { cluster, queued, arrived, is_lost: &is_lost, reached, sockets: &sockets };
        std::thread::Builder::new().spawn_scoped(scope, || rounds.run(streams)).map_err(|_| Stop::Memory)?;
        let link = Link {
            cluster,
            outgoing,
            arrivals: arrivals.into(),
            passed_on: None.into(),
            is_lost: &is_lost,
            reached,
            budget,
        };
        let ended = work(&link);
        match &ended {
            // Only these ends are reached by all processes at once.
            Ok(()) | Err(StorageError::Stopped(Stop::Depth) | StorageError::Cluster(_)) => {
                let _ = link.outgoing.send(Outgoing::End);
            }
            Err(error) => link.leave(error),
        }
        ended
    })
}

impl Link<'_> {
    fn queue(&self, outgoing: Outgoing) -> Result<(), StorageError> {
        self.outgoing.send(outgoing).map_err(|_| self.failure())
    }

    /// Ends the link. The other processes learn of a limit, and after any other error they lose this one.
    fn leave(&self, error: &StorageError) {
        match LIMITS.iter().position(|&limit| *error == limit.into()) {
            Some(limit) => _ = self.reached.set((limit, Instant::now())),
            None => self.is_lost.cancel(),
        }
    }

    /// Why the link has ended, if the cause lies in another process.
    fn reason(&self) -> StorageError {
        self.reached.get().map_or(Stop::PeerLost, |&(limit, _)| LIMITS[limit]).into()
    }

    /// Why the link has ended: this process could not store a frame, or another stopped or was lost.
    fn failure(&self) -> StorageError {
        let own = lock(&self.passed_on).as_ref().and_then(|passed_on| passed_on.try_iter().find_map(Result::err));
        own.unwrap_or_else(|| self.reason())
    }

    fn wait<T>(&self, receiver: &Receiver<T>) -> Result<T, StorageError> {
        loop {
            match receiver.recv_timeout(POLL) {
                Ok(item) => return Ok(item),
                Err(RecvTimeoutError::Timeout) => self.budget.check()?,
                Err(RecvTimeoutError::Disconnected) => return Err(self.reason()),
            }
        }
    }

    /// Stores frames and passes on gatherings, until the work is over.
    fn receive(&self, inbox: &Inbox, gathered: &Sender<Gathering>, is_over: &Cancel) {
        let arrivals = lock(&self.arrivals);
        while !is_over.is_cancelled() {
            match arrivals.recv_timeout(POLL) {
                Ok(Arrival::Gathered(shares)) => drop(gathered.send(Ok(shares))),
                Ok(Arrival::Frame { place, frame }) => {
                    if let Err(error) = inbox.add(place, &frame) {
                        let _ = gathered.send(Err(error.clone()));
                        self.leave(&error);
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

impl Peers for Link<'_> {
    fn rank_and_count(&self) -> (usize, usize) {
        (self.cluster.rank, self.cluster.hosts.len())
    }

    fn send(&self, rank: usize, place: usize, frame: &[u8]) -> Result<(), StorageError> {
        self.queue(Outgoing::Frame { rank, place, frame: frame.to_vec() })
    }

    fn gather(&self, own: Vec<u8>) -> Result<Vec<Vec<u8>>, StorageError> {
        self.queue(Outgoing::Share(own))?;
        match &*lock(&self.passed_on) {
            Some(passed_on) => self.wait(passed_on)?,
            None => match self.wait(&lock(&self.arrivals))? {
                Arrival::Gathered(shares) => Ok(shares),
                Arrival::Frame { .. } => unreachable!("no frame is sent until every process has an inbox"),
            },
        }
    }

    fn check(&self) -> Result<(), StorageError> {
        if self.is_lost.is_cancelled() || self.reached.get().is_some() { Err(self.failure()) } else { Ok(()) }
    }

    fn receive_into(
        &self,
        inbox: &Inbox,
        work: &mut dyn FnMut() -> Result<(), StorageError>,
    ) -> Result<(), StorageError> {
        let ((gathered, passed_on), is_over) = (channel(), &Cancel::new());
        *lock(&self.passed_on) = Some(passed_on);
        std::thread::scope(|scope| {
            let _leaving = is_over.on_drop();
            std::thread::Builder::new()
                .spawn_scoped(scope, move || self.receive(inbox, &gathered, is_over))
                .map_err(|_| Stop::Memory)?;
            // No frame may be sent until every process has an inbox.
            self.gather(Vec::new())?;
            work()
        })
    }
}

struct Rounds<'a> {
    cluster: &'a Cluster,
    queued: Receiver<Outgoing>,
    arrived: SyncSender<Arrival>,
    is_lost: &'a Cancel,
    reached: &'a Reached,
    sockets: &'a [Option<TcpStream>],
}

impl Rounds<'_> {
    fn run(self, streams: Vec<Option<QuietStream>>) {
        let hooks = Hooks::default();
        let local = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
        let Ok((mut builders, threads)) =
            initialize_networking_from_sockets(local, streams, self.cluster.rank, 1, hooks)
        else {
            return;
        };
        // A worker that has no clock never sleeps.
        let (config, clock) = (Config::default().idle_spin(Duration::ZERO), Some(Instant::now()));
        let mut worker = Worker::new(config, Allocator::Tcp(builders.remove(0).build()), clock);
        if self.take_rounds(&mut worker).is_none() {
            self.is_lost.cancel();
            self.sockets.iter().flatten().for_each(|socket| drop(socket.shutdown(Shutdown::Both)));
        }
        // A peer that falls silent now must not keep this process waiting for the end of its stream.
        self.sockets.iter().flatten().for_each(|socket| drop(socket.shutdown(Shutdown::Read)));
        drop((self, worker, threads));
    }

    /// `None` if a process is lost.
    fn take_rounds(&self, worker: &mut Worker) -> Option<()> {
        let (mut input, probe, (received, messages)) = (InputHandle::new(), ProbeHandle::new(), channel::<Message>());
        worker.dataflow::<u64, _, _>(|scope| {
            let sent = scope.input_from(&mut input).container::<Vec<Message>>();
            sent.exchange(|message| message.0).map(move |message| drop(received.send(message))).probe_with(&probe);
        });
        let (rank, processes) = (self.cluster.rank as u64, self.cluster.hosts.len());
        let (mut shares, mut idle) = (vec![VecDeque::new(); processes], IDLE[0]);
        for round in 1.. {
            let batch = self.next_batch(idle);
            if let Some(&(limit, _)) = self.reached.get() {
                (0..processes as u64).for_each(|to| input.send((to, LIMIT, limit as u64, ByteBuf::new())));
                drop(input);
                return self.step_while(worker, Worker::has_dataflows);
            }
            for outgoing in batch? {
                match outgoing {
                    Outgoing::Frame { rank, place, frame } => {
                        input.send((rank as u64, FRAME, place as u64, frame.into()))
                    }
                    Outgoing::Share(own) => {
                        (0..processes as u64).for_each(|to| input.send((to, SHARE, rank, own.clone().into())))
                    }
                    Outgoing::End => {
                        drop(input);
                        return self.step_while(worker, Worker::has_dataflows);
                    }
                }
            }
            input.advance_to(round);
            self.step_while(worker, |_| probe.less_than(&round))?;
            idle = (2 * idle).min(IDLE[1]);
            for (_, kind, number, bytes) in messages.try_iter() {
                idle = IDLE[0];
                if kind == FRAME {
                    // No one takes it once this process has stopped, and the next round then ends the link.
                    let _ = self.arrived.send(Arrival::Frame { place: number as usize, frame: bytes.into_vec() });
                    continue;
                } else if kind == LIMIT {
                    let _ = self.reached.set((number as usize, Instant::now()));
                    continue;
                }
                // A process gathers only after its last frame, and its messages keep their order. The next message may
                // already be a frame from a process that has seen this gathering end.
                shares[number as usize].push_back(bytes.into_vec());
                if shares.iter().all(|own| !own.is_empty()) {
                    let gathered = shares.iter_mut().filter_map(VecDeque::pop_front).collect();
                    let _ = self.arrived.send(Arrival::Gathered(gathered));
                }
            }
        }
        None
    }

    /// What a round sends: the frames that come in this `time`, up to anything else. `None` if this process has stopped.
    fn next_batch(&self, time: Duration) -> Option<Vec<Outgoing>> {
        let (started, mut batch) = (Instant::now(), Vec::new());
        while batch.len() < QUEUED && matches!(batch.last(), None | Some(Outgoing::Frame { .. })) {
            match self.queued.recv_timeout(time.saturating_sub(started.elapsed())) {
                Ok(outgoing) => batch.push(outgoing),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return None,
            }
        }
        Some(batch)
    }

    fn step_while(&self, worker: &mut Worker, is_unfinished: impl Fn(&Worker) -> bool) -> Option<()> {
        let started = Instant::now();
        while is_unfinished(worker) {
            let is_late = self.reached.get().is_some_and(|(_, since)| since.elapsed() > LAST_WAIT);
            if self.is_lost.is_cancelled() || is_late || started.elapsed() > self.cluster.patience {
                return None;
            }
            worker.step_or_park(Some(POLL));
        }
        Some(())
    }
}
