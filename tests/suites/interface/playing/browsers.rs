//! Browsers that are too old, that are part of another app, or that are WebKit.

use parlor_tests::{Browser, Engine, Player, Relay, wait_for};
use serde_json::json;

use super::stepped_page::SteppedPage;

const IOS_WEB_VIEW: &str = "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Mobile/15E148";

#[test]
fn a_browser_that_is_too_old_is_told_which_would_do() {
    let relay = Relay::start();
    let ann = Browser::start(Engine::Chromium);
    ann.before_each_page(
        "if (location.search === '?ios-15') delete Path2D.prototype.roundRect;
        if (location.search === '?firefox-120') CSS.supports = (what) => !what.includes(':has');",
    );
    for browser in ["ios-15", "firefox-120"] {
        ann.open(&format!("{}?{browser}", relay.url()));

        ann.wait_for_text("too old for Parlor. It needs Chrome");

        assert_eq!(ann.run("return 'parlor' in window"), false, "{browser}");
    }
}

#[test]
fn inside_an_app_a_replay_goes_to_the_share_sheet_or_comes_with_a_warning() {
    let page = SteppedPage::new(Browser::desktop());
    let user_agent = json!({ "userAgent": IOS_WEB_VIEW });
    page.devtools("Emulation.setUserAgentOverride", user_agent);
    page.devtools("Browser.setDownloadBehavior", json!({ "behavior": "deny" }));
    page.choose("Play solo");
    page.choose("Start");
    wait_for("the results", || {
        page.run_frames_at(8, 40);
        (page.status().phase == "results").then_some(())
    });

    page.choose("Save replay");
    page.wait_for_text("This app may not save files");

    page.run("navigator.share = async ({ files }) => { window.shared = files[0].name }");
    page.choose("Save replay");
    let name = wait_for("the share sheet", || {
        page.run("return window.shared").as_str().map(String::from)
    });
    assert!(name.starts_with("Snake replay") && name.ends_with(".html"));
}

#[test]
#[ignore = "needs WebKit: make test-browsers"]
fn webkit_asks_for_the_module_once() {
    let relay = Relay::start();
    let ann = Player::new(Engine::WebKit, &relay);

    ann.open(&ann.url);
    ann.wait_for_phase("menu");

    let requests = ann.run(
        "return performance.getEntriesByType('resource').filter((it) => it.name.endsWith('.wasm')).length",
    );
    assert_eq!(requests, 1);
}
