// Makes the moment that a player's page shows into its game's card.

/** The most that a card's file may take. */
const MAX_BYTES = 64 * 1024;

/** From the best. A browser that can't write a type writes a PNG, which is seldom small enough. */
const ENCODINGS = [0.6, 0.4, 0.2].flatMap((quality) => ["webp", "jpeg"].map((type) => ({ type, quality })));

/**
 * The best file of this picture that is small enough, or else the last that was tried.
 * @param {HTMLCanvasElement} canvas
 * @returns {Promise<Blob>}
 */
export async function encode(canvas) {
  let file = new Blob();
  for (const { type, quality } of ENCODINGS) {
    file = await new Promise((resolve) => canvas.toBlob((it) => resolve(it ?? file), `image/${type}`, quality));
    if (file.size <= MAX_BYTES) {
      break;
    }
  }
  return file;
}

/**
 * Has `parlor dev` save the card, and shows what came of that.
 * @param {import("./room.js").Page | undefined} page
 * @param {HTMLElement} output
 */
export async function capture(page, output) {
  const [canvas, game] = [page?.card(), page?.status().game];
  if (!canvas || !game) {
    return;
  }
  const body = await encode(canvas);
  const response = await fetch(`cards/${game.hash}`, { method: "PUT", body });
  const image = Object.assign(new Image(), { src: URL.createObjectURL(body), alt: "" });
  output.replaceChildren(image, await response.text());
}
