//! `wavemeet explore`: one page on loopback, and the engine behind it.
//!
//! `GET` serves the page's files, which are built into the binary. `POST /ask` takes one request, as `wavemeet serve`
//! does, and returns its answer.

mod ask;
mod assets;
mod guard;

use std::io::{self, Write};
use std::net::Ipv4Addr;

use axum::middleware::from_fn_with_state;
use tokio::net::TcpListener;

/// Prints the page's address, and serves it until the program is ended.
pub fn run(port: u16) -> io::Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .await
            .map_err(|error| io::Error::new(error.kind(), format!("cannot listen on port {port}: {error}")))?;
        let address = listener.local_addr()?;
        writeln!(io::stdout(), "http://{address}/")?;
        writeln!(io::stderr(), "Open that address in a browser. Ctrl-C stops the server.")?;
        let routes = assets::routes().merge(ask::routes()).layer(from_fn_with_state(address.port(), guard::admit));
        axum::serve(listener, routes).await
    })
}
