//! The little HTTP that the editor needs. Each connection carries one request, which is read in
//! bounded memory and time.

use std::{
    io::{self, Read, Write},
    net::{Shutdown, TcpStream},
    time::{Duration, Instant},
};

/// The limit on the request line and headers. It is generous because a browser also sends the
/// cookies of every other server on this machine.
const MAX_HEAD_BYTES: usize = 256 << 10;
const MAX_HEADERS: usize = 128;
/// The limit on a request's body. The largest board with every thin wall takes a tenth of it.
const MAX_BODY_BYTES: usize = 1 << 20;
/// The time allowed for a whole request to arrive, and for each write of a reply.
const TIMEOUT: Duration = Duration::from_secs(10);
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'; frame-ancestors 'none'";

pub(super) struct Request {
    pub method: String,
    pub path: String,
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

pub(super) struct Reply {
    pub status: u16,
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        let header = self.headers.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
        header.map(|(_, value)| value.as_str())
    }
}

impl Reply {
    pub fn refusal(status: u16, message: &str) -> Self {
        Self { status, media_type: "text/plain; charset=utf-8", body: message.into() }
    }
}

/// A reader that fails once [`TIMEOUT`] has passed since it was made, even if bytes still trickle
/// in.
struct Timed<'a> {
    stream: &'a TcpStream,
    began: Instant,
}

impl<'a> Timed<'a> {
    fn new(stream: &'a TcpStream) -> Self {
        Self { stream, began: Instant::now() }
    }
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Setting a timeout of zero is an error, so this fails once the time is up.
        self.stream.set_read_timeout(Some(TIMEOUT.saturating_sub(self.began.elapsed())))?;
        self.stream.read(buffer)
    }
}

/// Reads a request from `stream`. The inner error is the reply that refuses a malformed or
/// oversized request. The outer error means that no complete request arrived in time.
pub(super) fn receive(stream: &TcpStream) -> io::Result<Result<Request, Reply>> {
    let refuse = |status, message| Ok(Err(Reply::refusal(status, message)));
    let mut stream = Timed::new(stream);
    let mut bytes = Vec::new();
    let mut request = loop {
        let mut piece = [0; 16 << 10];
        match stream.read(&mut piece)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            length => bytes.extend(&piece[..length]),
        }
        match parse_head(&bytes) {
            Ok(Some(request)) => break request,
            Ok(None) if bytes.len() <= MAX_HEAD_BYTES => {}
            Ok(None) | Err(httparse::Error::TooManyHeaders) => {
                return refuse(431, "the headers are past the limit of 256 KiB, or of 128 lines");
            }
            Err(_) => return refuse(400, "that is not HTTP"),
        }
    };
    let length = match request.header("Content-Length").map_or(Ok(0), str::parse::<usize>) {
        Ok(length) if request.header("Transfer-Encoding").is_none() => length,
        _ => return refuse(411, "give the body's Content-Length"),
    };
    if length > MAX_BODY_BYTES {
        return refuse(413, "that is past the limit of 1 MiB");
    }
    let received = request.body.len().min(length);
    request.body.resize(length, 0);
    stream.read_exact(&mut request.body[received..])?;
    Ok(Ok(request))
}

/// Parses the request at the start of `bytes`, with as much of its body as has arrived. Returns
/// `None` if the headers are not complete yet.
fn parse_head(bytes: &[u8]) -> Result<Option<Request>, httparse::Error> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut head = httparse::Request::new(&mut headers);
    let httparse::Status::Complete(length) = head.parse(bytes)? else { return Ok(None) };
    let text = |header: &httparse::Header| {
        (header.name.to_owned(), String::from_utf8_lossy(header.value).into_owned())
    };
    Ok(Some(Request {
        method: head.method.unwrap_or_default().to_owned(),
        path: head.path.unwrap_or_default().to_owned(),
        headers: head.headers.iter().map(text).collect(),
        body: bytes[length..].to_vec(),
    }))
}

/// Sends `reply`, and ends the connection.
pub(super) fn send(mut stream: &TcpStream, reply: &Reply) -> io::Result<()> {
    let Reply { status, media_type, body } = reply;
    let head = format!(
        "HTTP/1.1 {status} \r\n\
         Content-Type: {media_type}\r\n\
         Content-Length: {}\r\n\
         Content-Security-Policy: {CONTENT_SECURITY_POLICY}\r\n\
         Cache-Control: no-store\r\n\
         Referrer-Policy: same-origin\r\n\
         X-Content-Type-Options: nosniff\r\n\
         Connection: close\r\n\r\n",
        body.len()
    );
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    stream.write_all(&[head.as_bytes(), body].concat())?;
    stream.shutdown(Shutdown::Write)?;
    // Discard any unread body. Closing with data unread would reset the connection and lose the
    // reply.
    io::copy(&mut Timed::new(stream), &mut io::sink()).map(drop)
}
