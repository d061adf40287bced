// Makes the moment that a player's page shows into its game's card.

/** From the best. A browser that can't write a type writes a PNG, which is seldom small enough. */
const ENCODINGS = [0.6, 0.4, 0.2].flatMap((quality) => ["webp", "jpeg"].map((type) => ({ type, quality })));

/**
 * The best file of this picture that is small enough, or else the last that was tried.
 * @param {HTMLCanvasElement} canvas
 * @param {number} maxBytes
 * @returns {Promise<Blob>}
 */
export async function encode(canvas, maxBytes) {
  let file = new Blob();
  for (const { type, quality } of ENCODINGS) {
    file = await new Promise((resolve) => canvas.toBlob((it) => resolve(it ?? file), `image/${type}`, quality));
    if (file.size <= maxBytes) {
      break;
    }
  }
  return file;
}

/**
 * Has `parlor dev` save the card, and shows what came of that.
 * @param {import("./room.js").Page | undefined} page
 * @param {HTMLElement} output
 * @param {number} maxBytes The largest card that it accepts.
 */
export async function capture(page, output, maxBytes) {
  const [canvas, game] = [page?.card(), page?.status().game];
  if (!canvas || !game) {
    return;
  }
  const body = await encode(canvas, maxBytes);
  const response = await fetch(`cards/${game.hash}`, { method: "PUT", body });
  const image = Object.assign(new Image(), { src: URL.createObjectURL(body), alt: "" });
  output.replaceChildren(image, await response.text());
}
