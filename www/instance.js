// Runs a game file in a WebAssembly instance of its own. It gets no imports, so it can reach
// nothing but its own memory. The client checks whatever it answers.

/**
 * @typedef {object} GameExports
 * @property {WebAssembly.Memory} memory
 * @property {(entry: number) => number} parlor_open
 * @property {(length: number) => number} parlor_call
 * @property {() => number} parlor_panic
 */

/** A download that takes longer has probably stalled, and is tried again. */
const DOWNLOAD_LIMIT_MS = 120000;

/** The size of the buffer that holds a call, and then its answer. */
const BUFFER_BYTES = 1 << 20;

/** The longest side of an image. A page keeps each one decoded, at four bytes a pixel. */
const MAX_IMAGE_PIXELS = 4096;

/** One game's module, and the instance of it that is running. */
class GameInstance {
  /**
   * @param {Blob} file
   * @param {WebAssembly.WebAssemblyInstantiatedSource} source
   */
  constructor(file, { module, instance }) {
    this.file = file;
    this.module = module;
    this.description = new Uint8Array(WebAssembly.Module.customSections(module, "parlor").pop() || []);
    /** @type {WebAssembly.Instance | undefined} None after a trap, until the next call. */
    this.instance = instance;
    /** @type {number | undefined} Where its buffer is, once it has been opened. */
    this.address = undefined;
    this.buffer = new Uint8Array();
  }

  /**
   * Returns the answer, which lasts until the next call. After a trap it throws the reason.
   * @param {number} entry Which of the module's games this is.
   * @param {Uint8Array} call
   * @returns {Uint8Array}
   */
  call(entry, call) {
    try {
      // A trap leaves memory in any state, and the calls carry all that matters.
      this.instance = this.instance || new WebAssembly.Instance(this.module);
      if (this.address === undefined) {
        this.address = this.exports().parlor_open(entry);
      }
      this.view().set(call);
      const length = this.exports().parlor_call(call.length);
      return this.view().subarray(0, length);
    } catch (error) {
      const reason = this.panicMessage() || `${error}. It may have run out of memory or stack.`;
      [this.instance, this.address, this.buffer] = [undefined, undefined, new Uint8Array()];
      throw reason;
    }
  }

  /** @returns {GameExports} */
  exports() {
    return /** @type {GameExports} */ (/** @type {unknown} */ (this.instance && this.instance.exports));
  }

  /** @returns {Uint8Array} */
  view() {
    // Memory that grows leaves every view of it empty.
    if (this.buffer.length === 0) {
      this.buffer = new Uint8Array(this.exports().memory.buffer, this.address, BUFFER_BYTES);
    }
    return this.buffer;
  }

  /** @returns {string | undefined} */
  panicMessage() {
    try {
      return new TextDecoder().decode(this.view().subarray(0, this.exports().parlor_panic()));
    } catch (error) {
      return `${error}`;
    }
  }
}

/**
 * Fetches and compiles a game file.
 * @param {string} address
 * @returns {Promise<GameInstance>}
 */
globalThis.loadGameFile = async (address) => {
  const response = await fetch(address, { signal: AbortSignal.timeout(DOWNLOAD_LIMIT_MS) });
  if (!response.ok) {
    throw new Error(`the server answered ${response.status}`);
  }
  const file = await response.blob();
  return new GameInstance(file, await WebAssembly.instantiate(await file.arrayBuffer()));
};

/**
 * Decodes one of a game's assets. It fails with a clause that says why.
 * @param {Uint8Array} bytes They last only until this returns.
 * @param {boolean} isImage
 * @returns {Promise<ImageBitmap | AudioBuffer>}
 */
globalThis.decodeAsset = async (bytes, isImage) => {
  const { buffer } = bytes.slice();
  const decoding = isImage
    ? createImageBitmap(new Blob([buffer]))
    : new OfflineAudioContext(1, 1, 44100).decodeAudioData(buffer);
  const asset = await decoding.catch((error) => Promise.reject(`it can't be decoded (${error})`));
  const isTooLarge = "width" in asset && Math.max(asset.width, asset.height) > MAX_IMAGE_PIXELS;
  return isTooLarge ? Promise.reject(`it is over ${MAX_IMAGE_PIXELS} pixels a side`) : asset;
};
