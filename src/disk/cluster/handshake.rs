//! Connects each pair of processes, once both have proved that they hold the secret and ask the same question.
//!
//! The higher rank calls the lower. A proof is an HMAC-SHA256, under the secret, of its sender's role and all that was
//! said before it:
//!
//! ```text
//! caller:    greeting, its rank, the rank that it calls, a nonce
//! listener:  a nonce
//! caller:    its question, its proof
//! listener:  a verdict, and if the caller's proof holds, its own
//! ```

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::{Builder, sleep};
use std::time::Duration;

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use super::hosts::Cluster;
use crate::files::error::StorageError;
use crate::files::fingerprint::Fingerprint;
use crate::files::header::word;
use crate::runtime::budget::Budget;
use crate::runtime::cancel::Cancel;
use crate::runtime::stop::Stop;

/// The number is that of the protocol.
const GREETING: &[u8; 16] = b"wavemeet peer 2\n";
const POLL: Duration = Duration::from_millis(10);
/// How long the other end may take over a step.
const STEP: Duration = Duration::from_secs(5);
/// Callers that have not yet proved themselves are heard so many at a time.
const MOST_CALLERS: usize = 256;

const WELCOME: u8 = 0;
const WRONG_SECRET: u8 = 1;
const OTHER_QUESTION: u8 = 2;

/// A peer's rank and socket, or why this process was turned away.
type Joined = Result<(usize, TcpStream), String>;

struct Meeting {
    cluster: Cluster,
    question: [u8; 16],
    is_over: Cancel,
}

/// A socket to each other process, by rank.
pub(super) fn connect(
    cluster: &Cluster,
    question: Fingerprint,
    budget: &Budget,
) -> Result<Vec<Option<TcpStream>>, StorageError> {
    let (own, processes) = (&cluster.hosts[cluster.rank], cluster.hosts.len());
    let fault = |error: io::Error| StorageError::Cluster(format!("cannot listen at {own:?}: {error}"));
    let addresses = cluster.listening_addresses(|host| host.to_socket_addrs().map(Vec::from_iter)).map_err(fault)?;
    let listener = TcpListener::bind(&addresses[..]).map_err(fault)?;
    listener.set_nonblocking(true).map_err(fault)?;
    let question = question.and_numbers([processes as u64]).0.to_le_bytes();
    let (meeting, (joined, arrivals)) =
        (Arc::new(Meeting { cluster: cluster.clone(), question, is_over: Cancel::new() }), channel());
    let (mut sockets, deadline) = (
        Vec::from_iter((0..processes).map(|_| None)),
        budget.elapsed().saturating_add(cluster.patience.saturating_mul(2)),
    );
    let mut wait = || {
        for rank in 0..cluster.rank {
            let (meeting, joined) = (meeting.clone(), joined.clone());
            Builder::new().spawn(move || meeting.keep_calling(rank, &joined)).map_err(|_| Stop::Memory)?;
        }
        while sockets.iter().flatten().count() + 1 < processes {
            budget.check()?;
            if budget.elapsed() >= deadline {
                return Err(Stop::PeerLost.into());
            }
            // Each caller gets a thread, so that a silent stranger keeps nobody waiting.
            while let Some((socket, _)) =
                (Arc::strong_count(&meeting) <= MOST_CALLERS + processes).then(|| listener.accept().ok()).flatten()
            {
                let (meeting, joined) = (meeting.clone(), joined.clone());
                let _ = Builder::new().spawn(move || meeting.answer(socket).map(|peer| joined.send(Ok(peer))).is_ok());
            }
            if let Ok(arrival) = arrivals.recv_timeout(POLL) {
                let (rank, socket) = arrival.map_err(StorageError::Cluster)?;
                sockets[rank] = Some(socket);
            }
        }
        Ok(())
    };
    let waited = wait();
    meeting.is_over.cancel();
    waited.map(|()| sockets)
}

impl Meeting {
    /// Calls a lower rank until it answers, since it may not have started yet.
    fn keep_calling(&self, rank: usize, joined: &Sender<Joined>) {
        while !self.is_over.is_cancelled() {
            let addresses = self.cluster.hosts[rank].to_socket_addrs().into_iter().flatten();
            let mut sockets = addresses.filter_map(|address| TcpStream::connect_timeout(&address, STEP).ok());
            match sockets.find_map(|socket| self.call(rank, socket).ok()) {
                Some(outcome) => return drop(joined.send(outcome)),
                None => sleep(POLL * 5),
            }
        }
    }

    fn call(&self, rank: usize, mut socket: TcpStream) -> io::Result<Joined> {
        prepare(&socket)?;
        let ranks = [self.cluster.rank, rank].map(|rank| (rank as u64).to_le_bytes());
        let mut said = [&GREETING[..], ranks.as_flattened(), &nonce()?].concat();
        socket.write_all(&said)?;
        said.extend(read::<32>(&mut socket)?);
        said.extend(self.question);
        socket.write_all(&[&self.question[..], &self.proof(b'c', &said).finalize().into_bytes()].concat())?;
        let ([verdict], host) = (read(&mut socket)?, &self.cluster.hosts[rank]);
        said.push(verdict);
        Ok(match verdict {
            _ if verdict == WRONG_SECRET
                || self.proof(b'l', &said).verify_slice(&read::<32>(&mut socket)?).is_err() =>
            {
                Err(format!("rank {rank}, at {host:?}, has another secret"))
            }
            WELCOME => Ok((rank, socket)),
            _ => Err(format!("rank {rank}, at {host:?}, runs another question, or has other hosts")),
        })
    }

    fn answer(&self, mut socket: TcpStream) -> io::Result<(usize, TcpStream)> {
        prepare(&socket)?;
        let (greeting, own_nonce) = (read::<64>(&mut socket)?, nonce()?);
        if !greeting.starts_with(GREETING) {
            return Err(ErrorKind::InvalidData.into());
        }
        socket.write_all(&own_nonce)?;
        let (question, proof) = (read::<16>(&mut socket)?, read::<32>(&mut socket)?);
        let mut said = [&greeting[..], &own_nonce, &question].concat();
        if self.proof(b'c', &said).verify_slice(&proof).is_err() {
            return socket.write_all(&[WRONG_SECRET]).and(Err(ErrorKind::PermissionDenied.into()));
        }
        let (Cluster { rank, hosts, .. }, caller, called) = (&self.cluster, word(&greeting, 16), word(&greeting, 24));
        let is_welcome =
            question == self.question && called == *rank as u64 && (called + 1..hosts.len() as u64).contains(&caller);
        said.push(if is_welcome { WELCOME } else { OTHER_QUESTION });
        socket.write_all(&[&said[said.len() - 1..], &self.proof(b'l', &said).finalize().into_bytes()].concat())?;
        if is_welcome { Ok((caller as usize, socket)) } else { Err(ErrorKind::InvalidData.into()) }
    }

    fn proof(&self, role: u8, said: &[u8]) -> Hmac<Sha256> {
        Hmac::new_from_slice(&self.cluster.secret)
            .expect("an HMAC takes a key of any length")
            .chain_update([role])
            .chain_update(said)
    }
}

fn prepare(socket: &TcpStream) -> io::Result<()> {
    // On some systems an accepted socket takes over its listener's mode.
    socket.set_nonblocking(false)?;
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(STEP))
}

fn nonce() -> io::Result<[u8; 32]> {
    let mut nonce = [0; 32];
    getrandom::fill(&mut nonce).map(|()| nonce).map_err(|error| io::Error::other(error.to_string()))
}

fn read<const N: usize>(socket: &mut TcpStream) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    socket.read_exact(&mut bytes).map(|()| bytes)
}
