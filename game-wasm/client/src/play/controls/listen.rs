//! Passes the browser's events to the devices, and decides which keys are left to the page.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use parlor_kit::vec2;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, EventTarget, KeyboardEvent, PointerEvent};

use super::devices::{Devices, Pointer};
use crate::platform::{El, dom};
use crate::ui::CarriedBox;

/// Elements in which every key is left to the page. A slider keeps its arrows too, being an
/// `input`.
const TYPING: &str = "input, textarea, select, dialog[open]";

/// Listens for as long as the page lives.
pub(super) fn listen(stage: &El, devices: &Rc<RefCell<Devices>>) {
    let on = |target: &EventTarget,
              names: &[&'static str],
              handle: fn(&mut Devices, &El, &Event)| {
        for name in names {
            let (devices, stage) = (devices.clone(), stage.clone());
            let options = EventListenerOptions::enable_prevent_default();
            let callback = move |event: &Event| handle(&mut devices.borrow_mut(), &stage, event);
            EventListener::new_with_options(target, *name, options, callback).forget();
        }
    };
    let window = dom::window();
    on(&window, &["keydown", "keyup"], |devices, _, event| {
        // Autofill sends key events that are not keyboard events.
        if let Some(event) = event.dyn_ref() {
            handle_key(devices, event);
        }
    });
    on(&window, &["pointerdown"], |devices, _, event| {
        devices.is_touch = !is_mouse(event.unchecked_ref());
    });
    on(&window, &["blur", "visibilitychange"], |devices, _, _| {
        devices.release()
    });
    on(&stage.0, &["pointerdown", "pointermove"], handle_pointer);
    // What holds a button may have slid off the stage.
    on(&window, &["pointerup", "pointercancel"], handle_pointer);
    // Safari zooms on a double tap and magnifies on a long press whatever `touch-action` says.
    on(
        &stage.0,
        &["contextmenu", "touchstart"],
        |devices, _, event| {
            if devices.game().is_some() && event.cancelable() {
                event.prevent_default();
            }
        },
    );
    // The focus also moves to the stage within the handlers above, while the devices are borrowed.
    let devices = devices.clone();
    let on_focus = move |event: &Event| {
        if dom::around(event, TYPING).is_some() {
            devices.borrow_mut().release();
        }
    };
    EventListener::new(&window, "focusin", on_focus).forget();
}

fn handle_pointer(devices: &mut Devices, stage: &El, event: &Event) {
    // A finger on the field ends typing, as a click does by itself.
    if event.type_() == "pointerdown" {
        stage.focus();
    }
    let pointer = read_pointer(&stage.0, event.unchecked_ref());
    devices.handle_pointer(pointer, event.time_stamp());
}

fn handle_key(devices: &mut Devices, event: &KeyboardEvent) {
    let (code, is_down) = (event.code(), event.type_() == "keydown");
    let is_shortcut = event.ctrl_key() || event.alt_key() || event.meta_key();
    // macOS reports no key as released while Command is down.
    if event.key() == "Meta" {
        devices.release();
    }
    if !is_shortcut && !event.shift_key() {
        devices.keyboard.learn_label(&code, &event.key());
    }
    let carried_box = CarriedBox::find().filter(|_| is_down);
    let is_for_page = is_shortcut || dom::around(event, TYPING).is_some() && carried_box.is_none();
    // A release always counts, since the key may have gone down before the focus moved.
    if is_down && is_for_page {
        return;
    }
    let is_click = matches!(&*code, "Space" | "Enter");
    let is_for_game = devices.handle_key(&code, is_down, event.time_stamp());
    if is_for_game && !is_for_page {
        event.prevent_default();
    }
    let is_on_button = is_click && dom::around(event, "button").is_some();
    if let Some(carried_box) = carried_box {
        carried_box.handle_key(event, is_for_game);
    } else if is_down && !is_for_game && !event.repeat() && !is_on_button {
        devices.handle_menu_key(&code);
    }
}

fn read_pointer(stage: &Element, event: &PointerEvent) -> Pointer {
    let (id, kind) = (event.pointer_id(), event.type_());
    let bounds = stage.get_bounding_client_rect();
    let corner = vec2(bounds.left() as f32, bounds.top() as f32);
    let at = vec2(event.client_x() as f32, event.client_y() as f32) - corner;
    let number = |name: &str| dom::around(event, ".action")?.get(name)?.parse().ok();
    match (kind.as_str(), is_mouse(event)) {
        ("pointerdown", is_mouse) => match number("data-local").zip(number("data-button")) {
            Some((local, button)) if is_mouse || local > 0 => Pointer::Click(id, local, button),
            _ if is_mouse => {
                // So that the release is reported even outside the window.
                stage.set_pointer_capture(id).ok();
                Pointer::Mouse(at, event.buttons())
            }
            action => Pointer::Down(id, at, action.map(|(_, button)| button)),
        },
        (_, true) if stage.has_pointer_capture(id) => Pointer::Mouse(at, event.buttons()),
        // A drag that began elsewhere, as when selecting a line of chat, only aims.
        ("pointermove", true) => Pointer::Mouse(at, 0),
        ("pointermove", _) => Pointer::Move(id, at),
        ("pointerup", _) => Pointer::Up(id),
        _ => Pointer::Cancel(id),
    }
}

fn is_mouse(event: &PointerEvent) -> bool {
    event.pointer_type() == "mouse"
}
