//! The network panel: the connection's figures, and a graph of their last half minute.

use std::{collections::VecDeque, fmt::Write};

use parlor_netcode::Path;

use crate::platform::{Driver, dom, frames, t};

const SAMPLE_EVERY_MS: f64 = 500.0;
/// Thirty seconds, four units apart in the graph's `viewBox`.
const SAMPLES: usize = 61;
/// The graph's height, less a margin for the line.
const HEIGHT: u32 = 54;

/// The connection's figures at one time.
struct NetworkSample {
    round_trip_ms: Option<u32>,
    path: Option<Path>,
    rollback_ticks: u32,
    received_per_second: u32,
    sent_per_second: u32,
    desyncs: u32,
}

#[derive(Default)]
pub(crate) struct NetworkPanel {
    pub(crate) is_open: bool,
    samples: VecDeque<NetworkSample>,
    next_sample_ms: f64,
}

impl NetworkPanel {
    /// Takes a sample if one is due, so that the graph has a history when it is opened.
    pub(crate) fn record(&mut self, now_ms: f64, driver: &Driver) {
        if now_ms >= self.next_sample_ms {
            self.next_sample_ms = now_ms + SAMPLE_EVERY_MS;
            self.samples.truncate(SAMPLES - 1);
            let stats = driver.session.stats();
            self.samples.push_front(NetworkSample {
                round_trip_ms: stats.rtt_ms.map(|ms| ms.round() as u32),
                path: stats.path,
                rollback_ticks: stats.predicted_tick.saturating_sub(stats.confirmed_tick) as u32,
                received_per_second: driver.received.per_second(frames::now()),
                sent_per_second: driver.sent.per_second(frames::now()),
                desyncs: stats.desyncs as u32,
            });
        }
    }

    /// `host` is the host's name, or `None` where there is no connection.
    pub(crate) fn paint(&self, host: Option<&str>) {
        let is_shown = self.is_open && host.is_some();
        dom::find("#network-button")
            .show(host.is_some())
            .state("aria-expanded", is_shown);
        let panel = dom::find("#network");
        panel.show(is_shown);
        let Some(latest) = self.samples.front().filter(|_| is_shown) else {
            return;
        };
        let round_trip = latest.round_trip_ms.map(|ms| t!("{count} ms", ms));
        let (path, loss) = match latest.path {
            Some(Path::Udp(loss)) => ("UDP", t!("{count}%", (loss * 100.0).round() as u32)),
            Some(Path::Socket) => ("WebSocket", "–".into()),
            Some(Path::Fallback) => ("HTTP", "–".into()),
            None => ("–", "–".into()),
        };
        let depth = t!("{count} tick|{count} ticks", latest.rollback_ticks);
        for (cell, text) in [
            ("#net-path", path.into()),
            ("#net-loss", loss),
            ("#net-trip", round_trip.unwrap_or("–".into())),
            ("#net-depth", depth),
            ("#net-in", t!("{count} B/s", latest.received_per_second)),
            ("#net-out", t!("{count} B/s", latest.sent_per_second)),
            ("#net-host", host.unwrap_or_default().into()),
            ("#net-desyncs", latest.desyncs.to_string()),
        ] {
            panel.at(cell).text(&text);
        }
        let top_ms = self.plot("trip", 50, |it| it.round_trip_ms.unwrap_or(0));
        let top_ticks = self.plot("depth", 10, |it| it.rollback_ticks);
        panel.at(".scale").text(&t!(
            "30 s; the top is {ms} ms or {ticks} ticks",
            top_ms,
            top_ticks
        ));
    }

    /// Draws one line, and returns the value at the top of the graph: a multiple of `step`.
    fn plot(&self, line: &str, step: u32, value: fn(&NetworkSample) -> u32) -> u32 {
        let peak = self.samples.iter().map(value).max().unwrap_or(0);
        let top = (peak / step + 1).saturating_mul(step);
        let mut points = String::new();
        for (age, sample) in self.samples.iter().enumerate() {
            let rise = value(sample).saturating_mul(HEIGHT) / top;
            let _ = write!(points, "{},{} ", (SAMPLES - 1 - age) * 4, HEIGHT + 3 - rise);
        }
        dom::find(&format!("#network polyline.{line}")).set("points", &points);
        top
    }
}
