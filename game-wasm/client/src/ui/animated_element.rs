//! An element that moves on every frame. The style sheet says what its numbers mean, and the page
//! is only written to when one changes.

use web_sys::HtmlElement;

use crate::platform::El;

/// An element that is styled by `N` whole numbers, and has `data-on` while they apply.
pub(crate) struct AnimatedElement<const N: usize> {
    element: El,
    properties: [&'static str; N],
    shown: Option<[i32; N]>,
}

impl<const N: usize> AnimatedElement<N> {
    pub(crate) fn new(element: El, properties: [&'static str; N]) -> Self {
        Self {
            element,
            properties,
            shown: None,
        }
    }

    /// With `None` the last numbers stay, so that the element can fade out where it was.
    pub(crate) fn show(&mut self, values: Option<[f32; N]>) {
        let values = values.map(|values| values.map(|value| value.round() as i32));
        let before = std::mem::replace(&mut self.shown, values);
        if before != values {
            let [before, values] = [&before, &values].map(|it| it.as_ref().map(|it| &it[..]));
            write(&self.element, &self.properties, before, values);
        }
    }
}

fn write(element: &El, properties: &[&str], before: Option<&[i32]>, values: Option<&[i32]>) {
    if before.is_some() != values.is_some() {
        element.flag("data-on", values.is_some());
    }
    let style = element.cast::<HtmlElement>().style();
    for (index, value) in values.unwrap_or_default().iter().enumerate() {
        if before.is_none_or(|before| before[index] != *value) {
            style
                .set_property(properties[index], &value.to_string())
                .ok();
        }
    }
}
