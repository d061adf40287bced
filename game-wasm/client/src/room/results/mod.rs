//! The end of a match: the podium, the matches won in this room and the rematch buttons.

use parlor_kit::Outcome;

use super::footer::{self, Footer};
use super::{ActiveRoom, RoomView};
use crate::app::{Model, Screen, ScreenView, Services};
use crate::games::{BestScore, score};
use crate::party_view::{PartyView, Side, portraits, wording};
use crate::platform::{El, dom};
use crate::ui::{Layout, PageEvent};

#[derive(Default)]
pub(crate) struct ResultsScreen {
    best_score: BestScore,
}

#[derive(PartialEq)]
struct ResultsView {
    party: PartyView,
    room: RoomView,
    footer: Footer,
    /// This browser's record before the match, if it is one that has a record.
    best: u32,
}

impl Screen for ResultsScreen {
    fn layout(&self) -> Layout {
        Layout::in_room("results")
    }

    fn update(&mut self, model: &Model) {
        if let Some((party, room)) = model.room.as_ref().and_then(ActiveRoom::party_and_room) {
            self.best_score.update(party, room.you);
        }
    }

    fn handle(&mut self, event: &PageEvent, model: &mut Model) -> Option<()> {
        footer::handle(event, model.room.as_mut()?)
    }

    fn view(&self, model: &Model, party: Option<PartyView>) -> Option<Box<dyn ScreenView>> {
        Some(Box::new(ResultsView {
            party: party?,
            room: RoomView::of(model.room.as_ref()?)?,
            footer: Footer::of(model)?,
            best: self.best_score.previous,
        }))
    }
}

impl ScreenView for ResultsView {
    fn paint(&self, _: &Services) {
        let (screen, party, best) = (dom::find("#results"), &self.party, self.best);
        let has_no_score = matches!(&party.seats[..], [alone] if alone.points == 0);
        let is_lost = match party.outcome() {
            Some(Outcome::AllWin) => false,
            _ if party.cup.is_some() => false,
            outcome => has_no_score || outcome == Some(Outcome::AllLose),
        };
        screen.flag("data-lost", is_lost);
        screen.at("h1").text(&wording::headline(party));
        screen.at(".detail").text(&wording::detail(party, best));
        screen.at(".back").show(self.room.leads);
        let standings = party.standings();
        for (row, side) in screen.at("#podium").list("standing", &standings) {
            standing(&row, side, party);
        }

        let winners: Vec<_> = party.seats.iter().filter(|it| it.trophies > 0).collect();
        let trophies = screen.at("#evening");
        trophies.show(!winners.is_empty() && !party.is_classic());
        for (row, seat) in trophies.at("ul").list("trophy", &winners) {
            row.at(".name").text(&seat.name);
            row.at("b").text(&seat.trophies.to_string());
        }
        self.footer.paint(&screen, party, &self.room);
    }
}

fn standing(row: &El, side: &Side, party: &PartyView) {
    let is_together = party.is_together();
    let rank = side.seats.first().filter(|_| !is_together);
    let rank = rank.map_or(1, |seat| seat.rank);
    // Between two teams, a bare number would be taken for the score.
    let place = side.team.map_or(rank.to_string(), |_| wording::place(rank));
    let rank = rank.to_string();
    portraits::faces(row, side);
    row.set("data-rank", &rank)
        .flag("data-team", side.team.is_some());
    row.at(".rank").text(&place).show(!is_together);
    row.at(".name").text_or_hide(&side.name());
    row.at(".tally").text(&wording::tally(party, side));

    let is_group = side.team.is_some() || side.seats.len() > 1;
    let members = &side.seats[..if is_group { side.seats.len() } else { 0 }];
    for (member, seat) in row.at(".members").show(is_group).list("member", members) {
        let points = score::short(party.about(), seat.points);
        member.at(".name").text(&seat.name);
        member.at("span").text(&points).show(seat.points > 0);
    }
}
