//! The editor's HTTP server. It listens on the loopback address only, and it accepts only requests
//! whose path starts with a random secret.

mod api;
mod document;
mod history;
mod http;

use std::{
    collections::VecDeque,
    io,
    net::{Ipv4Addr, Shutdown, TcpListener, TcpStream},
    ops::Range,
    path::Path,
    sync::{
        Arc, Weak,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use twox_hash::XxHash64;

pub(super) use api::Api;
pub(super) use document::Document;
use http::{Reply, Request};

/// The most connections that may be open without having sent the secret. One more closes the
/// oldest.
const MAX_UNVERIFIED: usize = 64;
/// The range of default ports. It lies below the ports that systems assign by themselves, and it
/// avoids those that browsers block.
const USUAL_PORTS: Range<u16> = 20_000..30_000;

pub(super) struct Server {
    listener: TcpListener,
    /// The address and port, such as `127.0.0.1:8000`.
    host: String,
    /// The secret start of every path, such as `/5f3a…/`.
    root: String,
}

struct Connection {
    stream: TcpStream,
    /// Whether the connection has sent a request with the secret.
    is_from_page: AtomicBool,
}

/// Returns the default port for editing `file`, which depends only on its path. A browser stores
/// drafts separately for each port, so a file needs the same port to get its drafts back.
pub(super) fn usual_port(file: Option<&Path>) -> u16 {
    let name = file.unwrap_or(Path::new("")).as_os_str().as_encoded_bytes();
    USUAL_PORTS.start + (XxHash64::oneshot(0, name) % USUAL_PORTS.len() as u64) as u16
}

impl Server {
    /// Draws a new secret and listens on `port`. Port 0 means any free port.
    pub fn bind(port: u16) -> io::Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self {
            host: listener.local_addr()?.to_string(),
            root: format!("/{:032x}/", u128::from_le_bytes(secret)),
            listener,
        })
    }

    pub fn address(&self) -> String {
        format!("http://{}{}", self.host, self.root)
    }

    /// Answers requests until the process ends. Each connection has its own thread, so that a newer
    /// edit can cancel older work.
    pub fn serve(&self, api: &Api) -> ! {
        let mut unverified: VecDeque<Weak<Connection>> = VecDeque::new();
        thread::scope(|scope| {
            loop {
                let accepted = self.listener.accept();
                unverified.retain(|known| {
                    known.upgrade().is_some_and(|open| !open.is_from_page.load(Ordering::Relaxed))
                });
                if (accepted.is_err() || unverified.len() >= MAX_UNVERIFIED)
                    && let Some(oldest) = unverified.pop_front().and_then(|known| known.upgrade())
                {
                    _ = oldest.stream.shutdown(Shutdown::Both);
                }
                let Ok((stream, _)) = accepted else {
                    // The system has run out of a resource, which closing connections will free.
                    thread::sleep(Duration::from_millis(10));
                    continue;
                };
                let connection = Arc::new(Connection { stream, is_from_page: false.into() });
                unverified.push_back(Arc::downgrade(&connection));
                // Errors are ignored: the page may have been closed, or may no longer want the
                // answer.
                _ = thread::Builder::new()
                    .spawn_scoped(scope, move || _ = self.answer(&connection, api));
            }
        })
    }

    fn answer(&self, connection: &Connection, api: &Api) -> io::Result<()> {
        let reply = http::receive(&connection.stream)?.map(|request| {
            let Some(route) = self.route(&request) else {
                return Reply::refusal(403, "open the address that `tiltgraph edit` printed");
            };
            connection.is_from_page.store(true, Ordering::Relaxed);
            match request.method.as_str() {
                "GET" if route.is_empty() => api.page(),
                "POST" => api.call(route, &request.body),
                _ => Reply::refusal(404, "there is no such page"),
            }
        });
        http::send(&connection.stream, &reply.unwrap_or_else(|refusal| refusal))
    }

    /// Returns the part of the path after the secret, or `None` if `request` is not from the
    /// editor's own page.
    fn route<'a>(&self, request: &'a Request) -> Option<&'a str> {
        // A browser leaves out port 80.
        let is_own = |host: &str| host == self.host || Some(host) == self.host.strip_suffix(":80");
        let is_own_origin = |origin: &str| origin.strip_prefix("http://").is_some_and(is_own);
        let is_from_page = request.header("Host").is_some_and(is_own)
            && request.header("Origin").is_none_or(is_own_origin);
        request.path.strip_prefix(&self.root).filter(|_| is_from_page)
    }
}
