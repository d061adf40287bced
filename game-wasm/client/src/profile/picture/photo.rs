//! Turns a file that somebody chose into an avatar. Only its pixels are kept, so where and when
//! a photo was taken stays on the device.

use parlor_kit::palette;
use parlor_wire::limits::MAX_AVATAR_BYTES;
use web_sys::{File, HtmlCanvasElement};

use super::{copy, decode, square_canvas};
use crate::platform::{dom, storage, t};

/// More than any phone's camera makes, and as much as a phone should be asked to decode.
const MAX_FILE_BYTES: f64 = 20.0 * 1024.0 * 1024.0;

/// One block of a JPEG.
const PROBE_SIDE_PX: u32 = 16;
/// Allows for JPEG's rounding, and for the faint noise that some browsers add.
const PROBE_TOLERANCE: u8 = 16;

/// The last side is about the most that looks good in 4 KiB. Browsers skip pixels when they
/// shrink by more than half, so it is reached in steps.
const SIDES_PX: [u32; 4] = [896, 448, 224, 112];

/// The middle square of the picture in `file` as a JPEG, or an error message for the user.
pub(crate) async fn shrink(file: File) -> Result<Vec<u8>, String> {
    if file.size() > MAX_FILE_BYTES {
        return Err(t!("That file is too large. Choose a picture under 20 MB."));
    }
    if is_read_back_faithful().await != Some(true) {
        return Err(t!(
            "Your browser's privacy settings keep this page from reading the picture. Allow it to \
            use canvas data, and choose again."
        ));
    }
    let steps = SIDES_PX.map(square_canvas);
    let [first, .., square] = &steps;
    decode::draw_middle(&file, first)
        .await
        .map_err(|_| not_a_picture())?;
    for pair in steps.windows(2) {
        copy(&pair[0], &pair[1]);
    }
    (0..10)
        .rev()
        .filter_map(|tenths| jpeg(square, f64::from(tenths) / 10.0))
        .find(|bytes| bytes.len() <= MAX_AVATAR_BYTES)
        .ok_or_else(not_a_picture)
}

fn not_a_picture() -> String {
    t!("That file isn't a picture this browser can read. Try a JPEG or PNG.")
}

/// Whether a known colour survives being encoded and read again. A browser that guards against
/// fingerprinting answers with stripes or a blank, and no error.
async fn is_read_back_faithful() -> Option<bool> {
    let (canvas, side) = (square_canvas(PROBE_SIDE_PX), PROBE_SIDE_PX.into());
    let context = dom::context_2d(&canvas);
    context.set_fill_style_str(&dom::css(palette::WALL));
    context.fill_rect(0.0, 0.0, side, side);
    decode::draw_bytes(&jpeg(&canvas, 0.9)?, &canvas)
        .await
        .ok()?;
    let read = context.get_image_data(0.0, 0.0, side, side).ok()?.data();
    let mut channels = read.iter().zip(palette::WALL.rgba().into_iter().cycle());
    Some(channels.all(|(read, drawn)| read.abs_diff(drawn) <= PROBE_TOLERANCE))
}

fn jpeg(canvas: &HtmlCanvasElement, quality: f64) -> Option<Vec<u8>> {
    let address = canvas
        .to_data_url_with_type_and_encoder_options("image/jpeg", &quality.into())
        .ok()?;
    storage::from_base64(address.split_once(',')?.1)
}
