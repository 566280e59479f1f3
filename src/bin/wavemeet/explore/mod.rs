//! `wavemeet explore`: one page on loopback.

pub fn run(_port: u16) -> std::io::Result<()> {
    todo!()
}
