//! `boj listen`: imports what the Competitive Companion browser extension posts.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use anyhow::{Context, Result, ensure};

use super::term;
use crate::import::{self, Refusal};
use crate::judge::Status;
use crate::run::sys::interrupt;
use crate::test_set::background;
use crate::util::files::{self, Existing};
use crate::util::text::{display_path, shell_word};
use crate::workspace::Workspace;

/// The extension posts to all of these.
const PORTS: &str = "1327, 4244, 6174, 10042, 10043, 10045 and 27121";

/// Add problems straight from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boj listen --port 27121")]
pub struct Args {
    /// The port on localhost
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
}

pub fn run(args: &Args) -> Result<Status> {
    // The lock lets one import run at a time.
    let workspace = Arc::new(Mutex::new(Workspace::find()?));
    let listener = bind(Ipv4Addr::LOCALHOST.into(), args.port)?;
    let address = listener.local_addr()?;
    // The browser may take `localhost` for either address, but not every system has the second.
    let second = match bind(Ipv6Addr::LOCALHOST.into(), address.port()) {
        Err(error) if error.is::<io::Error>() => None,
        second => Some(second?),
    };
    interrupt::catch();
    for listener in [listener].into_iter().chain(second) {
        let workspace = Arc::clone(&workspace);
        thread::spawn(move || {
            // A thread for each request, so that one that stalls holds up no other.
            for stream in listener.incoming().flatten() {
                let workspace = Arc::clone(&workspace);
                _ = thread::Builder::new().spawn(move || serve(&stream, &workspace));
            }
        });
    }
    term::out(format!("listening on {address}; Ctrl-C stops"))?;
    term::out(
        "Press the extension's button on a problem's page, or use its \"Parse with\" menu.\n\
         It does not mark special judges or interactive problems; a saved page does.",
    )?;
    loop {
        thread::sleep(Duration::from_millis(50));
        let _no_import_running = workspace.lock();
        interrupt::check()?;
    }
}

fn bind(address: IpAddr, port: u16) -> Result<TcpListener> {
    let listener = TcpListener::bind((address, port));
    ensure!(
        !listener.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AddrInUse),
        "port {port} is in use on {address}, perhaps by another `boj listen` or an editor's plugin; stop that, \
         or choose with --port: the extension posts to {PORTS}"
    );
    listener.with_context(|| format!("cannot listen on port {port}"))
}

fn serve(stream: &TcpStream, workspace: &Mutex<Workspace>) {
    let result = import::receive(stream).and_then(|body| {
        let workspace = workspace.lock().unwrap_or_else(PoisonError::into_inner);
        add(&workspace, &body).map_err(|error| Refusal::bad_request(format!("{error:#}")))
    });
    match result {
        Ok(()) => import::respond(stream, "200 OK", ""),
        Err(Refusal(status, reason)) => {
            term::warning(format!("refused a request: {reason}"));
            import::respond(stream, status, &crate::util::text::escape(reason));
        }
    }
}

fn add(workspace: &Workspace, body: &[u8]) -> Result<()> {
    interrupt::check()?;
    let statement = import::read_payload(str::from_utf8(body)?, import::Medium::Extension)?;
    if let (Some(place), None) = (&statement.contest, statement.id) {
        return keep(workspace, place, body);
    }
    let imported = import::add(workspace, statement, None, Existing::Refuse)?;
    super::import::print(&imported)?;
    super::library::add_first_blocks(workspace, &[imported.id])?;
    // The extension posts a whole contest as many requests.
    static ADDED: AtomicUsize = AtomicUsize::new(0);
    if ADDED.fetch_add(1, Ordering::Relaxed) < background::MOST_PROBLEMS {
        super::prepare::start_in_background(workspace, &[imported.id])?;
    }
    Ok(())
}

/// A contest's problem has no number, so its payload waits in a file until the user gives one.
fn keep(workspace: &Workspace, place: &str, body: &[u8]) -> Result<()> {
    let numbers =
        place.split(|c: char| !c.is_ascii_digit()).filter(|number| (1..10).contains(&number.len()));
    let name = ["contest"].into_iter().chain(numbers.take(2)).collect::<Vec<_>>().join("-");
    let paths = (1..)
        .map(|copy| if copy == 1 { format!("{name}.json") } else { format!("{name}.{copy}.json") });
    let mut paths = paths.map(|file| workspace.root.join("inbox").join(file));
    let path = paths
        .find(|path| !files::exists(path) || files::read(path).is_ok_and(|old| old == body))
        .unwrap_or_default();
    files::write(&path, body, Existing::Replace)?;
    let path = display_path(&path);
    let boj = crate::util::launch::boj();
    let word = shell_word(&path);
    term::out(format!(
        "kept {path}: a contest's problem has no number. Add it with `{boj} import {word} --id NUMBER`"
    ))
}
