//! The editor's server: HTTP on this machine only, behind a secret.

mod api;
mod document;

use std::{
    io::{self, Read},
    net::Ipv4Addr,
    thread,
};

use tiny_http::{Header, Method, Request, Response};

pub(super) use api::Api;
use api::Reply;
pub(super) use document::Document;

/// The largest board with every thin wall takes a tenth of this.
const MAX_REQUEST_BYTES: usize = 1 << 20;
/// tiny_http reads the rest of a refused body into one buffer. Past this it is not let do so.
const MAX_DRAINED_BYTES: usize = 64 << 20;
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'; frame-ancestors 'none'";

pub(super) struct Server {
    server: tiny_http::Server,
    /// Such as `127.0.0.1:8000`.
    host: String,
    /// Such as `/5f3a…/`.
    root: String,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn bind(port: u16) -> io::Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let server =
            tiny_http::Server::http((Ipv4Addr::LOCALHOST, port)).map_err(io::Error::other)?;
        Ok(Self {
            host: server.server_addr().to_string(),
            root: format!("/{:032x}/", u128::from_le_bytes(secret)),
            server,
        })
    }

    pub fn address(&self) -> String {
        format!("http://{}{}", self.host, self.root)
    }

    /// Each request has a thread, so that a newer edit can cancel older work.
    pub fn serve(&self, api: &Api) {
        thread::scope(|scope| {
            for request in self.server.incoming_requests() {
                scope.spawn(|| self.answer(request, api));
            }
        });
    }

    fn answer(&self, mut request: Request, api: &Api) {
        if request.body_length().is_some_and(|length| length > MAX_DRAINED_BYTES) {
            return std::mem::forget(request);
        }
        let Reply { status, media_type, body } = self.reply(&mut request, api);
        let mut response =
            Response::from_data(body).with_status_code(status).with_chunked_threshold(usize::MAX);
        for (name, value) in [
            ("Content-Type", media_type),
            ("Content-Security-Policy", POLICY),
            ("Cache-Control", "no-store"),
            ("Referrer-Policy", "same-origin"),
            ("X-Content-Type-Options", "nosniff"),
        ] {
            response.add_header(Header::from_bytes(name, value).expect("the header is ASCII"));
        }
        // The page may have gone, or no longer want this.
        _ = request.respond(response);
    }

    fn reply(&self, request: &mut Request, api: &Api) -> Reply {
        let header = |name| {
            request
                .headers()
                .iter()
                .find(|header| header.field.equiv(name))
                .map(|header| header.value.as_str())
        };
        // A browser leaves out port 80.
        let is_own = |host: &str| host == self.host || Some(host) == self.host.strip_suffix(":80");
        let is_own_origin = |origin: &str| origin.strip_prefix("http://").is_some_and(is_own);
        let is_from_page =
            header("Host").is_some_and(is_own) && header("Origin").is_none_or(is_own_origin);
        let Some(route) =
            request.url().strip_prefix(&self.root).filter(|_| is_from_page).map(str::to_owned)
        else {
            return Reply::refusal(403, "open the address that `tiltgraph edit` printed");
        };

        let mut body = Vec::new();
        if request.as_reader().take(MAX_REQUEST_BYTES as u64 + 1).read_to_end(&mut body).is_err() {
            return Reply::refusal(400, "the request was cut short");
        }
        match request.method() {
            _ if body.len() > MAX_REQUEST_BYTES => {
                Reply::refusal(413, "that is past the limit of 1 MiB")
            }
            Method::Get if route.is_empty() => api.page(),
            Method::Post => api.call(&route, &body),
            _ => Reply::refusal(404, "there is no such page"),
        }
    }
}
