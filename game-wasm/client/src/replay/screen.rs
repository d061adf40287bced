//! The screen that plays a replay: the match's own, with controls for playback.

use crate::app::{Model, Screen, ScreenView, Services};
use crate::games::options;
use crate::party_view::PartyView;
use crate::platform::{dom, t};
use crate::play::{Hud, Note, hud};
use crate::room::Role;
use crate::ui::{Change, Edit, Layout, PageEvent, Press};

pub(crate) struct ReplayScreen;

#[derive(PartialEq)]
struct ReplayView {
    hud: Hud,
    at_seconds: u32,
    length_seconds: u32,
    speed_percent: u32,
    is_paused: bool,
    /// A saved file has nothing to go back to.
    can_close: bool,
}

impl Screen for ReplayScreen {
    fn layout(&self) -> Layout {
        Layout {
            parts: &[
                "#bar",
                "#close-replay",
                "#scores",
                "#round-clock",
                "#playback",
                "#replay-options",
            ],
            focus: "#playback button",
            has_field: true,
            ..Layout::plain("match")
        }
    }

    fn handle(&mut self, event: &PageEvent, model: &mut Model) -> Option<()> {
        let player = model.replays.player.as_mut()?;
        match event.kind() {
            (Press, "close-replay") => model.replays.player = None,
            (Press, "toggle-pause") => player.toggle_pause(),
            (Edit, "seek") => player.seek(event.number()?),
            (Change, "speed") => player.speed_percent = event.number()?,
            _ => return None,
        }
        model.presenter.forget_countdown();
        Some(())
    }

    fn view(&self, model: &Model, party: Option<PartyView>) -> Option<Box<dyn ScreenView>> {
        let player = model.replays.player.as_ref()?;
        let [at_seconds, length_seconds] = player.seconds();
        Some(Box::new(ReplayView {
            hud: Hud {
                party: party?,
                role: Role::Player,
                can_react: false,
                note: player.replay.is_partial().then_some(Note::PartialReplay),
            },
            at_seconds,
            length_seconds,
            speed_percent: player.speed_percent,
            is_paused: player.is_paused,
            can_close: !model.replays.is_saved_file,
        }))
    }
}

impl ScreenView for ReplayView {
    fn paint(&self, services: &Services) {
        self.hud.paint(services);
        dom::find("#close-replay").show(self.can_close);
        let (bar, at) = (dom::find("#playback"), hud::clock(self.at_seconds));
        let (label, icon) = match self.is_paused {
            true => (t!("Play"), "play"),
            false => (t!("Pause"), "pause"),
        };
        bar.at("button").label(&label).icon(icon);
        bar.at("input")
            .set("max", &self.length_seconds.to_string())
            .set("aria-valuetext", &at)
            .set_value(&self.at_seconds.to_string());
        bar.at(".time")
            .text(&format!("{at} / {}", hud::clock(self.length_seconds)));
        bar.at("select").set_value(&self.speed_percent.to_string());
        let changes = options::shown_changes(self.hud.party.about(), &self.hud.party.options);
        dom::find("#replay-options").text(&changes.join(" · "));
    }
}
