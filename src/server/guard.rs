//! Who may ask?

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};

use super::fault::Fault;
use crate::error::{Error, Result};

const LEAST_TOKEN_CHARS: usize = 16;

/// Even if a document's markup did reach the page, it could neither run nor load anything.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

/// Keeps out other web sites, and keeps strangers from the labels and the dictionary.
pub(crate) struct Guard {
    host_names: Vec<String>,
    token: Option<String>,
}

impl Guard {
    /// Without a token, one is made if other machines can reach the server: directly, or through a proxy with a name.
    pub(crate) fn new(address: IpAddr, host_names: &[String], token: Option<String>) -> Result<Self> {
        let is_fit = |token: &String| token.len() >= LEAST_TOKEN_CHARS && token.bytes().all(|b| b.is_ascii_graphic());
        let token = match token {
            Some(token) if !is_fit(&token) => {
                let rule = format!("at least {LEAST_TOKEN_CHARS} ASCII characters, and no space");
                return Err(Error::Options(format!("the token must have {rule}; leave it unset to have one made")));
            }
            None if !address.to_canonical().is_loopback() || !host_names.is_empty() => Some(random_token()?),
            token => token,
        };
        let name = |given: &String| {
            host_name(given)
                .ok_or_else(|| Error::Options(format!("`{given}` is no host name; give it without http://")))
        };
        Ok(Self { host_names: host_names.iter().map(name).collect::<Result<_>>()?, token })
    }

    pub(crate) fn token(&self) -> Option<&str> {
        self.token.as_deref()
    }

    /// Another site can point its own name at this address, and so pass for the same origin. It cannot do that with
    /// an address or with `localhost`.
    pub(super) fn check_host(&self, headers: &HeaderMap) -> Result<(), Fault> {
        let name = host_name(text(headers, "host")).unwrap_or_default();
        let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        if is_address || name == "localhost" || self.host_names.contains(&name) {
            return Ok(());
        }
        let message = format!("the host `{name}` is not this server's; use its address, or start it with --allow-host");
        Err(Fault::new(StatusCode::FORBIDDEN, "bad_host", message))
    }

    pub(super) fn check_token(&self, headers: &HeaderMap) -> Result<(), Fault> {
        let Some(token) = &self.token else { return Ok(()) };
        let (scheme, given) = text(headers, "authorization").split_once(' ').unwrap_or_default();
        // Every byte is compared, so that the time taken tells nothing of how many were right.
        let difference = token.bytes().zip(given.bytes()).fold(0, |all, (a, b)| std::hint::black_box(all | (a ^ b)));
        if scheme.eq_ignore_ascii_case("bearer") && given.len() == token.len() && difference == 0 {
            return Ok(());
        }
        Err(Fault::new(StatusCode::UNAUTHORIZED, "bad_token", "send the server's token: `Authorization: Bearer TOKEN`"))
    }
}

/// Browsers say which site a request comes from. Other clients say nothing, and pass.
pub(super) fn check_origin(headers: &HeaderMap) -> Result<(), Fault> {
    let origin = text(headers, "origin").split_once("://").map(|(_, authority)| authority);
    let is_own = origin.is_some_and(|origin| origin.eq_ignore_ascii_case(text(headers, "host")));
    let is_foreign = matches!(text(headers, "sec-fetch-site"), "cross-site" | "same-site");
    if !is_foreign && (is_own || !headers.contains_key(header::ORIGIN)) {
        return Ok(());
    }
    Err(Fault::new(StatusCode::FORBIDDEN, "bad_origin", "pages of other web sites may not call this server"))
}

/// Tells browsers not to guess at, keep, frame or share a response.
pub(super) fn protect(headers: &mut HeaderMap) {
    headers.insert(header::CONTENT_SECURITY_POLICY, const { HeaderValue::from_static(CONTENT_POLICY) });
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert("cross-origin-resource-policy", HeaderValue::from_static("same-origin"));
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> &'a str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

fn host_name(authority: &str) -> Option<String> {
    let authority = authority.parse::<Authority>().ok().filter(|_| !authority.contains('@'))?;
    Some(authority.host().to_ascii_lowercase())
}

fn random_token() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| Error::Options(format!("no token could be made ({error}); set one")))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
