//! A game's images and sound files, decoded by the browser.

use js_sys::{Promise, futures::JsFuture};
use parlor_file::DecodedSize;
use parlor_party::Rules;
use wasm_bindgen::prelude::*;
use web_sys::{AudioBuffer, ImageBitmap};

use crate::platform::dom;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = decodeAsset)]
    fn decode_asset(bytes: &[u8], is_image: bool) -> Promise;
}

/// Each asset, with its path and whether it is an image.
#[derive(Default)]
pub(crate) struct Assets(Vec<(String, bool, Decoded)>);

struct Decoded {
    value: JsValue,
    /// An image's width and height in pixels.
    size: [f32; 2],
}

/// The browser would otherwise keep each image until it next collects garbage.
impl Drop for Assets {
    fn drop(&mut self) {
        for (.., image) in self.0.iter().filter(|it| it.1) {
            image.value.unchecked_ref::<ImageBitmap>().close();
        }
    }
}

impl Assets {
    /// One that would take too much memory, or can't be decoded, is left out and becomes the game's
    /// last failure. `None` if the game stops being wanted meanwhile.
    pub(super) async fn of(game: &Rules, is_wanted: &dyn Fn() -> bool) -> Option<Self> {
        let (mut assets, mut decoded_size) = (Self::default(), DecodedSize::default());
        for file in game.assets() {
            is_wanted().then_some(())?;
            let decoded = match decoded_size.add(&file.bytes, file.is_image) {
                Some(rule) => Err(rule.into()),
                None => JsFuture::from(decode_asset(&file.bytes, file.is_image)).await,
            };
            match decoded {
                Ok(value) => {
                    let side = |name| dom::property(&value, name).as_f64().unwrap_or(0.0) as f32;
                    let size = ["width", "height"].map(side);
                    let decoded = Decoded { value, size };
                    assets.0.push((file.path, file.is_image, decoded));
                }
                Err(reason) => {
                    let reason = reason.as_string().unwrap_or_default();
                    game.fail(&format!("{} is left out: {reason}", file.path));
                }
            }
        }
        Some(assets)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// An image, and its width and height in pixels.
    pub(crate) fn image(&self, path: &str) -> Option<(&ImageBitmap, [f32; 2])> {
        let Decoded { value, size } = self.find(path, true)?;
        Some((value.unchecked_ref(), *size))
    }

    pub(crate) fn sound(&self, path: &str) -> Option<&AudioBuffer> {
        Some(self.find(path, false)?.value.unchecked_ref())
    }

    fn find(&self, path: &str, is_image: bool) -> Option<&Decoded> {
        let found = self.0.iter().find(|it| it.0 == path && it.1 == is_image);
        found.map(|it| &it.2)
    }
}
