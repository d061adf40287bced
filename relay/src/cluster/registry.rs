//! This node's calls to Redis. What each does there is in `registry.lua`.

use std::io;
use std::time::Duration;

use parlor_rooms::{Listing, Refusal};
use parlor_wire::Code;
use redis::{FromRedisValue, RedisResult, Script, ScriptInvocation};
use serde::{Serialize, de::DeserializeOwned};

use super::redis_connection::RedisConnection;
use super::redis_error::explain;
use super::{Node, lease::LEASE};
use crate::rooms::listing_json::{ListingJson, MAX_LISTED_ROOMS};
use crate::system::log::warn_throttled;

pub(crate) struct Registry {
    pub(super) connection: RedisConnection,
    script: Script,
    me: Node,
}

/// What has become of one of this node's rooms.
pub(super) enum Change {
    Owned(Option<Listing>),
    Gone,
}

/// A room that Redis has been told of, and should still have.
#[derive(Serialize)]
pub(super) struct Sample {
    pub(super) code: String,
    pub(super) is_public: bool,
}

/// Redis's answer to a report.
pub(super) struct ReportReply {
    /// False if Redis had retired or forgotten this node, or lacked one of the samples.
    pub(super) was_complete: bool,
    /// A key that Redis has lost since the last report.
    pub(super) missing_key: Option<String>,
    /// What is left of the grace period, in which Redis waits for nodes to register their rooms.
    pub(super) grace: Duration,
    /// Reported rooms that another node owns.
    pub(super) lost: Vec<Code>,
    pub(super) nodes: Vec<Node>,
}

impl Registry {
    pub(super) fn new(url: &str, me: Node) -> io::Result<Self> {
        Ok(Self {
            connection: RedisConnection::new(url)?,
            script: Script::new(include_str!("registry.lua")),
            me,
        })
    }

    /// Renews this node's lease, and passes on what has changed here.
    pub(super) async fn report(
        &self,
        samples: &[Sample],
        changes: &[(Code, Change)],
    ) -> RedisResult<ReportReply> {
        let mut call = self.call("report");
        call.arg(json(&self.me)).arg(json(&samples));
        for (code, change) in changes {
            call.arg(code.as_str()).arg(match change {
                Change::Owned(listing) => listing_json(listing.clone()),
                Change::Gone => "gone".into(),
            });
        }
        let (was_complete, missing_key, grace_ms, lost, nodes): (_, _, _, Strings, Strings) =
            self.connection.connect_and_call(&call).await?;
        Ok(ReportReply {
            was_complete,
            missing_key,
            grace: Duration::from_millis(grace_ms),
            lost: lost.iter().flat_map(|code| code.parse()).collect(),
            nodes: parse_each(&nodes),
        })
    }

    /// The room's owner. That is this node if there is none, though only `claim` registers it.
    pub(super) async fn find(&self, code: Code, claim: bool) -> Result<(Code, Node), Refusal> {
        self.query_owner(self.call("find").arg(code.as_str()).arg(claim))
            .await
    }

    /// If `quick`, an open room of the `fresh` one's game and build that isn't `skipped`. Otherwise
    /// the `fresh` one.
    pub(super) async fn choose(
        &self,
        fresh: Listing,
        quick: bool,
        skipped: &[Code],
    ) -> Result<(Code, Node), Refusal> {
        let mut call = self.call("choose");
        let game = if quick { &*fresh.settings.game } else { "" };
        call.arg(fresh.room.as_str());
        call.arg(listing_json(fresh.settings.public.then(|| fresh.clone())));
        call.arg((game, fresh.build.as_deref().unwrap_or_default()));
        call.arg(Vec::from_iter(skipped.iter().map(Code::as_str)));
        self.query_owner(&call).await
    }

    /// The first rooms by rank, or None while Redis is out of reach. Each call asks Redis.
    pub(crate) async fn public_rooms(&self) -> Option<Vec<ListingJson>> {
        let listings: Strings = self.query(self.call("rooms").arg(MAX_LISTED_ROOMS)).await?;
        Some(parse_each(&listings))
    }

    /// Gives up every room, so that its members can reopen it elsewhere at once. If that fails, the
    /// lease runs out by itself.
    pub(crate) async fn leave(&self) -> Option<()> {
        self.query(&self.call("leave")).await
    }

    async fn query_owner(&self, call: &ScriptInvocation<'_>) -> Result<(Code, Node), Refusal> {
        let answer: Option<(String, String)> = self.query(call).await.flatten();
        let parse = |(code, node): (String, String)| {
            Some((code.parse().ok()?, serde_json::from_str(&node).ok()?))
        };
        answer.and_then(parse).ok_or(Refusal::Unavailable)
    }

    async fn query<T: FromRedisValue>(&self, call: &ScriptInvocation<'_>) -> Option<T> {
        let answer = self.connection.call(call).await?;
        if let Err(error) = &answer {
            warn_throttled!(error = explain(error), "a call to Redis has failed");
        }
        answer.ok()
    }

    fn call(&self, operation: &str) -> ScriptInvocation<'_> {
        let lease_ms = LEASE.as_millis() as u64;
        self.script.arg((operation, self.me.id, lease_ms))
    }
}

type Strings = Vec<String>;

fn listing_json(listing: Option<Listing>) -> String {
    listing.map_or_else(String::new, |it| json(&ListingJson::new(Some(it.rank), it)))
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn parse_each<T: DeserializeOwned>(texts: &[String]) -> Vec<T> {
    let texts = texts.iter();
    texts.flat_map(|text| serde_json::from_str(text)).collect()
}
