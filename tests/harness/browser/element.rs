//! Finds a control the way a screen reader would name it, and uses it the way a person would.

use minreq::Method;
use serde_json::{Value, json};

use super::Browser;
use crate::wait_for;

/// How WebDriver marks an object as a reference to an element.
const REFERENCE: &str = "element-6066-11e4-a52e-4f735466cecf";

/// Narrows the page down to what is shown and could have the name, since asking the browser for
/// a computed name takes a request for each element.
const CANDIDATES: &str = "
    const [name] = arguments;
    const labels = (e) => [
        ...(e.labels ?? []),
        ...(e.getAttribute('aria-labelledby')?.split(' ') ?? []).map((id) => document.getElementById(id)),
    ];
    const words = (e) => [e.getAttribute('aria-label'), e.title, e.alt, e.textContent, ...labels(e).map((l) => l?.textContent)];
    const first = name.split(' ')[0];
    return [...document.querySelectorAll('a, button, dialog, h1, h2, h3, img, input, select, summary, textarea, [role], [aria-label], [aria-labelledby]')]
        .filter((e) => e.getClientRects().length > 0 && words(e).join(' ').includes(first));";

const NOTE_IGNORED_CLICK: &str = "
    const note = (click) => { window.wasClickIgnored = click.defaultPrevented };
    addEventListener('click', note, { capture: true, once: true });";

/// An element of a browser's current page.
pub struct Element<'a> {
    browser: &'a Browser,
    id: String,
}

impl Browser {
    /// What is shown right now with this ARIA role and exactly this accessible name.
    pub fn look_for(&self, role: &str, name: &str) -> Option<Element<'_>> {
        let candidates = self.run_with(CANDIDATES, &[name.into()]);
        let mut candidates = candidates
            .as_array()?
            .iter()
            .filter_map(|found| self.element(found));
        candidates.find(|element| {
            let has = |property, wanted| {
                element
                    .get(property)
                    .is_ok_and(|value| value.as_str().map(str::trim) == Some(wanted))
            };
            has("computedlabel", name) && has("computedrole", role)
        })
    }

    /// Waits for an element with this ARIA role and accessible name.
    #[track_caller]
    pub fn find(&self, role: &str, name: &str) -> Element<'_> {
        wait_for(&format!("the {role} {name:?}"), || {
            self.look_for(role, name)
        })
    }

    /// Waits for an element that a CSS selector matches, shown or not.
    #[track_caller]
    pub fn select(&self, selector: &str) -> Element<'_> {
        let script = "return document.querySelector(arguments[0])";
        wait_for(selector, || {
            self.element(&self.run_with(script, &[selector.into()]))
        })
    }

    /// Clicks a control as soon as it can be used, and again if the page redraws it or ignores the
    /// click for having only just moved it there.
    #[track_caller]
    pub fn click(&self, role: &str, name: &str) {
        wait_for(&format!("a chance to click the {role} {name:?}"), || {
            let element = self.look_for(role, name).filter(Element::is_enabled)?;
            self.run(NOTE_IGNORED_CLICK);
            let clicked = element.post("click", json!({}));
            clicked
                .inspect_err(|error| eprintln!("{name}: {error}"))
                .ok()?;
            (self.run("return window.wasClickIgnored") != true).then_some(())
        });
    }

    /// Clicks a button.
    #[track_caller]
    pub fn press(&self, button: &str) {
        self.click("button", button);
    }

    /// Replaces what a text box holds.
    #[track_caller]
    pub fn fill(&self, textbox: &str, text: &str) {
        let element = self.find("textbox", textbox);
        element.post("clear", json!({})).unwrap();
        element.type_text(text);
    }

    fn element(&self, reference: &Value) -> Option<Element<'_>> {
        Some(Element {
            browser: self,
            id: reference[REFERENCE].as_str()?.into(),
        })
    }
}

impl Element<'_> {
    /// Clicks its middle.
    #[track_caller]
    pub fn click(&self) {
        self.post("click", json!({})).unwrap();
    }

    /// Types into it; `\n` is Enter. Typing a path into a file input chooses that file.
    #[track_caller]
    pub fn type_text(&self, text: &str) {
        self.post("value", json!({ "text": text.replace('\n', "\u{e007}") }))
            .unwrap();
    }

    /// Whether it is still there, and not disabled.
    pub fn is_enabled(&self) -> bool {
        self.get("enabled").is_ok_and(|enabled| enabled == true)
    }

    /// A DOM property, such as `value`, `checked` or `textContent`.
    #[track_caller]
    pub fn property(&self, name: &str) -> Value {
        self.get(&format!("property/{name}")).unwrap()
    }

    /// The element as an argument to a script, or the origin of a pointer action.
    pub fn reference(&self) -> Value {
        json!({ REFERENCE: self.id })
    }

    fn get(&self, what: &str) -> Result<Value, String> {
        self.browser
            .driver
            .send(Method::Get, &format!("element/{}/{what}", self.id), None)
    }

    fn post(&self, what: &str, body: Value) -> Result<Value, String> {
        self.browser.driver.send(
            Method::Post,
            &format!("element/{}/{what}", self.id),
            Some(body),
        )
    }
}
