// Starts the WebAssembly module, which does everything else, and says so if it can't.
//
// This runs before the page is parsed, so that the module downloads beside the style sheets. A
// preload link would be sooner still, but Safari then downloads the module twice. The syntax is
// ES2017, so that a browser that is too old to play can be told so. The packer fills in the names
// in double braces.

/**
 * Marks a sentence for the catalogues' test. It is translated when it is shown.
 * @param {string} source
 */
const english = (source) => source;

/**
 * Replaces whatever is on screen with a sentence and a button that reloads.
 * @param {string} sentence
 */
function showFatalError(sentence) {
  for (const part of document.querySelectorAll("#bar, main > section")) {
    /** @type {HTMLElement} */ (part).hidden = part.id !== "loading";
  }
  document.body.dataset.screen = "loading";
  /** @type {HTMLElement} */ (document.querySelector("#loading p")).textContent =
    "language" in globalThis ? language.translate(sentence) : sentence;
  const reload = /** @type {HTMLElement} */ (document.querySelector("#loading button"));
  reload.hidden = false;
  reload.addEventListener("click", () => location.reload());
}

/**
 * Why this browser can't play, if it can't. Of all that the page needs, `:has()` came last to
 * Chrome, `Intl.Segmenter` to Firefox, and `roundRect` to Safari.
 * @returns {string | undefined}
 */
function findObstacle() {
  const hasAll = CSS.supports("selector(:has(a))") && "Segmenter" in Intl && "roundRect" in Path2D.prototype;
  if (!hasAll) {
    return english(
      "This browser is too old for Parlor. It needs Chrome or Edge 105, Firefox 125, or Safari or iOS 16, or later.",
    );
  }
  if (typeof WebAssembly === "undefined") {
    return english("This browser has WebAssembly turned off. Turn it on, or try another browser.");
  }
}

/**
 * Fetches the client and the list of games, and starts the client. A saved replay has its game inside.
 * @param {string} address
 * @param {Promise<unknown>} parsed Settles once the page is parsed and translated.
 * @returns {Promise<string | undefined>} What went wrong, if anything did.
 */
async function start(address, parsed) {
  // A Rust panic arrives as this error, and the module can't go on after one.
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) {
      showFatalError(english("Something broke in the page. Reload to get back to your place."));
    }
  });
  const { game } = document.documentElement.dataset;
  try {
    const [response, list] = await Promise.all([fetch(address), game || fetch("{{list_path}}"), parsed]);
    await wasm_bindgen({ module_or_path: response });
    if (typeof list === "string") {
      wasm_bindgen.start_replay(await loadGameFile(list));
    } else {
      wasm_bindgen.start(await list.json(), !list.headers.has("{{incomplete_header}}"));
    }
  } catch (error) {
    console.error(error);
    return document.documentElement.hasAttribute("data-recording")
      ? english("This replay is damaged, and can't be played. Ask for the file again.")
      : english("The game didn't load. Check your connection, then reload.");
  }
}

/** Starts the game, or says why not. */
async function load() {
  const { dataset } = /** @type {HTMLElement} */ (document.currentScript);
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve)).then(
    () => language.ready,
  );
  const failure = findObstacle() || (await start(String(dataset.module), parsed));
  if (failure) {
    await parsed.catch(console.error);
    showFatalError(failure);
  }
}

load();
