//! Just enough HTTP to take one POST from the browser extension.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

const MAX_HEAD: u64 = 64 << 10;
const MAX_BODY: u64 = 64 << 20;

/// A status line and the reason for it.
pub struct Refusal(pub &'static str, pub String);

impl Refusal {
    pub fn bad_request(reason: impl ToString) -> Self {
        Self("400 Bad Request", reason.to_string())
    }
}

/// The body of the request.
pub fn receive(mut stream: &TcpStream) -> Result<Vec<u8>, Refusal> {
    let broken = |error: io::Error| Refusal::bad_request(format!("the request stalled: {error}"));
    stream.set_read_timeout(Some(Duration::from_secs(5))).map_err(broken)?;
    let mut reader = BufReader::new(stream);
    let mut head = Vec::new();
    let mut limited = reader.by_ref().take(MAX_HEAD);
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        if limited.read_until(b'\n', &mut head).map_err(broken)? == 0 {
            return Err(Refusal::bad_request("the request is cut short, or its head too long"));
        }
    }
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head).map_err(|error| Refusal::bad_request(format!("not HTTP: {error}")))?;
    let header = |name: &str| {
        let header =
            request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
        Some(String::from_utf8_lossy(header.value).trim().to_ascii_lowercase())
    };

    // Any page can make the browser post to localhost, but it cannot hide its origin. A sandboxed
    // frame's is `null`; an extension's is `chrome-extension://…`, `moz-extension://…` or the like.
    let is_extension =
        |origin: &str| origin.split(':').next().is_some_and(|s| s.ends_with("-extension"));
    if let Some(origin) = header("origin").filter(|origin| !is_extension(origin)) {
        return Err(Refusal("403 Forbidden", format!("it comes from a web page ({origin})")));
    }
    if request.method != Some("POST") {
        return Err(Refusal("405 Method Not Allowed", "only POST is taken".to_owned()));
    }
    let length = header("content-length").and_then(|length| length.parse::<u64>().ok());
    let length = length.ok_or(Refusal("411 Length Required", "no Content-Length".to_owned()))?;
    if length > MAX_BODY {
        return Err(Refusal("413 Content Too Large", "the body is over 64 MB".to_owned()));
    }
    if header("expect").is_some() {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").map_err(broken)?;
    }
    let mut body = Vec::new();
    if reader.take(length).read_to_end(&mut body).map_err(broken)? as u64 != length {
        return Err(Refusal::bad_request("the body is cut short"));
    }
    Ok(body)
}

/// Answers and hangs up. A client that has gone needs no answer.
pub fn respond(mut stream: &TcpStream, status: &str, text: &str) {
    let kind = "Content-Type: text/plain; charset=utf-8\r\nConnection: close";
    let response =
        format!("HTTP/1.1 {status}\r\n{kind}\r\nContent-Length: {}\r\n\r\n{text}", text.len());
    _ = stream.write_all(response.as_bytes());
    _ = stream.shutdown(Shutdown::Write);
    // Closing with data unread would reset the connection, and could take the answer with it.
    _ = io::copy(&mut stream.take(2 * MAX_BODY), &mut io::sink());
}
