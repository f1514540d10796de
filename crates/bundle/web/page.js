// The script of an exported page. It downloads the runtime and the packed game, starts the runtime,
// and shows whatever goes wrong. Its syntax is older than the runtime's, so that a browser which is
// too old for the runtime still gets a message.

/** A module that only declares a function which returns a SIMD vector. */
const SIMD_PROBE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

const { build, runtimeSize, packSize } = document.body.dataset;
/** @type {Record<string, string>} */
const words = JSON.parse(document.body.dataset.words);
const [canvas, gpuCanvas, cover, progress, message, retry, notice, noticeText, ownTab, dismiss] =
  ["game", "gpu", "cover", "progress", "message", "retry", "notice", "notice-text", "own-tab", "dismiss"]
    .map((id) => document.getElementById(id));
let hasFailed = false;
let isUsingTouch = false;
let isEscapeDown = false;
/** Whether the runtime has asked for the mouse, and not given it up. */
let wantsPointer = false;

/**
 * One of the game's words, with the `values` of its placeholders.
 * @param {string} key
 * @param {Record<string, string>} values
 * @returns {string}
 */
function fill(key, values) {
  return words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/**
 * Covers the game with `text`. Only the first failure is shown, since later ones follow from it.
 * @param {string} text
 */
function fail(text) {
  if (hasFailed) return;
  hasFailed = true;
  message.textContent = text;
  cover.hidden = retry.hidden = false;
  progress.hidden = true;
  services.unlockPointer();
}

/**
 * Shows the GPU's canvas or the CPU's. The first frame of either uncovers the game.
 * @param {boolean} isOnGpu
 */
function showFrame(isOnGpu) {
  gpuCanvas.hidden = !isOnGpu;
  if (cover.hidden || hasFailed) return;
  cover.hidden = true;
  if (!canStore()) {
    showNotice(words.page_cannot_store);
  } else if (isStorageTemporary()) {
    showNotice(words.page_forgets_saves);
    ownTab.hidden = false;
  }
}

/** @param {string} text */
function showNotice(text) {
  noticeText.textContent = text;
  notice.hidden = false;
}

/**
 * WebKit keeps the storage of a frame from another site in memory only.
 * @returns {boolean}
 */
function isStorageTemporary() {
  return navigator.vendor.startsWith("Apple") && parent !== window && !frameElement;
}

/** @returns {boolean} */
function canStore() {
  try {
    localStorage.setItem("twinray/probe", "1");
    localStorage.removeItem("twinray/probe");
    return true;
  } catch (error) {
    return false;
  }
}

/**
 * The address of one of the export's files. It changes with the export, so that no cache can mix
 * the files of two.
 * @param {string} name
 * @returns {string}
 */
function address(name) {
  return `./${name}?v=${build}`;
}

/**
 * @param {string} name
 * @param {Error} error
 * @returns {never}
 */
function downloadFailed(name, error) {
  fail(fill("page_not_downloaded", { file: name, error: error.message }));
  throw error;
}

/**
 * Downloads a file, and moves the progress bar. The size comes from the export, since the length
 * that a server gives may be that of the compressed file.
 * @param {string} name
 * @param {number} size
 * @returns {Promise<Uint8Array>}
 */
async function download(name, size) {
  try {
    const response = await fetch(address(name));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const [reader, bytes] = [response.body.getReader(), new Uint8Array(size)];
    let received = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      if (received + part.value.length > size) throw new Error("it is longer than it should be");
      bytes.set(part.value, received);
      received += part.value.length;
      progress.value += part.value.length;
    }
    if (received < size) throw new Error("it is shorter than it should be");
    return bytes;
  } catch (error) {
    return downloadFailed(name, error);
  }
}

/**
 * Keeps the game's controls from leaving the page. Ctrl fires and W walks, but Ctrl+W closes a tab,
 * so the page asks first while Ctrl is down. A mouse's Back and Forward buttons are the game's.
 */
function guardAgainstLeaving() {
  for (const type of ["pointerup", "mouseup"]) {
    canvas.addEventListener(type, (event) => { if (event.button > 2) event.preventDefault(); });
  }
  let isControlDown = false;
  for (const type of ["keydown", "keyup"]) {
    canvas.addEventListener(type, (event) => { isControlDown = event.ctrlKey; });
  }
  canvas.addEventListener("blur", () => { isControlDown = false; });
  addEventListener("beforeunload", (event) => {
    if (isControlDown) event.preventDefault();
  });
}

/** Asks to capture the mouse, if that is wanted. While Esc is down, the browser would free it again. */
function requestPointer() {
  // A refusal comes as an event too.
  if (wantsPointer && !isEscapeDown) Promise.resolve(canvas.requestPointerLock()).catch(() => {});
}

/** Makes the request that had to wait for Esc to be released. */
function watchEscape() {
  addEventListener("keydown", ({ key }) => { isEscapeDown = key === "Escape"; }, true);
  for (const type of ["keyup", "pointerdown"]) {
    addEventListener(type, () => {
      if (!isEscapeDown) return;
      isEscapeDown = false;
      setTimeout(requestPointer);
    }, true);
  }
}

/** A browser that refuses leaves the game as it is. */
function fillScreen() {
  if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
}

/**
 * What the runtime calls. crates/shell/src/page.rs declares each of these.
 *
 * A canvas can have only one kind of context. So one takes the input and the CPU's frames, and the
 * GPU's lies over it and lets events through. Focus and the captured mouse outlast a change.
 */
const services = {
  /** @type {Uint8Array | undefined} */
  pack: undefined,
  stop: (/** @type {string} */ error) => fail(fill("page_stopped", { error })),
  refuse: (/** @type {string} */ error) => fail(fill("page_not_started", { error })),
  log: (/** @type {string} */ line) => console.log(line),
  parameter: (/** @type {string} */ name) => new URLSearchParams(location.search).get(name),
  hasGamepads: () => "getGamepads" in navigator,
  inputCanvas: () => canvas,
  gpuCanvas: () => gpuCanvas,
  showGpuCanvas: () => showFrame(true),

  /**
   * Gives the packed game away, so that its memory can be freed.
   * @returns {Uint8Array}
   */
  takePack() {
    const { pack } = services;
    services.pack = undefined;
    return pack;
  },

  /**
   * @param {Uint8Array} rgba
   * @param {number} width
   * @param {number} height
   */
  showPixels(rgba, width, height) {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const bytes = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length);
    canvas.getContext("2d", { alpha: false }).putImageData(new ImageData(bytes, width, height), 0, 0);
    showFrame(false);
  },

  isFullscreen: () => Boolean(document.fullscreenElement),

  toggleFullscreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else fillScreen();
  },

  /**
   * Asks to capture the mouse, unless there is none. The answer comes later.
   * @returns {boolean} whether it has asked
   */
  lockPointer() {
    if (!canvas.requestPointerLock || isUsingTouch) return false;
    wantsPointer = true;
    requestPointer();
    return true;
  },

  unlockPointer() {
    wantsPointer = false;
    if (document.pointerLockElement) document.exitPointerLock();
  },

  /** @param {(wasLocked: boolean) => void} callback */
  onPointerUnlock(callback) {
    document.addEventListener("pointerlockerror", () => callback(false));
    document.addEventListener("pointerlockchange", () => {
      if (!document.pointerLockElement) callback(true);
      // A menu may have opened since the request.
      else if (!wantsPointer) document.exitPointerLock();
    });
  },

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  offerFile(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  },
};

/** @returns {Promise<void>} */
async function start() {
  if (location.protocol === "file:") {
    return fail(words.page_needs_server);
  }
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(SIMD_PROBE)) return fail(words.page_too_old);
  progress.max = Number(runtimeSize) + Number(packSize);
  const [runtime, module, pack] = await Promise.all([
    import(address("twinray.js")).catch((error) => downloadFailed("twinray.js", error)),
    download("twinray_bg.wasm", Number(runtimeSize)).then((bytes) => WebAssembly.compile(bytes)),
    download("game.pack", Number(packSize)),
  ]);
  message.textContent = words.page_starting;
  guardAgainstLeaving();
  watchEscape();
  // A phone has no Alt+Enter.
  canvas.addEventListener("touchend", () => document.fullscreenElement || fillScreen());
  canvas.addEventListener("pointerdown", (event) => { isUsingTouch = event.pointerType === "touch"; }, true);
  services.pack = pack;
  window.twinrayPage = services;
  await runtime.default({ module_or_path: module });
}

retry.addEventListener("click", () => location.reload());
dismiss.addEventListener("click", () => {
  notice.hidden = true;
  canvas.focus();
});
// Any exception stops the runtime, such as from running out of memory. Another site's script, which
// a host may add to the page, gives no `error`.
addEventListener("error", ({ error }) => {
  if (error) services.stop(error.message || error);
});
start().catch((error) => {
  const isTooOld = error instanceof WebAssembly.CompileError;
  if (isTooOld) fail(`${words.page_too_old} (${error.message})`);
  else services.refuse(error.message);
});
