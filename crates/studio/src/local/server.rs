//! The studio over HTTP, on loopback.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HeaderName, HeaderValue, LOCATION};
use hyper::header::{REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use linesmith_lab::{Failure, STACK_BYTES};
use linesmith_play::Monitor;
use linesmith_settings::{Voice, flag, message};
use serde_json::{Value, json};

use super::assets::{HTML, asset};
use super::folder::Folder;
use super::guard::{Admission, Guard};
use super::jobs::{Jobs, fault};
use crate::listener::note;
use crate::studio::Studio;
use crate::uploads::{MOST_LOG_BYTES, too_large};

const MOST_REQUEST_BYTES: usize = 256 << 10;
/// The most requests that are worked on at once.
const MOST_THREADS: usize = 8;
/// How often it looks whether it should stop.
const PATIENCE: Duration = Duration::from_millis(100);
const TEXT: &str = "text/plain; charset=utf-8";
/// The page loads only its own files, and no other page may frame it.
const OF_THE_PAGE: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; \
                           connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
/// A report has a policy of its own too. With no origin, it cannot ask the studio for anything.
const OF_A_REPORT: &str = "sandbox allow-scripts allow-downloads; frame-ancestors 'none'";

type Response = hyper::Response<Full<Bytes>>;

/// A studio that has its port, and answers once it is [run](Self::run).
pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
}

struct Shared {
    guard: Guard,
    studio: Studio,
    jobs: Arc<Jobs>,
}

impl Server {
    /// The studio of a folder, or else of the current one. Without a port it takes a free one.
    pub fn new(folder: Option<&Path>, port: Option<u16>) -> Result<Self, Failure> {
        let port = port.unwrap_or(0);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            Failure::system(message!(
                "cannot listen on port {}: {}; leave {} out",
                u32::from(port),
                error.to_string(),
                flag("port")
            ))
        })?;
        let guard = Guard::new(listener.local_addr().map_err(of_the_system)?.port())?;
        let jobs = Arc::new(Jobs::default());
        let own = jobs.clone();
        let studio =
            Studio::new(Box::new(Folder::open(folder)?), Box::new(move |subject, work| own.start(subject, work)));
        Ok(Self { listener, shared: Arc::new(Shared { guard, studio, jobs }) })
    }

    /// The page's address, with its secret.
    pub fn address(&self) -> String {
        self.shared.guard.address()
    }

    /// An address that leads there once, to start a browser with.
    pub fn address_for_once(&self) -> Result<String, Failure> {
        self.shared.guard.address_for_once()
    }

    /// Answers until the monitor is interrupted. It then stops its jobs, which keep their work.
    pub fn run(self, monitor: &Monitor) -> Result<(), Failure> {
        let mut builder = tokio::runtime::Builder::new_current_thread();
        builder.enable_io().enable_time().max_blocking_threads(MOST_THREADS).thread_stack_size(STACK_BYTES);
        let runtime = builder.build().map_err(of_the_system)?;
        let shared = self.shared.clone();
        let outcome = runtime.block_on(self.accept(monitor));
        runtime.shutdown_background();
        shared.jobs.stop_all();
        outcome.map_err(of_the_system)
    }

    async fn accept(self, monitor: &Monitor) -> std::io::Result<()> {
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        while !monitor.is_interrupted() {
            match tokio::time::timeout(PATIENCE, listener.accept()).await {
                Ok(Ok((stream, _))) => {
                    let shared = self.shared.clone();
                    let service = service_fn(move |request| respond(shared.clone(), request));
                    // An answer goes out in two writes, of which the second must not wait.
                    _ = stream.set_nodelay(true);
                    tokio::spawn(
                        http1::Builder::new().timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service),
                    );
                }
                // The process may have too many files open for now.
                Ok(Err(_)) => tokio::time::sleep(PATIENCE).await,
                Err(_) => {}
            }
        }
        Ok(())
    }
}

fn of_the_system(error: std::io::Error) -> Failure {
    Failure::system(format!("the studio's server has failed: {error}"))
}

async fn respond(shared: Arc<Shared>, request: Request<Incoming>) -> Result<Response, Infallible> {
    let path = match shared.guard.admit(&request) {
        Admission::Path(path) => path.to_owned(),
        Admission::Redirect(to) => {
            return Ok(with(LOCATION, &to, response(StatusCode::SEE_OTHER, TEXT, String::new())));
        }
        Admission::Refused(why) => return Ok(response(StatusCode::FORBIDDEN, TEXT, why.into())),
    };
    let most_bytes = match (request.method(), path.as_str()) {
        (&Method::POST, "upload") => MOST_LOG_BYTES,
        (&Method::POST, "ask" | "report") => MOST_REQUEST_BYTES,
        (method, _) => {
            return Ok(match asset(&path).filter(|_| method == Method::GET) {
                Some((kind, text)) => response(StatusCode::OK, kind, text.into()),
                None => response(StatusCode::NOT_FOUND, TEXT, "The studio has no such page.".into()),
            });
        }
    };
    // A length that is stated is refused before anything is read.
    let body = match request.body().size_hint().lower() <= most_bytes as u64 {
        true => Limited::new(request.into_body(), most_bytes).collect().await.ok(),
        false => None,
    };
    let Some(body) = body.map(|body| body.to_bytes()) else {
        return Ok(refusal(StatusCode::PAYLOAD_TOO_LARGE, &too_large("the request", most_bytes)));
    };
    let answered = tokio::task::spawn_blocking(move || answer(&shared, &path, body)).await;
    Ok(answered.unwrap_or_else(|_| refusal(StatusCode::INTERNAL_SERVER_ERROR, &fault())))
}

fn answer(Shared { studio, jobs, .. }: &Shared, path: &str, body: Bytes) -> Response {
    if path == "report" {
        // It comes as a form of plain text, so that the browser opens it in a tab.
        let runs: Vec<String> =
            serde_json::from_slice(body.strip_prefix(b"runs=").unwrap_or_default()).unwrap_or_default();
        return match studio.report(&runs) {
            Ok(page) => with(CONTENT_SECURITY_POLICY, OF_A_REPORT, response(StatusCode::OK, HTML, page)),
            Err(failure) => {
                response(StatusCode::BAD_REQUEST, TEXT, failure.diagnostic().text().in_voice(Voice::Page).into())
            }
        };
    }
    let answered = match path {
        "upload" => Ok(json!(studio.upload(body.into()))),
        _ => jobs.answer(&body).map_or_else(|| studio.answer(&body), Ok),
    };
    // A refusal is an answer like any other, and no fault of the exchange.
    answered
        .map_or_else(|failure| refusal(StatusCode::OK, &failure), |answer| as_json(StatusCode::OK, "answer", answer))
}

fn refusal(status: StatusCode, failure: &Failure) -> Response {
    as_json(status, "problem", note(&failure.diagnostic()))
}

fn as_json(status: StatusCode, key: &str, value: Value) -> Response {
    response(status, "application/json", Value::from_iter([(key, value)]).to_string())
}

fn response(status: StatusCode, kind: &str, body: String) -> Response {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    let headers = [
        (CONTENT_TYPE, kind),
        (CONTENT_SECURITY_POLICY, OF_THE_PAGE),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The address holds the secret.
        (REFERRER_POLICY, "same-origin"),
        (CACHE_CONTROL, "no-store"),
    ];
    headers.into_iter().fold(response, |response, (name, value)| with(name, value, response))
}

fn with(name: HeaderName, value: &str, mut response: Response) -> Response {
    response.headers_mut().insert(name, HeaderValue::from_str(value).expect("the studio's own headers are plain"));
    response
}
