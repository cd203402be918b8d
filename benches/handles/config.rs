//! The typed configuration that the serde operations convert.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub type Config = BTreeMap<String, Vec<Service>>;

/// Ten leaves.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Service {
    id: i64,
    port: i64,
    retries: i64,
    timeout: i64,
    weight: f64,
    ratio: f64,
    enabled: bool,
    public: bool,
    name: String,
    host: String,
}

/// A map of `side` lists of `side` services.
pub fn config(side: i64) -> Config {
    let service = |id: i64| Service {
        id,
        port: 8000 + id,
        retries: id % 5,
        timeout: 100 * id,
        weight: id as f64 + 0.5,
        ratio: 0.25,
        enabled: id % 2 == 0,
        public: id % 3 == 0,
        name: format!("service-{id}"),
        host: format!("host-{id}.internal"),
    };
    let group = |at| (format!("group-{at}"), (at * side..(at + 1) * side).map(service).collect());
    (0..side).map(group).collect()
}
