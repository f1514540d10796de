// An exported game, played with real input.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { GameTab, START_X, VIEWPORT, exportHall } from "./game-tab.js";
import { BUILT, scratchFolder, serve, startBrowser, waitFor } from "./setup.js";

const folder = scratchFolder("play");
const hall = exportHall(folder, "hall");
const server = await serve(folder);
after(server.close);

/**
 * Gives the tests of a group one browser.
 * @param {{hasWebGpu: boolean}} options
 * @returns {(test: import("node:test").TestContext, viewport?: object) => Promise<GameTab>} a
 *   function that opens a tab with empty storage
 */
function useBrowser(options) {
  let browser;
  before(async () => (browser = await startBrowser(options)));
  after(() => browser.close());
  return async (test, viewport) => GameTab.open(test, await browser.createBrowserContext(), viewport);
}

/**
 * Checks the picture, walks, saves, loads the page again, and continues from the save.
 * @param {GameTab} tab
 * @param {string} query
 * @param {RegExp} renderer
 */
async function playAndReload(tab, query, renderer) {
  await tab.load(`${server.address}/hall`, query);
  await tab.until("the renderer", (frame) => renderer.test(frame.renderer));
  await tab.startGame();
  await tab.untilShowsRender(hall);
  assert.match(tab.frame.renderer, renderer);
  await tab.walk();
  await tab.press("Escape");
  const paused = await tab.until("the pause menu", (frame) => frame.menu.startsWith("Pause"));
  await tab.press("F5");
  await tab.until("the save", (frame) => frame.banner === "Saved.");
  const key = await tab.page.evaluate(() => Object.keys(localStorage).join());
  assert.match(key, /^twinray\/hall_source-\w{16}\/saves\/quick.json$/);

  await tab.load(`${server.address}/hall`, query);
  assert.deepEqual([tab.frame.menu, Number(tab.frame.x)], ["Title: Continue", START_X]);
  await tab.press("Enter");
  const loaded = await tab.until("the loaded game", (frame) => frame.playing === "true");
  assert.ok(Number(loaded.x) >= Number(paused.x) && Number(loaded.tick) >= Number(paused.tick));
}

describe("with WebGPU", () => {
  const openTab = useBrowser({ hasWebGpu: true });

  test("the shaders draw the game, keys move the player, and a save outlasts the page", async (test) => {
    await playAndReload(await openTab(test), "&renderer=gpu", /^gpu/);
  });

  test("a fallback adapter is left to the CPU", async (test) => {
    const tab = await openTab(test);
    await tab.load(`${server.address}/hall`);
    await tab.until("the reason", () => tab.messages.some((line) => line.includes("only the software adapter")));
    assert.match(tab.frame.renderer, /^cpu/);
  });

  test("the CPU draws on when the device is lost", async (test) => {
    const tab = await openTab(test);
    await tab.page.evaluateOnNewDocument(() => {
      if (!window.GPUAdapter) return;
      const { requestDevice } = GPUAdapter.prototype;
      GPUAdapter.prototype.requestDevice = async function (descriptor) {
        return (window.device = await requestDevice.call(this, descriptor));
      };
    });
    await tab.load(`${server.address}/hall`, "&renderer=gpu");
    await tab.until("the GPU", (frame) => frame.renderer.startsWith("gpu"));
    await tab.startGame();
    await tab.page.evaluate(() => device.destroy());
    await tab.until("the CPU", (frame) => frame.renderer.startsWith("cpu"));
    await tab.untilShowsRender(hall);
    await tab.walk();
  });
});

describe("without WebGPU", () => {
  const openTab = useBrowser({ hasWebGpu: false });
  /** @type {(test: import("node:test").TestContext, prepare?: () => void) => Promise<GameTab>} */
  const startPlaying = async (test, prepare = () => {}) => {
    const tab = await openTab(test);
    await tab.page.evaluateOnNewDocument(prepare);
    await tab.load(`${server.address}/hall`);
    await tab.startGame();
    return tab;
  };

  test("SIMD draws the game, keys move the player, and a save outlasts the page", async (test) => {
    await playAndReload(await openTab(test), "", /^cpu: SIMD128/);
  });

  test("the picture follows the page's size, pixel for pixel", async (test) => {
    const tab = await startPlaying(test);
    await tab.page.setViewport({ width: 411, height: 333 });
    await tab.untilShowsRender(hall);
  });

  test("a HiDPI screen gets a pixel of the frame for each of its own", async (test) => {
    // A scale that is only emulated does not reach the canvas's size in device pixels.
    const browser = await startBrowser({ hasWebGpu: false, scale: 2 });
    const tab = await GameTab.open(test, browser, { ...VIEWPORT, deviceScaleFactor: 2 });
    test.after(() => browser.close());
    await tab.load(`${server.address}/hall`);
    await tab.startGame();
    await tab.untilShowsRender(hall);
  });

  test("settings outlast the page, and each game has its own settings and saves", async (test) => {
    exportHall(folder, "other");
    const tab = await startPlaying(test);
    await tab.press("F5", "Escape");
    for (const row of ["Options", "Picture", "Look"]) await tab.choose(row);
    await tab.until("the other look", (frame) => frame.look === "Classic");
    await tab.load(`${server.address}/hall`);
    assert.deepEqual([tab.frame.menu, tab.frame.look], ["Title: Continue", "Classic"]);
    await tab.load(`${server.address}/other`);
    assert.deepEqual([tab.frame.menu, tab.frame.look], ["Title: New game", "Modern"]);
  });

  test("the captured mouse turns the player, and the game pauses when the browser frees it", async (test) => {
    const tab = await startPlaying(test);
    await tab.page.mouse.click(200, 150);
    await tab.page.waitForFunction(() => document.pointerLockElement);
    await tab.page.mouse.move(260, 150, { steps: 4 });
    await tab.until("a turn", (frame) => frame.angle !== "0");
    // This is what Esc does. The browser keeps that key to itself.
    await tab.page.evaluate(() => document.exitPointerLock());
    await tab.until("the pause menu", (frame) => frame.menu.startsWith("Pause") && frame.mouse === "false");
  });

  test("Alt+Enter enters and leaves fullscreen", async (test) => {
    const tab = await startPlaying(test);
    await tab.page.keyboard.down("AltLeft");
    for (const isFull of [true, false]) {
      await tab.press("Enter");
      await tab.page.waitForFunction((isFull) => !!document.fullscreenElement === isFull, {}, isFull);
    }
  });

  test("a hidden tab lets go of the keys, and plays on when it is shown again", async (test) => {
    const tab = await startPlaying(test);
    await tab.page.keyboard.down("ArrowLeft");
    await tab.until("a turn", (frame) => frame.angle !== "0");
    const other = await tab.page.browserContext().newPage();
    await other.bringToFront();
    await waitFor(() => "the tab to be hidden", () => tab.page.evaluate(() => document.hidden));
    const hidden = tab.frame;
    await other.close();
    await tab.page.bringToFront();
    const after = (/** @type {number} */ ticks) =>
      tab.until("more ticks", (frame) => Number(frame.run) > Number(hidden.run) + ticks);
    const { angle, run } = await after(15);
    assert.equal((await after(Number(run) - Number(hidden.run) + 15)).angle, angle);
  });

  test("a refused mouse gives a hint, and its button still fires", async (test) => {
    const tab = await startPlaying(test, () => {
      Element.prototype.requestPointerLock = () => {
        setTimeout(() => document.dispatchEvent(new Event("pointerlockerror")));
      };
    });
    await tab.until("the hint", (frame) => frame.banner === "Click to look around");
    const { rounds } = tab.frame;
    await tab.page.mouse.click(200, 150);
    await tab.until("a shot", (frame) => frame.rounds !== rounds);
  });

  test("the music is heard after the first key", async (test) => {
    const tab = await startPlaying(test, () => {
      const { connect } = AudioNode.prototype;
      AudioNode.prototype.connect = function (destination) {
        window.analyser ??= this.context.createAnalyser();
        connect.call(this, analyser);
        return connect.call(this, destination);
      };
    });
    await tab.page.waitForFunction(() => {
      const samples = new Float32Array(2048);
      window.analyser?.getFloatTimeDomainData(samples);
      return samples.some((sample) => Math.abs(sample) > 0.01);
    });
  });

  test("a gamepad's stick moves the player", async (test) => {
    const tab = await startPlaying(test, () => {
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
      window.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
      navigator.getGamepads = () => [pad];
    });
    await tab.page.evaluate(() => (pad.axes = [0, -1, 0, 0]));
    await tab.until("a step", (frame) => Number(frame.x) > START_X);
  });

  test("on a phone, taps work the menus and drags walk and look", async (test) => {
    const tab = await openTab(test, { width: 640, height: 360, hasTouch: true, isMobile: true });
    const { touchscreen } = tab.page;
    await tab.load(`${server.address}/hall`);
    // The title's first row that answers is "New game". The next page has a difficulty in its middle.
    for (const [page, top, next] of [["Title", 0, "NewGame"], ["NewGame", 170, ""]]) {
      for (let y = top; tab.frame.menu.startsWith(page); y += 20) {
        assert.ok(y < 360, `no tap left the page ${page}`);
        await touchscreen.tap(320, y);
        await tab.page.evaluate(async () => {
          for (let frames = 0; frames < 4; frames++) await new Promise(requestAnimationFrame);
        });
      }
      assert.equal(tab.frame.menu.split(":")[0], next);
    }
    await tab.untilFadedIn();
    await touchscreen.touchStart(120, 250);
    await touchscreen.touchMove(120, 190);
    await tab.until("a step", (frame) => Number(frame.x) > START_X);
    await touchscreen.touchEnd();
    await touchscreen.touchStart(400, 120);
    await touchscreen.touchMove(450, 120);
    await tab.until("a turn", (frame) => frame.angle !== "0" && frame.mouse === "false");
  });

  test("a game's own code runs in its own runtime", async (test) => {
    const program = "examples/overlay";
    const game = exportHall(folder, "own", { program, runtimes: join(BUILT, "own-runtimes") });
    const tab = await openTab(test);
    await tab.load(`${server.address}/own`);
    await tab.startGame();
    // The radar above that row turns. The caption, the crosshair and the vignette do not.
    await tab.untilShowsRender(game, { program, firstRow: 72 });
  });
});
