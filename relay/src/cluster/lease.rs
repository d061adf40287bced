//! Renews this node's lease, and keeps Redis's record of its rooms up to date.
//!
//! One lease covers all of a node's rooms, and a report carries only what has changed. So Redis's
//! load follows arrivals and departures, never game traffic. A report also names a few rooms that
//! Redis should have already. If it lacks one, the node sends them all again.

use std::time::Duration;

use redis::RedisResult;
use tokio::time::{Instant, sleep};

use super::Cluster;
use super::redis_error::explain;
use super::registry::ReportReply;
use super::reported_rooms::MAX_CHANGES;
use crate::rooms::local::LocalRooms;

/// A dead node's matches stand still for this long. It allows four reports to be missed.
pub(super) const LEASE: Duration = Duration::from_millis(2500);
pub(super) const REPORT_EVERY: Duration = Duration::from_millis(500);
/// Quick match counts a newcomer into a room ahead of time. This undoes it for any who never came.
const FULL_REPORT_EVERY: Duration = Duration::from_secs(30);

impl Cluster {
    pub(crate) async fn run_reports(&self, rooms: &LocalRooms) {
        let (mut last_full_report, mut last_error) = (Instant::now(), None);
        loop {
            sleep(REPORT_EVERY).await;
            if last_full_report.elapsed() >= FULL_REPORT_EVERY {
                last_full_report = Instant::now();
                self.reported.lock().invalidate_all();
            }
            let error = self.report(rooms).await.err().map(|it| explain(&it));
            match &error {
                _ if error == last_error => {}
                Some(error) => tracing::warn!(
                    error,
                    "cannot reach Redis: running matches go on, but rooms cannot be found or opened"
                ),
                None => tracing::info!("Redis is back"),
            }
            last_error = error;
        }
    }

    /// Brings Redis up to date, and returns what is left of its grace period.
    pub(super) async fn report(&self, rooms: &LocalRooms) -> RedisResult<Duration> {
        let mut has_started_over = false;
        loop {
            let (reply, is_last_part) = self.report_part(rooms).await?;
            if reply.was_complete {
                if is_last_part {
                    return Ok(reply.grace);
                }
            } else {
                self.reported.lock().forget_all();
                // Redis may be losing keys as fast as they are written.
                if std::mem::replace(&mut has_started_over, true) {
                    return Ok(reply.grace);
                }
            }
        }
    }

    /// Also returns whether that was the last of the changes.
    async fn report_part(&self, rooms: &LocalRooms) -> RedisResult<(ReportReply, bool)> {
        let samples = self.reported.lock().samples();
        let changes = {
            let mut directory = rooms.directory.lock();
            let listings = directory.all_rooms(rooms.now());
            self.reported.lock().take_changes(listings)
        };
        let reply = self.registry.report(&samples, &changes).await;
        let reply = reply.inspect_err(|_| {
            let mut reported = self.reported.lock();
            changes.iter().for_each(|&(code, _)| reported.forget(code));
            reported.forget_all();
        })?;
        if let Some(key) = &reply.missing_key {
            tracing::warn!(
                key,
                "Redis has lost a key, and the nodes are filling it again: if nobody deleted it, \
                 check Redis's maxmemory"
            );
        } else if !reply.was_complete && self.nodes.lock().contains_key(&self.me.id) {
            tracing::warn!("Redis has retired or forgotten this node: registering its rooms again");
        }
        for &room in &reply.lost {
            tracing::warn!(%room, "another node has taken over a room: sending its members there");
            rooms.directory.lock().evict(room);
            self.reported.lock().forget(room);
        }
        self.update_nodes(&reply);
        Ok((reply, changes.len() < MAX_CHANGES))
    }

    fn update_nodes(&self, reply: &ReportReply) {
        let mut nodes = self.nodes.lock();
        // During Redis's grace period, a node that it doesn't list may only be late.
        if reply.grace.is_zero() {
            nodes.clear();
        }
        nodes.extend(reply.nodes.iter().map(|node| (node.id, node.clone())));
        let addresses = nodes.values().map(|node| node.address.as_str());
        self.node_ips.update(Instant::now(), addresses.collect());
    }
}
