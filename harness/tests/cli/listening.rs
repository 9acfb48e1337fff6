//! `listen`, on a free port of the loopback address.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::importing::PAYLOAD;

use crate::support::{Workspace, eventually};

#[test]
fn listen_imports_and_outlives_bad_requests() {
    let workspace = Workspace::new();
    #[cfg_attr(windows, allow(unused_mut))]
    let mut boj = workspace.boj("listen --port 0").spawn();
    eventually(|| boj.log().contains("; Ctrl-C"));
    let log = boj.log();
    let port = log.strip_prefix("listening on 127.0.0.1:").unwrap().split(';').next().unwrap();
    let connect = || TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
    let status = |request: &str| {
        let mut stream = connect();
        let mut response = String::new();
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response[9..12].to_owned()
    };
    let post = |origin: &str, body: &str| {
        let length = body.len();
        status(&format!(
            "POST / HTTP/1.1\r\nOrigin: {origin}\r\nContent-Length: {length}\r\n\r\n{body}"
        ))
    };

    let mut stalled = connect();
    stalled.write_all(b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{").unwrap();
    for origin in ["https://example.com", "HTTP://localhost", "null"] {
        assert_eq!(post(origin, PAYLOAD), "403");
    }
    assert_eq!(status("nonsense\r\n\r\n"), "400");
    assert_eq!(status("GET / HTTP/1.1\r\n\r\n"), "405");
    assert_eq!(status("POST / HTTP/1.1\r\nContent-Length: 67108865\r\n\r\n"), "413");
    assert_eq!(post("moz-extension://abc", "{}"), "400");
    assert!(!workspace.has("crates/boj-91235"));

    assert_eq!(post("chrome-extension://abc", PAYLOAD), "200");
    assert_eq!(workspace.read("cases/91235/sample-1.in"), " a b\n");
    assert_eq!(
        post("moz-extension://abc", &PAYLOAD.replace("problem/91235", "contest/problem/12/3")),
        "200"
    );
    assert!(boj.log().contains("import inbox/contest-12-3.json --id"), "{}", boj.log());
    workspace.boj("import inbox/contest-12-3.json --id 7").exits(0);
    workspace.boj("listen --port").arg(port).exits(2).says("is in use").says("27121");
    #[cfg(unix)]
    boj.assert_dies_of_ctrl_c();
}

#[test]
fn a_port_that_is_taken_on_the_other_loopback_address_is_named() {
    // Not every system has that address.
    let Ok(other) = std::net::TcpListener::bind("[::1]:0") else { return };
    let port = other.local_addr().unwrap().port();
    Workspace::new().boj(&format!("listen --port {port}")).exits(2).says("is in use");
}
