//! The processes of a cluster.

use std::fmt;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use crate::files::error::StorageError;

/// One process's place among those that share a [census on disk](crate::DiskStore::in_cluster).
///
/// The processes prove to each other that they hold one secret, and never send it. **What they send after that is
/// neither encrypted nor signed**, so run them on a network that you trust.
///
/// ```
/// use wavemeet::{Cluster, DiskStore, Fingerprint};
///
/// let second_of_two = Cluster::new(["node1:7100", "node2:7100"], 1, "a long random secret")?;
/// let store = DiskStore::new("levels", Fingerprint::new("hanoi 20")).in_cluster(second_of_two);
/// # Ok::<(), wavemeet::StorageError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Cluster {
    pub(in crate::disk) hosts: Vec<String>,
    pub(in crate::disk) rank: usize,
    pub(super) secret: Vec<u8>,
    pub(super) patience: Duration,
}

impl Cluster {
    /// Process number `rank`, from 0, of those that listen at `hosts`. Each is `host:port`.
    ///
    /// # Errors
    /// If a host has no port or is named twice, there is no such rank, or the secret is empty.
    pub fn new(
        hosts: impl IntoIterator<Item: Into<String>>,
        rank: usize,
        secret: impl Into<Vec<u8>>,
    ) -> Result<Self, StorageError> {
        let (hosts, secret) = (Vec::<String>::from_iter(hosts.into_iter().map(Into::into)), secret.into());
        let has_port = |host: &String| {
            host.rsplit_once(':').is_some_and(|(name, port)| !name.is_empty() && matches!(port.parse::<u16>(), Ok(1..)))
        };
        let fault = if let Some(host) = hosts.iter().find(|host| !has_port(host)) {
            format!("{host:?} is not of the form host:port")
        } else if let Some((_, host)) = hosts.iter().enumerate().find(|(place, host)| hosts[..*place].contains(host)) {
            format!("{host:?} is named twice among the hosts")
        } else if rank >= hosts.len() {
            format!("there is no rank {rank}: ranks count from 0, and the hosts number {}", hosts.len())
        } else if secret.is_empty() {
            "the cluster's secret is empty".to_owned()
        } else {
            return Ok(Self { hosts, rank, secret, patience: Duration::from_secs(30) });
        };
        Err(StorageError::Cluster(fault))
    }

    /// How long a process may be silent before it counts as lost. All must join within twice that. The default is 30 s.
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// The addresses that this process may listen at. `resolve` looks a host up.
    ///
    /// Debian maps a machine's own name to 127.0.1.1, which no other machine can reach. If the cluster has other
    /// machines, such a name stands for every interface. `localhost` and a numeric address are taken as they are.
    pub(super) fn listening_addresses(
        &self,
        resolve: impl Fn(&str) -> io::Result<Vec<SocketAddr>>,
    ) -> io::Result<Vec<SocketAddr>> {
        let own = &self.hosts[self.rank];
        let is_literal = own.parse::<SocketAddr>().is_ok() || own.to_ascii_lowercase().starts_with("localhost:");
        let is_local = |host: &String| resolve(host).is_ok_and(|all| all.iter().all(|one| one.ip().is_loopback()));
        let mut addresses = resolve(own)?;
        for address in addresses.iter_mut().filter(|address| address.ip().is_loopback()) {
            if !is_literal && !self.hosts.iter().filter(|&host| host != own).all(is_local) {
                address.set_ip(if address.is_ipv4() {
                    Ipv4Addr::UNSPECIFIED.into()
                } else {
                    Ipv6Addr::UNSPECIFIED.into()
                });
            }
        }
        Ok(addresses)
    }
}

/// It does not show the secret.
impl fmt::Debug for Cluster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cluster").field("hosts", &self.hosts).field("rank", &self.rank).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_loopback_only_here_listens_where_other_machines_can_call() {
        let resolve = |host: &str| {
            let names = [("debian", "127.0.1.1"), ("localhost", "127.0.0.1"), ("six", "[::1]"), ("node", "192.0.2.1")];
            let address = names.iter().fold(host.to_owned(), |host, (name, address)| host.replace(name, address));
            address.parse().map(|address| vec![address]).map_err(io::Error::other)
        };
        for (hosts, wanted) in [
            (["debian:1", "node:2"], "0.0.0.0:1"),
            (["debian:1", "unknown:2"], "0.0.0.0:1"),
            (["six:1", "node:2"], "[::]:1"),
            (["debian:1", "debian:2"], "127.0.1.1:1"),
            (["node:1", "node:2"], "192.0.2.1:1"),
            (["localhost:1", "node:2"], "127.0.0.1:1"),
            (["127.0.1.1:1", "node:2"], "127.0.1.1:1"),
        ] {
            let addresses = Cluster::new(hosts, 0, "secret").unwrap().listening_addresses(resolve).unwrap();
            assert_eq!(addresses, [wanted.parse().unwrap()], "{hosts:?}");
        }
    }
}
