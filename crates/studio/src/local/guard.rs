//! Who may use the studio: a browser on this machine that knows the secret, on the studio's own page.

use std::sync::Mutex;

use hyper::header::{HOST, ORIGIN};
use hyper::{Method, Request};
use linesmith_lab::{Failure, lock};
use subtle::ConstantTimeEq;

pub struct Guard {
    port: u16,
    secret: String,
    /// Another secret that leads to the page once. Any user of the machine can read a browser's command line.
    ticket: Mutex<Option<String>>,
}

pub enum Admission<'a> {
    /// The path below the secret.
    Path(&'a str),
    /// It is sent on to the page.
    Redirect(String),
    /// Why not.
    Refused(&'static str),
}

impl Guard {
    pub fn new(port: u16) -> Result<Self, Failure> {
        Ok(Self { port, secret: new_secret()?, ticket: Mutex::default() })
    }

    pub fn address(&self) -> String {
        self.address_with(&self.secret)
    }

    /// An address that works once.
    pub fn address_for_once(&self) -> Result<String, Failure> {
        Ok(self.address_with(lock(&self.ticket).insert(new_secret()?)))
    }

    fn address_with(&self, secret: &str) -> String {
        format!("http://127.0.0.1:{}/{secret}/", self.port)
    }

    pub fn admit<'a, B>(&self, request: &'a Request<B>) -> Admission<'a> {
        let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        // Another site can make its own name lead here, but its requests then still carry that name.
        let is_ours = |host: &&str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string()
        };
        let Some(host) = header(HOST).filter(is_ours) else {
            return Admission::Refused(
                "The request is for another host. Open the address that linesmith studio printed.",
            );
        };
        // A browser names the origin of everything but a plain fetch of a page or a file.
        if header(ORIGIN).map_or(request.method() != Method::GET, |origin| origin != format!("http://{host}")) {
            return Admission::Refused("The request does not come from the studio's own page.");
        }
        let path = request.uri().path().strip_prefix('/').unwrap_or_default();
        let (given, rest) = path.split_once('/').map_or((path, None), |(given, rest)| (given, Some(rest)));
        let is_given = |secret: &String| bool::from(secret.as_bytes().ct_eq(given.as_bytes()));
        match rest {
            Some(rest) if is_given(&self.secret) => Admission::Path(rest),
            _ if is_given(&self.secret) || lock(&self.ticket).take_if(|ticket| is_given(ticket)).is_some() => {
                Admission::Redirect(format!("/{}/", self.secret))
            }
            _ => Admission::Refused(
                "The address lacks its secret. Open the whole address that linesmith studio printed.",
            ),
        }
    }
}

/// 128 bits from the system.
fn new_secret() -> Result<String, Failure> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| Failure::system(format!("cannot make a secret: {error}")))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
