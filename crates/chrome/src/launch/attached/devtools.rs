//! What a running Chrome tells of itself on its debugging port.

use std::sync::Arc;

use reqwest::{Client, Method};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::error::Setup;
use crate::launch::link::{COMMAND_LIMIT, Target};
use crate::launch::waiter::Waiter;
use coach::Result;

#[derive(Deserialize)]
struct Version {
    #[serde(rename = "Browser")]
    browser: String,
}

pub struct DevTools {
    /// Like `127.0.0.1:9222`.
    pub address: String,
    pub client: Client,
    pub waiter: Arc<Waiter>,
}

impl DevTools {
    pub fn at(address: &str, waiter: &Arc<Waiter>) -> Result<Self, Setup> {
        #[allow(deprecated, reason = "ring has no post-quantum ciphers, but the other provider takes minutes to build")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let client = Client::builder().no_proxy().tls_certs_only([]).build().map_err(std::io::Error::other)?;
        let address = address.trim_start_matches("http://").trim_end_matches('/').into();
        Ok(Self { address, client, waiter: Arc::clone(waiter) })
    }

    /// Like `Chrome/156.0.8078.159`, if a Chrome answers.
    pub fn version(&self) -> Result<Option<String>> {
        Ok(self.ask(Method::GET, "version")?.map(|version: Version| version.browser))
    }

    /// The open tabs, the last used first.
    pub fn tabs(&self) -> Result<Vec<Target>> {
        let targets: Vec<Target> = self.ask(Method::GET, "list")?.unwrap_or_default();
        Ok(targets.into_iter().filter(Target::is_tab).collect())
    }

    pub fn open_tab(&self) -> Result<Option<Target>> {
        self.ask(Method::PUT, "new")
    }

    fn ask<T: DeserializeOwned>(&self, method: Method, topic: &str) -> Result<Option<T>> {
        let request = self.client.request(method, format!("http://{}/json/{topic}", self.address));
        let answer = async { request.send().await.ok()?.json().await.ok() };
        Ok(self.waiter.within(COMMAND_LIMIT, answer)?.flatten())
    }
}
